#include "drivers/check/expectation.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "drivers/bench/results.hpp"
#include "drivers/check/promises.hpp"
#include "drivers/files/input.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

std::string read_expectation(const std::string& name) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;
  std::ifstream file(name, std::ios::binary);
  const auto source = [&](char* bytes, std::size_t size) {
    file.read(bytes, static_cast<std::streamsize>(size));
    if (!file && !file.eof()) throw Refusal("cannot read {}: {}", name, std::strerror(errno));
    return static_cast<std::size_t>(file.gcount());
  };
  Input input = decoded({name, source});
  std::string text;
  for (std::string_view more; !(more = input.peek(1)).empty(); input.skip(more.size())) {
    text += more;
    if (more.find('\0') != std::string_view::npos || text.size() > kMostBytes) {
      throw Refusal("{} is neither a result of check nor a TOML file", name);
    }
  }
  return text;
}

std::vector<Host> hosts_in(const std::string& name, const std::string& text) {
  try {
    const Json result = Json::parse(text);
    if (result.value("format_version", 0) > kResultFormatVersion) {
      throw Refusal("{} has format version {}: use a newer hotloop", name,
                    result["format_version"].dump());
    }
    if (!result.contains("hosts")) throw Refusal("{} is not a result of check", name);
    std::vector<Host> hosts = result["hosts"];
    for (const Host& host : hosts) host.require_whole();
    return hosts;
  } catch (const Json::exception& error) {
    throw Refusal("{} is not a usable result of check: {}", name,
                  std::string_view(error.what()).substr(std::strcspn(error.what(), " ") + 1));
  }
}

}  // namespace

Expectation::Expectation(const std::vector<Host>& earlier, double threshold) {
  std::map<std::string, std::vector<const Host*>> alike;
  for (const Host& host : earlier) {
    if (!host.passed() || !is_timed(host)) continue;
    by_host_[host.host] = typical_of({&host}, threshold);
    alike[host.inventory.processor].push_back(&host);
  }
  std::size_t most = 0;
  for (const auto& [processor, hosts] : alike) {
    by_processor_[processor] = typical_of(hosts, threshold);
    if (hosts.size() <= most) continue;
    most = hosts.size();
    of_any_ = by_processor_[processor];
  }
}

Expectation::Expectation(const std::string& file, const std::vector<std::string>& rate_names,
                         bool has_links, double threshold) {
  const std::string text = read_expectation(file);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos || text[start] != '{') {
    of_any_ = read_promises(file, text, rate_names, has_links);
    return;
  }
  *this = Expectation(hosts_in(file, text), threshold);
  if (!of_any_) throw Refusal("no node passed in {}, so it is nothing to be held to", file);
  const auto is_known = [&](const std::string& name) {
    return name != kMemoryRate && of_any_->rate_for(name) > 0;
  };
  if (std::ranges::none_of(rate_names, is_known)) {
    throw Refusal("{} has no rate that this check measures, such as {}: give both the same flags",
                  file, rate_names.front());
  }
}

const Standard* Expectation::of(const Host& host) const {
  if (by_host_.contains(host.host)) return &by_host_.at(host.host);
  const std::string& processor = host.inventory.processor;
  if (by_processor_.contains(processor)) return &by_processor_.at(processor);
  return of_any_ ? &*of_any_ : nullptr;
}

}  // namespace hotloop

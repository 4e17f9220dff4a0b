#include "drivers/check/host_list.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// In numerical order. The digits stay text, since their leading zeros belong to the name.
using Numbers = std::set<std::pair<std::size_t, std::string>>;

bool follows(const std::string& next, const std::string& last) {
  return next == fmt::format("{:0{}}", std::stoll(last) + 1, last.size());
}

std::string format_ranges(const Numbers& numbers) {
  std::vector<std::string> ranges;
  for (auto one = numbers.begin(); one != numbers.end();) {
    const std::string& first = one->second;
    std::string last = first;
    for (++one; one != numbers.end() && follows(one->second, last); ++one) last = one->second;
    ranges.push_back(first == last ? first : fmt::format("{}-{}", first, last));
  }
  return join(ranges, ",");
}

}  // namespace

std::string format_host_list(const std::vector<std::string>& hosts) {
  constexpr std::size_t kMostDigits = 9;
  std::map<std::pair<std::string, bool>, Numbers> by_prefix;
  for (const std::string& host : hosts) {
    std::size_t start = host.find_last_not_of("0123456789") + 1;
    if (start == 0 || host.size() - start > kMostDigits) start = host.size();
    by_prefix[{host.substr(0, start), start < host.size()}].emplace(host.size(),
                                                                    host.substr(start));
  }
  std::vector<std::string> parts;
  parts.reserve(by_prefix.size());
  for (const auto& [key, numbers] : by_prefix) {
    const std::string ranges = format_ranges(numbers);
    parts.push_back(key.first + (numbers.size() == 1 ? ranges : fmt::format("[{}]", ranges)));
  }
  return join(parts, ",");
}

}  // namespace hotloop

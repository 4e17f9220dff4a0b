#include "drivers/bench/anonymizer.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "drivers/machine/facts.hpp"
#include "drivers/support/command_line.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

bool is_word_character(const std::string& text, std::size_t at) {
  return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

std::string last_part(std::string path) {
  path.erase(path.find_last_not_of('/') + 1);
  return path.substr(path.rfind('/') + 1);
}

// A folder's name may hold a space, so a space parts two items only before a flag or a path.
bool parts_items(const std::string& text, std::size_t at) {
  if (text[at] == ' ') return text[at + 1] == '-' || text[at + 1] == '/';
  return std::string_view(":;,=").find(text[at]) != std::string_view::npos;
}

// Keeps the flag of "-I/opt/include".
std::string shorten_item(const std::string& item) {
  const std::size_t slash = item.find('/');
  if (slash == std::string::npos) return item;
  return (item.starts_with('-') ? item.substr(0, slash) : "") + last_part(item);
}

}  // namespace

void declare_host_label(Flags& flags, std::string& label) {
  flags.text("--host-label", "NAME", label,
             "For publishing: call the host NAME, and record no folders or user names");
}

Anonymizer::Anonymizer(std::string host_label) : label_(std::move(host_label)) {
  if (label_.empty()) return;
  const auto hide = [&](const char* name, const std::string& replacement) {
    if (name != nullptr && *name != '\0') replacements_.emplace_back(lowercase(name), replacement);
  };
  hide(host_name().c_str(), label_);
  hide(split(host_name(), '.').front().c_str(), label_);
  if (const passwd* account = getpwuid(getuid())) hide(account->pw_name, "user");
  for (const char* variable : {"USER", "LOGNAME", "SUDO_USER"}) hide(std::getenv(variable), "user");
  std::stable_sort(replacements_.begin(), replacements_.end(),
                   [](const auto& x, const auto& y) { return x.first.size() > y.first.size(); });
}

std::string Anonymizer::without_names(const std::string& text) const {
  const std::string lower = lowercase(text);
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const auto found = std::find_if(replacements_.begin(), replacements_.end(), [&](auto& pair) {
      const std::size_t length = pair.first.size();
      return lower.compare(at, length, pair.first) == 0 && !is_word_character(text, at - 1) &&
             !is_word_character(text, at + length);
    });
    if (found == replacements_.end()) {
      result += text[at++];
    } else {
      result += found->second;
      at += found->first.size();
    }
  }
  return result;
}

std::string Anonymizer::file(const std::string& path) const {
  return label_.empty() ? path : without_names(last_part(path));
}

std::string Anonymizer::text(const std::string& text) const {
  if (label_.empty()) return text;
  std::string result;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!parts_items(text, at)) continue;
    result += shorten_item(text.substr(start, at - start)) + text[at];
    start = at + 1;
  }
  return without_names(result + shorten_item(text.substr(start)));
}

std::vector<std::string> Anonymizer::arguments(std::vector<std::string> words) const {
  const auto clean_value = [&](const std::string& flag, const std::string& value) {
    if (is_among(flag, {"--matrix", "--out", "--benchmark_out"})) return file(value);
    if (flag == "--benchmark_context") return text(value);
    if (flag != "--peer") return value;
    const std::size_t library = value.find('=') + 1;
    return value.substr(0, library) + file(value.substr(library));
  };
  std::string previous;
  for (std::string& word : words) {
    const std::string flag = std::exchange(previous, word);
    const std::size_t equals = word.find('=');
    if (word.starts_with("--") && equals != std::string::npos) {
      word =
          word.substr(0, equals + 1) + clean_value(word.substr(0, equals), word.substr(equals + 1));
    } else {
      word = clean_value(flag, word);
    }
  }
  return words;
}

void Anonymizer::clean_strings(Json& value) const {
  if (value.is_string()) value = text(value.get<std::string>());
  if (!value.is_structured()) return;
  for (Json& member : value) clean_strings(member);
}

void Anonymizer::clean_machine(Json& facts) const {
  for (const char* part : {"build", "environment"}) clean_strings(facts[part]);
  clean_strings(facts["processor"]["operating_system"]);
}

void Anonymizer::clean(Json& context) const {
  if (label_.empty()) return;
  // Google Benchmark's own fields, and those of --benchmark_context.
  for (const auto& field : context.items()) {
    if (!is_among(field.key(), {"hotloop", "date", "executable"})) clean_strings(field.value());
  }
  context["host_name"] = label_;
  Json& run = context["hotloop"];
  clean_machine(run["machine"]);
  for (Json& peer : run["peers"]) peer["library"] = file(peer["library"]);
}

}  // namespace hotloop

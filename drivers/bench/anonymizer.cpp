#include "drivers/bench/anonymizer.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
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

std::string shorten_paths(const std::string& text) {
  std::string result;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!parts_items(text, at)) continue;
    result += shorten_item(text.substr(start, at - start)) + text[at];
    start = at + 1;
  }
  return result + shorten_item(text.substr(start));
}

// The length of whatever a shell, a C string or LLVM's IR may have made of one byte of a path, at
// the start of `text`; 0 if that is something else.
std::size_t spelling_of(char c, std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = static_cast<unsigned char>(c);
  if (std::isalnum(byte) != 0 || c == '/') return text[0] == c ? 1 : 0;
  const bool is_ascii = byte < 0x80;  // the others depend on the encoding, so any may be meant
  for (const auto& [digits, base] : {std::pair(3U, 8), {2U, 16}}) {
    if (text[0] != '\\' || text.size() <= digits) break;
    const char* end = text.data() + 1 + digits;
    int code = 0;
    if (std::from_chars(text.data() + 1, end, code, base).ptr != end) continue;
    if (is_ascii ? code == byte : code >= 0x80) return 1 + digits;
  }
  if (constexpr std::string_view kQuote = R"('"'"')"; c == '\'' && text.starts_with(kQuote)) {
    return kQuote.size();
  }
  if (text.starts_with(std::string{'\\', c})) return 2;
  const bool is_lost = text[0] == '?' || static_cast<unsigned char>(text[0]) >= 0x80;
  return text[0] == c || (!is_ascii && is_lost) ? 1 : 0;
}

// Where `folder` ends if it stands at `at`, and otherwise 0.
std::size_t end_of_folder(const std::string& folder, const std::string& text, std::size_t at) {
  for (const char c : folder) {
    const std::size_t length = spelling_of(c, std::string_view(text).substr(at));
    const bool continues_character = (static_cast<unsigned char>(c) & 0xc0U) == 0x80;
    if (length == 0 && !continues_character) return 0;
    at += length;
  }
  const bool goes_on =
      is_word_character(text, at + (text[at] == '.' ? 1 : 0)) || text[at] == '-' || text[at] == '_';
  return goes_on ? 0 : at;
}

}  // namespace

void declare_host_label(Flags& flags, std::string& label) {
  flags.text("--host-label", "NAME", label,
             "For publishing: call the host NAME, and record no folders or user names");
}

Anonymizer::Anonymizer(std::string host_label, std::vector<std::string> hosts,
                       const std::map<std::string, std::string>& folders)
    : label_(std::move(host_label)) {
  if (label_.empty()) return;
  const auto hide = [&](const char* name, const std::string& replacement) {
    if (name != nullptr && *name != '\0') names_.emplace_back(lowercase(name), replacement);
  };
  hosts.push_back(host_name());
  for (const std::string& host : hosts) {
    hide(host.c_str(), label_);
    hide(split(host, '.').front().c_str(), label_);
  }
  if (const passwd* account = getpwuid(getuid())) hide(account->pw_name, "user");
  for (const char* variable : {"USER", "LOGNAME", "SUDO_USER"}) hide(std::getenv(variable), "user");
  for (const auto& folder : folders) {
    if (folder.first != "/") folders_.emplace_back(folder);
  }
  for (Replacements* list : {&names_, &folders_}) {
    std::stable_sort(list->begin(), list->end(),
                     [](const auto& x, const auto& y) { return x.first.size() > y.first.size(); });
  }
}

std::string Anonymizer::without_folders(const std::string& text) const {
  if (folders_.empty()) return shorten_paths(text);
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find('/', at)) != std::string::npos;) {
    for (const auto& [folder, name] : folders_) {
      const std::size_t end = end_of_folder(folder, text, at);
      if (end == 0) continue;
      result += text.substr(copied, at - copied) + name;
      copied = end;
      break;
    }
    at = std::max(at + 1, copied);
  }
  return result + text.substr(copied);
}

std::string Anonymizer::without_names(const std::string& text, bool only_in_paths) const {
  const std::string lower = lowercase(text);
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const auto stands_here = [&](const auto& name) {
      const std::size_t end = at + name.first.size();
      return lower.compare(at, name.first.size(), name.first) == 0 &&
             (only_in_paths ? text[end] == '/' || text[end] == '.' : !is_word_character(text, end));
    };
    // $HOME is a folder's new name, even if the user is called home.
    const char before = at > 0 ? text[at - 1] : ' ';
    const bool may_begin =
        only_in_paths ? before == '/' : before != '$' && !is_word_character(text, at - 1);
    const auto found =
        may_begin ? std::find_if(names_.begin(), names_.end(), stands_here) : names_.end();
    if (found == names_.end()) {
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
  return label_.empty() ? text : without_names(without_folders(text));
}

std::string Anonymizer::code(const std::string& text) const {
  return label_.empty() ? text : without_names(without_folders(text), /*only_in_paths=*/true);
}

std::vector<std::string> Anonymizer::arguments(std::vector<std::string> words) const {
  const auto clean_value = [&](const std::string& flag, const std::string& value) {
    if (is_among(flag, {"--matrix", "--out", "--benchmark_out", "--expect", "--drain-list",
                        "--prometheus"}))
      return file(value);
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

void Anonymizer::clean_strings(Json& value, Cleaner cleaner) const {
  if (value.is_string()) value = (this->*cleaner)(value.get<std::string>());
  if (!value.is_structured()) return;
  for (Json& member : value) clean_strings(member, cleaner);
}

void Anonymizer::clean_machine(Json& facts) const {
  for (const char* part : {"build", "environment", "settings"}) {
    if (facts.contains(part)) clean_strings(facts[part]);
  }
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

#include "drivers/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>

#include "drivers/support/streams.hpp"

namespace hotloop {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string lowercase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_among(std::string_view word, const std::vector<std::string>& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    result += std::iscntrl(byte) != 0 ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return result;
}

std::string shell_quoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=/.,:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  return fmt::format("'{}'", join(split(word, '\''), "'\\''"));
}

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_bytes(double bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, kUnits[unit]);
}

std::string format_seconds(double seconds) {
  constexpr std::array kUnits{"s ", "ms", "us", "ns"};
  std::size_t unit = 0;
  for (; seconds < 1 && unit + 1 < kUnits.size(); ++unit) seconds *= 1000;
  return fmt::format("{:.2f} {}", seconds, kUnits[unit]);
}

std::string format_date(double seconds_ago) {
  const std::time_t moment = std::time(nullptr) - static_cast<std::time_t>(seconds_ago);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&moment));
  return text.data();
}

void complain(std::string_view message) { print_message("hotloop: " + printable(message) + "\n"); }

void warn(std::string_view message) { complain("warning: " + std::string(message)); }

std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         std::size_t left_aligned) {
  std::vector<std::size_t> widths(rows.front().size());
  const auto runs_on = [&](const std::vector<std::string>& row, std::size_t i) {
    return row.size() < widths.size() && i + 1 == row.size();
  };
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size() && !runs_on(row, i); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(runs_on(row, i) ? 0 : widths[i] - row[i].size(), ' ');
      line += (i < left_aligned ? row[i] + gap : gap + row[i]) + "  ";
    }
    table += printable(line.erase(line.find_last_not_of(' ') + 1)) + "\n";
  }
  return table;
}

}  // namespace hotloop

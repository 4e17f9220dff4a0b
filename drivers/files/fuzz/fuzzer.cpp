// libFuzzer's targets, one for each parser; HOTLOOP_FUZZ_TARGET chooses. scripts/fuzz runs them.
#include <cstdlib>
#include <cstring>
#include <map>

#include "drivers/files/gzip.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/files/matrix_output.hpp"
#include "drivers/files/npy.hpp"
#include "drivers/files/number.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {

// Stands in for the machine's limit, so that every run is short.
void require_memory(double bytes, const std::string& what) {
  if (bytes > 1 << 15) throw Refusal("{} needs too much memory", what);
}

namespace {

// On standard output, since the readers' warnings on standard error are discarded.
void require(bool holds, const char* property) {
  if (holds) return;
  fmt::print("Does not hold: {}\n", property);
  std::fflush(stdout);
  std::abort();
}

// Gives a few bytes at a time, as a pipe may.
Input trickle(std::string_view bytes, std::size_t step) {
  return {"input", [bytes, step](char* to, std::size_t size) mutable {
            const std::size_t count = bytes.copy(to, std::min(size, step));
            bytes.remove_prefix(count);
            return count;
          }};
}

template <Real T>
std::optional<Matrix<T>> read(std::string_view bytes, const Expected& expected,
                              const FileLayout& layout, std::size_t step = SIZE_MAX) {
  try {
    return read_any_format<T>(trickle(bytes, step), expected, layout).a;
  } catch (const Refusal& refusal) {
    require(std::string_view(refusal.what()).starts_with("input"), "a refusal names the file");
    return std::nullopt;
  }
}

template <Real T>
bool same_bits(const Matrix<T>& a, const std::optional<Matrix<T>>& b) {
  return b && a.rows == b->rows && a.cols == b->cols &&
         std::memcmp(a.entries.data(), b->entries.data(), a.entries.size() * sizeof(T)) == 0;
}

// The same ASCII text as a spreadsheet's "Unicode text": UTF-16 with CRLF.
std::optional<std::string> as_unicode_text(std::string_view text) {
  std::string wide = "\xFF\xFE";
  for (const unsigned char c : text) {
    if (c == 0 || c == '\r' || c > 127) return std::nullopt;
    if (c == '\n') wide += {'\r', 0};
    wide += {static_cast<char>(c), 0};
  }
  return wide;
}

template <Real T>
void check_reading(std::string_view bytes, const Expected& expected, const FileLayout& layout) {
  const auto a = read<T>(bytes, expected, layout);
  if (!a) return;
  require(a->rows == (expected.is_square() ? a->cols : expected.rows), "the shape is as asked");
  // scripts/fuzz has new memory filled with NaNs, so this also finds an entry that was never set.
  for (const T value : a->entries) require(std::isfinite(value), "every entry is finite");

  const std::vector<std::string> names{"x.mtx", "x.npy", "x.csv", "x.tsv", "x.txt"};
  const std::string written = format_matrix(*a, names[bytes.size() % names.size()]);
  require(same_bits(*a, read<T>(written, expected, {})), "what is written reads back");
  if (bytes.size() % 7 == 0 && !bytes.starts_with("\x1F\x8B")) {
    const std::string compressed = gzipped(bytes);
    require(same_bits(*a, read<T>(compressed, expected, layout, 3)), "gzip changes nothing");
    require(!read<T>(compressed.substr(0, compressed.size() - 1), expected, layout),
            "truncated gzip is refused");
  } else if (const auto wide = as_unicode_text(bytes); wide && bytes.size() % 7 < 3) {
    require(same_bits(*a, read<T>(*wide, expected, layout, 3)), "UTF-16 and CRLF change nothing");
  }
}

// The last byte chooses how to read the rest. A line feed, as in the seeds, chooses the defaults.
void check_file(std::string_view prefix, std::string_view data, bool rodinia = false) {
  if (data.empty()) return;
  const int choice = static_cast<unsigned char>(data.back()) ^ '\n';
  const std::string bytes = std::string(prefix).append(data.substr(0, data.size() - 1));
  const Expected expected{.rows = rodinia ? 0 : choice >> 1 & 3};
  const std::size_t word = choice >> 3 & 7;
  std::vector<std::string> words;
  if (word > 0) words.push_back(rodinia ? "rodinia" : layout_words()[(word - 1) % 6]);
  FileLayout layout = parse_layout("--layout", words);
  layout.matrix_separator = "\0,; "[choice >> 6];
  (choice % 2 == 0 ? check_reading<double> : check_reading<float>)(bytes, expected, layout);
}

template <Real T>
void check_number(std::string_view data) {
  const std::string text(data);
  char* end = nullptr;
  const T wanted = std::same_as<T, float> ? std::strtof(text.c_str(), &end)
                                          : static_cast<T>(std::strtod(text.c_str(), &end));
  T value = 0;
  const Reading reading = read_number(data, '.', value);
  const bool accepted = reading == Reading::finite || reading == Reading::rounded_to_zero;
  if (!text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string::npos) {
    if (*end == '\0') {
      require(std::isfinite(wanted) ? accepted && value == wanted : reading == Reading::too_large,
              "C's numbers are read as the C library reads them");
    } else {
      require(!accepted || (std::strlen(end) == 4 && (*end == '+' || *end == '-')),
              "only Fortran's bare exponent may follow one of C's numbers");
    }
  }
  T scanned = 0;
  if (const std::size_t length = scan_number(data, scanned)) {
    require(read_number(data.substr(0, length), '.', value) == Reading::finite && value == scanned,
            "the fast path agrees with the general one");
  }
  require(!accepted || (is_number(data) && starts_like_number(data) && !looks_complex(data)),
          "a number looks like one");
  require(!has_digit_groups(data, ',') || starts_like_number(data), "so does one with groups");
}

using Target = void (*)(std::string_view);

const std::map<std::string, Target> kTargets{
    {"matrix_market", [](std::string_view data) { check_file("%%MatrixMarket ", data); }},
    {"npy", [](std::string_view data) { check_file(kNpyMagic, data); }},
    {"octave", [](std::string_view data) { check_file("# name: A\n# type: ", data); }},
    {"rodinia", [](std::string_view data) { check_file("", data, true); }},
    {"table", [](std::string_view data) { check_file("", data); }},
    {"number", [](std::string_view data) {
       check_number<float>(data);
       check_number<double>(data);
     }}};

}  // namespace
}  // namespace hotloop

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("HOTLOOP_FUZZ_TARGET");
  static const hotloop::Target target = hotloop::kTargets.at(name != nullptr ? name : "table");
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}

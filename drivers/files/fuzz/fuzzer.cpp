// libFuzzer's targets, one for each parser; HOTLOOP_FUZZ_TARGET chooses. scripts/fuzz runs them.
#include <array>
#include <cstdlib>
#include <cstring>
#include <map>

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

// A file is read as a matrix, or as the right-hand side of one of these.
constexpr std::array<std::string_view, 8> kMatrices{"",
                                                    "1",
                                                    "1 0\n0 1",
                                                    "1,0\n0,1",
                                                    "0,5;0\n0;1",
                                                    ",a,b\na,1,0\nb,0,1",
                                                    "a\tb\tc\n1\t0\t0\n0\t1\t0\n0\t0\t1",
                                                    ",0,1,2\n0,1,0,0\n1,0,1,0\n2,0,0,1"};

MatrixFile file_of(std::string_view bytes, const FileLayout& layout = {},
                   std::size_t step = SIZE_MAX) {
  return {[=] { return trickle(bytes, step); }, layout};
}

template <Real T>
std::optional<Matrix<T>> read(std::string_view bytes, std::string_view matrix,
                              const FileLayout& layout, std::size_t step = SIZE_MAX) {
  try {
    const MatrixFile file = file_of(bytes, layout, step);
    System<T> system =
        matrix.empty() ? read_system<T>(file, 1) : read_system<T>(file_of(matrix), 1, file);
    const Index n = system.a.rows;
    require(system.a.cols == n && (!system.b || system.b->rows == n), "the shape is as asked");
    const Contents contents = system.rhs_contents.value_or(system.contents);
    require(contents.row_names.size() <= 1 || std::ssize(contents.row_names) == n,
            "every row has a name, or none");
    return matrix.empty() ? system.a : system.b;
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
void check_reading(std::string_view bytes, std::string_view matrix, const FileLayout& layout) {
  const auto a = read<T>(bytes, matrix, layout);
  if (!a) return;
  // scripts/fuzz has new memory filled with NaNs, so this also finds an entry that was never set.
  for (const T value : a->entries) require(std::isfinite(value), "every entry is finite");

  const std::vector<std::string> names{"x.mtx", "x.npy", "x.csv", "x.tsv", "x.txt"};
  const std::string written = format_matrix(*a, names[bytes.size() % names.size()]);
  // Beside a matrix that says nothing of decimal marks.
  const std::string plain =
      matrix.empty() ? "" : format_matrix(Matrix<T>(a->rows, a->rows), "a.npy");
  require(same_bits(*a, read<T>(written, plain, {})), "what is written reads back");
  if (const auto wide = as_unicode_text(bytes); wide && bytes.size() % 7 < 3) {
    require(same_bits(*a, read<T>(*wide, matrix, layout, 3)), "UTF-16 and CRLF change nothing");
  }
}

// The last byte chooses how to read the rest. A line feed, as in most seeds, chooses the defaults.
void check_file(std::string_view prefix, std::string_view data, bool rodinia = false) {
  if (data.empty()) return;
  const int choice = static_cast<unsigned char>(data.back()) ^ '\n';
  const std::string bytes = std::string(prefix).append(data.substr(0, data.size() - 1));
  const std::string_view matrix = kMatrices[rodinia ? 0 : choice >> 1 & 7];
  // None, one of the eight words, or the first and another.
  const std::vector<std::string>& known = matrix.empty() ? layout_words() : rhs_layout_words();
  const std::size_t word = choice >> 4;
  std::vector<std::string> words;
  if (word > 0) words.push_back(rodinia ? "rodinia" : known.at(word <= 8 ? word - 1 : word - 8));
  if (word > 9 && words[0] != "rodinia") words.push_back(known.front());
  (choice % 2 == 0 ? check_reading<double> : check_reading<float>)(bytes, matrix,
                                                                   parse_layout("--layout", words));
}

template <Real T>
void check_number(std::string_view data) {
  const std::string text(data);
  char* end = nullptr;
  const T wanted = std::same_as<T, float> ? std::strtof(text.c_str(), &end)
                                          : static_cast<T>(std::strtod(text.c_str(), &end));
  T value = 0;
  const Reading reading = read_number(data, '.', value);
  const bool accepted = reading == Reading::finite || reading == Reading::too_small;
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
  require(!accepted || !runs_together(data), "one number is not several");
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

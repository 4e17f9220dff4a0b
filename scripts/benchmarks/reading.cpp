// Writes a matrix in each format, and reads it from the page cache in a fresh process.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <ctime>

#include "drivers/files/matrix_file.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Symmetric, with all the digits of a double.
double full(Index i, Index j) { return std::sin(static_cast<double>((i + 1) * (j + 1) % 9973)); }
double digit(Index i, Index j) { return static_cast<double>((i + j) % 10); }

struct Format {
  const char* name;
  // {0} is the order, {1} its square, and {2} the entries in a triangle.
  std::string head;
  // The text of an entry, with its separator. `last` is true at the end of a row.
  std::string (*entry)(Index i, Index j, bool last);
  const char* filter = "cat";
  bool piped = false;
  double (*value)(Index, Index) = full;
};

template <char Separator>
std::string cell(Index i, Index j, bool last) {
  return fmt::format("{}{}", full(i, j), last ? '\n' : Separator);  // NOLINT(bugprone-branch-clone)
}

template <char From, char To>
std::string replaced(std::string text) {
  std::replace(text.begin(), text.end(), From, To);
  return text;
}

std::string binary(Index i, Index j, bool /*last*/) {
  const double value = full(i, j);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string npy_head(const std::string& fortran_order) {
  return std::string("\x93NUMPY\x01\0\x76\0", 10) +
         "{{'descr': '=f8', 'fortran_order': " + fortran_order + ", 'shape': ({0:7}, {0:7})}}" +
         std::string(48, ' ') + "\n";
}

std::vector<Format> formats() {
  const std::string banner = "%%MatrixMarket matrix ";
  return {
      {"Matrix Market array", banner + "array real general\n{0} {0}\n", cell<'\n'>},
      {"Matrix Market coordinate", banner + "coordinate real general\n{0} {0} {1}\n",
       [](Index i, Index j, bool) { return fmt::format("{} {} {}\n", j + 1, i + 1, full(i, j)); }},
      {"the same, symmetric in both triangles", banner + "coordinate real symmetric\n{0} {0} {2}\n",
       [](Index i, Index j, bool) {
         if (i != j && (i < j) == ((i + j) % 2 == 0)) return std::string();
         return fmt::format("{} {} {}\n", j + 1, i + 1, full(i, j));
       }},
      {"Rodinia", "{0}\n", cell<'\t'>, "{ cat; yes 1 | head -n $ORDER; }"},
      {"Octave", "# name: A\n# type: matrix\n# rows: {0}\n# columns: {0}\n", cell<' '>},
      {".npy by rows", npy_head("False"), binary},
      {".npy by columns", npy_head("True "), binary},
      {"spaces", "", cell<' '>},
      {"CSV", "", cell<','>},
      {"CSV on a pipe", "", cell<','>, "cat", true},
      {"CSV, gzipped", "", cell<','>, "gzip -1"},
      {"CSV of single digits", "",
       [](Index i, Index j, bool last) {
         return fmt::format("{}{}", digit(i, j), last ? '\n' : ',');
       },
       "cat", false, digit},
      {"CSV, quoted", "",
       [](Index i, Index j, bool last) {
         return fmt::format("\"{}\"{}", full(i, j), last ? '\n' : ',');
       }},
      {"decimal commas", "",
       [](Index i, Index j, bool last) { return replaced<'.', ','>(cell<';'>(i, j, last)); }},
      {"Fortran exponents", "",
       [](Index i, Index j, bool last) {
         return replaced<'e', 'D'>(fmt::format("{:25.16e}{}", full(i, j), last ? "\n" : ""));
       }},
      {"UTF-16 with tabs", "", cell<'\t'>, "iconv -f UTF-8 -t UTF-16"}};
}

// Returns the bytes before any compression or recoding.
double write_file(const Format& format, Index n, const std::string& path) {
  const std::string command = fmt::format("ORDER={}; {} >{}", n, format.filter, shell_quoted(path));
  std::FILE* file = popen(command.c_str(), "w");
  if (file == nullptr) throw Refusal("cannot run {}", command);
  std::string text = fmt::format(fmt::runtime(format.head), n, n * n, n * (n + 1) / 2);
  std::size_t bytes = 0;
  for (Index i = 0; i < n; ++i, text.clear()) {
    for (Index j = 0; j < n; ++j) text += format.entry(i, j, j + 1 == n);
    bytes += std::fwrite(text.data(), 1, text.size(), file);
  }
  if (pclose(file) != 0) throw Refusal("cannot write {}", path);
  return static_cast<double>(bytes);
}

// In a process of its own, so that the peak is this file's.
void measure(const Format& format, Index n, const std::string& path, double bytes) {
  if (format.piped) {
    std::FILE* pipe = popen(("cat " + shell_quoted(path)).c_str(), "r");
    if (pipe == nullptr) throw Refusal("cannot run cat");
    dup2(fileno(pipe), STDIN_FILENO);
  }
  Matrix<double> a;
  const std::clock_t start = std::clock();
  const double seconds =
      seconds_taken([&] { a = read_system<double>(format.piped ? "-" : path, 1).a; });
  const double cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (a.entries != Matrix<double>::generate(n, n, format.value).entries) {
    throw Refusal("{} was misread", format.name);
  }
  const double matrix = std::pow(n, 2) * sizeof(double) / (1 << 20);
  fmt::print("{:38} {:6} {:8.1f} {:6.0f} {:9.0f} {:11.1f} {:11.1f}\n", format.name, n, bytes / 1e6,
             bytes / 1e6 / seconds, bytes / 1e6 / cpu_seconds, matrix,
             static_cast<double>(usage.ru_maxrss) / 1024 - matrix);
}

int run(Index order, const std::string& path) {
  fmt::print("{:38} {:>6} {:>8} {:>6} {:>9} {:>11} {:>11}\n", "format", "n", "MB", "MB/s",
             "MB/CPU s", "matrix MiB", "other MiB");
  for (const Format& format : formats()) {
    for (const Index n : {order, std::lround(static_cast<double>(order) * std::sqrt(10.0))}) {
      const double bytes = write_file(format, n, path);
      std::fflush(stdout);
      if (fork() == 0) {
        measure(format, n, path, bytes);
        return kSuccess;
      }
      int status = 0;
      if (wait(&status) < 0 || status != 0) return kFailureFound;
    }
  }
  return kSuccess;
}

}  // namespace
}  // namespace hotloop

int main(int argc, char** argv) {
  using namespace hotloop;
  try {
    const Index order = argc == 3 ? parse_number<Index>(argv[1]).value_or(0) : 0;
    if (order < 10) throw Refusal("give an order of 10 or more, and a scratch file");
    return run(order, argv[2]);
  } catch (const std::exception& error) {
    complain(error.what());
    return kRefused;
  }
}

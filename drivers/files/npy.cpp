#include "drivers/files/npy.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "drivers/files/npy_header.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const std::uint64_t sign = bits >> 15;
    const std::uint64_t exponent = bits >> 10 & 31;
    const std::uint64_t fraction = bits & 1023;
    if (exponent == 0) return (sign != 0 ? -0x1p-24 : 0x1p-24) * static_cast<double>(fraction);
    const std::uint64_t rebiased = exponent == 31 ? 2047 : exponent - 15 + 1023;
    return std::bit_cast<double>(sign << 63 | rebiased << 52 | fraction << 42);
  }
};

struct Boolean {
  std::uint8_t byte;

  explicit operator double() const { return byte != 0 ? 1 : 0; }
};

// Through double, which is exact for every type but the 64-bit integers.
template <class Stored>
void widen(const char* bytes, bool swapped, Array<double>& values) {
  for (double& value : values) {
    std::array<char, sizeof(Stored)> entry;
    std::memcpy(entry.data(), bytes, sizeof(Stored));
    if (swapped) std::reverse(entry.begin(), entry.end());
    value = static_cast<double>(std::bit_cast<Stored>(entry));
    bytes += sizeof(Stored);
  }
}

template <class One, class Two, class Four, class Eight>
auto widener_of_size(std::size_t size) {
  return size == 1 ? widen<One> : size == 2 ? widen<Two> : size == 4 ? widen<Four> : widen<Eight>;
}

auto widener(const NpyHeader& header) {
  using std::int16_t, std::int32_t, std::int64_t, std::int8_t;
  using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
  if (header.kind == 'i') return widener_of_size<int8_t, int16_t, int32_t, int64_t>(header.size);
  if (header.kind == 'u')
    return widener_of_size<uint8_t, uint16_t, uint32_t, uint64_t>(header.size);
  return widener_of_size<Boolean, Half, float, double>(header.size);
}

// Reads a row, or in Fortran's order a column, at a time.
template <Real T>
class Strips {
 public:
  Strips(Input& input, const NpyHeader& header, std::string& underflow)
      : input_(input),
        header_(header),
        underflow_(underflow),
        values_(header.fortran_order ? header.rows : header.cols) {}

  void read(Index strip, T* entries) {
    const std::size_t bytes = values_.size() * header_.size;
    const std::string_view unread = input_.peek(bytes);
    if (unread.size() < bytes) {
      throw Refusal("{} is truncated: {} entries declared, {} present", input_.name(),
                    header_.rows * header_.cols,
                    strip * values_.size() + unread.size() / header_.size);
    }
    widener(header_)(unread.data(), header_.swapped, values_);
    input_.skip(bytes);
    for (Index k = 0; k < std::ssize(values_); ++k) {
      entries[k] = static_cast<T>(values_[k]);
      if (!std::isfinite(entries[k]) || (entries[k] != values_[k] && !std::isnormal(entries[k]))) {
        report(values_[k], header_.fortran_order ? k : strip, header_.fortran_order ? strip : k);
      }
    }
  }

 private:
  void report(double value, Index i, Index j) {
    if (!std::isfinite(value)) {
      throw Refusal("{}: non-finite value at ({},{}): {}", input_.name(), i + 1, j + 1, value);
    }
    if (std::abs(value) > 1) {
      throw Refusal("{}: {} at ({},{}) is too large for {}", input_.name(), value, i + 1, j + 1,
                    kPrecisionName<T>);
    }
    if (!underflow_.empty()) return;
    underflow_ = fmt::format("{}: {} at ({},{}) is too small for {}", input_.name(), value, i + 1,
                             j + 1, kPrecisionName<T>);
  }

  Input& input_;
  NpyHeader header_;
  std::string& underflow_;
  Array<double> values_;
};

}  // namespace

template <Real T>
Matrix<T> read_npy(Input& input, const Expected& expected, std::string& underflow) {
  const NpyHeader header = read_npy_header(input);
  Matrix<T> a = allocate<T>(input.name(), header.rows, header.cols, expected);
  Strips<T> strips(input, header, underflow);
  if (header.fortran_order) {
    for (Index j = 0; j < a.cols; ++j) strips.read(j, &a(0, j));
  } else {
    RowWriter<T> writer(a);
    for (Index i = 0; i < a.rows; ++i) {
      strips.read(i, writer.row());
      writer.commit();
    }
  }
  if (!input.peek(1).empty()) {
    throw Refusal("{}: there is more after the {} entries that its header declares", input.name(),
                  a.entries.size());
  }
  return a;
}

template <Real T>
std::string format_npy(const Matrix<T>& a) {
  constexpr std::size_t kHeaderLength = 118;  // starts the entries at byte 128
  const std::string header = fmt::format(
      "{{'descr': '{}f{}', 'fortran_order': {}, 'shape': ({},{}), }}",
      std::endian::native == std::endian::little ? '<' : '>', sizeof(T),
      a.cols == 1 ? "False" : "True", a.rows, a.cols == 1 ? "" : fmt::format(" {}", a.cols));
  std::string bytes(kNpyMagic);
  bytes += {1, 0, kHeaderLength, 0};
  bytes += fmt::format("{:{}}\n", header, kHeaderLength - 1);
  return bytes.append(reinterpret_cast<const char*>(a.entries.data()),
                      a.entries.size() * sizeof(T));
}

template Matrix<float> read_npy(Input&, const Expected&, std::string&);
template Matrix<double> read_npy(Input&, const Expected&, std::string&);
template std::string format_npy(const Matrix<float>&);
template std::string format_npy(const Matrix<double>&);

}  // namespace hotloop

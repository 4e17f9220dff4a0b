#include "validate/guarded.hpp"

#include <fmt/format.h>

#include <bit>
#include <string_view>

namespace hotloop {
namespace {

// A whole column and an odd number more, up to a length that spares the huge layout its pages.
Index margin_for(Index ld) { return std::min<Index>(ld, 4096) / 16 * 16 + 83; }

// Each place has its own value, so that moving guards about shows. Arithmetic quietens a signalling
// NaN, so that even adding zero to one shows.
template <class T>
T guard_value(Layout::Filling filling, Index offset) {
  const bool nan = filling == Layout::signalling_nans;
  const auto mark = static_cast<std::uint32_t>(offset) & 0xfffffU;
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>((nan ? 0x7fa00000U : 0x7e000000U) | mark);
  } else {
    return std::bit_cast<T>((nan ? 0x7ff4000000000000U : 0x7fc0000000000000U) | mark);
  }
}

}  // namespace

template <class T>
Guarded<T>::Guarded(const char* name, ConstView<T> a, const Layout& layout, Index padding,
                    Part part)
    : name_(name),
      layout_(layout),
      part_(part),
      view_(nullptr, a.rows, a.cols, std::max<Index>(a.rows + padding, 1)),
      size_(a.rows == 0 || a.cols == 0 ? 0 : (a.cols - 1) * ld() + a.rows),
      memory_((size_ + 2 * margin_for(ld())) * sizeof(T)) {
  T* const first = reinterpret_cast<T*>(memory_.begin());
  T* const last = reinterpret_cast<T*>(memory_.end()) - size_;
  const auto clearance = static_cast<Index>(fence_clearance() / sizeof(T));
  view_.data =
      layout.position == Layout::before_fence
          ? last - clearance
          : first + (layout.position == Layout::after_fence ? clearance : margin_for(ld()));
  for (const auto [begin, end] : guard_stretches()) {
    for (Index at = begin; at < end; ++at) data()[at] = guard_value<T>(layout.filling, at);
  }
  for (Index j = 0; j < a.cols && size_ > 0; ++j) {
    const auto [begin, end] = entries_of(j);
    std::copy_n(a.data + j * a.ld + (begin - j * ld()), end - begin, data() + begin);
  }
}

template <class T>
auto Guarded<T>::entries_of(Index column) const -> Stretch {
  const Index skipped = part_.without_diagonal ? 1 : 0;
  return {column * ld() + (part_.triangle == Triangle::lower ? column + skipped : 0),
          column * ld() + (part_.triangle == Triangle::upper ? column + 1 - skipped : view_.rows)};
}

template <class T>
auto Guarded<T>::guard_stretches() const -> std::vector<Stretch> {
  const Index margin = margin_for(ld());
  std::vector<Stretch> stretches;
  stretches.reserve(view_.cols + 1);
  Index begin = layout_.position == Layout::after_fence ? 0 : -margin;
  for (Index j = 0; j < view_.cols && size_ > 0; ++j) {
    const Stretch entries = entries_of(j);
    if (entries.begin - begin > 2 * (view_.rows + margin)) {
      stretches.push_back({begin, begin + view_.rows + margin});
      begin = entries.begin - view_.rows - margin;
    }
    stretches.push_back({begin, entries.begin});
    begin = entries.end;
  }
  stretches.push_back({begin, layout_.position == Layout::before_fence ? size_ : size_ + margin});
  return stretches;
}

template <class T>
void Guarded<T>::freeze() {
  frozen_digest_ = digest();
  if (layout_.position == Layout::before_fence) memory_.forbid_writing();
}

template <class T>
Measure Guarded<T>::untouched() const {
  for (const auto [begin, end] : guard_stretches()) {
    for (Index at = begin; at < end; ++at) {
      if (!same_bits(data()[at], guard_value<T>(layout_.filling, at))) return written_at(at);
    }
  }
  if (frozen_digest_ && digest() != frozen_digest_) {
    return Measure::violation(fmt::format("it changed {}, which is only an input", name_));
  }
  return {};
}

template <class T>
Measure Guarded<T>::written_at(Index offset) const {
  if (offset < 0 || offset >= size_) {
    return Measure::violation(fmt::format("it wrote {} place(s) {} of {}",
                                          offset < 0 ? -offset : offset - size_ + 1,
                                          offset < 0 ? "before the start" : "past the end", name_));
  }
  const Index row = offset % ld();
  const Index column = offset / ld();
  const char* place = row >= view_.rows ? "the padding"
                      : row == column   ? "the unit diagonal"
                                        : "the unused triangle";
  return Measure::violation(
      fmt::format("it wrote to {}, at {}({}, {})", place, name_, row + 1, column + 1));
}

template <class T>
std::size_t Guarded<T>::digest() const {
  std::size_t digest = 0;
  for (Index j = 0; j < view_.cols && size_ > 0; ++j) {
    const auto [begin, end] = entries_of(j);
    const std::string_view bytes(reinterpret_cast<const char*>(data() + begin),
                                 (end - begin) * sizeof(T));
    digest = digest * 1'000'003 + std::hash<std::string_view>{}(bytes);
  }
  return digest;
}

template class Guarded<float>;
template class Guarded<double>;
template class Guarded<std::int32_t>;

}  // namespace hotloop

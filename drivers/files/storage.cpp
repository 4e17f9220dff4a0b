#include "drivers/files/storage.hpp"

#include <sys/mman.h>

#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

std::string shape_fault(Index rows, Index cols, const Expected& expected) {
  if (rows < 1 || cols < 1)
    return fmt::format("the size, {} x {}, is negative or zero", rows, cols);
  if (expected.extra_cols > 0) {
    return rows + expected.extra_cols == cols
               ? ""
               : fmt::format("there are {} x {} entries, not a square matrix and one more column",
                             rows, cols);
  }
  if (expected.is_square()) {
    return rows == cols ? "" : fmt::format("the matrix is {} x {}, not square", rows, cols);
  }
  if (rows == expected.rows || (rows == 1 && cols == expected.rows)) return "";
  return fmt::format("the right-hand side is {} x {}, but the matrix has {} rows", rows, cols,
                     expected.rows);
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) == nullptr) return;
  madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

void check_size(const std::string& place, Index rows, Index cols, std::size_t entry_bytes,
                const Expected& expected) {
  if (const std::string fault = shape_fault(rows, cols, expected); !fault.empty()) {
    throw Refusal("{}: {}", place, fault);
  }
  const double bytes = static_cast<double>(rows) * static_cast<double>(cols) *
                       static_cast<double>(entry_bytes) * expected.copies;
  const std::string what = fmt::format("{}: a {} x {} matrix{}", place, rows, cols,
                                       expected.copies > 1 ? " with its working copies" : "");
  if (std::max(rows, cols) > kLargestOrder) {
    throw Refusal("{} needs {} of memory, and is beyond the limit of {} rows or columns", what,
                  format_bytes(bytes), kLargestOrder);
  }
  require_memory(bytes, what);
}

}  // namespace hotloop

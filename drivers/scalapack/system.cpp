#include "drivers/scalapack/system.hpp"

#include <sys/mman.h>

#include "validate/norm_estimate.hpp"
#include "validate/ratios.hpp"

namespace hotloop {
namespace {

// Uniform within a half of zero, as in HPL. The mixing is SplitMix64's.
double uniform_at(std::uint64_t i, std::uint64_t j) {
  std::uint64_t bits = ((i << 32 | j) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return static_cast<double>(static_cast<Index>((bits ^ bits >> 31) >> 11)) * 0x1p-53 - 0.5;
}

void prefer_huge_pages(Array<double>& array) {
  constexpr std::size_t kPage = 64 << 10;  // the largest that Linux uses
  void* start = array.data();
  std::size_t bytes = array.size() * sizeof(double);
  if (std::align(kPage, kPage, start, bytes) != nullptr)
    madvise(start, bytes / kPage * kPage, MADV_HUGEPAGE);
}

}  // namespace

double Distribution::bytes() const {
  const auto height = static_cast<double>(leading_dimension());
  const auto width = static_cast<double>(columns.count());
  const double panels = 4 * (height + width) * static_cast<double>(std::min(rows.block, rows.n));
  return sizeof(double) * (height * width + panels + 8 * static_cast<double>(rows.n)) + (64 << 20);
}

// A symmetric one's eigenvalues lie within 0.6 sqrt(n) of its diagonal's entries.
double LocalSystem::entry(Index i, Index j) const {
  if (!is_symmetric) return uniform_at(i, j);
  return i == j ? 1 + std::sqrt(layout.rows.n) : uniform_at(std::min(i, j), std::max(i, j));
}

LocalSystem::LocalSystem(const Distribution& distribution, bool symmetric)
    : layout(distribution),
      is_symmetric(symmetric),
      a_(layout.entries() + 1),
      b_(layout.leading_dimension()) {
  for (Index i = 0; i < layout.rows.count(); ++i) {
    b_[i] = uniform_at(rows_.emplace_back(layout.rows.global(i)), layout.rows.n);
  }
  prefer_huge_pages(a_);
#pragma omp parallel for
  for (Index j = 0; j < layout.columns.count(); ++j) {
    double* column = &a_[j * layout.leading_dimension()];
    const Index global = layout.columns.global(j);
    for (const Index i : rows_) *column++ = entry(i, global);
  }
}

Measure LocalSystem::residual(const Ranks& ranks) const {
  const Index n = layout.rows.n;
  std::vector<double> x(n);
  for (std::size_t i = 0; i < rows_.size() && layout.columns.own == 0; ++i) x[rows_[i]] = b_[i];
  ranks.add_up(x);

  std::vector<Index> columns(layout.columns.count());
  for (Index j = 0; j < std::ssize(columns); ++j) columns[j] = layout.columns.global(j);
  std::vector<double> products(n);
  std::vector<double> row_sums(n);
#pragma omp parallel for
  for (const Index i : rows_) {
    Wide product = 0;
    double row_sum = 0;
    for (const Index j : columns) {
      const double a = entry(i, j);
      product += Wide{a} * x[j];
      row_sum += std::abs(a);
    }
    products[i] = static_cast<double>(product);
    row_sums[i] = row_sum;
  }
  ranks.add_up(products);
  ranks.add_up(row_sums);

  Wide error = 0, a_norm = 0, x_norm = 0, b_norm = 0;
  for (Index i = 0; i < n; ++i) {
    const double b = uniform_at(i, n);
    error = worse(error, std::abs(products[i] - b));
    a_norm = worse(a_norm, row_sums[i]);
    x_norm = worse(x_norm, std::abs(x[i]));
    b_norm = worse(b_norm, std::abs(b));
  }
  const Wide scale = kUnitRoundoff<double> * (a_norm * x_norm + b_norm) * static_cast<Wide>(n);
  return {"HPL's residual", static_cast<double>(error / scale), kHplLimit};
}

}  // namespace hotloop

// A generated system A x = b, of which each rank has its own blocks. An entry depends on its place
// alone, so the system is the same on any grid, and the judge can make it again.
#pragma once

#include "drivers/support/ranks.hpp"
#include "validate/measure.hpp"

namespace hotloop {

// The rows, or the columns, of ScaLAPACK's layout: blocks are dealt to the ranks in turn.
struct Deal {
  Index n;
  Index block;
  Index ranks;
  Index own;  // this rank's place among them

  [[nodiscard]] Index count() const {
    const Index round = block * ranks;
    return n / round * block + std::clamp<Index>(n % round - own * block, 0, block);
  }
  [[nodiscard]] Index global(Index local) const {
    return (local / block * ranks + own) * block + local % block;
  }
};

struct Distribution {
  Deal rows;
  Deal columns;

  // Columns start on cache lines, and not all in the same sets.
  [[nodiscard]] Index leading_dimension() const { return (rows.count() + 7) / 8 * 8 | 8; }
  [[nodiscard]] Index entries() const { return leading_dimension() * columns.count(); }
  // With ScaLAPACK's panels and the judge's vectors.
  [[nodiscard]] double bytes() const;
};

class LocalSystem {
 public:
  LocalSystem(const Distribution& distribution, bool symmetric);

  [[nodiscard]] double* a() { return a_.data(); }
  [[nodiscard]] double* b() { return b_.data(); }

  // HPL's ratio, once b has become x. All ranks call it, and get the same.
  [[nodiscard]] Measure residual(const Ranks& ranks) const;

  Distribution layout;
  bool is_symmetric;  // and then positive definite

 private:
  [[nodiscard]] double entry(Index i, Index j) const;

  std::vector<Index> rows_;
  Array<double> a_;
  Array<double> b_;  // only the first column of ranks has it
};

}  // namespace hotloop

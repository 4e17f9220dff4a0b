// Each thread takes its own columns of C. It packs their part of B once, and A a block at a time,
// just before the block is used from L2.
#include "core/team.hpp"
#include "dense/update.hpp"
#include "product/product.hpp"

namespace hotloop::kernels {
namespace HOTLOOP_ISA {
namespace {

using T = double;

struct ProductPlan {
  Index threads;
  Index depth;
  Index rows;     // of a block of A, which fills a quarter of L2
  Index columns;  // that a thread packs at once
};

ProductPlan plan_product(const Product& p, const Capacities& room) {
  const Index flops = 2 * p.c.rows * p.c.cols * min(p.depth, kTuning.product.deepest);
  const Index threads =
      claim_threads(min(flops / kTuning.substitution.flops_per_thread, p.c.cols / kTileRows<T>));
  const Index passes = ceil_div(p.depth, deepest_product<T>(room));
  const Index depth = round_up(ceil_div(p.depth, passes), kTileColumns);
  const Index share = ceil_div(ceil_div(p.c.cols, kGrain<T>), threads) * kGrain<T>;
  return {threads, depth,
          min(rows_in_half_of<T>(room.level2 / 2, depth), round_up(p.c.rows, kTileRows<T>)),
          min(share, rows_in_half_of<T>(room.workspace, depth))};
}

struct ProductBuffers {
  ProductBuffers(Arena& arena, const ProductPlan& plan)
      : left(Packed<T>::take(arena, plan.threads * plan.rows, plan.depth)),
        right(Packed<T>::take(arena, plan.threads * plan.columns, plan.depth)) {}

  Packed<T> left;
  Packed<T> right;
};

// Packs `scale` times these entries, with zeros to fill the last sliver and tile column.
void pack(const Operand& from, Range rows, Range steps, T scale, Packed<T> to) {
  T* const data = const_cast<T*>(from.stored.data);  // only read through
  const Index end = covering<T>({0, rows.size()}).end;
  const Index whole = round_down(steps.size(), kTileColumns);
  const auto move = [&](auto window, Index i, Index k) HOTLOOP_INLINE_LAMBDA {
    TileRow<T> entries;
    window.load(rows.begin + i, steps.begin + k, rows, entries);
    HOTLOOP_UNROLL
    for (Vec<T>& entry : entries) entry = entry * Vec<T>::broadcast(scale);
    store_packed(to.at(i, k), entries);
  };
  // Down the stored columns.
  if (from.is_transposed) {
    for (Index i = 0; i < end; i += kWidth<T>) {
      for (Index k = 0; k < whole; k += kTileColumns)
        move(TransposedWindow<T>{data, from.stored.ld}, i, k);
    }
  } else {
    for (Index k = 0; k < whole; k += kTileColumns) {
      for (Index i = 0; i < end; i += kWidth<T>) move(Window<T>{data, from.stored.ld}, i, k);
    }
  }
  for (Index k = whole; k < round_up(steps.size(), kTileColumns); ++k) {
    for (Index i = 0; i < end; ++i) {
      const bool exists = i < rows.size() && k < steps.size();
      *to.at(i, k) = exists ? scale * from(rows.begin + i, steps.begin + k) : 0;
    }
  }
}

template <Shape S>
void update_columns(const Product& p, const ProductPlan& plan, Range cols, Range steps,
                    Packed<T> left, Packed<T> right) {
  pack(p.b, cols, steps, -p.alpha, right);
  const Range all{S == Shape::lower ? cols.begin : 0,
                  S == Shape::upper ? min(cols.end, p.c.rows) : p.c.rows};
  for (Index top = all.begin; top < all.end; top += plan.rows) {
    const Range rows{top, min(top + plan.rows, all.end)};
    pack(p.a, rows, steps, 1, left);
    // In products as shallow as ScaLAPACK's, prefetching the next block costs more than it saves.
    update_rows<S>(Window<T>{p.c.data, p.c.ld}, rows, cols, left.from(-top),
                   right.from(-cols.begin), round_up(steps.size(), kTileColumns), FetchNothing{});
  }
}

// With one column in A or in C, each entry of the other is used once, so nothing repays packing.
void add_columns(const Product& p) {
  const Index entries = p.c.rows * p.c.cols * p.depth;
  run_on_team(claim_threads(entries / kTuning.lu.entries_per_thread), [&](Index rank, Index size) {
    const Range own = Range{0, p.c.rows}.part(rank, size, kCacheLine);
    const Range tail{0, own.size() % kWidth<T>};
    for (Index j = 0; j < p.c.cols; ++j) {
      for (Index k = 0; k < p.depth; ++k) {
        const Vec<T> factor = Vec<T>::broadcast(p.alpha * p.b(j, k));
        const T* const a = p.a.stored.at(0, k);
        T* const c = p.c.at(0, j);
        Index i = own.begin;
        _Pragma("GCC unroll 4") for (; i < own.end - tail.end; i += kWidth<T>) {
          multiply_add(factor, Vec<T>::load(a + i), Vec<T>::load(c + i)).store(c + i);
        }
        multiply_add(factor, Vec<T>::load(a + i, tail), Vec<T>::load(c + i, tail))
            .store(c + i, tail);
      }
    }
  });
}

}  // namespace
}  // namespace HOTLOOP_ISA

template <class Variant>
Index add_product(const Product& p) {
  using namespace HOTLOOP_ISA;
  if (p.c.rows == 0 || p.c.cols == 0 || p.depth == 0) return 0;
  if ((p.depth == 1 || p.c.cols == 1) && !p.a.is_transposed && p.part == Product::Part::all) {
    [[maybe_unused]] const UnseenExceptions unseen;  // of the spare lanes
    add_columns(p);
    return 0;
  }
  const ProductPlan plan = plan_product(p, capacities());
  const auto update = p.part == Product::Part::all     ? update_columns<Shape::full>
                      : p.part == Product::Part::lower ? update_columns<Shape::lower>
                                                       : update_columns<Shape::upper>;
  const auto with_buffers = [&](const ProductBuffers& buffers) -> Index {
    run_on_team(plan.threads, [&](Index rank, Index size) {
      const Range own = Range{0, p.c.cols}.part(rank, size, kGrain<T>);
      for (Index j = own.begin; j < own.end; j += plan.columns) {
        for (Index k = 0; k < p.depth; k += plan.depth) {
          update(p, plan, {j, min(j + plan.columns, own.end)}, {k, min(k + plan.depth, p.depth)},
                 buffers.left.from(rank * plan.rows), buffers.right.from(rank * plan.columns));
        }
      }
    });
    return 0;
  };
  return with_workspace<ProductBuffers>(
      with_buffers, [&] { return add_product_by_columns(p); }, plan);
}

template Index add_product<HOTLOOP_ISA::ThisVariant>(const Product&);

}  // namespace hotloop::kernels

// Blocked elimination in one launch. A block takes a tile, subtracts the product of all of L to its
// left and all of U above it, and then turns it into its own part of L or U:
//
//   A(i, j) - sum over k < min(i, j) of L(i, k) U(k, j)  =  L(i, j) U(j, j)   if i > j
//                                                           L(i, i) U(i, j)   otherwise
//
// Both go 16 columns at a time, and such a slab is published as soon as it is final. So the blocks
// form a pipeline, each entry is read and written once, and its bits never depend on the schedule.
#include "cuda/kernels/launches.hpp"
#include "cuda/kernels/tile.hpp"

namespace hotloop::cuda {
namespace {

constexpr int kSlabsPerTile = kTile / kSlab;
constexpr int kStages = 3;
// Each has a cache line, since waiting blocks keep reading theirs.
constexpr int kCounterSpacing = 32;

// L's slabs for each row of tiles, or U's for each column of them.
template <class T>
struct Panels {
  T* slabs;
  int* finished;  // how many of each panel's
  int most_tiles;

  [[nodiscard]] __host__ __device__ Index first_tile(int panel) const {
    const Index growing = panel < most_tiles ? panel : most_tiles;
    return growing * (growing + 1) / 2 + (panel - growing) * most_tiles;
  }
  [[nodiscard]] __device__ T* slab(int panel, int index) const {
    return slabs + (first_tile(panel) * kSlabsPerTile + index) * (kSlab * kTile);
  }
  [[nodiscard]] __device__ int* counter(int panel) const {
    return finished + Index{panel} * kCounterSpacing;
  }
};

template <class T>
struct Job {
  T* a;
  int n, columns;
  int tile_rows, tile_columns;
  int* tickets;
  Panels<T> l, u;
};

template <class T>
struct Stage {
  Slab<T> l, u;
};

template <class T>
struct Shared {
  Stage<T> stages[kStages];

  // The padding has room, and without it the block would not fit the smaller GPUs' 99 KiB.
  __device__ int& message() { return *reinterpret_cast<int*>(&stages[0].l[0][kTile]); }
};

// What the first thread gets from `ask`, for the whole block.
template <class T, class Ask>
__device__ int ask_once(const Ask& ask) {
  int& message = shared_memory<Shared<T>>().message();
  if (threadIdx.x == 0) message = ask();
  __syncthreads();
  const int answer = message;
  __syncthreads();
  return answer;
}

// Returns how many slabs both panels have, once that is more than `index`.
template <class T>
__device__ int await_slab(int index, const int* counter, const int* other_counter) {
  return ask_once<T>([=] {
    int finished = 0;
    while (finished <= index) finished = min(load_acquire(counter), load_acquire(other_counter));
    return finished;
  });
}

template <class T>
__device__ void start_fetching(Slab<T>& to, const T* from) {
  constexpr int kPack = Pack<T>::kSize;
#pragma unroll
  for (int first = 0; first < kSlab * kTile; first += kTileThreads * kPack) {
    const unsigned at = first + threadIdx.x * kPack;
    start_copy(&to[at / kTile][at % kTile], from + at);
  }
}

// The 16 x 16 corner where a diagonal tile's slabs cross, by one warp, with a row in each lane.
template <class T>
__device__ void factor_corner(Stage<T>& stage, int corner) {
  const int row = thread_in_block() % kSlab;
  T x[kSlab];
#pragma unroll
  for (int c = 0; c < kSlab; ++c) x[c] = stage.l[c][corner + row];
#pragma unroll
  for (int k = 0; k + 1 < kSlab; ++k) {
    const auto pivot = Divisor<T>::of(__shfl_sync(kWholeWarp, x[k], k));
    if (row > k) x[k] = pivot.divide(x[k]);
#pragma unroll
    for (int c = k + 1; c < kSlab; ++c) {
      const T above = __shfl_sync(kWholeWarp, x[c], k);
      if (row > k) x[c] = fma(-x[k], above, x[c]);
    }
  }
  __syncwarp();
  if (threadIdx.x >= kSlab) return;
#pragma unroll
  for (int c = 0; c < kSlab; ++c) stage.l[c][corner + row] = stage.u[row][corner + c] = x[c];
}

// Each thread substitutes along one row of L's slab, or down one column of U's, by the corner of
// the other slab. Those before `first` are final already. All go to `published`.
template <bool kDivides, class T>
__device__ void substitute(Slab<T>& own, const Slab<T>& other, int corner, int first,
                           T* published) {
  const int index = thread_in_block() % kTile;
  const auto pivots = Divisor<T>::of(other[index % kSlab][corner + index % kSlab]);
  T x[kSlab];
#pragma unroll
  for (int k = 0; k < kSlab; ++k) x[k] = own[k][index];
#pragma unroll
  for (int k = 0; k < kSlab; ++k) {
    if constexpr (kDivides) {
      x[k] = Divisor<T>{__shfl_sync(kWholeWarp, pivots.scale, k),
                        __shfl_sync(kWholeWarp, pivots.reciprocal, k)}
                 .divide(x[k]);
    }
#pragma unroll
    for (int c = k + 1; c < kSlab; ++c) x[c] = fma(-x[k], other[k][corner + c], x[c]);
    if (index >= first) own[k][index] = x[k];
    published[k * kTile + index] = own[k][index];
  }
}

template <class T>
class Elimination {
 public:
  __device__ Elimination(const Job<T>& job, int i, int j)
      : job_(job),
        i_(i),
        j_(j),
        rows_(min(job.n - i * kTile, kTile)),
        columns_(min(job.columns - j * kTile, kTile)),
        tile_([&](int row, int column) {
          return row < rows_ && column < columns_ ? entry(row, column) : 0;
        }) {}

  __device__ void update() {
    const int slabs = min(i_, j_) * kSlabsPerTile;
    int finished = 0;
    const auto fetch = [&](int index) {
      if (index < slabs) {
        if (index >= finished) {
          finished = await_slab<T>(index, job_.l.counter(i_), job_.u.counter(j_));
        }
        start_fetching(stage(index).l, job_.l.slab(i_, index));
        start_fetching(stage(index).u, job_.u.slab(j_, index));
      }
      close_copies();
    };
    for (int index = 0; index < kStages - 1; ++index) fetch(index);
    for (int index = 0; index < slabs; ++index) {
      await_copies<kStages - 2>();
      __syncthreads();
      if (tile_.meets(0, rows_, 0, columns_))
        tile_.subtract_product(stage(index).l, stage(index).u);
      fetch(index + kStages - 1);  // only now, since it may have to wait
    }
  }

  __device__ void factor() {
    const bool makes_l = i_ >= j_;
    const bool makes_u = i_ <= j_;
    const int* needed = makes_l ? job_.u.counter(j_) : job_.l.counter(i_);
    int finished = 0;
    for (int corner = 0; corner < (makes_u ? rows_ : kTile); corner += kSlab) {
      const int index = min(i_, j_) * kSlabsPerTile + corner / kSlab;
      Stage<T>& now = stage(index);
      if (makes_l) tile_.copy_columns(corner, now.l);
      if (makes_u) tile_.copy_rows(corner, now.u);
      if (i_ == j_) {
        __syncthreads();
        if (threadIdx.x < kWarp) factor_corner(now, corner);
      } else {
        if (index >= finished) finished = await_slab<T>(index, needed, needed);
        start_fetching(makes_l ? now.u : now.l,
                       makes_l ? job_.u.slab(j_, index) : job_.l.slab(i_, index));
        close_copies();
        await_copies<0>();
      }
      __syncthreads();

      const int first = i_ == j_ ? corner + kSlab : 0;
      if (makes_l && threadIdx.x < kTile) {
        substitute<true>(now.l, now.u, corner, first, job_.l.slab(i_, index));
      }
      if (makes_u && threadIdx.x >= kTile) {
        substitute<false>(now.u, now.l, corner, first, job_.u.slab(j_, index));
      }
      __syncthreads();
      if (makes_l && threadIdx.x == 0) store_release(job_.l.counter(i_), index + 1);
      if (makes_u && threadIdx.x == kWarp) store_release(job_.u.counter(j_), index + 1);

      const int rest = corner + kSlab;
      if (rest < kTile && tile_.meets(makes_u ? rest : 0, rows_, makes_l ? rest : 0, columns_)) {
        tile_.subtract_product(now.l, now.u);
      }
      for (unsigned at = threadIdx.x; at < kSlab * kTile; at += kTileThreads) {
        const int row = static_cast<int>(at % kTile);
        const int column = static_cast<int>(at / kSlab);
        if (makes_l && row + kSlab >= first) {
          store(row, corner + static_cast<int>(at / kTile), now.l[at / kTile][row]);
        }
        if (makes_u && column >= first) {
          store(corner + static_cast<int>(at % kSlab), column, now.u[at % kSlab][column]);
        }
      }
    }
  }

 private:
  [[nodiscard]] __device__ T& entry(int row, int column) const {
    return job_.a[i_ * kTile + row + Index{j_ * kTile + column} * job_.n];
  }
  __device__ void store(int row, int column, T value) const {
    if (row < rows_ && column < columns_) entry(row, column) = value;
  }
  __device__ static Stage<T>& stage(int slab) {
    return shared_memory<Shared<T>>().stages[slab % kStages];
  }

  const Job<T>& job_;
  int i_, j_;
  int rows_, columns_;
  Tile<T> tile_;
};

// A tile depends only on earlier tickets, whose blocks are running, so none can wait for ever.
template <class T>
__global__ void __launch_bounds__(kTileThreads, 1) eliminate_tile(Job<T> job) {
  int ticket = ask_once<T>([&] { return atomicAdd(job.tickets, 1); });
  // Step k has the diagonal tile, and then those below it and beside it in turn.
  int k = 0;
  for (; ticket >= job.tile_rows + job.tile_columns - 2 * k - 1; ++k) {
    ticket -= job.tile_rows + job.tile_columns - 2 * k - 1;
  }
  const int below = job.tile_rows - k - 1;
  const bool is_below = ticket % 2 == 1 && ticket < 2 * below;
  const int distance = ticket <= 2 * below ? (ticket + 1) / 2 : ticket - below;
  Elimination<T> elimination(job, is_below ? k + distance : k, is_below ? k : k + distance);
  elimination.update();
  elimination.factor();
}

// The workspace has the counters, L's slabs and U's slabs, from these bytes on.
template <class T>
struct Layout {
  Layout(Index n, Index columns)
      : tile_rows(static_cast<int>(ceil_div(n, kTile))),
        tile_columns(static_cast<int>(ceil_div(columns, kTile))),
        l(sizeof(int) * kCounterSpacing * (1 + tile_rows + tile_columns)),
        u(l + bytes_of(tile_rows)),
        end(u + bytes_of(tile_columns)) {}

  [[nodiscard]] std::size_t bytes_of(int panels) const {
    return sizeof(T) * kTile * kTile * Panels<T>{nullptr, nullptr, tile_rows}.first_tile(panels);
  }

  int tile_rows, tile_columns;
  std::size_t l, u, end;
};

}  // namespace

template <class T>
std::size_t elimination_workspace(Index n, Index columns) {
  if (columns > INT32_MAX - kTile) check(cudaErrorInvalidConfiguration);
  return Layout<T>(n, columns).end;
}

template <class T>
void eliminate(Index n, Index columns, T* a, std::byte* workspace) {
  const Layout<T> layout(n, columns);
  const int rows = layout.tile_rows;
  int* counters = reinterpret_cast<int*>(workspace);
  const auto panels = [&](std::size_t offset, Index first_counter) {
    return Panels<T>{reinterpret_cast<T*>(workspace + offset),
                     counters + first_counter * kCounterSpacing, rows};
  };
  check(cudaMemsetAsync(counters, 0, layout.l));
  launch(eliminate_tile<T>,
         Grid::of_threads(Index{kTileThreads} * rows * layout.tile_columns, kTileThreads,
                          sizeof(Shared<T>)),
         Job<T>{a, static_cast<int>(n), static_cast<int>(columns), rows, layout.tile_columns,
                counters, panels(layout.l, 1), panels(layout.u, 1 + rows)});
}

template std::size_t elimination_workspace<float>(Index, Index);
template std::size_t elimination_workspace<double>(Index, Index);
template void eliminate(Index, Index, float*, std::byte*);
template void eliminate(Index, Index, double*, std::byte*);

}  // namespace hotloop::cuda

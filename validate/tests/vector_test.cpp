// Each operation of one instruction set's vector type, against what isa/scalar/isa.hpp says of it.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "isa.hpp"

namespace hotloop::kernels::HOTLOOP_ISA {
namespace {

template <class T>
class Vectors : public testing::Test {
 protected:
  static constexpr int kLanes = Vec<T>::kWidth;
  using Lanes = std::array<T, kLanes>;

  template <class Value>
  static Lanes each(const Value& value) {
    Lanes lanes{};
    for (int i = 0; i < kLanes; ++i) lanes[i] = static_cast<T>(value(i));
    return lanes;
  }
  static Lanes lanes_of(const Vec<T>& vector) { return std::bit_cast<Lanes>(vector); }
  static Vec<T> vector_of(const Lanes& lanes) { return std::bit_cast<Vec<T>>(lanes); }

  static std::vector<Range> ranges(Index step) {
    std::vector<Range> all;
    for (Index begin = 0; begin <= kLanes; begin += step) {
      for (Index end = begin; end <= kLanes; ++end) all.push_back({begin, end});
    }
    return all;
  }

  // No two lanes are alike, and both signs occur.
  const Lanes x_ = each([](int i) { return i % 2 == 0 ? -3 - i : 5 + i; });
  const Lanes y_ = each([](int i) { return 0.25 + 7 * i % 19; });
};

using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Vectors, Precisions, );

// One page between two that cannot be touched.
class FencedPage {
 public:
  FencedPage() { mprotect(all_ + kSize, kSize, PROT_READ | PROT_WRITE); }
  FencedPage(const FencedPage&) = delete;
  FencedPage& operator=(const FencedPage&) = delete;
  ~FencedPage() { munmap(all_, 3 * kSize); }

  // Where a vector must begin for these lanes to be the first of the page, and to be its last.
  template <class T>
  [[nodiscard]] std::array<T*, 2> edges(Range lanes) const {
    return {reinterpret_cast<T*>(all_ + kSize) - lanes.begin,
            reinterpret_cast<T*>(all_ + 2 * kSize) - lanes.end};
  }

 private:
  static constexpr std::size_t kSize = 1 << 16;
  char* all_ =
      static_cast<char*>(mmap(nullptr, 3 * kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

TYPED_TEST(Vectors, AreMadeOfValues) {
  using V = Vec<TypeParam>;
  EXPECT_EQ(this->lanes_of(V::broadcast(1.5)), this->each([](int) { return 1.5; }));
  EXPECT_EQ(this->lanes_of(V::generate([&](int i) { return this->x_[i]; })), this->x_);
  EXPECT_EQ(this->vector_of(this->x_).first(), this->x_[0]);
}

TYPED_TEST(Vectors, LoadAndStoreAtAnyAddress) {
  using T = TypeParam;
  for (int offset = 0; offset < this->kLanes; ++offset) {
    std::vector<T> memory(2 * this->kLanes, 99);
    std::vector<T> expected = memory;
    std::ranges::copy(this->x_, &expected[offset]);
    this->vector_of(this->x_).store(&memory[offset]);
    EXPECT_EQ(memory, expected);
    EXPECT_EQ(this->lanes_of(Vec<T>::load(&memory[offset])), this->x_);
  }
}

TYPED_TEST(Vectors, LoadOnlyTheLanesThatAreNamed) {
  using T = TypeParam;
  const FencedPage page;
  for (const Range lanes : this->ranges(1)) {
    const auto expected = this->each([&](int i) { return lanes.contains(i) ? this->x_[i] : 0; });
    EXPECT_EQ(this->lanes_of(Vec<T>::load(this->x_.data(), lanes)), expected);
    for (T* p : page.edges<T>(lanes)) {
      for (Index i = lanes.begin; i < lanes.end; ++i) p[i] = this->x_[i];
      EXPECT_EQ(this->lanes_of(Vec<T>::load(p, lanes)), expected);
    }
  }
}

TYPED_TEST(Vectors, StoreOnlyTheLanesThatAreNamed) {
  using T = TypeParam;
  const FencedPage page;
  for (const Range lanes : this->ranges(kTileColumns)) {
    if (lanes.begin == this->kLanes) continue;
    auto memory = this->y_;
    this->vector_of(this->x_).store(memory.data(), lanes);
    EXPECT_EQ(memory,
              this->each([&](int i) { return lanes.contains(i) ? this->x_[i] : this->y_[i]; }));
    for (T* p : page.edges<T>(lanes)) this->vector_of(this->x_).store(p, lanes);
  }
}

TYPED_TEST(Vectors, MoveTheirLowerHalf) {
  using T = TypeParam;
  if constexpr (Vec<T>::kWidth == 16) {
    EXPECT_EQ(this->lanes_of(Vec<T>::load_half(this->x_.data())),
              this->each([&](int i) { return i < 8 ? this->x_[i] : 0; }));
    auto memory = this->y_;
    this->vector_of(this->x_).store_half(memory.data());
    EXPECT_EQ(memory, this->each([&](int i) { return i < 8 ? this->x_[i] : this->y_[i]; }));
  } else {
    GTEST_SKIP() << "only a vector of 16 lanes needs to";
  }
}

TYPED_TEST(Vectors, TransposeATileRowOnItsWayFromAndToMemory) {
  using T = TypeParam;
  constexpr Index kLd = kTileColumns + 3;
  std::vector<T> matrix(this->kLanes * kLd);
  std::iota(matrix.begin(), matrix.end(), 1);
  for (const Range lanes : this->ranges(1)) {
    Vec<T> columns[kTileColumns];
    Vec<T>::load_transposed(matrix.data(), kLd, lanes, columns);
    for (int c = 0; c < kTileColumns; ++c) {
      EXPECT_EQ(this->lanes_of(columns[c]),
                this->each([&](int i) { return lanes.contains(i) ? matrix[i * kLd + c] : 0; }));
    }
    std::vector<T> stored(matrix.size(), -1);
    Vec<T>::store_transposed(stored.data(), kLd, lanes, columns);
    for (Index k = 0; k < std::ssize(stored); ++k) {
      EXPECT_EQ(stored[k], lanes.contains(k / kLd) && k % kLd < kTileColumns ? matrix[k] : -1);
    }
  }
}

TYPED_TEST(Vectors, GatherFromEveryPlaceOfAColumn) {
  using T = TypeParam;
  constexpr int kWidth = Vec<T>::kWidth;
  const auto check = [&]<int Count>() {
    std::vector<T> column(Count * kWidth);
    std::iota(column.begin(), column.end(), 1);
    for (int shift = 0; shift < Count * kWidth; ++shift) {
      std::uint8_t places[kWidth];
      for (int i = 0; i < kWidth; ++i) places[i] = (shift + 13 * i) % (Count * kWidth);
      EXPECT_EQ(this->lanes_of(Vec<T>::template gather<Count>(column.data(), places)),
                this->each([&](int i) { return column[places[i]]; }));
    }
  };
  [&]<int... Less>(std::integer_sequence<int, Less...>) {
    (check.template operator()<Less + 1>(), ...);
  }
  (std::make_integer_sequence<int, ceil_div(kTuning.lu.small_rows.of<T>(), kWidth)>());
}

TYPED_TEST(Vectors, TakeLanesFromAnother) {
  const auto x = this->vector_of(this->x_);
  const auto y = this->vector_of(this->y_);
  for (const Range lanes : this->ranges(1)) {
    EXPECT_EQ(this->lanes_of(x.with(lanes, y)),
              this->each([&](int i) { return lanes.contains(i) ? this->y_[i] : this->x_[i]; }));
  }
  for (int first = 0; first < 32; first += this->kLanes) {
    for (int bit = 0; bit < 32; ++bit) {
      const std::uint32_t bits = 0x9d2c5680U ^ 1U << bit;
      EXPECT_EQ(this->lanes_of(x.with_bits(bits, first, y)), this->each([&](int i) {
        return (bits >> (first + i) & 1) != 0 ? this->y_[i] : this->x_[i];
      }));
    }
  }
}

TYPED_TEST(Vectors, ClearLanesAndGiveTheirWholeParts) {
  using V = Vec<TypeParam>;
  const V x = V::generate([](int i) { return static_cast<TypeParam>(i + 0.75); });
  EXPECT_EQ(this->lanes_of(x.without(x.exceeds(V::broadcast(2)))),
            this->each([](int i) { return i < 2 ? i + 0.75 : 0; }));
  std::int32_t wholes[V::kWidth];
  EXPECT_EQ(this->lanes_of((x + V::broadcast(3)).truncate(8, wholes)),
            this->each([](int i) { return i + 3; }));
  for (int i = 0; i < V::kWidth; ++i) EXPECT_EQ(wholes[i], 8 * (i + 3));
}

TYPED_TEST(Vectors, HavePointsOfThreeCoordinates) {
  TypeParam values[]{1, 2, 3, 0, 10, 20, 40, 0};
  const auto x = Point<TypeParam>::load(values);
  const auto y = Point<TypeParam>::load(values + 4);
  ((x + y).plus(4, y - x).minus(2, x)).store(values);
  EXPECT_EQ(std::vector(values, values + 5), (std::vector<TypeParam>{45, 90, 185, 0, 10}));
  const auto point = [](int i) {
    const TypeParam own[]{static_cast<TypeParam>(i), 2, static_cast<TypeParam>(-3 * i), 0};
    return Point<TypeParam>::load(own);
  };
  EXPECT_EQ(this->lanes_of(Vec<TypeParam>::squared_lengths(point)),
            this->each([](int i) { return 10 * i * i + 4; }));
}

TYPED_TEST(Vectors, Shuffle) {
  constexpr int kWidth = Vec<TypeParam>::kWidth;
  const auto x = this->vector_of(this->x_);
  for (int part = 0; part < 3; ++part) {
    EXPECT_EQ(this->lanes_of(x.tripled(part)),
              this->each([&](int i) { return this->x_[(part * kWidth + i) / 3]; }));
  }
}

TYPED_TEST(Vectors, LookUpLanesAndGiveTheLastForAnyOtherIndex) {
  constexpr int kWidth = Vec<TypeParam>::kWidth;
  std::vector<std::int32_t> indices(3 * kWidth);
  std::iota(indices.begin(), indices.end(), -kWidth);
  indices.insert(indices.end(), {INT32_MIN, INT32_MAX, 256});
  for (int last = 0; last < kWidth; ++last) {
    for (std::size_t first = 0; first + kWidth <= indices.size(); ++first) {
      const std::int32_t* index = &indices[first];
      EXPECT_EQ(this->lanes_of(this->vector_of(this->x_).lookup(index, last)),
                this->each([&](int i) {
                  return this->x_[index[i] < 0 || index[i] > last ? last : index[i]];
                }));
    }
  }
}

TYPED_TEST(Vectors, MoveOnlyAPieceOfEachLanesArray) {
  using T = TypeParam;
  constexpr Index kStride = 7;
  const FencedPage page;
  const auto try_pieces = [&]<int Count>() {
    const Index span = (this->kLanes - 1) * kStride + Count;
    for (T* p : page.edges<T>({0, span})) {
      std::iota(p, p + span, 1);
      Vec<T> piece[Vec<T>::kPiece];
      Vec<T>::template load_pieces<Count>([&](int i) { return p + i * kStride; }, piece);
      for (int c = 0; c < Count; ++c) {
        EXPECT_EQ(this->lanes_of(piece[c]), this->each([&](int i) { return 1 + i * kStride + c; }));
      }
      std::fill_n(p, span, 0);
      Vec<T>::template store_pieces<Count>(p, kStride, piece);
      for (Index i = 0; i < span; ++i) EXPECT_EQ(p[i], i % kStride < Count ? i + 1 : 0);
    }
  };
  try_pieces.template operator()<1>();
  try_pieces.template operator()<(Vec<T>::kPiece + 1) / 2>();
  try_pieces.template operator()<Vec<T>::kPiece>();
}

TYPED_TEST(Vectors, CalculateLaneByLane) {
  const auto& a = this->x_;
  const auto& b = this->y_;
  const auto x = this->vector_of(a);
  const auto y = this->vector_of(b);
  const auto expect = [&](const Vec<TypeParam>& result, const auto& value) {
    EXPECT_EQ(this->lanes_of(result), this->each(value));
  };
  expect(x + y, [&](int i) { return a[i] + b[i]; });
  expect(x - y, [&](int i) { return a[i] - b[i]; });
  expect(x * y, [&](int i) { return a[i] * b[i]; });
  expect(x / y, [&](int i) { return a[i] / b[i]; });
  expect(x.abs(), [&](int i) { return std::abs(a[i]); });
  expect(x.max(y), [&](int i) { return std::max(a[i], b[i]); });
  expect(y.sqrt(), [&](int i) { return std::sqrt(b[i]); });
  expect(x.with_mask(x.exceeds(y), y), [&](int i) { return std::min(a[i], b[i]); });
  // These are exact, so that it does not matter whether they are fused.
  expect(multiply_add(x, y, x), [&](int i) { return a[i] * b[i] + a[i]; });
  expect(multiply_subtract(x, y, x), [&](int i) { return a[i] - a[i] * b[i]; });
  auto sum = y;
  sum.subtract_product(x, y);
  expect(sum, [&](int i) { return b[i] - a[i] * b[i]; });
  sum = y;
  sum.subtract_multiple(x, Vec<TypeParam>::broadcast(3));
  expect(sum, [&](int i) { return b[i] - 3 * a[i]; });
  EXPECT_EQ(multiply_subtract(a[0], b[0], a[0]), a[0] - a[0] * b[0]);
}

TYPED_TEST(Vectors, PassOverANaNWhenTheyCompare) {
  const auto x = this->vector_of(this->x_);
  const auto nan = Vec<TypeParam>::broadcast(kNaN<TypeParam>);
  EXPECT_EQ(this->lanes_of(x.max(nan)), this->x_);
  EXPECT_EQ(nan.equals(nan).bits() | nan.exceeds(x).bits() | x.exceeds(nan).bits(), 0U);
  EXPECT_FALSE(std::signbit(Vec<TypeParam>::broadcast(-0.0).abs().first()));
}

TYPED_TEST(Vectors, ReduceOverEveryLane) {
  using T = TypeParam;
  for (int lane = 0; lane < this->kLanes; ++lane) {
    auto values = this->x_;
    values[lane] = 100;
    const auto x = this->vector_of(values);
    EXPECT_EQ(this->lanes_of(x.largest()), this->each([](int) { return 100; }));
    EXPECT_EQ(x.equals(Vec<T>::broadcast(100)).bits(), 1U << lane);
    EXPECT_EQ(x.exceeds(Vec<T>::broadcast(99)).bits(), 1U << lane);
    EXPECT_EQ(x.exceeds(x).bits(), 0U);
    EXPECT_EQ(x.sum(), std::accumulate(values.begin(), values.end(), T{0}));
  }
}

}  // namespace
}  // namespace hotloop::kernels::HOTLOOP_ISA

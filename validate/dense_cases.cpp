// Well-posed problems: LAPACK's families at its sizes, then sizes that reach every edge and path.
#include <fmt/format.h>

#include <numeric>

#include "validate/cases.hpp"
#include "validate/dense_trials.hpp"

namespace hotloop {
namespace {

struct Shape {
  Index rows;
  Index cols;
  Index nrhs;

  [[nodiscard]] std::string name() const {
    return fmt::format("{}n:{}/nrhs:{}", rows == cols ? "" : fmt::format("m:{}/", rows), cols,
                       nrhs);
  }
};

std::vector<Shape> lapack_shapes(Depth depth) {
  std::vector<Shape> shapes;
  for (const Index n : {0, 1, 2, 3, 5, 10, 50}) {
    for (const Index nrhs : {1, 2, 15}) shapes.push_back({n, n, nrhs});
  }
  if (depth == Depth::full) shapes.insert(shapes.end(), {{132, 132, 5}, {301, 301, 1}});
  return shapes;
}

// Every size to beyond the largest tile, then sizes that are blocked and threaded with any cache.
std::vector<Shape> edge_shapes(Depth depth) {
  std::vector<Index> sizes(depth == Depth::full ? 100 : 50);
  std::iota(sizes.begin(), sizes.end(), 1);
  sizes.insert(sizes.end(), {127, 128, 129, 241});
  std::vector<Shape> shapes;
  for (const Index n : sizes) shapes.insert(shapes.end(), {{n, n, 1}, {n, n, 4 + n % 23}});
  shapes.insert(shapes.end(), {{257, 257, 70}, {531, 531, 5}});
  if (depth == Depth::quick) return shapes;
  for (const Index n : {191, 192, 193, 255, 256, 383, 384, 385, 512, 769, 1024, 1531}) {
    shapes.push_back({n, n, n % 2 == 0 ? 3 : 9});
  }
  shapes.push_back({30, 30, 4200});
  return shapes;
}

std::vector<Shape> rectangles(Depth depth) {
  std::vector<Shape> shapes;
  for (const Index m : {0, 1, 3, 17, 50, 310}) {
    for (const Index n : {0, 1, 2, 8, 21, 263}) shapes.push_back({m, n, 0});
  }
  if (depth == Depth::full) shapes.insert(shapes.end(), {{3001, 130, 0}, {130, 1001, 0}});
  return shapes;
}

template <Real T>
class CaseWriter {
 public:
  explicit CaseWriter(std::vector<Case>& cases) : cases_(cases) {}

  void cholesky(const Family& family, Shape shape) {
    add("cholesky", family, shape, "", Need::positive_definite, keep,
        [](const DenseTrial<T>& trial, const Routines<T>& routines) {
          Measure worst = trial.cholesky(routines, Triangle::lower);
          worst.keep_worst(trial.cholesky(routines, Triangle::upper));
          return worst;
        });
  }

  void lu(const Family& family, Shape shape) {
    add("lu", family, shape, "", Need::anything, keep, std::mem_fn(&DenseTrial<T>::lu));
  }

  void gaussian(const Family& family, Shape shape, Need need) {
    add("gaussian", family, shape, "", need, keep, std::mem_fn(&DenseTrial<T>::gaussian));
  }

  void substitutions(const Family& family, Shape shape, bool unit) {
    for (const bool forward : {true, false}) {
      const auto adjust = [=](Matrix<double>& a) {
        for (Index i = 0; i < a.rows && unit; ++i) a(i, i) = 1;
        if (!forward) a = Matrix<double>::transpose_of(a);
      };
      add(forward ? "forward_substitution" : "back_substitution", family, shape,
          unit ? "/unit" : "", Need::triangular, adjust,
          [=](const DenseTrial<T>& trial, const Routines<T>& routines) {
            Measure worst = trial.substitution(routines, forward, Triangle::lower, unit);
            worst.keep_worst(trial.substitution(routines, forward, Triangle::upper, unit));
            return worst;
          });
    }
  }

 private:
  using Adjust = std::function<void(Matrix<double>&)>;
  using Judge = std::function<Measure(const DenseTrial<T>&, const Routines<T>&)>;

  static void keep(Matrix<double>& /*a*/) {}

  void add(const char* kernel, const Family& family, Shape shape, const char* suffix, Need need,
           const Adjust& adjust, const Judge& judge) {
    const auto prepare = [=]() -> Trial {
      Random random(shape.rows * 10007 + shape.cols * 101 + shape.nrhs);
      Matrix<double> a = family_member(family, need, shape.rows, shape.cols, random);
      adjust(a);
      const DenseTrial<T> trial{make_problem<T>(a, family.exponent, shape.nrhs, random),
                                shape.nrhs == 1 ? 0 : 3};
      return [=](const Implementation& implementation) {
        return judge(trial, implementation.routines<T>());
      };
    };
    cases_.push_back(
        {kernel, kPrecisionName<T>, family.name + "/" + shape.name() + suffix, prepare});
  }

  std::vector<Case>& cases_;
};

}  // namespace

template <Real T>
void add_dense_cases(Depth depth, std::vector<Case>& cases) {
  CaseWriter<T> write(cases);
  for (const Shape shape : lapack_shapes(depth)) {
    for (const Family& family : lapack_families<T>(Need::positive_definite)) {
      write.cholesky(family, shape);
      write.gaussian(family, shape, Need::positive_definite);
    }
    for (const Family& family : lapack_families<T>(Need::anything)) write.lu(family, shape);
    for (const Family& family : lapack_families<T>(Need::triangular)) {
      write.substitutions(family, shape, false);
    }
  }

  const Family dominant{"dominant", Family::dominant};
  const Family random{"random", Family::random_entries};
  for (const Shape shape : edge_shapes(depth)) {
    write.cholesky(dominant, shape);
    write.gaussian(dominant, shape, Need::anything);
    write.lu(random, shape);
    write.substitutions(dominant, shape, false);
    write.substitutions(dominant, shape, true);
  }
  for (const Shape shape : rectangles(depth)) write.lu(random, shape);
}

template void add_dense_cases<float>(Depth, std::vector<Case>&);
template void add_dense_cases<double>(Depth, std::vector<Case>&);

}  // namespace hotloop

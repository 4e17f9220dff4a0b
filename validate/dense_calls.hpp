// A dense kernel's calls on one problem, and everything that can be checked after them.
#pragma once

#include "validate/cases.hpp"
#include "validate/guarded.hpp"
#include "validate/problem.hpp"
#include "validate/ratios.hpp"

namespace hotloop {

template <Real T>
struct DenseCalls;

template <Real T>
struct DenseKernel {
  const char* name;
  void (*call_and_judge)(const DenseCalls<T>&);
  typename Operator<T>::Part part = Operator<T>::full;  // of a problem's matrix, that counts
  bool peers_have_a_status = true;
};

template <Real T>
struct DenseCase {
  DenseKernel<T> kernel;
  Problem<T> problem;
  Index breakdown = 0;  // the column that the kernel must report
  bool unit_diagonal = false;
  std::vector<Layout> layouts = usual_layouts(problem.a.rows);

  void operator()(Examination& examination) const;
};

// A case in one of its layouts.
template <Real T>
struct DenseCalls {
  const DenseCase<T>& prepared;
  const Layout& layout;
  Examination& exam;
  const Problem<T>& problem = prepared.problem;
  Index n = problem.a.cols;
  Index nrhs = problem.direct.b.cols;

  // In the layout's case.
  [[nodiscard]] char spelled(char capital) const;
  [[nodiscard]] std::string sizes(const Guarded<T>& a, const Guarded<T>& b) const;

  // `invoke` must return the case's breakdown.
  void call(const char* routine, std::string arguments, const std::function<Index()>& invoke) const;

  // Judges what `invoke(b, ldb)` makes of B as a solution of A X = B, or of A^T X = B.
  void solve(const char* routine, const std::string& letters, const std::string& output,
             const Guarded<T>& a, bool transposed,
             const std::function<Index(T*, Index)>& invoke) const;

  [[nodiscard]] Measure distance_from(const RightHandSides<T>& sides, ConstView<T> x) const;
};

}  // namespace hotloop

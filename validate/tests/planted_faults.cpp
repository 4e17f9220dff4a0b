#include "validate/tests/planted_faults.hpp"

#include <omp.h>

#include <atomic>
#include <cfenv>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

namespace hotloop {
namespace {

using Plant = std::function<void(Routines<double>&)>;
using View = MatrixView<double>;

struct Factored {
  char triangle;
  View a;
  std::int32_t* pivots;
  Index status;

  [[nodiscard]] double& corner() const {
    return triangle == 'U' ? a(0, a.cols - 1) : a(a.rows - 1, 0);
  }
};

Plant after_cholesky(const std::function<void(Factored&)>& spoil) {
  return [=](Routines<double>& routines) {
    routines.cholesky = [=](char triangle, Index n, double* a, Index lda) {
      Factored result{triangle, {a, n, n, lda}, nullptr, hotloop_cholesky_f64(triangle, n, a, lda)};
      if (n > 2 && result.status >= 0) spoil(result);
      return result.status;
    };
  };
}

Plant after_lu(const std::function<void(Factored&)>& spoil) {
  return [=](Routines<double>& routines) {
    routines.lu = [=](Index m, Index n, double* a, Index lda, std::int32_t* pivots) {
      Factored result{'L', {a, m, n, lda}, pivots, hotloop_lu_f64(m, n, a, lda, pivots)};
      if (m > 2 && n > 2 && result.status >= 0) spoil(result);
      return result.status;
    };
  };
}

struct Solve {
  char letter;
  View a;
  std::int32_t* pivots;
  View b;
};

// `before` may change the arguments. Both are left out of the layout whose guard pages would crash.
Plant around_lu_solve(
    const std::function<void(Solve&)>& before,
    const std::function<void(Solve&)>& after = [](Solve&) {}) {
  return [=](Routines<double>& routines) {
    routines.lu_solve = [=](char letter, Index n, Index nrhs, const double* a, Index lda,
                            const std::int32_t* pivots, double* b, Index ldb) {
      Solve call{letter,
                 {const_cast<double*>(a), n, n, lda},
                 const_cast<std::int32_t*>(pivots),
                 {b, n, nrhs, ldb}};
      const bool applies = n > 2 && nrhs > 0 && lda > n;
      if (applies) before(call);
      const Index status =
          hotloop_lu_solve_f64(call.letter, n, call.b.cols, a, lda, pivots, b, call.b.ld);
      if (applies) after(call);
      return status;
    };
  };
}

// The textbook elimination, with another rule for when a candidate beats the pivot so far.
Plant lu_pivoting_if(const std::function<bool(double, double)>& beats) {
  return [=](Routines<double>& routines) {
    routines.lu = [=](Index m, Index n, double* data, Index lda, std::int32_t* pivots) -> Index {
      if (m > 50 || std::min(m, n) < 4 || lda < m) return hotloop_lu_f64(m, n, data, lda, pivots);
      const View a(data, m, n, lda);
      Index status = 0;
      for (Index k = 0; k < std::min(m, n); ++k) {
        Index best = k;
        for (Index i = k + 1; i < m; ++i) best = beats(a(i, k), a(best, k)) ? i : best;
        pivots[k] = static_cast<std::int32_t>(best + 1);
        for (Index j = 0; j < n; ++j) std::swap(a(k, j), a(best, j));
        if (a(k, k) == 0 && status == 0) status = k + 1;
        for (Index i = k + 1; i < m && a(k, k) != 0; ++i) {
          a(i, k) /= a(k, k);
          for (Index j = k + 1; j < n; ++j) a(i, j) -= a(i, k) * a(k, j);
        }
      }
      return status;
    };
  };
}

// Right only while nobody else is inside it.
void share_a_buffer(Factored& f) {
  static std::atomic<double> buffer;
  if (f.a.rows < 90 || f.a.rows > 99) return;
  buffer = f.a(0, 0);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  f.a(0, 0) = buffer;
}

std::vector<Fault> value_faults() {
  const auto nudge_if = [](const std::function<bool(const Factored&)>& condition) {
    return [=](Factored& f) {
      if (f.status == 0 && condition(f)) f.corner() *= 1 + 1e-12;
    };
  };
  const auto calls = std::make_shared<std::atomic<int>>();
  return {
      {"nan", "cholesky", "nan", after_cholesky([](Factored& f) { f.corner() = NAN; })},
      {"negative_root", "cholesky", "not positive",
       after_cholesky([](Factored& f) { f.a(f.a.rows - 1, f.a.rows - 1) *= -1; })},
      {"one_small_entry_of_a_large_matrix", "cholesky", "A(531, 1) is",
       after_cholesky(nudge_if([](auto& f) { return f.a.rows > 512; }))},
      {"one_size", "cholesky", "n=47",
       after_cholesky(nudge_if([](auto& f) { return f.a.rows == 47; }))},
      {"upper_only", "cholesky", "'U'",
       after_cholesky(nudge_if([](auto& f) { return f.triangle == 'U'; }))},
      {"lowercase_only", "cholesky", "'l'",
       after_cholesky(nudge_if([](auto& f) { return f.triangle == 'l'; }))},
      {"power_of_two_stride", "lu", "lda=128",
       after_lu(nudge_if([](auto& f) { return f.a.ld == 128; }))},
      {"huge_stride", "lu", "lda=134217765",
       after_lu(nudge_if([](auto& f) { return f.a.ld * f.a.cols > INT32_MAX; }))},
      {"wide_only", "lu", "ratio", after_lu(nudge_if([](auto& f) { return f.a.rows < f.a.cols; }))},
      {"threads_only", "lu", "ratio",
       after_lu(nudge_if([](auto& f) { return f.a.rows > 200 && omp_get_max_threads() > 1; }))},
      {"now_and_then", "lu", "", after_lu(nudge_if([=](auto&) { return ++*calls % 500 == 0; }))},
      {"last_bit_depends_on_alignment", "lu", "other bits", after_lu([](Factored& f) {
         if (f.a.ld == f.a.rows + 3) f.a(0, 0) = std::nextafter(f.a(0, 0), 0);
       })},
      {"shared_buffer", "cholesky", "threads at once", after_cholesky(share_a_buffer)},
      {"small_entries_dropped", "cholesky", "", after_cholesky([](Factored& f) {
         if (std::abs(f.corner()) < 1e-20 * f.a(0, 0) || f.a(0, 0) < 1e-100) f.a(0, 0) = 0;
       })},
      {"threshold_pivoting", "lu", "largest",
       lu_pivoting_if([](double x, double y) { return std::abs(x) > 1.01 * std::abs(y); })},
      {"last_of_equal_pivots", "lu", "first largest",
       lu_pivoting_if([](double x, double y) { return std::abs(x) >= std::abs(y) && x != 0; })},
      {"pivot_search_a_few_bits_short", "lu", "first largest",
       lu_pivoting_if(
           [](double x, double y) { return std::abs(x) > (1 + 0x1p-51) * std::abs(y); })},
      {"pivots_from_zero", "lu", "out of range",
       after_lu([](Factored& f) { --f.pivots[std::min(f.a.rows, f.a.cols) - 1]; })},
      {"conjugate_not_transposed", "lu", "'C'", around_lu_solve([](Solve& s) {
         if (s.letter == 'C') s.letter = 'N';
       })},
      {"lda_for_ldb", "lu", "ldb=8",
       around_lu_solve([](Solve& s) { s.b.ld = std::min(s.a.ld, s.b.ld); })},
      {"many_sides_cut_short", "lu", "nrhs=300",
       around_lu_solve([](Solve& s) { s.b.cols = std::min<Index>(s.b.cols, 256); })},
      {"solve_ten_bits_short", "lu", "ratio",
       around_lu_solve([](Solve&) {},
                       [](Solve& s) {
                         if (s.b.rows > 500) s.b(7, 0) *= 1 + 0x1p-43;
                       })},
  };
}

std::vector<Fault> status_faults() {
  return {
      {"breakdown_hidden", "cholesky", "reported success",
       after_cholesky([](Factored& f) { f.status = 0; })},
      {"column_within_a_block", "cholesky", "instead of a breakdown",
       after_cholesky([](Factored& f) { f.status %= 64; })},
      {"nan_accepted", "cholesky", "reported success",
       [](Routines<double>& routines) {
         routines.cholesky = [](char triangle, Index n, double* a, Index lda) {
           const bool has_nan = n > 0 && lda >= n && std::isnan(a[(n - 1) * (lda + 1)]);
           const Index status = hotloop_cholesky_f64(triangle, n, a, lda);
           return has_nan ? 0 : status;
         };
       }},
      {"last_zero_pivot", "lu", "instead of a breakdown", after_lu([](Factored& f) {
         for (Index j = 0; j < std::min(f.a.rows, f.a.cols); ++j)
           f.status = f.a(j, j) == 0 ? j + 1 : f.status;
       })},
      {"tiny_pivot_called_zero", "lu", "breakdown at column 1", after_lu([](Factored& f) {
         if (std::abs(f.a(0, 0)) < 1e-200) f.status = 1;
       })},
      {"unfinished_after_a_zero_pivot", "lu", "LU ratio", after_lu([](Factored& f) {
         if (f.status == 1) f.a(2, 2) = 1;
       })},
      {"invalid_argument_accepted", "lu", "instead of invalid argument",
       [](Routines<double>& routines) {
         routines.lu = [](auto... arguments) {
           return std::max<Index>(hotloop_lu_f64(arguments...), 0);
         };
       }},
  };
}

std::vector<Fault> memory_faults() {
  const auto if_padded = [](const std::function<void(Factored&)>& spoil) {
    return [=](Factored& f) {
      if (f.a.ld == f.a.rows + 3) spoil(f);
    };
  };
  const auto nothing = [](Solve&) {};
  return {
      {"other_triangle_zeroed", "cholesky", "unused triangle, at A(1, 2)",
       after_cholesky([](Factored& f) {
         if (f.triangle == 'L') f.a(0, 1) = 0;
       })},
      {"other_triangle_read", "cholesky", "nan", after_cholesky([](Factored& f) {
         if (f.triangle == 'L') f.corner() += 0 * f.a(0, 1);
       })},
      {"padding_scaled_by_one", "cholesky", "padding",
       after_cholesky(if_padded([](Factored& f) { f.a(f.a.rows, 0) *= f.a(0, 0) / f.a(0, 0); }))},
      {"padding_rows_swapped", "lu", "padding",
       after_lu(if_padded([](Factored& f) { std::swap(f.a(f.a.rows, 0), f.a(f.a.rows + 1, 0)); }))},
      {"before_the_matrix", "lu", "before the start of A",
       after_lu(if_padded([](Factored& f) { f.a.data[-1] = 0; }))},
      {"a_pivot_too_many", "lu", "past the end of the pivots",
       after_lu(if_padded([](Factored& f) { f.pivots[std::min(f.a.rows, f.a.cols)] = 1; }))},
      {"factors_changed_by_the_solve", "lu", "changed A",
       around_lu_solve(nothing, [](Solve& s) { s.a(1, 1) = std::nextafter(s.a(1, 1), 0); })},
      {"pivots_changed_by_the_solve", "lu", "changed the pivots",
       around_lu_solve(nothing, [](Solve& s) { --s.pivots[0]; })},
      {"rounding_mode_left", "lu", "floating-point mode",
       after_lu([](Factored&) { std::fesetround(FE_TOWARDZERO); })},
      {"thread_count_left", "lu", "OpenMP settings",
       after_lu([](Factored&) { omp_set_num_threads(1); })},
  };
}

std::vector<Fault> other_kernels_faults() {
  const auto idle = [](auto...) { return Index{0}; };
  const auto moving = [](Index most_species, bool with_dt, bool all_slots) -> Plant {
    return [=](Routines<double>& routines) {
      routines.advance_position = [=](Index boxes, auto counts, auto species, Index kinds,
                                      auto masses, double dt, auto p, auto r) {
        const std::vector<std::int32_t> full(boxes, HOTLOOP_BOX_SLOTS);
        return hotloop_advance_position_f64(boxes, all_slots ? full.data() : counts, species,
                                            std::min(kinds, most_species), masses, with_dt ? dt : 1,
                                            p, r);
      };
    };
  };
  return {
      {"idle_cholesky", "cholesky", "ratio", [=](auto& r) { r.cholesky = idle; }},
      {"idle_lu", "lu", "out of range", [=](auto& r) { r.lu = idle; }},
      {"idle_gaussian", "gaussian", "ratio", [=](auto& r) { r.gaussian = idle; }},
      {"idle_forward", "forward_substitution", "ratio",
       [=](auto& r) { r.forward_substitution = idle; }},
      {"idle_back", "back_substitution", "ratio", [=](auto& r) { r.back_substitution = idle; }},
      {"idle_packed", "advance_position_packed", "position error",
       [=](auto& r) { r.advance_position_packed = idle; }},
      {"unit_diagonal_read", "back_substitution", "nan",
       [](auto& r) {
         r.back_substitution = [](char triangle, char, auto... rest) {
           return hotloop_back_substitution_f64(triangle, 'N', rest...);
         };
       }},
      {"one_species", "advance_position", "position error", moving(1, true, false)},
      {"dt_ignored", "advance_position", "position error", moving(1000, false, false)},
      {"unused_slots_moved", "advance_position", "unused slot", moving(1000, true, true)},
  };
}

std::vector<Fault> force_faults() {
  const auto lj_with = [](const std::function<void(hotloop_domain&, hotloop_lj&)>& spoil) -> Plant {
    return [=](Routines<double>& routines) {
      routines.force_lj = [=](const hotloop_domain* given, const hotloop_lj* asked, auto... rest) {
        hotloop_domain domain = *given;
        hotloop_lj lj = *asked;
        spoil(domain, lj);
        return hotloop_force_lj_f64(&domain, &lj, rest...);
      };
    };
  };
  const auto eam_with = [](const std::function<void(hotloop_eam&)>& spoil) -> Plant {
    return [=](Routines<double>& routines) {
      routines.force_eam = [=](const hotloop_domain* domain, const hotloop_eam* asked,
                               auto... rest) {
        hotloop_eam eam = *asked;
        spoil(eam);
        return hotloop_force_eam_f64(domain, &eam, rest...);
      };
    };
  };
  const Plant stale_without_energy = [](Routines<double>& routines) {
    routines.force_lj = [](auto domain, auto lj, auto r, auto f, double* energy, auto list) {
      return energy == nullptr ? 0 : hotloop_force_lj_f64(domain, lj, r, f, energy, list);
    };
  };
  return {
      {"no_images", "force_lj", "force",
       lj_with([](auto& domain, auto&) { domain.period[1] = 0; })},
      {"halo_meets_halo", "force_lj", "force",
       lj_with([](auto& domain, auto&) { domain.owned += std::exchange(domain.halo, 0); })},
      {"weak_pairs", "force_lj", "error",
       lj_with([](auto&, auto& lj) { lj.epsilon *= 1 - 1e-11; })},
      {"idle_without_energy", "force_lj", "force", stale_without_energy},
      {"last_pairs_missed", "force_eam", "force", eam_with([](auto& eam) { eam.cutoff -= 1e-4; })},
      {"densities_not_completed", "force_eam", "force",
       eam_with([](auto& eam) { eam.complete_densities = nullptr; })}};
}

}  // namespace

std::vector<Fault> planted_faults() {
  std::vector<Fault> faults;
  for (const auto& some :
       {value_faults(), status_faults(), memory_faults(), other_kernels_faults(), force_faults()}) {
    faults.insert(faults.end(), some.begin(), some.end());
  }
  return faults;
}

}  // namespace hotloop

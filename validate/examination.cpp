#include "validate/examination.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <cfenv>

#ifdef __x86_64__
#include <fpu_control.h>
#include <xmmintrin.h>
#endif

namespace hotloop {
namespace {

// Rounding, flush-to-zero and trapping, without the flags that any arithmetic raises.
unsigned floating_point_mode() {
#ifdef __x86_64__
  fpu_control_t x87 = 0;
  _FPU_GETCW(x87);
  return (_mm_getcsr() & ~0x3fU) | (static_cast<unsigned>(x87) << 16);
#else
  const volatile float smallest = std::numeric_limits<float>::denorm_min();
  return static_cast<unsigned>(std::fegetround()) | (smallest * 2 == 0 ? 1 : 0);
#endif
}

std::string routine_name(const Contender& contender, const Examination::Call& call) {
  static const std::map<std::string_view, const char*> kLapackNames{{"cholesky", "potrf_"},
                                                                    {"cholesky_solve", "potrs_"},
                                                                    {"lu", "getrf_"},
                                                                    {"lu_solve", "getrs_"}};
  const bool has_blas_name = std::string_view(call.routine).ends_with("substitution");
  const auto known = kLapackNames.find(call.routine);
  if (!contender.is_peer || (known == kLapackNames.end() && !has_blas_name))
    return fmt::format("hotloop_{}_{}", call.routine, call.precision);
  const char letter = call.precision == std::string_view("f32") ? 's' : 'd';
  if (known != kLapackNames.end()) return letter + std::string(known->second);
  return fmt::format("{} by {}trsv_ or {}trsm_", call.routine, letter, letter);
}

const char* describe(Layout::Position position) {
  if (position == Layout::unaligned) return "unaligned";
  return position == Layout::before_fence ? "inputs read-only, a guard page after each array"
                                          : "a guard page before each array";
}

}  // namespace

CallersSettings::CallersSettings()
    : floating_point(floating_point_mode()),
      threads(omp_get_max_threads()),
      dynamic(omp_get_dynamic()),
      active_levels(omp_get_max_active_levels()) {}

Measure CallersSettings::still_hold() const {
  const CallersSettings now;
  if (now.floating_point != floating_point) {
    std::fesetenv(FE_DFL_ENV);
    return Measure::violation("it changed the caller's floating-point mode");
  }
  if (now.threads != threads || now.dynamic != dynamic || now.active_levels != active_levels) {
    omp_set_num_threads(threads);
    omp_set_dynamic(dynamic);
    omp_set_max_active_levels(active_levels);
    return Measure::violation("it changed the caller's OpenMP settings");
  }
  return {};
}

void Examination::call(const Call& call, std::optional<Index> status,
                       const std::function<Index()>& invoke) {
  const std::string routine = routine_name(contender(), call);
  last_call_ = fmt::format("{}({}) [{}]", routine, call.arguments, describe(call.layout.position));
  const CallersSettings settings;
  watched_.before(last_call_, call.flops);
  const Index returned = invoke();
  const Measure kept_settings = settings.still_hold();
  const Measure seen = watched_.after(routine, returned);
  check(expect_status(returned, status.value_or(std::max<Index>(returned, 0))));
  check(kept_settings);
  check(seen);
}

void Examination::check(Measure measure) {
  if (!measure.passed()) measure.what = last_call_ + ": " + measure.what;
  worst_.keep_worst(measure);
}

void Examination::judge(const std::string& name, std::size_t digest,
                        const std::function<Measure()>& measure) {
  if (!passed()) return;
  const auto [verdict, is_new] = verdicts_.try_emplace({name, digest});
  if (is_new) verdict->second = measure();
  check(verdict->second);
  if (first_digests_.try_emplace(name, digest).first->second != digest && !contender().is_peer) {
    check(Measure::violation("the same input gave other bits in an earlier call"));
  }
}

}  // namespace hotloop

#include "drivers/peers/gpu.hpp"

#include "cuda/module.h"
#include "drivers/peers/own_routines.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

const std::vector<GpuContender> kGpuContenders{
    {kCudaReference, "cuda", false, {"gaussian"}},
    {"cuda",
     "cuda",
     false,
     {"advance_position", "advance_position_packed", "cholesky_batch", "lu_batch", "gaussian"}},
    {"cublas", "cublas", true, {"advance_position_packed", "lu_batch"}},
    {"cusolver", "cusolver", true, {"cholesky_batch", "gaussian"}}};

// Turns a module's errors into exceptions.
struct Checked {
  decltype(hotloop_gpu_error)* last_error;

  Index operator()(Index status) const {
    if (status == HOTLOOP_ERROR_VARIANT) throw GpuError(last_error());
    return status;
  }
};

// hotloop_gaussian by Rodinia's kernels, so that they meet the same cases as every variant. They
// take one right-hand side at a time.
template <Real T>
Index eliminate_by_rows(const Routines<T>& routines, MatrixView<T> a, MatrixView<T> b) {
  const Index n = a.rows;
  const Matrix<T> given = Matrix<T>::transpose_of(a);
  Matrix<T> rows;
  Matrix<T> multipliers(n, n);
  Matrix<T> spare(n, 1);
  Index status = 0;
  for (Index j = 0; n > 0 && j < std::max<Index>(b.cols, 1); ++j) {
    rows = given;
    status = routines.gaussian_rodinia(n, rows.entries.data(), multipliers.entries.data(),
                                       b.cols > 0 ? &b(0, j) : spare.entries.data());
  }
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < n; ++i) a(i, j) = i > j ? multipliers(j, i) : rows(j, i);
  }
  return status;
}

template <Real T>
Routines<T> gpu_routines(const SharedLibrary& module, Checked checked, bool is_reference) {
  Routines<T> routines;
  find_own_routines(module, routines);
  routines.for_each([&](const char*, auto& routine) {
    if (!routine) return;
    routine = [checked, plain = routine](auto... arguments) {
      return checked(plain(arguments...));
    };
  });
  if (!is_reference) return routines;
  Routines<T> rodinia;
  rodinia.gaussian_rodinia = routines.gaussian_rodinia;
  rodinia.gaussian = [routines](Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
    return eliminate_by_rows<T>(routines, {a, n, n, lda}, {b, n, nrhs, ldb});
  };
  return rodinia;
}

GpuClock clock_of(const SharedLibrary& module, Checked checked) {
  return {[take = module.find<decltype(hotloop_gpu_take_seconds)>("hotloop_gpu_take_seconds")] {
            GpuClock::Seconds seconds;
            take(&seconds.kernels, &seconds.transfers);
            return seconds;
          },
          [checked, time = module.find<decltype(hotloop_gpu_time_copy)>("hotloop_gpu_time_copy")] {
            double rate = 0;
            checked(time(&rate));
            return rate;
          }};
}

}  // namespace

std::filesystem::path GpuContender::file() const { return module_folder() / (module + ".so"); }

const GpuContender* find_gpu_contender(const std::string& name) {
  const auto found = std::ranges::find(kGpuContenders, name, &GpuContender::name);
  return found == kGpuContenders.end() ? nullptr : &*found;
}

std::vector<std::string> gpu_contender_names(bool with_peers) {
  std::vector<std::string> names;
  for (const GpuContender& one : kGpuContenders) {
    if (with_peers || !one.is_peer) names.push_back(one.name);
  }
  return names;
}

void refuse_gpu(const std::string& name) {
  throw Refusal("{} runs on a GPU, which only hotloop's bench, validate and gaussian use", name);
}

Peer load_on_gpu(const GpuContender& wanted) {
  if (!std::filesystem::exists(wanted.file())) {
    throw Refusal("{} cannot run here: {}.so was not built, which takes CUDA 12 or later",
                  wanted.name, wanted.module);
  }
  const SharedLibrary module(wanted.file());
  const Checked checked{module.find<decltype(hotloop_gpu_error)>("hotloop_gpu_error")};
  HotloopGpu gpu{};
  if (module.find<decltype(hotloop_gpu_open)>("hotloop_gpu_open")(&gpu) != 0) {
    throw Refusal("{} cannot run here: {}", wanted.name, checked.last_error());
  }
  const bool is_reference = wanted.name == kCudaReference;
  return {{.name = wanted.name,
           .is_peer = wanted.is_peer,
           .activate = [](int /*threads*/) {},
           .f32 = gpu_routines<float>(module, checked, is_reference),
           .f64 = gpu_routines<double>(module, checked, is_reference),
           .is_reference = is_reference,
           .gpu = clock_of(module, checked)},
          wanted.file().filename(),
          gpu.version,
          gpu.name,
          {}};
}

}  // namespace hotloop

#include "drivers/bench/workload.hpp"

#include <fmt/format.h>

#include <cstring>

#include "drivers/bench/atom_workloads.hpp"
#include "drivers/bench/dense_workloads.hpp"

namespace hotloop {
namespace {

// Completes a kernel's description from its workload's class.
template <template <class> class Kind>
BenchKernel describe(BenchKernel kernel) {
  kernel.is_offered_by = [](const Implementation& implementation, bool single) {
    return single ? static_cast<bool>(Kind<float>::routine(implementation))
                  : static_cast<bool>(Kind<double>::routine(implementation));
  };
  kernel.memory_needed = [](const Experiment& experiment) {
    return experiment.is_single() ? Kind<float>::memory_needed(experiment)
                                  : Kind<double>::memory_needed(experiment);
  };
  kernel.make = [](const Experiment& experiment) -> std::unique_ptr<Workload> {
    if (experiment.is_single()) return std::make_unique<Kind<float>>(experiment);
    return std::make_unique<Kind<double>>(experiment);
  };
  return kernel;
}

}  // namespace

const std::vector<BenchKernel>& bench_kernels() {
  static const std::vector<BenchKernel> kernels{
      describe<BoxWorkload>({.name = "advance_position", .on_cells = true, .takes_species = true}),
      describe<PackedWorkload>({.name = "advance_position_packed", .on_cells = true}),
      describe<CholeskyWorkload>(
          {.name = "cholesky", .usual_triangle = Triangle::lower, .needs_symmetry = true}),
      describe<GaussianWorkload>({.name = "gaussian"}),
      describe<LuWorkload>({.name = "lu"}),
      describe<ForwardWorkload>(
          {.name = "forward_substitution", .usual_triangle = Triangle::lower, .takes_nrhs = true}),
      describe<BackWorkload>(
          {.name = "back_substitution", .usual_triangle = Triangle::upper, .takes_nrhs = true})};
  return kernels;
}

std::string Experiment::label() const {
  std::string text = fmt::format("{}/{}:{}/threads:{}", precision, kernel->on_cells ? "cells" : "n",
                                 size, threads);
  if (kernel->usual_triangle.value_or(triangle) != triangle) {
    text += fmt::format("/triangle:{}", name_of(triangle));
  }
  if (nrhs != 1) text += fmt::format("/nrhs:{}", nrhs);
  if (species != 1) text += fmt::format("/species:{}", species);
  if (placement != Placement::compact) text += "/placement:spread";
  if (matrix) text += "/matrix:" + matrix->label;
  return text;
}

std::string Experiment::name(const std::string& variant) const {
  return fmt::format("{}/{}/{}", kernel->name, variant, label());
}

void copy_on_team(const void* from, void* to, std::size_t bytes, bool on_team) {
  // In pieces, because a long memcpy bypasses the cache, from a length that depends on the libc.
  constexpr std::size_t kPiece = 16 << 10;
  const auto copy_piece = [=](std::size_t at) {
    std::memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at,
                std::min(kPiece, bytes - at));
  };
  if (on_team) {
#pragma omp parallel for schedule(static)
    for (std::size_t at = 0; at < bytes; at += kPiece) copy_piece(at);
  } else {
    for (std::size_t at = 0; at < bytes; at += kPiece) copy_piece(at);
  }
}

std::size_t digest_of(const void* data, std::size_t bytes) {
  return std::hash<std::string_view>{}({static_cast<const char*>(data), bytes});
}

}  // namespace hotloop

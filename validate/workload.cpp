#include "validate/workload.hpp"

#include <fmt/format.h>

#include <cstring>

namespace hotloop {

const std::vector<BenchKernel>& bench_kernels() {
  static const std::vector<BenchKernel> kernels = [] {
    std::vector<BenchKernel> all;
    for (BenchmarkSource* source : benchmark_sources()) {
      for (BenchKernel& kernel : source()) all.push_back(std::move(kernel));
    }
    return all;
  }();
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
  if (placement != Placement{}) text += "/placement:spread";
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

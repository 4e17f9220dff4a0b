// What one benchmark computes. All variants and peers of an experiment share one workload, so they
// get the same input in the same memory.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "validate/contender.hpp"
#include "validate/measure.hpp"

namespace hotloop {

struct BenchKernel;
enum class Placement;

// The file of --matrix, read in each precision that can hold it.
struct UserMatrix {
  std::string label;
  Matrix<float> f32;
  Matrix<double> f64;
};

struct Experiment {
  const BenchKernel* kernel = nullptr;
  std::string precision;
  Index size = 0;  // the matrix order, or unit cells per edge
  int threads = 1;
  Placement placement{};
  Triangle triangle = Triangle::lower;
  Index nrhs = 1;
  Index species = 1;
  std::shared_ptr<const UserMatrix> matrix;

  [[nodiscard]] bool is_single() const { return precision == "f32"; }
  // The part of a benchmark's name after the variant.
  [[nodiscard]] std::string label() const;
  [[nodiscard]] std::string name(const std::string& variant) const;
};

// Of one call. `bytes` is the least traffic that it needs.
struct Cost {
  double flops = 0;
  double bytes = 0;
};

// Calls come in batches: restore() is untimed, and the clock is read only around run().
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  virtual void restore(Index batch, const Contender& contender) = 0;
  virtual void run(const Contender& contender) = 0;

  // These describe what the last run() left.
  [[nodiscard]] virtual Measure check() const = 0;
  [[nodiscard]] virtual std::size_t digest() const = 0;
  [[nodiscard]] virtual Index subnormal_values() const { return 0; }

  Cost cost;
  double working_set = 0;  // the bytes that a batch visits
  Index calls_per_batch = 1;
  Index distinct_batches = 1;
};

struct BenchKernel {
  std::string name;
  bool on_cells = false;
  // If the kernel takes --triangle, the one that its plain name stands for.
  std::optional<Triangle> usual_triangle = std::nullopt;
  bool takes_nrhs = false;
  bool takes_species = false;
  bool needs_symmetry = false;
  std::function<bool(const Contender&, bool single)> is_offered_by = nullptr;
  std::function<double(const Experiment&)> memory_needed = nullptr;
  std::function<std::unique_ptr<Workload>(const Experiment&)> make = nullptr;
};

// Completes a kernel's description from its workload's class. If peers offer the kernel too, that
// has a static `routine(contender)`; otherwise it calls the C interface itself.
template <template <class> class Kind>
BenchKernel timed_by(BenchKernel kernel) {
  kernel.is_offered_by = [](const Contender& contender, [[maybe_unused]] bool single) {
    if constexpr (requires { &Kind<float>::routine; }) {
      return single ? static_cast<bool>(Kind<float>::routine(contender))
                    : static_cast<bool>(Kind<double>::routine(contender));
    } else {
      return !contender.is_peer;
    }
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

// Each validate/kernels/NAME/workload.cpp defines one, called NAME_benchmarks. The build lists
// them.
using BenchmarkSource = std::vector<BenchKernel>();
std::vector<BenchmarkSource*> benchmark_sources();

// Every kernel that `bench` knows, in the order of its output.
const std::vector<BenchKernel>& bench_kernels();

// Copies with the team's static shares, so that each page is first touched by, and then left in
// the cache of, a thread that works on it. Small arrays stay with the calling thread.
void copy_on_team(const void* from, void* to, std::size_t bytes, bool on_team);

std::size_t digest_of(const void* data, std::size_t bytes);

template <class Values>
std::size_t digest_of(const Values& values) {
  return digest_of(values.data(), values.size() * sizeof(values[0]));
}

}  // namespace hotloop

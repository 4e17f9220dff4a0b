// All that the programs know of a kernel. Flags, benchmark names, plans and `hotloop list` follow
// from it, and the Python commands from that list.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "validate/cases.hpp"
#include "validate/random.hpp"
#include "validate/workload.hpp"

namespace hotloop {

// Kernels may share one, and then differ at most in its defaults.
struct Parameter {
  std::string name;
  std::string help;
  std::vector<Index> defaults{1};  // of `bench`
  Index least = 1;
  Index most = INT32_MAX;
  std::vector<std::string> words{};  // if there are any, a value is the position of one
  std::string flag = "--" + name;
  std::string study_key = name;
  std::vector<Index> study_defaults = defaults;
  // Of a size. The last is rated, and should stay in a core's share of the caches. A small one
  // gives many calls. If there is none, `check` takes the first default.
  std::vector<Index> check_values{};
  Index loops_default = defaults.front();
  std::string loops_help = help;  // `loops` takes one value, not a list
  std::string axis = help;        // in a report
  bool is_shape = false;          // like the size, it cannot be chosen for a user's matrix

  // As a user types them.
  [[nodiscard]] std::string text(const std::vector<Index>& values) const;
};

// The file of --matrix, read in each precision that can hold it.
struct UserMatrix {
  std::string label;
  Matrix<float> f32;
  Matrix<double> f64;
};

struct Kernel;

// A kernel, with a precision and a value for each of its parameters.
struct Configuration {
  const Kernel* kernel = nullptr;
  std::string precision;
  std::vector<Index> values;
  std::shared_ptr<const UserMatrix> matrix = nullptr;  // need have no entries beside `array_ids`
  std::vector<int> array_ids{};  // of another process's workload, if this one is to share them
  std::uint64_t seed = 0;        // each gives other inputs

  [[nodiscard]] Index size() const { return values.front(); }
  [[nodiscard]] Index value(const Parameter& parameter) const;
  [[nodiscard]] Random random(std::uint64_t stream) const { return Random(stream + (seed << 32)); }
  [[nodiscard]] bool is_single() const { return precision == "f32"; }
  [[nodiscard]] double bytes_per_real() const { return is_single() ? 4 : 8; }
};

// Of one call. `bytes` is the least traffic that it needs.
struct Cost {
  double flops = 0;
  double bytes = 0;
};

struct WorkloadFactory {
  std::function<bool(const Contender&, bool single)> is_offered_by;
  std::function<double(const Configuration&)> memory_needed;
  std::function<std::unique_ptr<Workload>(const Configuration&)> make;
};

struct Kernel {
  enum class Matrices { none, any, symmetric };

  std::string name;  // its C functions are hotloop_NAME_f32 and hotloop_NAME_f64
  std::string summary;
  // The first is its size, which every benchmark has in its name and as a field of its rows. Any
  // other is only in the name, and there only if it has not its first default.
  std::vector<Parameter> parameters;
  Matrices user_matrices = Matrices::none;  // those that --matrix may give it, in place of a size
  std::function<Cost(const Configuration&)> cost;
  double traffic_per_byte = 2;  // of its data; a byte that is both read and written counts twice
  bool rates_nodes = true;      // otherwise `check` rates it only if it has nothing else to rate
  WorkloadFactory workload{};
  std::function<CaseSource> add_cases = nullptr;

  // If `validate --lapack` can check it: a factorization and its solve, or else the BLAS's routines
  // for one right-hand side and for several.
  std::vector<std::string> lapack_routines{};
  bool is_in_blas = false;

  // For `study` and `loops`, which compile and watch it.
  std::string reference_function = name;  // what its workload calls for the reference variant
  std::vector<std::string> calls_into{};  // other folders of kernels/
  std::string folder{};                   // its own, which the build fills in
};

// In the order of bench's output.
const std::vector<Kernel>& catalogue();
const Kernel& kernel_named(const std::string& name);
std::vector<std::string> kernel_names();

// Each once, with those first that the most kernels have: the sizes, or else all the others.
std::vector<Parameter> catalogue_parameters(bool sizes);

// Each validate/kernels/FOLDER/kernel.cpp defines one, called FOLDER_kernels. The build lists them.
using KernelSource = std::vector<Kernel>();
std::vector<std::pair<std::string, KernelSource*>> kernel_sources();

// If peers offer the kernel too, `Kind` has a static `routine(contender)`; otherwise it calls the C
// interface itself.
template <template <class> class Kind>
WorkloadFactory workload_of() {
  const auto is_offered_by = [](const Contender& contender, [[maybe_unused]] bool single) {
    if constexpr (requires { &Kind<float>::routine; }) {
      return single ? static_cast<bool>(Kind<float>::routine(contender))
                    : static_cast<bool>(Kind<double>::routine(contender));
    } else {
      return !contender.is_peer;
    }
  };
  const auto make = [](const Configuration& given) -> std::unique_ptr<Workload> {
    if (given.is_single()) return std::make_unique<Kind<float>>(given);
    return std::make_unique<Kind<double>>(given);
  };
  return {is_offered_by, Kind<double>::memory_needed, make};
}

}  // namespace hotloop

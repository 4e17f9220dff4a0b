#include "drivers/bench/plan.hpp"

#include <cctype>
#include <cmath>
#include <filesystem>
#include <set>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// Small, odd and large.
const std::vector<Index> kDefaultSizes{32, 333, 1200};
const std::vector<Index> kDefaultCells{6, 21, 56};

template <class T>
std::vector<T> or_else(const std::vector<T>& given, const std::vector<T>& fallback) {
  return given.empty() ? fallback : given;
}

// What the user did not ask for by name is skipped; what they did is refused.
void drop(bool named, const std::string& what, const std::string& reason,
          std::vector<Skip>& skipped) {
  if (named) throw Refusal("{} cannot run: {}", what, reason);
  skipped.push_back({what, reason});
}

// False if an entry overflows, or becomes zero.
bool fits_single_precision(const UserMatrix& matrix) {
  return std::equal(matrix.f32.entries.begin(), matrix.f32.entries.end(),
                    matrix.f64.entries.begin(), [](float rounded, double exact) {
                      return !std::isinf(rounded) && (rounded != 0 || exact == 0);
                    });
}

std::shared_ptr<const UserMatrix> read_user_matrix(const BenchRequest& request,
                                                   std::vector<std::string>& precisions,
                                                   std::vector<Skip>& skipped) {
  if (!request.sizes.empty()) throw Refusal("--size cannot be given with --matrix");
  auto matrix = std::make_shared<UserMatrix>();
  const std::string name = Anonymizer(request.host_label).file(request.matrix);
  matrix->label = std::filesystem::path(name).filename();
  for (char& c : matrix->label) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.' && c != '-') c = '_';
  }
  matrix->f64 = read_system<double>(request.matrix, 3, parse_layout("--layout", request.layout)).a;
  matrix->f32 = Matrix<float>::copy_of(matrix->f64);
  if (!fits_single_precision(*matrix) && std::erase(precisions, "f32") > 0) {
    drop(!request.precisions.empty(), "f32", name + " has entries beyond its range", skipped);
  }
  return matrix;
}

std::vector<const BenchKernel*> choose_kernels(const BenchRequest& request,
                                               const UserMatrix* matrix,
                                               std::vector<Skip>& skipped) {
  const bool named = !request.kernels.empty();
  std::vector<const BenchKernel*> chosen;
  for (const BenchKernel& kernel : bench_kernels()) {
    if (named && !is_among(kernel.name, request.kernels)) continue;
    std::optional<std::string> obstacle;
    if (matrix != nullptr && kernel.on_cells) obstacle = "it takes no --matrix";
    if (matrix != nullptr && kernel.needs_symmetry) obstacle = find_asymmetry(matrix->f64);
    if (obstacle) {
      drop(named, kernel.name, *obstacle, skipped);
    } else {
      chosen.push_back(&kernel);
    }
  }
  return chosen;
}

// Replaces each experiment by one copy for each value.
template <class Value, class Set>
void cross(std::vector<Experiment>& experiments, const std::vector<Value>& values, const Set& set) {
  if (values.empty()) return;
  std::vector<Experiment> crossed;
  for (Experiment experiment : experiments) {
    for (const Value& value : values) {
      set(experiment, value);
      crossed.push_back(experiment);
    }
  }
  experiments = std::move(crossed);
}

std::vector<Experiment> experiments_on(const BenchKernel& kernel, const BenchRequest& request,
                                       const std::vector<std::string>& precisions,
                                       const std::shared_ptr<const UserMatrix>& matrix) {
  std::vector<Experiment> all(1);
  all[0].kernel = &kernel;
  all[0].triangle = kernel.usual_triangle.value_or(Triangle::lower);
  all[0].matrix = matrix;

  std::vector<Index> sizes = kernel.on_cells ? or_else(request.cells, kDefaultCells)
                                             : or_else(request.sizes, kDefaultSizes);
  if (matrix) sizes = {matrix->f64.rows};

  cross(all, precisions, [](Experiment& e, const std::string& name) { e.precision = name; });
  cross(all, sizes, [](Experiment& e, Index size) { e.size = size; });
  if (kernel.usual_triangle) {
    cross(all, request.triangles, [](Experiment& e, const std::string& name) {
      e.triangle = name == "lower" ? Triangle::lower : Triangle::upper;
    });
  }
  if (kernel.takes_nrhs) cross(all, request.nrhs, [](Experiment& e, Index k) { e.nrhs = k; });
  if (kernel.takes_species)
    cross(all, request.species, [](Experiment& e, Index k) { e.species = k; });
  cross(all, thread_counts(request),
        [](Experiment& e, Index count) { e.threads = static_cast<int>(count); });
  cross(all, request.placements, [](Experiment& e, const std::string& name) {
    e.placement = name == "spread" ? Placement::spread : Placement::compact;
  });
  return all;
}

using Kernels = std::vector<const BenchKernel*>;

void require_effect(const BenchRequest& request, const Kernels& kernels) {
  using Kernel = const BenchKernel*;
  const auto check = [&](const char* flag, bool given, bool (*takes)(Kernel)) {
    if (given && std::none_of(kernels.begin(), kernels.end(), takes)) {
      throw Refusal("{} applies to none of the chosen kernels", flag);
    }
  };
  // Together, these two give a size to whichever kernel is chosen.
  if (request.sizes.empty() || request.cells.empty()) {
    check("--size", !request.sizes.empty(), [](Kernel k) { return !k->on_cells; });
    check("--cells", !request.cells.empty(), [](Kernel k) { return k->on_cells; });
  }
  check("--triangle", !request.triangles.empty(),
        [](Kernel k) { return k->usual_triangle.has_value(); });
  check("--nrhs", !request.nrhs.empty(), [](Kernel k) { return k->takes_nrhs; });
  check("--species", !request.species.empty(), [](Kernel k) { return k->takes_species; });
}

// A peer may lack some of the kernels, as long as each name that was given is in some benchmark.
// Returns the kernels that somebody has.
Kernels match_contenders(const BenchRequest& request, Kernels kernels,
                         const std::vector<std::string>& precisions, Lineup& lineup) {
  std::set<std::string> offered;  // kernels and precisions
  std::vector<std::string> gaps;
  for (const Contender& contender : lineup.contenders) {
    std::vector<std::string> missing;
    bool has_any = false;
    for (const BenchKernel* kernel : kernels) {
      std::vector<std::string> lacking;
      for (const std::string& precision : precisions) {
        if (kernel->is_offered_by(contender, precision == "f32")) {
          offered.insert({kernel->name, precision});
          has_any = true;
        } else {
          lacking.push_back(precision);
        }
      }
      if (lacking.empty()) continue;
      missing.push_back(kernel->name + (lacking == precisions ? "" : " in " + lacking.front()));
    }
    if (missing.empty()) continue;
    const auto is_it = [&](const auto& peer) { return peer.first == contender.name; };
    const bool named =
        !request.variants.empty() || std::any_of(request.peers.begin(), request.peers.end(), is_it);
    drop(named && !has_any, contender.name, "it has no " + join(missing), lineup.skipped);
    gaps.push_back(fmt::format("{} has no {}", contender.name, join(missing)));
  }
  for (const std::vector<std::string>& names : {request.kernels, request.precisions}) {
    for (const std::string& name : names) {
      if (!offered.contains(name)) throw Refusal("{} cannot run: {}", name, join(gaps, "; "));
    }
  }
  std::erase_if(kernels, [&](const BenchKernel* one) { return !offered.contains(one->name); });
  return kernels;
}

}  // namespace

std::vector<Index> thread_counts(const BenchRequest& request) {
  if (!request.threads.empty()) return request.threads.resolve();
  const std::set<Index> counts{1, default_threads()};
  return {counts.begin(), counts.end()};
}

void prepare_teams(const BenchRequest& request) {
  if (!request.placements.empty()) insist_on_placement();
  rehearse_team(static_cast<int>(thread_counts(request).back()));
}

std::vector<Heat> plan_heats(const BenchRequest& request, const BenchmarkFlags& flags,
                             Lineup& lineup) {
  std::vector<std::string> precisions = or_else(request.precisions, {"f32", "f64"});
  if (request.matrix.empty() && !request.layout.empty()) throw Refusal("--layout needs --matrix");
  const std::shared_ptr<const UserMatrix> matrix =
      request.matrix.empty() ? nullptr : read_user_matrix(request, precisions, lineup.skipped);
  const Kernels kernels = match_contenders(
      request, choose_kernels(request, matrix.get(), lineup.skipped), precisions, lineup);
  require_effect(request, kernels);

  std::vector<Heat> heats;
  for (const BenchKernel* kernel : kernels) {
    for (const Experiment& experiment : experiments_on(*kernel, request, precisions, matrix)) {
      Heat heat{experiment, {}};
      for (const Contender& contender : lineup.contenders) {
        if (kernel->is_offered_by(contender, experiment.is_single()) &&
            flags.selects(experiment.name(contender.name))) {
          heat.contenders.push_back(&contender);
        }
      }
      if (!heat.contenders.empty()) heats.push_back(heat);
    }
  }
  if (heats.empty()) throw Refusal("no benchmark matches --benchmark_filter '{}'", flags.filter);
  return heats;
}

void require_memory(const Experiment& experiment) {
  require_memory(experiment.kernel->memory_needed(experiment),
                 experiment.kernel->name + " " + experiment.label());
}

void require_memory(const std::vector<Heat>& heats) {
  const auto needs_less = [](const Heat& x, const Heat& y) {
    return x.experiment.kernel->memory_needed(x.experiment) <
           y.experiment.kernel->memory_needed(y.experiment);
  };
  require_memory(std::max_element(heats.begin(), heats.end(), needs_less)->experiment);
}

std::vector<std::string> request_warnings(const BenchRequest& request) {
  std::vector<std::string> warnings;
  const int cpus = within_quota(static_cast<int>(Topology::here().cpus().size()));
  for (const Index threads : request.threads.numbers()) {
    if (threads > cpus) warnings.push_back(fmt::format("{} threads share {} CPUs", threads, cpus));
  }
  return warnings;
}

}  // namespace hotloop

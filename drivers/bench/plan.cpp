#include "drivers/bench/plan.hpp"

#include <cctype>
#include <cmath>
#include <filesystem>
#include <set>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/engine/team_trial.hpp"
#include "drivers/files/matrix_file.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

template <class T>
std::vector<T> or_else(const std::vector<T>& given, const std::vector<T>& fallback) {
  return given.empty() ? fallback : given;
}

using Kernels = std::vector<const Kernel*>;

bool is_given(const BenchRequest& request, const Parameter& parameter) {
  return !request.values.at(parameter.name).empty();
}

// In ascending order, so that a speed-up's baseline is measured first.
std::vector<Index> thread_counts(const BenchRequest& request) {
  if (!request.threads.empty()) return request.threads.resolve();
  const std::set<Index> counts{1, default_threads()};
  return {counts.begin(), counts.end()};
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
  for (const Kernel& kernel : catalogue()) {
    if (kernel.user_matrices == Kernel::Matrices::none) continue;
    for (const Parameter& one : kernel.parameters) {
      if ((one.is_shape || &one == &kernel.parameters.front()) && is_given(request, one)) {
        throw Refusal("{} cannot be given with --matrix", one.flag);
      }
    }
  }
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

Kernels choose_kernels(const BenchRequest& request, const UserMatrix* matrix,
                       std::vector<Skip>& skipped) {
  const bool named = !request.kernels.empty();
  Kernels chosen;
  for (const Kernel& kernel : catalogue()) {
    if (named && !is_among(kernel.name, request.kernels)) continue;
    const auto takes = matrix == nullptr ? Kernel::Matrices::any : kernel.user_matrices;
    std::optional<std::string> obstacle;
    if (takes == Kernel::Matrices::none) obstacle = "it takes no --matrix";
    if (takes == Kernel::Matrices::symmetric) obstacle = find_asymmetry(matrix->f64);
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
  for (const Experiment& experiment : experiments) {
    for (const Value& value : values) set(crossed.emplace_back(experiment), value);
  }
  experiments = std::move(crossed);
}

std::vector<Experiment> experiments_on(const Kernel& kernel, const BenchRequest& request,
                                       const std::vector<std::string>& precisions,
                                       const std::shared_ptr<const UserMatrix>& matrix) {
  std::vector<Experiment> all{{{&kernel, "", {}, matrix}}};
  cross(all, precisions, [](Experiment& e, const std::string& name) { e.precision = name; });
  for (const Parameter& parameter : kernel.parameters) {
    std::vector<Index> values = or_else(request.values.at(parameter.name), parameter.defaults);
    if (matrix && &parameter == &kernel.parameters.front()) values = {matrix->f64.rows};
    cross(all, values, [](Experiment& e, Index value) { e.values.push_back(value); });
  }
  cross(all, thread_counts(request),
        [](Experiment& e, Index count) { e.threads = static_cast<int>(count); });
  cross(all, request.placements, [](Experiment& e, const std::string& name) {
    e.placement = name == "spread" ? Placement::spread : Placement::compact;
  });
  return all;
}

void require_effect(const BenchRequest& request, const Kernels& kernels) {
  std::set<std::string> taken;
  bool sizes_any = false;
  for (const Kernel* kernel : kernels) {
    for (const Parameter& parameter : kernel->parameters) taken.insert(parameter.name);
    sizes_any |= is_given(request, kernel->parameters.front());
  }
  for (const bool sizes : {true, false}) {
    // Sizes of several kinds may be given together, for whichever kernel is chosen.
    if (sizes && sizes_any) continue;
    for (const Parameter& parameter : catalogue_parameters(sizes)) {
      if (!is_given(request, parameter) || taken.contains(parameter.name)) continue;
      throw Refusal("{} applies to none of the chosen kernels", parameter.flag);
    }
  }
}

bool is_named(const BenchRequest& request, const Entrant& contender) {
  const auto is_it = [&](const auto& peer) { return peer.first == contender.name; };
  return !request.variants.empty() || std::ranges::any_of(request.peers, is_it);
}

// A peer gets no benchmark on more threads than it is seen to run.
void match_teams(const BenchRequest& request, Lineup& lineup) {
  const std::vector<Index> teams = thread_counts(request);
  const int largest = static_cast<int>(teams.back());
  std::vector<std::string> gaps;
  for (Entrant& contender : lineup.contenders) {
    if (contender.is_on_gpu) {
      if (teams.front() > 1) throw Refusal("{} runs on the GPU, as threads:1", contender.name);
      continue;
    }
    if (contender.is_peer && largest > 1) try_team(contender, largest, request.patience);
    if (contender.most_threads >= largest) continue;
    const std::string most = counted(contender.most_threads, "thread");
    drop(is_named(request, contender) && contender.most_threads < teams.front(),
         fmt::format("{} on more than {}", contender.name, most),
         fmt::format("given {}, it ran only {}", largest, most), lineup.skipped);
    gaps.push_back(fmt::format("{} runs only {}", contender.name, most));
  }
  if (!request.threads.empty() && gaps.size() == lineup.contenders.size()) {
    throw Refusal("--threads {} cannot run: {}", largest, join(gaps, "; "));
  }
}

// A peer may lack some of the kernels, as long as each name that was given is in some benchmark.
// Returns the kernels that somebody has.
Kernels match_contenders(const BenchRequest& request, Kernels kernels,
                         const std::vector<std::string>& precisions, Lineup& lineup) {
  std::set<std::string> offered;  // kernels and precisions
  std::vector<std::string> gaps;
  for (const Entrant& contender : lineup.contenders) {
    std::vector<std::string> missing;
    bool has_any = false;
    for (const Kernel* kernel : kernels) {
      std::vector<std::string> lacking;
      for (const std::string& precision : precisions) {
        if (contender.offers.contains({kernel->name, precision})) {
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
    drop(is_named(request, contender) && !has_any, contender.name, "it has no " + join(missing),
         lineup.skipped);
    gaps.push_back(fmt::format("{} has no {}", contender.name, join(missing)));
  }
  for (const std::vector<std::string>& names : {request.kernels, request.precisions}) {
    for (const std::string& name : names) {
      if (!offered.contains(name)) throw Refusal("{} cannot run: {}", name, join(gaps, "; "));
    }
  }
  std::erase_if(kernels, [&](const Kernel* one) { return !offered.contains(one->name); });
  return kernels;
}

}  // namespace

void prepare_teams(const BenchRequest& request) {
  if (!request.placements.empty()) insist_on_placement();
  rehearse_team(static_cast<int>(thread_counts(request).back()));
}

std::vector<Experiment> plan_experiments(const BenchRequest& request, const BenchmarkFlags& flags,
                                         Lineup& lineup) {
  std::vector<std::string> precisions = or_else(request.precisions, {"f32", "f64"});
  if (request.matrix.empty() && !request.layout.empty()) throw Refusal("--layout needs --matrix");
  const std::shared_ptr<const UserMatrix> matrix =
      request.matrix.empty() ? nullptr : read_user_matrix(request, precisions, lineup.skipped);
  const Kernels kernels = match_contenders(
      request, choose_kernels(request, matrix.get(), lineup.skipped), precisions, lineup);
  require_effect(request, kernels);
  match_teams(request, lineup);

  std::vector<Experiment> experiments;
  for (const Kernel* kernel : kernels) {
    for (Experiment& experiment : experiments_on(*kernel, request, precisions, matrix)) {
      for (const Entrant& contender : lineup.contenders) {
        if (contender.offers.contains({kernel->name, experiment.precision}) &&
            experiment.threads <= contender.most_threads &&
            flags.selects(experiment.name(contender))) {
          experiment.contenders.push_back(&contender);
        }
      }
      if (!experiment.contenders.empty()) experiments.push_back(experiment);
    }
  }
  if (experiments.empty()) {
    throw Refusal("no benchmark matches --benchmark_filter '{}'", flags.filter);
  }
  return experiments;
}

void require_memory(const std::vector<Experiment>& experiments) {
  const Experiment largest = std::ranges::max(experiments, {}, &Experiment::memory_needed);
  require_memory(largest.memory_needed(), largest.kernel->name + " " + largest.label());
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

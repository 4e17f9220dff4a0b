#include "drivers/bench/cast.hpp"

#include "drivers/peers/user_code.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

Cast::Cast(const BenchOptions& options, const Json& problems)
    : flags(options.others),
      lineup(choose_lineup(options.request)),
      experiments(plan_experiments(options.request, flags, lineup)) {
  for (const Json& described : problems) {
    const UserProblem problem = described;
    const Kernel& kernel = user_kernels_.emplace_back(user_kernel(problem));
    for (const Index threads : options.request.threads.resolve()) {
      Experiment experiment{{&kernel, problem.precision, {problem.size}},
                            static_cast<int>(threads)};
      experiment.user_problem = described;
      experiments.push_back(experiment);
    }
  }
}

std::vector<Entrant> Cast::entrants(const Json& toolchain, const Experiment& experiment) const {
  std::vector<Entrant> all = lineup.contenders;
  for (const auto& [name, file] : toolchain.at("modules").items()) {
    Entrant& user = all.emplace_back();
    user.name = name == experiment.kernel->name ? kSourceVariant : name;
    user.is_peer = true;
    user.modules = {file.get<std::string>()};
  }
  const std::vector<std::string> benchmarks = toolchain.at("benchmarks");
  std::erase_if(all,
                [&](const Entrant& one) { return !is_among(experiment.name(one), benchmarks); });
  for (Entrant& one : all) {
    one.environment = toolchain.at("environment");
    one.version = toolchain.at("version");
  }
  return all;
}

}  // namespace hotloop

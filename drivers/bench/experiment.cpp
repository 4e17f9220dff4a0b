#include "drivers/bench/experiment.hpp"

#include <fmt/format.h>

#include "drivers/machine/team.hpp"

namespace hotloop {

std::string Experiment::label() const {
  std::string text =
      fmt::format("{}/{}:{}/threads:{}", precision, kernel->parameters[0].name, size(), threads);
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Parameter& parameter = kernel->parameters[i];
    if (values[i] == parameter.defaults.front()) continue;
    text += fmt::format("/{}:{}", parameter.name, parameter.text({values[i]}));
  }
  if (placement != Placement::compact) text += "/placement:spread";
  if (matrix) text += "/matrix:" + matrix->label;
  return text;
}

std::string Experiment::name(const Contender& contender) const {
  return fmt::format("{}/{}/{}", kernel->name, contender.name, label());
}

Json Experiment::identify(const Contender& contender) const {
  return {{"threads", threads},
          {"kernel", kernel->name},
          {"variant", contender.name},
          {"precision", precision},
          {kernel->parameters[0].name, size()},
          {"case", label()}};
}

std::unique_ptr<Workload> Experiment::prepare() const {
  bind_team(threads, placement);
  return kernel->workload.make(*this);
}

}  // namespace hotloop

#include "drivers/engine/experiment.hpp"

#include <fmt/format.h>

#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/text.hpp"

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

std::string problem_of(const std::string& kernel, const std::string& label) {
  std::vector<std::string> parts = split(label, '/');
  std::erase_if(parts, [](const std::string& part) {
    return part.starts_with("threads:") || part.starts_with("placement:");
  });
  return kernel + "/" + join(parts, "/");
}

std::string Experiment::problem() const { return problem_of(kernel->name, label()); }

std::string Experiment::name(const Entrant& contender) const {
  return fmt::format("{}/{}/{}", kernel->name, contender.name, label());
}

Json Experiment::identify(const Entrant& contender) const {
  return {{"threads", threads},
          {"kernel", kernel->name},
          {"variant", contender.name},
          {"precision", precision},
          {kernel->parameters[0].name, size()},
          {"case", label()}};
}

std::unique_ptr<Workload> Experiment::prepare() const {
  const BorrowedTeam team(threads, placement);
  std::unique_ptr<Workload> workload = kernel->workload.make(*this);
  workload->restore(0, {});
  // As a program's own arrays would have them.
  const std::string huge_pages = first_line("/sys/kernel/mm/transparent_hugepage/enabled");
  if (huge_pages.starts_with("[always]")) workload->arrays.move_to_huge_pages();
  return workload;
}

}  // namespace hotloop

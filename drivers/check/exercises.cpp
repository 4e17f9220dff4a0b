#include "drivers/check/exercises.hpp"

#include "drivers/check/host.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

bool is_bound_by_arithmetic(const Exercise& exercise) {
  constexpr double kFlopsPerByte = 4;
  const Cost cost = exercise.configuration.kernel->cost(exercise.configuration);
  return exercise.configuration.kernel->rates_nodes && cost.flops >= kFlopsPerByte * cost.bytes;
}

void add_exercises(const Kernel& kernel, const std::string& precision, Programme& programme) {
  std::vector<Index> values;
  values.reserve(kernel.parameters.size());
  for (const Parameter& one : kernel.parameters) values.push_back(one.defaults.front());
  std::vector<Index> sizes = kernel.parameters[0].check_values;
  if (sizes.empty()) sizes.push_back(values[0]);
  for (const Index size : sizes) {
    values[0] = size;
    programme.exercises.push_back(
        {{&kernel, precision, values}, programme.contender.name, size == sizes.back()});
  }
}

}  // namespace

std::string Exercise::name_by(const std::string& who) const {
  return fmt::format("{}/{}/{}/{}:{}", configuration.kernel->name, who, configuration.precision,
                     configuration.kernel->parameters[0].name, configuration.size());
}

std::string Exercise::rate_name() const {
  return name_by(contender == resolve_variant("best") ? "best" : contender);
}

std::vector<Programme> plan_check(const CheckRequest& request) {
  BenchRequest asked = request.bench;
  if (asked.variants.empty()) asked.variants = {forced_variant().value_or("best")};
  std::vector<Programme> programmes;
  std::vector<std::string> left_out = asked.kernels;
  for (const Entrant& contender : choose_lineup(asked).contenders) {
    Programme& programme = programmes.emplace_back(Programme{contender, {}});
    for (const std::string precision : {"f64", "f32"}) {
      if (!asked.precisions.empty() && !is_among(precision, asked.precisions)) continue;
      for (const Kernel& kernel : catalogue()) {
        if (!asked.kernels.empty() && !is_among(kernel.name, asked.kernels)) continue;
        if (!contender.offers.contains({kernel.name, precision})) continue;
        add_exercises(kernel, precision, programme);
        std::erase(left_out, kernel.name);
      }
    }
    std::vector<Exercise>& exercises = programme.exercises;
    if (exercises.empty()) throw Refusal("{} has none of the kernels to check", contender.name);
    if (std::ranges::none_of(exercises, is_bound_by_arithmetic)) continue;
    for (Exercise& one : exercises) one.is_rated = one.is_rated && is_bound_by_arithmetic(one);
  }
  if (!left_out.empty()) throw Refusal("none of the contenders has {}", left_out.front());
  return programmes;
}

std::vector<std::string> rate_names(const std::vector<Programme>& programmes) {
  std::vector<std::string> names;
  for (const Programme& programme : programmes) {
    for (const Exercise& exercise : programme.exercises) {
      if (exercise.is_rated) names.push_back(exercise.rate_name());
    }
  }
  names.emplace_back(kMemoryRate);
  return names;
}

}  // namespace hotloop

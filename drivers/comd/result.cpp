#include "drivers/comd/result.hpp"

#include <numeric>

#include "drivers/files/token_reader.hpp"

namespace hotloop::comd {
namespace {

Json describe_potential(const Model& model) {
  const Options& options = model.options;
  Json potential{
      {"type", options.eam ? options.potential_type : "lj"}, {"species", model.element.name},
      {"atomic_number", model.element.atomic_number},        {"mass_amu", model.element.amu},
      {"lattice_constant", model.element.lattice_constant},  {"cutoff", model.cutoff()}};
  if (options.reads_file()) {
    potential["folder"] = options.potential_folder;
    potential["file"] = options.potential_file_name();
  }
  if (const auto* lj = std::get_if<hotloop_lj>(&model.potential)) {
    potential.update({{"epsilon", lj->epsilon}, {"sigma", lj->sigma}});
  }
  return potential;
}

Json spread_of(const std::vector<double>& seconds) {
  const auto count = static_cast<double>(seconds.size());
  const double mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / count;
  double variance = 0;
  for (const double one : seconds) variance += (one - mean) * (one - mean) / count;
  const auto least = std::ranges::min_element(seconds);
  const auto most = std::ranges::max_element(seconds);
  return {{"min", *least}, {"min_rank", least - seconds.begin()},
          {"max", *most},  {"max_rank", most - seconds.begin()},
          {"mean", mean},  {"stddev", std::sqrt(variance)}};
}

}  // namespace

Json describe_model(const Model& model) {
  const Options& options = model.options;
  return {{"cells", options.cells},
          {"atoms", model.atoms()},
          {"domain", model.brick.domain},
          {"grid", model.brick.grid},
          {"boxes", model.boxes()},
          {"lattice_constant", model.lattice},
          {"temperature", options.temperature},
          {"displacement", options.displacement},
          {"dt", options.dt},
          {"print_rate", options.print_rate},
          {"potential", describe_potential(model)}};
}

Json describe_row(const Model& model, const Totals& totals, Index step, double seconds_per_step) {
  const double potential = totals.potential / totals.atoms;
  const double kinetic = totals.kinetic / totals.atoms;
  return {{"step", step},
          {"time_fs", static_cast<double>(step) * model.options.dt},
          {"total", potential + kinetic},
          {"potential", potential},
          {"kinetic", kinetic},
          {"temperature", kinetic / (1.5 * kBoltzmann)},
          {"atoms", static_cast<Index>(totals.atoms)},
          {"seconds_per_step", seconds_per_step}};
}

Json describe_times(const Timers& timers, double communicating, double atom_steps,
                    const Ranks& ranks) {
  std::vector<double> own(kTimerNames.size() + 1, communicating);
  for (std::size_t i = 0; i < kTimerNames.size(); ++i)
    own[i] = timers[static_cast<Timer>(i)].seconds;
  std::vector<std::vector<double>> by_timer(own.size());
  for (const std::string& text : ranks.gather(to_text(own, -1))) {
    const Json other = Json::parse(text);
    for (std::size_t i = 0; i < own.size(); ++i) by_timer[i].push_back(other[i]);
  }
  if (!ranks.is_root()) return Json::object();

  Json all = Json::object();
  for (std::size_t i = 0; i < kTimerNames.size(); ++i) {
    const auto [calls, seconds] = timers[static_cast<Timer>(i)];
    if (calls == 0) continue;
    Json& timer =
        all[std::string(trimmed(kTimerNames[i]))] = {{"calls", calls}, {"seconds", seconds}};
    timer.update(spread_of(by_timer[i]));
  }
  const Json steps = spread_of(by_timer[static_cast<std::size_t>(Timer::timestep)]);
  const double seconds = steps["max"];
  const double waited = ranks.size > 1 ? spread_of(by_timer.back())["mean"].get<double>() : 0;
  return {{"seconds", seconds},
          {"computing_seconds", seconds - waited},
          {"communicating_seconds", waited},
          {"seconds_per_atom_step", atom_steps > 0 ? Json(seconds / atom_steps) : Json()},
          {"timers", all}};
}

}  // namespace hotloop::comd

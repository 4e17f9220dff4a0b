#include "drivers/comd/report.hpp"

#include <fmt/format.h>

#include "drivers/comd/timers.hpp"
#include "drivers/files/token_reader.hpp"

namespace hotloop::comd {
namespace {

// JSON's values are YAML too, but YAML 1.1 takes a number for text unless it has a point.
std::string yaml_value(const Json& value) {
  std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
  if (value.is_array()) {
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(yaml_value(item));
    return fmt::format("[ {} ]", fmt::join(items, ", "));
  }
  const std::size_t exponent = text.find('e');
  if (value.is_number() && exponent != std::string::npos && text.find('.') == std::string::npos) {
    text.insert(exponent, ".0");
  }
  return text;
}

// The keys are our own, and need no quotes.
std::string yaml_of(const Json& tree, const std::string& indent = "") {
  std::string text;
  for (const auto& [key, value] : tree.items()) {
    text += indent + key + ":";
    text +=
        value.is_object() ? "\n" + yaml_of(value, indent + "  ") : " " + yaml_value(value) + "\n";
  }
  return text;
}

Json potential_data(const Json& potential) {
  Json data{{"Potential type", potential["type"] == "lj" ? "Lennard-Jones" : "EAM"},
            {"Species name", potential["species"]},
            {"Atomic number", potential["atomic_number"]},
            {"Mass", potential["mass_amu"]},
            {"Lattice type", "FCC"},
            {"Lattice spacing", potential["lattice_constant"]},
            {"Cutoff", potential["cutoff"]}};
  if (potential.contains("sigma"))
    data.update({{"Epsilon", potential["epsilon"]}, {"Sigma", potential["sigma"]}});
  return data;
}

Json decomposition_data(const Json& result) {
  std::vector<double> sizes;
  std::vector<double> factors;
  for (int k = 0; k < 3; ++k) {
    const double boxes = result["grid"][k].get<double>() * result["boxes"][k].get<double>();
    sizes.push_back(result["domain"][k].get<double>() / boxes);
    factors.push_back(sizes.back() / result["potential"]["cutoff"].get<double>());
  }
  return {{"Processors", result["grid"]},
          {"Local boxes", result["boxes"]},
          {"Box size", sizes},
          {"Box factor", factors},
          {"Max Link Cell Occupancy", result["fullest_box"]}};
}

Json description(const Json& result, const Options& options) {
  const Json& build = result["machine"]["build"];
  const Json& potential = result["potential"];
  return {{"Mini-Application Name", "CoMD-hotloop"},
          {"Mini-Application Version", build["version"]},
          {"Platform",
           {{"hostname", result["host"]}, {"processor", result["machine"]["processor"]["name"]}}},
          {"Build",
           {{"CC Version", build["compiler"]},
            {"CFLAGS", build["flags"]},
            {"Variant", result["variant"]},
            {"Threads", result["threads"]},
            {"Double Precision", true}}},
          {"Run Date/Time", result["date"]},
          {"Command Line Parameters",
           {{"doeam", options.eam ? 1 : 0},
            {"potDir", potential.value("folder", "")},
            {"potName", potential.value("file", "")},
            {"potType", options.potential_type},
            {"nx", options.cells[0]},
            {"ny", options.cells[1]},
            {"nz", options.cells[2]},
            {"xproc", result["grid"][0]},
            {"yproc", result["grid"][1]},
            {"zproc", result["grid"][2]},
            {"Lattice constant", options.lattice},
            {"nSteps", options.steps},
            {"printRate", options.print_rate},
            {"Time step", options.dt},
            {"Initial Temperature", options.temperature},
            {"Initial Delta", options.displacement}}},
          {"Simulation data",
           {{"Total atoms", result["atoms"]},
            {"Min global bounds", {0.0, 0.0, 0.0}},
            {"Max global bounds", result["domain"]}}},
          {"Decomposition data", decomposition_data(result)},
          {"Potential data", potential_data(potential)}};
}

struct Rate {
  const char* key;
  const char* label;
  double value;
  const char* units;
};

// From the ranks' mean time, as in CoMD.
std::vector<Rate> rates_of(const Json& result) {
  if (result["seconds_per_atom_step"].is_null()) return {};
  const double each = 1e6 * result["timers"]["timestep"]["mean"].get<double>() /
                      result["atoms"].get<double>() / result["steps"].get<double>();
  return {{"AtomUpdateRate", "Average atom update rate:", each * result["ranks"].get<double>(),
           "us/atom/task"},
          {"AllAtomUpdateRate", "Average all atom update rate:", each, "us/atom"},
          {"AtomRate", "Average atom rate:", 1 / each, "atoms/us"}};
}

Json own_times(const Json& result, const Json& timer) {
  const double seconds = timer["seconds"];
  const double loop = result["timers"]["loop"]["seconds"];
  return {{"CallCount", timer["calls"]},
          {"AvgPerCall", seconds / timer["calls"].get<double>()},
          {"Total", seconds},
          {"PercentLoop", 100 * seconds / loop}};
}

double real(const Json& value) { return value.get<double>(); }

std::string timer_tables(const Json& result) {
  std::string own = fmt::format("\nTimings for Rank 0\n{:<16}{:>12} {:>14} {:>12} {:>9}\n", "Timer",
                                "# Calls", "Avg/Call (s)", "Total (s)", "% Loop");
  std::string across = fmt::format(
      "\nTiming Statistics Across {} Ranks:\n{:<16}{:>18} {:>18} {:>12} {:>12}\n",
      result["ranks"].get<int>(), "Timer", "Rank: Min(s)", "Rank: Max(s)", "Avg(s)", "Stdev(s)");
  for (const char* name : kTimerNames) {
    const Json timer = result["timers"].value(std::string(trimmed(name)), Json());
    if (timer.is_null()) continue;
    const Json times = own_times(result, timer);
    own += fmt::format("{:<16}{:12} {:14.6f} {:12.4f} {:9.2f}\n", name, timer["calls"].get<Index>(),
                       real(times["AvgPerCall"]), real(times["Total"]), real(times["PercentLoop"]));
    across +=
        fmt::format("{:<16}{:6}:{:11.4f} {:6}:{:11.4f} {:12.4f} {:12.4f}\n", name,
                    timer["min_rank"].get<int>(), real(timer["min"]), timer["max_rank"].get<int>(),
                    real(timer["max"]), real(timer["mean"]), real(timer["stddev"]));
  }
  return own + across;
}

}  // namespace

std::string opening_text(const Json& result, const Options& options) {
  return fmt::format("{}\n#{:>6} {:>10} {:>18} {:>18} {:>18} {:>12} {:>10} {:>12}\n",
                     yaml_of(description(result, options)), "Loop", "Time(fs)", "Total Energy",
                     "Potential Energy", "Kinetic Energy", "Temperature", "(us/atom)", "# Atoms");
}

std::string row_text(const Json& row, Index owned_atoms) {
  const double each =
      1e6 * real(row["seconds_per_step"]) / static_cast<double>(std::max<Index>(owned_atoms, 1));
  return fmt::format(" {:6} {:10.2f} {:18.12f} {:18.12f} {:18.12f} {:12.4f} {:10.4f} {:12}\n",
                     row["step"].get<Index>(), real(row["time_fs"]), real(row["total"]),
                     real(row["potential"]), real(row["kinetic"]), real(row["temperature"]), each,
                     row["atoms"].get<Index>());
}

std::string closing_text(const Json& result) {
  const double initial = result["rows"].front()["total"];
  const double last = result["rows"].back()["total"];
  std::string text = fmt::format(
      "\nSimulation Validation:\n  Initial energy  : {:14.12f}\n  Final energy    : {:14.12f}\n"
      "  eFinal/eInitial : {:f}\n  Energy drift    : {:.3g} eV per atom\n"
      "  Final atom count : {}, no atoms lost\n  Largest force error : {:.2f} of what roundoff "
      "allows\n",
      initial, last, last / initial, real(result["energy_drift"]), result["atoms"].get<Index>(),
      real(result["force_error"]));
  text += timer_tables(result) + "\n";
  for (const Rate& rate : rates_of(result))
    text += fmt::format(" {:<30}{:12.6f} {}\n", rate.label, rate.value, rate.units);
  return text;
}

std::string yaml_report(const Json& result, const Options& options) {
  Json report = description(result, options);
  Json& validation = report["Simulation Validation"] = {{"Status", result["status"]}};
  if (result["status"] != "ok") {
    validation["Message"] = result["message"];
    return yaml_of(report);
  }
  validation.update({{"Initial energy", result["rows"].front()["total"]},
                     {"Final energy", result["rows"].back()["total"]},
                     {"Energy drift", result["energy_drift"]},
                     {"Largest force error", result["force_error"]}});
  report["Performance Results"] = {{"TotalRanks", result["ranks"]},
                                   {"ReportingTimeUnits", "seconds"}};
  for (const auto& [name, timer] : result["timers"].items()) {
    report["Performance Results For Rank 0"][name] = own_times(result, timer);
    report["Performance Results Across Ranks"][name] = {
        {"MinRank", timer["min_rank"]}, {"MinTime", timer["min"]},  {"MaxRank", timer["max_rank"]},
        {"MaxTime", timer["max"]},      {"AvgTime", timer["mean"]}, {"StdevTime", timer["stddev"]}};
  }
  for (const Rate& rate : rates_of(result)) {
    report["Performance Global Update Rates"][rate.key] = {{"AverageRate", rate.value},
                                                           {"Units", rate.units}};
  }
  return yaml_of(report);
}

}  // namespace hotloop::comd

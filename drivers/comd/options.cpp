#include "drivers/comd/options.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "drivers/bench/anonymizer.hpp"

namespace hotloop::comd {

std::string Options::potential_file_name() const {
  if (!potential_name.empty()) return potential_name;
  return potential_type == "setfl" ? "Cu01.eam.alloy" : "Cu_u6.eam";
}

std::string Options::potential_path() const {
  return std::filesystem::path(potential_folder) / potential_file_name();
}

void declare(Flags& flags, Options& options) {
  for (int k = 0; k < 3; ++k) {
    flags.count(fmt::format("-{0},--n{0}", "xyz"[k]), options.cells[k], 1, 100'000,
                fmt::format("Unit cells along {} (default: 20)", "xyz"[k]));
  }
  for (int k = 0; k < 3; ++k) {
    flags.count(
        fmt::format("-{},--{}proc", "ijk"[k], "xyz"[k]), options.grid[k], 1, 100'000,
        fmt::format(
            "Ranks along {} (default: 1; without all three, the grid with the least surface)",
            "xyz"[k]));
  }
  flags.count("-N,--nSteps", options.steps, 0, INT32_MAX,
              "Steps, rounded up to whole rows (default: 100)");
  flags.count("-n,--printRate", options.print_rate, 1, INT32_MAX, "Steps per row (default: 10)");
  flags.real("-D,--dt", "TIME", options.dt, "Time step in fs (default: 1)");
  flags.real("-l,--lat", "LENGTH", options.lattice,
             "Lattice constant in angstroms (default, or if negative: the potential's)");
  flags.real("-T,--temp", "KELVIN", options.temperature, "Initial temperature in K (default: 600)");
  flags.real("-r,--delta", "LENGTH", options.displacement,
             "Largest initial displacement in angstroms (default: 0)");
  flags.toggle("-e,--doeam", options.eam, "The embedded-atom potential, in place of Lennard-Jones");
  flags.choice("-t,--potType", options.potential_type, {"funcfl", "setfl", "analytic"},
               "Its file's format (default: funcfl); analytic is our own copper, and has no file");
  flags.text("-d,--potDir", "DIR", options.potential_folder, "The file's folder (default: pots)");
  flags.text("-p,--potName", "FILE", options.potential_name,
             "Its name (default: Cu_u6.eam, or Cu01.eam.alloy for setfl)");
  options.execution.declare(flags);
  flags.text("--out", "FILE", options.out,
             "Write the report here: JSON for a name that ends in .json, and otherwise YAML "
             "(default: a new CoMD-hotloop.DATE.yaml, unless --json is given)");
  flags.toggle("--json", options.json, "Print the report as JSON, in place of the tables");
  declare_host_label(flags, options.host_label);
}

}  // namespace hotloop::comd

// CoMD with the Lennard-Jones potential, in one process.
#include <cmath>

#include "drivers/comd/simulation.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"

namespace hotloop {
namespace {

using comd::Energies;
using comd::Parameters;
using comd::Simulation;

// Of the potential and kinetic energies' combined size. Sound runs stay a hundred times below.
constexpr double kLargestDrift = 0.01;

struct Options {
  Parameters parameters;
  Index steps = 100;
  Index print_rate = 10;
  bool eam = false;
  Execution execution;
};

void declare(Flags& flags, Options& options) {
  Parameters& parameters = options.parameters;
  flags.count("-x,--nx", parameters.cells[0], 1, 100'000, "Unit cells along x (default: 20)");
  flags.count("-y,--ny", parameters.cells[1], 1, 100'000, "Unit cells along y (default: 20)");
  flags.count("-z,--nz", parameters.cells[2], 1, 100'000, "Unit cells along z (default: 20)");
  flags.count("-N,--nSteps", options.steps, 0, INT32_MAX,
              "Steps, rounded up to whole rows (default: 100)");
  flags.count("-n,--printRate", options.print_rate, 1, INT32_MAX, "Steps per row (default: 10)");
  flags.real("-D,--dt", "TIME", parameters.dt, "Time step in fs (default: 1)");
  flags.real("-l,--lat", "LENGTH", parameters.lattice,
             "Lattice constant in angstroms (default, or if negative: 3.615)");
  flags.real("-T,--temp", "KELVIN", parameters.temperature,
             "Initial temperature in K (default: 600)");
  flags.real("-r,--delta", "LENGTH", parameters.displacement,
             "Largest initial displacement in angstroms (default: 0)");
  const auto one_process = [](const std::string& flag, const std::string& value) {
    if (value != "1") throw Refusal("{} must be 1, because comd runs in one process", flag);
  };
  for (const char* names : {"-i,--xproc", "-j,--yproc", "-k,--zproc"})
    flags.each(names, "1", one_process, "Ranks along an axis");
  flags.toggle("-e,--doeam", options.eam, "Not available: the potential is Lennard-Jones");
  options.execution.declare(flags);
}

Simulation set_up(const Options& options) {
  Parameters parameters = options.parameters;
  if (options.eam) throw Refusal("the EAM potential (-e) is not available, only Lennard-Jones");
  if (parameters.temperature < 0) throw Refusal("--temp cannot be negative");
  if (parameters.lattice < 0) parameters.lattice = kLatticeConstant;
  for (const Index cells : parameters.cells) {
    const double length = static_cast<double>(cells) * parameters.lattice;
    if (length >= 2 * kCutoff) continue;
    throw Refusal(
        "the domain is too small: {} cells span {:g} angstroms, under twice the cutoff of {:g}",
        cells, length, kCutoff);
  }
  require_memory(Simulation::memory_needed(parameters), "this simulation");
  if (parameters.cells[0] * parameters.cells[1] * parameters.cells[2] > INT32_MAX / 4) {
    throw Refusal("CoMD numbers its atoms with 32 bits, and these are too many");
  }
  try {
    return Simulation(parameters);
  } catch (const comd::Breakdown& breakdown) {
    throw Refusal("with this --lat and --delta, {}", breakdown.what());
  }
}

Energies print_row(const Simulation& simulation, Index step, double dt, double seconds_per_step) {
  const Energies energies = simulation.energies();
  fmt::print(" {:6} {:10.2f} {:18.12f} {:18.12f} {:18.12f} {:12.4f} {:10.4f} {:12}\n", step,
             static_cast<double>(step) * dt, energies.total(), energies.potential, energies.kinetic,
             energies.kinetic / (1.5 * comd::kBoltzmann),
             1e6 * seconds_per_step / static_cast<double>(simulation.atoms()), simulation.atoms());
  flush_standard_output();
  return energies;
}

void simulate(Simulation& simulation, const Options& options) {
  fmt::print("#{:>6} {:>10} {:>18} {:>18} {:>18} {:>12} {:>10} {:>12}\n", "Loop", "Time(fs)",
             "Total Energy", "Potential Energy", "Kinetic Energy", "Temperature", "(us/atom)",
             "# Atoms");
  const Index atoms = simulation.atoms();
  const Energies initial = print_row(simulation, 0, options.parameters.dt, 0);
  Energies last = initial;
  for (Index step = 0; step < options.steps;) {
    const double seconds = seconds_taken([&] {
      for (Index i = 0; i < options.print_rate; ++i) simulation.step();
    });
    step += options.print_rate;
    last = print_row(simulation, step, options.parameters.dt,
                     seconds / static_cast<double>(options.print_rate));
    const Measure error = simulation.check_advance_position();
    if (!error.passed()) throw comd::Breakdown("advance_position is wrong: " + error.describe());
  }

  fmt::print(
      "\nSimulation Validation:\n  Initial energy  : {:14.12f}\n  Final energy    : {:14.12f}\n"
      "  eFinal/eInitial : {:f}\n  Final atom count : {}, {} atoms lost\n",
      initial.total(), last.total(), last.total() / initial.total(), simulation.atoms(),
      atoms == simulation.atoms() ? "no" : std::to_string(atoms - simulation.atoms()));
  if (atoms != simulation.atoms()) throw comd::Breakdown("atoms were lost");
  const double drift = std::abs(last.total() - initial.total());
  if (!(drift <= kLargestDrift * (std::abs(initial.potential) + initial.kinetic))) {
    throw comd::Breakdown(
        fmt::format("the energy drifted by {:.3g} eV per atom; is --dt too long?", drift));
  }
}

int run(const Options& options) {
  const std::string variant = options.execution.start();
  Simulation simulation = set_up(options);
  fmt::print("# Lennard-Jones copper, {} atoms, variant {}\n", simulation.atoms(), variant);
  try {
    simulate(simulation, options);
  } catch (const comd::Breakdown& breakdown) {
    complain(std::string("the simulation failed: ") + breakdown.what());
    return kFailureFound;
  }
  return kSuccess;
}

}  // namespace

Command comd_command() {
  return {"comd", "Stand in for CoMD with the Lennard-Jones potential",
          "hotloop comd -x 8 -y 8 -z 8 -N 50", with_options(declare, run)};
}

}  // namespace hotloop

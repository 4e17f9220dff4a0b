#include "drivers/comd/model.hpp"

#include <filesystem>
#include <numbers>

#include "drivers/files/gzip.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop::comd {
namespace {

PotentialFile read_named_file(const Options& options) {
  const std::string path = options.potential_path();
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    throw Refusal(
        "cannot read {}: there is no such file. CoMD's copper files are in the folder pots of "
        "https://github.com/ECP-copa/CoMD; name that with -d, or give -t analytic, which needs "
        "none",
        path);
  }
  const bool is_setfl = options.potential_type == "setfl";
  return read_potential(open_input(path),
                        is_setfl ? PotentialFormat::setfl : PotentialFormat::funcfl);
}

// Only rank 0 has the element's name, and only it prints.
PotentialFile share_file(const Options& options, const Ranks& ranks) {
  PotentialFile file{};
  ranks.agree([&] {
    if (ranks.is_root()) file = read_named_file(options);
  });
  EamTables& tables = file.tables;
  const std::array numbers{&file.element.amu, &file.element.lattice_constant, &tables.cutoff,
                           &tables.density_spacing, &tables.distance_spacing};
  std::vector<double> head(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) head[i] = *numbers[i];
  for (auto* values : {&head, &tables.embedding, &tables.density, &tables.pair})
    ranks.share(*values);
  for (std::size_t i = 0; i < numbers.size(); ++i) *numbers[i] = head[i];
  return file;
}

Place grid_of(const Options& options, const Triple& domain, double least_width, Index ranks) {
  const auto require_room = [&](const Place& grid) {
    for (int k = 0; k < 3; ++k) {
      if (domain[k] >= least_width * static_cast<double>(grid[k])) continue;
      throw Refusal(
          "the domain is too small: {} cells span {:g} angstroms along {}, under twice the cutoff "
          "of {:g}{}",
          options.cells[k], domain[k], "xyz"[k], least_width / 2,
          grid[k] == 1 ? "" : fmt::format(" for each of {} ranks", grid[k]));
    }
    return grid;
  };
  if (options.grid == Place{}) {
    require_room({1, 1, 1});
    if (const std::optional<Place> grid = choose_grid(domain, least_width, ranks)) return *grid;
    throw Refusal(
        "the domain is too small for {} ranks: no grid gives each twice the cutoff of {:g} "
        "angstroms",
        ranks, least_width / 2);
  }
  Place grid = options.grid;
  for (Index& count : grid) count = std::max<Index>(count, 1);
  if (const Index wanted = grid[0] * grid[1] * grid[2]; wanted != ranks) {
    throw Refusal(
        "-i, -j and -k ask for {}, but {}", counted(wanted, "rank"),
        ranks == 1 ? fmt::format("this is one process; start it as 'mpirun -n {} hotloop-mpi comd'",
                                 wanted)
                   : fmt::format("{} were started", ranks));
  }
  return require_room(grid);
}

// The kernels keep images within the cutoff of a face, and the judge atoms within twice that.
double memory_needed(const Model& model) {
  const double reach = model.cutoff() + model.skin();
  const double density = 4 / std::pow(model.lattice, 3);
  double own = density;
  double seen = density;
  for (int k = 0; k < 3; ++k) {
    own *= model.brick.width(k);
    seen *= model.brick.width(k) + (model.brick.is_shared(k) ? 4 : 2) * reach;
  }
  const double pairs = density * 2 * std::numbers::pi / 3 * std::pow(reach, 3) + 8;
  const double listed = 1.25 * pairs * (model.options.eam ? 20 : 4);
  const double box = std::pow(std::max(model.cutoff(), model.lattice), 3) * density;
  const double slots = std::max(kBoxSlots / box, 2.0);
  return 320 * own + 250 * seen + (model.is_reference ? 160 * slots * seen : listed * own);
}

}  // namespace

double Model::mass() const {
  constexpr double kAmu = 1.660538921e-27 * 1e-10 * 1e-10 / (1e-15 * 1e-15 * 1.602176565e-19);
  return element.amu * kAmu;
}

Place Model::boxes() const {
  Place counts{};
  for (int k = 0; k < 3; ++k) {
    counts[k] =
        std::max<Index>(static_cast<Index>(brick.width(k) / std::max(cutoff(), lattice)), 1);
  }
  return counts;
}

// Ties go to x, along which the kernels keep the atoms in order.
std::optional<Place> choose_grid(const Triple& domain, double least_width, Index ranks) {
  std::optional<Place> best;
  double least = HUGE_VAL;
  for (Index i = ranks; i >= 1; --i) {
    for (Index j = ranks % i == 0 ? ranks / i : 0; j >= 1; --j) {
      if (ranks / i % j != 0) continue;
      const Brick brick(domain, {i, j, ranks / i / j}, 0);
      double surface = 0;
      for (int k = 0; k < 3; ++k) {
        const bool fits = domain[k] >= least_width * static_cast<double>(brick.grid[k]);
        surface += !fits ? HUGE_VAL : brick.is_shared(k) ? 1 / brick.width(k) : 0;
      }
      if (surface >= least * (1 - 1e-9)) continue;
      least = surface;
      best = brick.grid;
    }
  }
  return best;
}

Model make_model(const Options& options, bool is_reference, const Ranks& ranks) {
  Element element;
  Potential potential = kCopperLj;
  if (options.reads_file()) {
    PotentialFile file = share_file(options, ranks);
    element = file.element;
    potential = std::move(file.tables);
  } else if (options.eam) {
    potential = analytic_copper();
  }

  std::optional<Model> model;
  ranks.agree([&] {
    const double lattice = options.lattice < 0 ? element.lattice_constant : options.lattice;
    const double least_width = 2 * cutoff_of(potential);
    if (options.temperature < 0 || options.temperature > 1e12)
      throw Refusal("--temp must be from 0 to 1e12");
    if (lattice <= 0 || lattice > 1e6) {
      throw Refusal("the lattice constant is {:g}; give --lat one above 0, and up to 1e6", lattice);
    }
    if (std::abs(options.displacement) > std::max(least_width, lattice)) {
      throw Refusal("--delta cannot exceed both the lattice constant and twice the cutoff");
    }
    Triple domain{};
    for (int k = 0; k < 3; ++k) domain[k] = static_cast<double>(options.cells[k]) * lattice;
    const Brick brick(domain, grid_of(options, domain, least_width, ranks.size), ranks.rank);
    model.emplace(Model{options, element, potential, lattice, brick, is_reference});
    require_memory(memory_needed(*model), "this simulation");
    if (model->atoms() > INT32_MAX)
      throw Refusal("CoMD numbers its atoms with 32 bits, and these are too many");
  });
  return std::move(model).value();
}

}  // namespace hotloop::comd

// A case is a short film of some atoms, whose frames go through one neighbour list.
#include <fmt/format.h>

#include "validate/cases.hpp"
#include "validate/exact_forces.hpp"
#include "validate/guarded.hpp"
#include "validate/workload.hpp"

namespace hotloop {
namespace {

constexpr double kAddedDensity = 0.75;

// Unlike a real one, it is far from zero at the cutoff, so that a missed pair shows. Its distances
// end before the cutoff, and its densities where dense cases exceed them.
EamTables rough_tables() {
  EamTables tables{.cutoff = 4.95, .density_spacing = 0.5, .distance_spacing = 0.098};
  for (int k = 0; k < 120; ++k) tables.embedding.push_back(std::cos(0.1 * k) - std::sqrt(k));
  for (int k = 0; k < 50; ++k) {
    tables.density.push_back(std::exp(-0.03 * k) + 0.1 * std::sin(0.4 * k));
    tables.pair.push_back(8 / (1 + 0.2 * k) - 0.02 * k);
  }
  return tables;
}

template <Real T>
struct Film {
  hotloop_domain domain{};
  std::vector<std::vector<T>> frames;
  bool loses_an_atom = false;

  // The same atoms, each moved by `move(atom, axis)`.
  template <class Move>
  void add_frame(const Move& move) {
    std::vector<T> r = frames.back();
    for (std::size_t i = 0; i < r.size(); ++i) r[i] += static_cast<T>(move(i / 3, i % 3));
    frames.push_back(std::move(r));
  }
};

// The atoms first go as far as they can without a new list, and then a little further the same way.
template <Real T>
Film<T> film_of(std::vector<T> r, std::array<double, 3> period) {
  Film<T> film{{std::ssize(r) / 3, 0, {period[0], period[1], period[2]}}, {r}};
  Random random(r.size());
  std::vector<std::int32_t> ways(r.size() / 3);
  for (std::int32_t& way : ways) way = random.below(6);
  for (const double skins : {0.49, 0.2}) {
    film.add_frame([&](Index atom, Index axis) {
      return ways[atom] / 2 == axis ? (ways[atom] % 2 == 0 ? skins : -skins) * kSkin : 0;
    });
  }
  return film;
}

template <Real T>
Film<T> lattice_film(std::array<Index, 3> cells, double constant, double jitter,
                     const char* periodic = "xyz") {
  Random random(cells[0]);
  std::array<double, 3> period{};
  for (; *periodic != 0; ++periodic) {
    period[*periodic - 'x'] = static_cast<double>(cells[*periodic - 'x']) * constant;
  }
  return film_of(jittered_lattice<T>(cells, constant, jitter, random), period);
}

// Clumps of four, each anywhere in a cube.
template <Real T>
Film<T> clumps_film(double extent, double period) {
  Random random(2);
  std::vector<T> r;
  for (int clump = 0; clump < 30; ++clump) {
    const std::array corner{random.uniform(0, extent), random.uniform(0, extent),
                            random.uniform(0, extent)};
    const std::vector<T> own = jittered_lattice<T>({1, 1, 1}, 6, 0.8, random);
    for (std::size_t i = 0; i < own.size(); ++i)
      r.push_back(static_cast<T>(own[i] + corner[i % 3]));
  }
  return film_of(r, {period, period, period});
}

// They change places, jump by periods, and in the end the last lies on the first.
template <Real T>
Film<T> restless_film() {
  Film<T> film = lattice_film<T>({4, 5, 4}, kLatticeConstant, 0.4);
  Random random(3);
  film.add_frame(
      [&](Index, Index axis) { return (random.below(7) - 3) * film.domain.period[axis]; });
  film.frames.emplace_back(film.frames[0].rbegin(), film.frames[0].rend());
  std::vector<T>& last = film.frames.emplace_back(film.frames[0]);
  std::copy_n(last.begin(), 3, last.end() - 3);
  return film;
}

template <Real T>
std::vector<std::pair<std::string, std::function<Film<T>()>>> films(double cutoff, Depth depth) {
  constexpr double kA = kLatticeConstant;
  const auto with_halo = [](Index halo) {
    Film<T> film = lattice_film<T>({5, 4, 4}, kA, 0.9, "z");
    film.domain.owned -= film.domain.halo = halo;
    return film;
  };
  std::vector<std::pair<std::string, std::function<Film<T>()>>> all{
      {"no_atoms",
       [] {
         return film_of<T>({}, {20, 0, 20});
       }},
      {"one_atom",
       [] {
         return film_of<T>({1, -2, 3}, {0, 0, 0});
       }},
      {"across_a_corner",
       [] {
         return film_of<T>({1, 0, 1, 19, 19, 20}, {20, 20, 20});
       }},
      {"perfect",
       [] {
         return lattice_film<T>({4, 4, 4}, kA, 0);
       }},
      {"hot",
       [] {
         return lattice_film<T>({7, 9, 5}, kA, 0.6);
       }},
      {"smallest_period",
       [=] {
         return lattice_film<T>({2, 2, 2}, cutoff, 1);
       }},
      {"slab",
       [] {
         return lattice_film<T>({4, 1, 5}, kA, 0.3, "xz");
       }},
      {"wire",
       [] {
         return lattice_film<T>({1, 17, 2}, kA, 0.3, "y");
       }},
      {"dense",
       [] {
         return lattice_film<T>({5, 5, 4}, 1.1, 0.1, "");
       }},
      {"dilute",
       [] {
         return lattice_film<T>({5, 4, 6}, 8, 1.5);
       }},
      {"sparse", [] { return clumps_film<T>(1e4, 1e4); }},
      {"far_flung", [] { return clumps_film<T>(sizeof(T) == 4 ? 1e5 : 1e12, 0); }},
      {"restless", restless_film<T>},
      {"nan_position",
       [] {
         Film<T> film = lattice_film<T>({4, 4, 4}, kA, 0.1);
         film.loses_an_atom = true;
         return film;
       }},
      {"halo", [=] { return with_halo(130); }},
      {"only_halo", [=] { return with_halo(320); }}};
  if (depth == Depth::quick) return all;
  all.emplace_back("crowded", [] { return lattice_film<T>({7, 7, 7}, 1.7, 0.2); });
  all.emplace_back("all_pairs", [] { return lattice_film<T>({10, 10, 10}, kA, 0.5); });
  all.emplace_back("large", [] { return lattice_film<T>({21, 19, 12}, kA, 0.4); });
  return all;
}

template <Real T>
struct Screening {
  Potential potential;
  Film<T> film;
  std::vector<ExactForces> exact;

  Screening(Potential of, Film<T> shown) : potential(std::move(of)), film(std::move(shown)) {
    for (const std::vector<T>& r : film.frames) {
      exact.emplace_back(potential, film.domain, std::span(r),
                         film.domain.halo > 0 ? kAddedDensity : 0);
    }
  }

  // Gives the forces and the energy to `judge`.
  template <class Judge>
  void call(Examination& exam, const std::vector<T>& positions, const Layout& layout,
            hotloop_neighbours* list, bool wants_energy, Index status, const Judge& judge) const {
    Guarded<T> r("r", positions, layout);
    Guarded<T> f("f", std::vector<T>(positions.size(), 1e30F), layout);
    r.freeze();
    if (status != 0) f.freeze();
    double energy = std::numeric_limits<double>::quiet_NaN();
    ForceArguments<T> given{film.domain, r.data(), f.data(), wants_energy ? &energy : nullptr,
                            list};
    if (film.domain.halo > 0) {
      given.complete_densities = [&](double* densities) {
        for (std::size_t i = 0; i < positions.size() / 3; ++i) densities[i] += kAddedDensity;
      };
    }
    const std::string arguments =
        fmt::format("owned={}, halo={}", film.domain.owned, film.domain.halo);
    exam.call(
        {kPrecisionName<T>, force_kernel_of(potential), arguments, layout, 1e5 * positions.size()},
        status, [&] { return compute_forces(exam.routines<T>(), potential, given); });
    exam.check(r.untouched());
    exam.check(f.untouched());
    judge(f, energy);
  }

  void show(Examination& exam, std::size_t frame, const Layout& layout, hotloop_neighbours* list,
            bool wants_energy) const {
    const std::string name = fmt::format("frame {}, {}, {}", frame, list != nullptr, wants_energy);
    call(exam, film.frames[frame], layout, list, wants_energy, 0,
         [&](const Guarded<T>& f, double energy) {
           exam.judge("f of " + name, f.digest(),
                      [&] { return exact[frame].force_ratio(f.data()); });
           if (!wants_energy) return;
           exam.judge("energy of " + name, digest_of(&energy, sizeof energy),
                      [&] { return energy_ratio(energy, exact[frame].energy()); });
         });
  }

  void operator()(Examination& exam) const {
    if (std::holds_alternative<hotloop_lj>(potential)) offered(exam.routines<T>().force_lj);
    if (std::holds_alternative<EamTables>(potential)) offered(exam.routines<T>().force_eam);
    for (const Layout& layout : usual_layouts(film.domain.owned)) {
      const NeighbourList list = new_neighbour_list();
      for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
        show(exam, frame, layout, list.get(), frame != 1);
      }
      if (film.loses_an_atom) {
        std::vector<T> lost = film.frames.back();
        lost[4] = std::numeric_limits<T>::quiet_NaN();
        call(exam, lost, layout, list.get(), true, 2, [](auto&&...) {});
      }
      show(exam, 1, layout, nullptr, true);
    }
  }
};

template <Real T>
void add_films(const Potential& potential, const std::string& prefix, Depth depth,
               std::vector<Case>& cases) {
  for (const auto& film : films<T>(cutoff_of(potential), depth)) {
    if (!prefix.empty() && film.first != "perfect" && film.first != "dilute") continue;
    cases.push_back({force_kernel_of(potential), kPrecisionName<T>, prefix + film.first,
                     [=]() -> PreparedCase { return Screening<T>(potential, film.second()); }});
  }
}

}  // namespace

void add_lj_cases(Depth depth, std::vector<Case>& cases) {
  add_films<float>(kCopperLj, "", depth, cases);
  add_films<double>(kCopperLj, "", depth, cases);
}

void add_eam_cases(Depth depth, std::vector<Case>& cases) {
  for (const auto& [prefix, tables] :
       {std::pair{"", rough_tables()}, {"copper/", analytic_copper()}}) {
    add_films<float>(tables, prefix, depth, cases);
    add_films<double>(tables, prefix, depth, cases);
  }
}

}  // namespace hotloop

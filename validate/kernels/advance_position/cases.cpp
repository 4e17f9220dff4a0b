#include <fmt/format.h>

#include <numeric>

#include "validate/atoms.hpp"
#include "validate/cases.hpp"
#include "validate/guarded.hpp"
#include "validate/made_up_machine.hpp"

namespace hotloop {
namespace {

// One step of either kernel, in every layout. The packed one's arrays have no species.
template <Real T>
void advance(const Atoms<T>& atoms, T dt, Examination& exam) {
  const bool packed = atoms.species.empty() && atoms.counts.size() == 1;
  const Index boxes = std::ssize(atoms.counts);
  const Index kinds = std::ssize(atoms.masses);
  const Routines<T>& routines = exam.routines<T>();
  if (packed) offered(routines.advance_position_packed);
  if (!packed) offered(routines.advance_position);
  for (const Layout& layout : usual_layouts(0)) {
    Guarded<std::int32_t> counts("the counts", atoms.counts, layout);
    Guarded<std::int32_t> species("the species", atoms.species, layout);
    Guarded<T> masses("the masses", atoms.masses, layout);
    Guarded<T> p("p", atoms.p, layout);
    const Guarded<T> r("r", atoms.r, layout);
    const auto each_input = [&](const auto& act) {
      act(counts), act(species), act(masses), act(p);
    };
    each_input([](auto& input) { input.freeze(); });
    if (packed) {
      exam.call({kPrecisionName<T>, "advance_position_packed",
                 fmt::format("atoms={}, dt={}", atoms.counts[0], dt), layout},
                0, [&] {
                  return routines.advance_position_packed(atoms.counts[0], atoms.masses[0], dt,
                                                          p.data(), r.data());
                });
    } else {
      exam.call({kPrecisionName<T>, "advance_position",
                 fmt::format("boxes={}, species={}, dt={}", boxes, kinds, dt), layout},
                0, [&] {
                  return routines.advance_position(boxes, counts.data(), species.data(), kinds,
                                                   masses.data(), dt, p.data(), r.data());
                });
    }
    each_input([&](const auto& input) { exam.check(input.untouched()); });
    exam.check(r.untouched());
    exam.judge(fmt::format("r, dt={}", dt), r.digest(), [&] {
      return position_ratio<T>(atoms.view(), dt, 1, {r.data(), atoms.r.size()});
    });
  }
}

template <Real T>
PreparedCase atom_case(const Atoms<T>& atoms) {
  return [atoms](Examination& exam) {
    advance<T>(atoms, static_cast<T>(-1.7), exam);
    if (atoms.r.size() > 100'000) return;
    for (const double dt : {0.37, 1.0, 0.0}) advance<T>(atoms, static_cast<T>(dt), exam);
  };
}

// Every other box has the worst that an unused slot can hold.
template <Real T>
Atoms<T> boxed_atoms(const std::vector<std::int32_t>& counts, Index species) {
  Random random(species);
  Atoms<T> atoms = Atoms<T>::in_boxes(counts, species, random);
  for (Index slot = 0; slot < std::ssize(atoms.species); ++slot) {
    const Index box = slot / kBoxSlots;
    if (box % 2 == 0 || slot % kBoxSlots < counts[box]) continue;
    atoms.species[slot] = slot % 2 == 0 ? INT32_MAX : INT32_MIN;
    atoms.p[3 * slot] = std::numeric_limits<T>::quiet_NaN();
    atoms.r[3 * slot + 1] = std::numeric_limits<T>::signaling_NaN();
    atoms.r[3 * slot + 2] = -T{0};
  }
  return atoms;
}

template <Real T>
void add_boxes(std::vector<Case>& cases) {
  std::vector<std::int32_t> every_count(kBoxSlots + 1);
  std::iota(every_count.begin(), every_count.end(), 0);
  const std::vector<std::pair<std::string, std::vector<std::int32_t>>> fillings{
      {"no_boxes", {}},
      {"empty", {0, 0, 0}},
      {"full", {64, 64, 64}},
      {"ragged", every_count},
      {"emptying", {every_count.rbegin(), every_count.rend()}},
      {"lattice", lattice_atom_counts(15)}};
  for (const auto& filling : fillings) {
    for (const Index species : {1, 2, 5, 300}) {
      cases.push_back({"advance_position", kPrecisionName<T>,
                       fmt::format("{}/species:{}", filling.first, species),
                       [=] { return atom_case(boxed_atoms<T>(filling.second, species)); }});
      // Boxes are then prefetched, and 300 species have no table.
      if (filling.first == "ragged") cases.push_back(on_machine(kSmallWorkspace, cases.back()));
    }
  }
}

template <Real T>
void add_packed(std::vector<Case>& cases) {
  std::vector<Index> sizes(45);
  std::iota(sizes.begin(), sizes.end(), 0);
  sizes.insert(sizes.end(), {1001, 100'003});
  for (const Index atoms : sizes) {
    cases.push_back(
        {"advance_position_packed", kPrecisionName<T>, fmt::format("atoms:{}", atoms), [=] {
           Random random(atoms);
           return atom_case(Atoms<T>::packed(atoms, random));
         }});
  }
}

}  // namespace

void add_box_cases(Depth /*depth*/, std::vector<Case>& cases) {
  add_boxes<float>(cases);
  add_boxes<double>(cases);
}

void add_packed_cases(Depth /*depth*/, std::vector<Case>& cases) {
  add_packed<float>(cases);
  add_packed<double>(cases);
}

}  // namespace hotloop

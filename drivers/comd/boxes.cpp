#include "drivers/comd/boxes.hpp"

#include <numeric>

namespace hotloop::comd {

const std::vector<std::int32_t>& Boxes::arrange(const std::vector<Atom>& atoms) {
  const Place cells = model_.boxes();
  Triple low{};
  Triple per_length{};
  for (int k = 0; k < 3; ++k) {
    low[k] = model_.brick.low(k);
    per_length[k] = static_cast<double>(cells[k]) / model_.brick.width(k);
  }
  std::vector<std::int32_t> starts(cells[0] * cells[1] * cells[2]);
  places_.clear();
  for (const Atom& atom : atoms) {
    Index cell = 0;
    for (int k = 0; k < 3; ++k) {
      const auto own = static_cast<Index>((atom.r[k] - low[k]) * per_length[k]);
      cell = cell * cells[k] + std::clamp<Index>(own, 0, cells[k] - 1);
    }
    ++starts[places_.emplace_back(static_cast<std::int32_t>(cell))];
  }
  fullest_cell_ = std::ranges::max(starts);

  counts_.clear();
  for (Index left :
       model_.is_reference ? starts : std::vector{static_cast<std::int32_t>(atoms.size())}) {
    do {
      left -= counts_.emplace_back(static_cast<std::int32_t>(std::min(left, kBoxSlots)));
    } while (left > 0);
  }
  species_.resize(counts_.size() * kBoxSlots);

  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  for (std::int32_t& place : places_) place = starts[place]++;
  return places_;
}

std::span<const double> Boxes::boxed(const Array<double>& dense, Array<double>& room) const {
  if (!model_.is_reference) return {dense.data(), 3 * species_.size()};
  room.resize(3 * species_.size(), 0);
  const double* from = dense.data();
  for (Index box = 0; box < std::ssize(counts_); from += Index{3} * counts_[box++]) {
    std::copy_n(from, 3 * counts_[box], &room[3 * kBoxSlots * box]);
  }
  return room;
}

Index Boxes::advance_boxed(const double* p, double* r) const {
  return hotloop_advance_position_f64(std::ssize(counts_), counts_.data(), species_.data(), 1,
                                      masses_.data(), model_.options.dt, p, r);
}

Index Boxes::advance(const Array<double>& p, Array<double>& r, Timers& timers) {
  const double* momenta = boxed(p, boxed_p_).data();
  auto* positions = const_cast<double*>(boxed(r, boxed_r_).data());  // either array is writable
  Index status = 0;
  timers.time(Timer::position, [&] { status = advance_boxed(momenta, positions); });
  double* to = r.data();
  for (Index box = 0; box < std::ssize(counts_) && model_.is_reference; ++box) {
    to = std::copy_n(&boxed_r_[3 * kBoxSlots * box], 3 * counts_[box], to);
  }
  return status;
}

Measure Boxes::error_of_advance(const Array<double>& p, const Array<double>& r) {
  const AtomsView<double> before{counts_, species_, masses_, boxed(p, boxed_p_),
                                 boxed(r, boxed_r_)};
  Array<double> moved(before.r.begin(), before.r.end());
  Measure worst = expect_status(advance_boxed(before.p.data(), moved.data()));
  worst.keep_worst(position_ratio<double>(before, model_.options.dt, 1, moved));
  return worst;
}

}  // namespace hotloop::comd

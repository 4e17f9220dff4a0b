// From what was measured of one benchmark to its rows. docs/formats.md lists the fields.
#pragma once

#include "drivers/bench/benchmark_flags.hpp"
#include "drivers/engine/kernel_lane.hpp"

namespace hotloop {

// A ceiling of one benchmark, in flops or bytes per second.
struct PairedCeiling {
  const Lane* lane = nullptr;  // the probe that took turns with it, if one did
  double best = 0;             // stands in where that was not timed undisturbed

  // A probe is brief, and noise only ever lowers it, so none counts as below their median.
  [[nodiscard]] std::vector<double> in_repetitions(std::size_t count) const;
};

// Each repetition, and then the aggregates. Without ceilings, their `best` is 0.
Json rows_of(const KernelLane& lane, const BenchmarkFlags& flags, PairedCeiling peak,
             PairedCeiling stream);

}  // namespace hotloop

// The worker's side of `hotloop-mpi bench`.
#pragma once

#include "drivers/bench/options.hpp"
#include "drivers/support/channel.hpp"

namespace hotloop {

// Answers these requests, or gives a failure():
//   {"plan"}                 its `benchmarks`, `context`, `unavailable` variants, and the
//                            `objection` with which plain `hotloop` would have refused to run
//   {"ceilings"}             measures them for the team of that benchmark, if it has that case
//   {"time"}                 the `rows` of each name in that list, or null where it has none
// During the last two it may send {"timing"}, and keeps its load on until it hears {"any_timing"}.
void serve_bench(const BenchRequest& request, const BenchmarkFlags& flags, Channel& channel);

}  // namespace hotloop

// The worker's side of `hotloop-mpi bench`.
#pragma once

#include "drivers/bench/options.hpp"
#include "drivers/support/channel.hpp"

namespace hotloop {

// Answers these requests, or gives a failure():
//   {"plan"}                 its `benchmarks`, `context`, `unavailable` variants, and the
//                            `objection` with which plain `hotloop` would have refused to run
//   {"prepare", "ceilings"}  makes that benchmark's input, after measuring `ceilings` if asked to
//   {"time"}                 its `rows`
// During the last two it may send {"timing"}, and keeps its load on until it hears {"any_timing"}.
void serve_bench(const BenchOptions& options, const BenchmarkFlags& flags, Channel& channel);

}  // namespace hotloop

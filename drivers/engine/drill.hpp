// The worker's side of `check`. On one CPU, it follows a timetable that all CPUs share, and checks
// every answer. Unlike a Player, it goes on after a wrong one, and counts them.
#pragma once

#include "drivers/support/channel.hpp"
#include "drivers/support/json.hpp"
#include "validate/contender.hpp"

namespace hotloop {

// On a clock that all processes of a machine share.
double machine_seconds();

// The `task` has the `exercises`, each with its `kernel`, `precision`, `values` and `is_rated`; or
// else the `memory_bytes` to test, in a NUMA `domain`. It answers these requests until the channel
// closes:
//
// - `seed`: make the inputs anew. The answer has the `digests` of the first answers, and the
//   `caches` that the kernels plan for.
// - `start`, `ends` and `watches_width`: run each exercise until its end. The answer has their
//   `rates` and `widths`, with 0 for none, their `seconds`, and those `lost` to other work.
// - `finish`: read back all memory, if that has not happened yet.
//
// Every answer counts the `answers` that were checked and the seconds `in_kernels`, and lists the
// `wrong` ones.
void serve_drill(const Json& task, const Contender& contender, Channel& channel);

}  // namespace hotloop

// A run's result, as schemas/comd.schema.json describes it.
#pragma once

#include "drivers/comd/simulation.hpp"
#include "drivers/support/json.hpp"

namespace hotloop::comd {

// What is known before the first step.
Json describe_model(const Model& model);

Json describe_row(const Model& model, const Totals& totals, Index step, double seconds_per_step);

// The timers and rates. Every rank calls this, and rank 0 gets them. `communicating` is this
// rank's part of its `timestep`.
Json describe_times(const Timers& timers, double communicating, double atom_steps,
                    const Ranks& ranks);

}  // namespace hotloop::comd

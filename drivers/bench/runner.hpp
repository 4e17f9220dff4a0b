#pragma once

#include <functional>

#include "drivers/bench/ceilings.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

// Google Benchmark's own account of the host.
Json google_benchmark_context();

// Has Google Benchmark time the entrants in turn, and checks what they compute. Calls `finished`
// with each benchmark's rows: its repetitions, then their aggregates. `ceilings` may be null.
void run_heat(const Heat& heat, const BenchmarkFlags& flags, const Ceilings* ceilings,
              const std::function<void(Json rows)>& finished);

}  // namespace hotloop

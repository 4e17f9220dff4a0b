// The loops that find the ceilings, as workloads, so that they take turns as kernels do.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "drivers/engine/probes.hpp"
#include "validate/workload.hpp"

namespace hotloop {

// The instruction sets that have probes and run here, from the narrowest.
std::vector<std::string> probed_variants();
kernels::Probes widest_probes();

// In both, a call is one flop or one byte moved, so that a slice's calls over its time are the
// rate.
std::unique_ptr<Workload> peak_workload(const std::string& variant, bool is_single, int threads);
// `stream` is read or update, over `bytes` in all.
std::unique_ptr<Workload> stream_workload(const std::string& stream, double bytes, int threads);

}  // namespace hotloop

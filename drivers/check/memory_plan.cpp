#include "drivers/check/memory_plan.hpp"

#include <algorithm>
#include <numeric>

#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

std::vector<MemoryPart> plan_memory(const std::vector<Seat>& seats, double room, double share,
                                    const std::function<double(int domain)>& room_in) {
  constexpr double kMebibyte = 1 << 20;
  constexpr double kTimesTheCache = 4;
  // A guest that is shown a whole socket's cache gets only a part of it.
  constexpr double kMostPerCpu = 256 * kMebibyte;
  // Page tables, and whatever else the job does meanwhile, need the rest.
  constexpr double kMostShare = 0.95;

  std::map<int, int> sharers;
  for (const Seat& seat : seats) ++sharers[seat.cache];
  std::vector<double> bytes;
  bytes.reserve(seats.size());
  for (const Seat& seat : seats) {
    bytes.push_back(std::clamp(kTimesTheCache * seat.cache_bytes / sharers[seat.cache],
                               16 * kMebibyte, kMostPerCpu));
  }
  const double least = std::reduce(bytes.begin(), bytes.end());
  if (least > kMostShare * room) {
    throw Refusal("measuring the bandwidth needs {} of memory, and {} is left", format_bytes(least),
                  format_bytes(std::max(room, 0.0)));
  }
  const double more = std::max(std::min(share, kMostShare) * room - least, 0.0);
  std::map<int, double> most_per_cpu;
  for (const Seat& seat : seats) ++most_per_cpu[seat.domain];
  for (auto& [domain, most] : most_per_cpu) most = kMostShare * room_in(domain) / most;
  std::vector<MemoryPart> parts;
  parts.reserve(seats.size());
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const double most = most_per_cpu[seats[i].domain];
    if (bytes[i] > most)
      throw Refusal("NUMA domain {} has too little memory left", seats[i].domain);
    parts.push_back(
        {std::min(bytes[i] + more / static_cast<double>(seats.size()), most), seats[i].domain});
  }
  return parts;
}

}  // namespace hotloop

// Where each of a machine's CPUs is, whether or not this process may use it.
#pragma once

#include <map>
#include <string>

namespace hotloop {

struct Seat {
  int socket = 0;
  int core = 0;      // the number of its core's first CPU
  int domain = 0;    // the nearest NUMA node
  std::string kind;  // the same for cores that are built to be equally fast
  int cache = 0;     // the number of the first CPU that shares its last cache
  double cache_bytes = 0;
};

// By the operating system's numbers.
std::map<int, Seat> machine_seats();

}  // namespace hotloop

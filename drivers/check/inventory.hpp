// What a node has, and how that differs from what it should have.
#pragma once

#include <string>
#include <vector>

#include "drivers/check/fields.hpp"

namespace hotloop {

// Of the CPUs that were given, but of all the node's memory.
struct Inventory {
  std::string processor;
  int sockets = 0;
  int numa_domains = 0;
  int cores = 0;
  int cpus = 0;
  double memory = 0;            // in bytes
  std::string instruction_set;  // the widest variant that runs

  static void fields(auto& self, const auto& visit) {
    visit("processor", self.processor);
    visit("sockets", self.sockets);
    visit("numa_domains", self.numa_domains);
    visit("cores", self.cores);
    visit("cpus", self.cpus);
    visit("memory", self.memory);
    visit("instruction_set", self.instruction_set);
  }
};

// Of nodes with one processor. Cores and instructions can be lost but not gained, so there the most
// is typical, and elsewhere the middle.
Inventory typical_inventory(std::vector<Inventory> all);

// Such as "64 cores, expected 128". A promise is a least value, with 0 or nothing for any. Anything
// else must be matched.
std::vector<std::string> differences(const Inventory& found, const Inventory& expected,
                                     bool is_promise);

}  // namespace hotloop

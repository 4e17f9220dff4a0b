// Faults of the kinds that libraries have had, to be planted in sound kernels.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validate/contender.hpp"

namespace hotloop {

struct Fault {
  std::string name;
  std::string kernel;
  std::string symptom;  // what the failure's message must say
  std::function<void(Routines<double>&)> plant;
};

std::vector<Fault> planted_faults();

}  // namespace hotloop

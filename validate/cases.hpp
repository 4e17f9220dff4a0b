// The cases behind `hotloop validate` and the kernels' tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validate/examination.hpp"

namespace hotloop {

// A case whose input is made. Calls a contender on it, and checks all that comes back. May throw
// Unavailable.
using PreparedCase = std::function<void(Examination&)>;

struct Case {
  std::string kernel;
  std::string precision;
  std::string name;
  // Makes the input and asks Eigen, once for all contenders.
  std::function<PreparedCase()> prepare;
  // If the call is meant to be refused, the number of the argument to blame.
  Index invalid_argument = 0;
};

// The quick cases are among the full ones, under the same names.
enum class Depth { quick, full };

// Each validate/kernels/FOLDER/cases.cpp defines one for each of its kernels.
using CaseSource = void(Depth, std::vector<Case>&);

// Of every kernel in the catalogue.
std::vector<Case> validation_cases(Depth depth);

// The worst measure of one run.
Measure examine(const PreparedCase& prepared, const WatchedContender& watched, Verdicts& verdicts);

}  // namespace hotloop

// The cases behind `hotloop validate` and the kernels' tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validate/implementation.hpp"
#include "validate/measure.hpp"

namespace hotloop {

// Runs an activated implementation on an input, and gives its worst measure.
using Trial = std::function<Measure(const Implementation&)>;

struct Case {
  std::string kernel;
  std::string precision;
  std::string name;
  // Makes the input and asks Eigen, once for all implementations.
  std::function<Trial()> prepare;
};

enum class Depth { quick, full };

std::vector<Case> validation_cases(Depth depth);

// The parts of that list.
template <Real T>
void add_dense_cases(Depth depth, std::vector<Case>& cases);
template <Real T>
void add_breakdown_cases(std::vector<Case>& cases);
template <Real T>
void add_atom_cases(std::vector<Case>& cases);

}  // namespace hotloop

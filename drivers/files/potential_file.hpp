// The files of an embedded-atom potential, in DYNAMO's two formats. docs/comd.md describes them.
#pragma once

#include "drivers/files/input.hpp"
#include "validate/potentials.hpp"

namespace hotloop {

enum class PotentialFormat { funcfl, setfl };

struct Element {
  std::string name = "Cu";
  Index atomic_number = 29;
  double amu = 63.55;
  double lattice_constant = kLatticeConstant;
};

struct PotentialFile {
  Element element;
  EamTables tables;
};

// Refuses, by name and line, all but a whole file of one face-centred cubic element.
PotentialFile read_potential(Input input, PotentialFormat format);

}  // namespace hotloop

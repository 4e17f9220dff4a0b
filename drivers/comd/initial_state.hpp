#pragma once

#include "drivers/comd/model.hpp"

namespace hotloop::comd {

// All doubles, so that it travels as it is.
struct Atom {
  double id;
  Triple r;
  Triple p;
};

// Those whose sites lie in this rank's brick. Only the order of two sums depends on the ranks.
std::vector<Atom> initial_atoms(const Model& model, const Ranks& ranks);

}  // namespace hotloop::comd

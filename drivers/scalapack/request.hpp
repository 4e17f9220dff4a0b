// The flags of `hotloop-mpi solve`, and what they come to.
#pragma once

#include <optional>

#include "drivers/peers/peer.hpp"
#include "drivers/scalapack/system.hpp"
#include "drivers/support/variant_choice.hpp"

namespace hotloop {

struct SpreadRequest {
  Index size = 0;
  double memory_share = 0;
  std::string method = "lu";
  std::array<Index, 2> grid{};
  Index block = 96;
  Execution execution;
  std::optional<std::pair<std::string, std::string>> peer;  // its name and library
  std::string scalapack;
  std::string host_label;
  std::string out;
  bool json = false;
};

void declare(Flags& flags, SpreadRequest& request);

// Nothing if the request is for one of our variants.
std::optional<Peer> load_requested_peer(const SpreadRequest& request);

// Refuses, on all ranks, a system that does not fit.
Distribution distribute(const SpreadRequest& request, const Ranks& ranks);

}  // namespace hotloop

// A peer can be serial, or capped, without saying so. Its rows would then claim threads that it
// never ran, and flatter our lead.
#pragma once

#include "drivers/engine/remote_player.hpp"

namespace hotloop {

// Watches the peer on ever larger problems, until it runs that many threads. If it never does, this
// lowers its `most_threads`, and if it fails meanwhile, this sets its `team_failure`.
void try_team(Entrant& peer, int threads, Patience patience);

}  // namespace hotloop

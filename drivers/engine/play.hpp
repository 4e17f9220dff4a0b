// `hotloop --play SOCKET`: the process in which a contender runs. Messages are JSON.
//
// The first is its task, and the answer says that the task is set up:
//   {"peer", ...}         loads the peer, and answers with what it is and offers
//   {"build", ...}        answers with machine_facts(), which describe the preloaded kernels
//   {"workload", ...}     loads the contender, and attaches to the experiment's arrays
//   {"probes", ...}       gets ready to measure ceilings
// After the last two come requests, each answered with all that the checks have found so far:
//   {"trial"}             runs every input untimed
//   {"slice"}             times one
//   {"rest"}              lets go of the arrays, until another such task comes
// For the ceilings, a request names its "probe", and with nothing else only gets that ready.
// These answers say whether the process `has_threads` beside its first.
// An answer with a `refusal` is the last. An empty message says that the work is going on.
#pragma once

#include <optional>

namespace hotloop {

inline constexpr const char* kPlayFlag = "--play";

// Nothing unless this process was started so.
std::optional<int> socket_to_play_on(int argc, char** argv);

// Returns the exit status.
int play(int socket);

}  // namespace hotloop

// Which nodes exchange messages, and which node is to blame for a slow link.
#pragma once

#include "drivers/check/standard.hpp"

namespace hotloop {

// For each round, each node's partner, or itself. The first two rounds pair neighbours, which
// mostly share a switch. The others, of which each doubling of the job adds one, reach across it.
std::vector<std::vector<int>> plan_links(int nodes);

// `standards` has those of each host.
void judge_links(std::vector<Host>& hosts,
                 const std::vector<std::vector<const Standard*>>& standards, double threshold);

}  // namespace hotloop

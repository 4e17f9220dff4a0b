#pragma once

#include <map>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

std::string host_name();
// What the scheduler calls this node, or else host_name().
std::string node_name();

// Every variable that steers a runtime, a peer or hotloop.
std::map<std::string, std::string> steering_variables();

// The processor, topology, build, OpenMP settings and warnings. docs/formats.md lists the fields.
Json machine_facts();

// The same for a person, without the warnings.
std::string describe_machine(const Json& facts);

}  // namespace hotloop

// The parts of a command line that repeats a part of this run, from any folder.
#pragma once

#include <string>

#include "drivers/bench/anonymizer.hpp"

namespace hotloop {

// This process's own, as a result records it.
std::string recorded_command(std::string program, const Anonymizer& anonymizer);

// The variables that steer this process, each followed by a space.
std::string settings_to_repeat(const Anonymizer& anonymizer);
// Quoted for a shell.
std::string program_to_repeat(const Anonymizer& anonymizer);
std::string library_to_repeat(const std::string& name, const Anonymizer& anonymizer);

}  // namespace hotloop

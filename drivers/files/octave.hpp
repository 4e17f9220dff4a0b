// What Octave's `save` writes by default. Its header looks like comments, but says how to read on.
#pragma once

#include "drivers/files/entry_list.hpp"

namespace hotloop {

// Whether the next two lines are a variable's name and type.
bool at_octave_variable(TokenReader& reader);

EntryList read_octave_header(TokenReader& reader);

// Refuses a second variable, which would otherwise pass for comments and surplus entries.
void expect_no_octave_variable(TokenReader& reader);

}  // namespace hotloop

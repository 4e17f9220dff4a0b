#pragma once

#include "validate/user_problem.hpp"

namespace hotloop {

struct Guards {
  // An array that ends at its guard page has only the alignment of its elements.
  enum Place { at_end, near_end, at_start } place = at_end;
  bool may_write_inputs = false;
  int rounding = 0;  // as fesetround() takes it
};

// Calls a user's function on `data`, which is laid out as the problem's input, with each argument
// between guard pages. Returns its seconds. An access outside an array ends the process, with a
// line on standard error that begins "overrun:" and names the array.
double call_guarded(const UserProblem& problem, UserFunction* function, std::span<std::byte> data,
                    const Guards& guards);

}  // namespace hotloop

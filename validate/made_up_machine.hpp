// Our variants choose their paths by the sizes of the caches. Told of small ones, they take the
// paths of large problems on small ones, and the same paths on every machine.
#pragma once

#include "validate/cases.hpp"

namespace hotloop {

// Sizes are in bytes, and 0 stands for the real one.
struct MadeUpMachine {
  const char* name;
  Index level1;
  Index level2;
  Index workspace = 0;
};

inline constexpr MadeUpMachine kUsualCaches{"usual_caches", 32 << 10, 512 << 10};
inline constexpr MadeUpMachine kSmallCaches{"small_caches", 8 << 10, 32 << 10, 128 << 10};
inline constexpr MadeUpMachine kSmallWorkspace{"small_workspace", 8 << 10, 32 << 10, 1 << 10};

// The same case, with the machine's name before its own.
Case on_machine(const MadeUpMachine& machine, Case one);

}  // namespace hotloop

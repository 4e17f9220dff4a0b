// Skips a program whose other files were compiled for an instruction set that cannot run here.
#include <hotloop/hotloop.h>

#include <cstdio>
#include <cstdlib>

namespace {

// It comes before their static initializers, which may have wide instructions too.
[[gnu::constructor(101)]] void require_instruction_set() {
  constexpr int kSkipped = 77;
  const char* obstacle = hotloop_variant_obstacle(HOTLOOP_NEEDED_VARIANT);
  if (obstacle == nullptr) return;
  std::puts(obstacle);
  std::exit(kSkipped);
}

}  // namespace

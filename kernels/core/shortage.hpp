// What a kernel had to do without. Its answer is right all the same, but its time means little.
#pragma once

namespace hotloop::kernels {

// For hotloop_shortage().
void record_shortage(const char* what);

}  // namespace hotloop::kernels

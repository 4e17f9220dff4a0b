// Where memory and threads are. Both give -1 if the system does not say.
#pragma once

namespace hotloop::kernels {

int node_of_address(const void* address);
int node_of_this_thread();

}  // namespace hotloop::kernels

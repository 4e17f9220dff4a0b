#include "core/numa.hpp"

#include <linux/mempolicy.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hotloop::kernels {

int node_of_address(const void* address) {
  int node = -1;
  syscall(SYS_get_mempolicy, &node, nullptr, 0UL, address, long{MPOL_F_NODE | MPOL_F_ADDR});
  return node;
}

int node_of_this_thread() {
  int node = -1;
  syscall(SYS_getcpu, nullptr, &node, nullptr);
  return node;
}

}  // namespace hotloop::kernels

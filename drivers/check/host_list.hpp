#pragma once

#include <string>
#include <vector>

namespace hotloop {

// As Slurm writes and reads it: "cn[0201-0280,0300],login1".
std::string format_host_list(const std::vector<std::string>& hosts);

}  // namespace hotloop

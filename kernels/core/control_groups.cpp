#include "core/control_groups.hpp"

#include <cstdlib>
#include <fstream>

namespace hotloop::kernels {

std::string first_line(const std::string& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

std::vector<std::string> control_groups(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream memberships(root + "/proc/self/cgroup");
  // Each line is ID:CONTROLLERS:/GROUP. Version 2 names no controller.
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    const bool is_named = ("," + controllers + ",").find("," + controller + ",") != group.npos;
    if (!is_named && !controllers.empty()) continue;
    const std::string top = root + "/sys/fs/cgroup" + (is_named ? "/" + controller : "");
    if (!group.ends_with('/')) group += '/';
    for (std::size_t end = 0; end != group.npos; end = group.find('/', end + 1)) {
      folders.push_back(top + group.substr(0, end));
    }
  }
  return folders;
}

std::optional<double> cpu_quota(const std::string& root) {
  std::optional<double> tightest;
  for (const std::string& group : control_groups(root, "cpu")) {
    std::string limit = first_line(group + "/cpu.max");
    if (limit.empty()) {
      limit = first_line(group + "/cpu.cfs_quota_us");
      limit.append(" ").append(first_line(group + "/cpu.cfs_period_us"));
    }
    char* rest = nullptr;
    const auto quota = static_cast<double>(std::strtoll(limit.c_str(), &rest, 10));
    const auto period = static_cast<double>(std::strtoll(rest, nullptr, 10));
    if (quota <= 0 || period <= 0) continue;
    if (!tightest || quota / period < *tightest) tightest = quota / period;
  }
  return tightest;
}

}  // namespace hotloop::kernels

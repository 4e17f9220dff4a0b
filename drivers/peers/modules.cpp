// The built-in peers are modules that offer part of hotloop's own C interface. Being separate
// libraries, their wide instructions cannot reach the program, not even through an initializer.
#include <omp.h>

#include <fstream>

#include "drivers/peers/own_routines.hpp"
#include "drivers/peers/peer.hpp"
#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

template <Real T>
Routines<T> find_routines(const SharedLibrary& module) {
  Routines<T> routines;
  find_own_routines(module, routines);
  return routines;
}

Peer to_peer(const std::string& name, const SharedLibrary& module) {
  const auto info = module.find<const char*(const char*)>("hotloop_build_info");
  return {{name, true, omp_set_num_threads, find_routines<float>(module),
           find_routines<double>(module)},
          std::filesystem::path(module.path()).filename(),
          info("version"),
          info("code_path"),
          {}};
}

std::string processor_features(const std::filesystem::path& cpuinfo) {
  std::ifstream file(cpuinfo);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("flags") || line.starts_with("Features")) return line;
  }
  return "";
}

}  // namespace

Peer load_eigen() {
  const std::string widest = runnable_variant_names().back();
  return to_peer("eigen", SharedLibrary(module_folder() / fmt::format("eigen_{}.so", widest)));
}

Peer load_native() {
  if (processor_features(module_folder() / "native.cpuinfo") !=
      processor_features("/proc/cpuinfo")) {
    throw Refusal("native was built on another kind of processor; build it again on this one");
  }
  return to_peer("native", SharedLibrary(module_folder() / "native.so"));
}

}  // namespace hotloop

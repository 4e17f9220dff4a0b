#include "drivers/peers/preloads.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "drivers/support/error.hpp"
#include "drivers/support/installation.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

std::vector<std::string> preloads() {
  const char* value = std::getenv("LD_PRELOAD");
  std::string list = value != nullptr ? value : "";
  std::replace(list.begin(), list.end(), ' ', ':');
  std::vector<std::string> entries = split(list, ':');
  std::erase(entries, "");
  return entries;
}

void require_preloads() {
  for (const std::string& entry : preloads()) {
    if (dlopen(entry.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr) {
      throw Refusal("LD_PRELOAD names {}, which could not be loaded", entry);
    }
    // The loader does not look for a bare name in the working folder.
    const std::string loaded = SharedLibrary(entry).path();
    std::error_code ignored;
    if (std::filesystem::exists(entry, ignored) &&
        !std::filesystem::equivalent(entry, loaded, ignored)) {
      throw Refusal("LD_PRELOAD={0} loaded {1}; for the file here, write ./{0}", entry, loaded);
    }
  }
}

std::string runtime_to_preload(const SharedLibrary& library) {
  const std::string runtime = library.file_defining("__kmpc_fork_call");
  return runtime == file_serving("omp_get_num_procs") ? "" : runtime;
}

void share_openmp_runtime(char** argv) {
  std::vector<std::string> entries = preloads();
  if (entries.empty()) return;
  const std::string runtime = runtime_to_preload(SharedLibrary(file_serving("hotloop_version")));
  if (runtime.empty()) return;
  if (is_among(runtime, entries)) throw Refusal("{} must come first in LD_PRELOAD", runtime);
  entries.insert(entries.begin(), runtime);
  setenv("LD_PRELOAD", join(entries, ":").c_str(), 1);
  execv(program_path().c_str(), argv);
  throw Refusal("cannot start again with {}: {}", runtime, std::strerror(errno));
}

}  // namespace hotloop

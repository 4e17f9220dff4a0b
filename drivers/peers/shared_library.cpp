#include "drivers/peers/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cfenv>

#include "drivers/support/error.hpp"
#include "drivers/support/installation.hpp"

namespace hotloop {

SharedLibrary::SharedLibrary(const std::string& path, Isolation isolation) {
  const bool isolated = isolation == Isolation::full;
  // Without RTLD_DEEPBIND, OpenBLAS loaded after MKL calls MKL's routines in place of its own.
  // Sanitizers cannot work with it.
  const bool sanitized = dlsym(RTLD_DEFAULT, "__sanitizer_set_report_path") != nullptr;
  // A library built with -ffast-math switches on flush-to-zero as it loads.
  std::fenv_t floating_point;
  std::fegetenv(&floating_point);
  handle_ =
      dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | (isolated && !sanitized ? RTLD_DEEPBIND : 0));
  if (isolated) std::fesetenv(&floating_point);
  if (handle_ == nullptr) throw Refusal("cannot load {}", dlerror());
}

void* SharedLibrary::address_of(const std::string& name) const {
  return dlsym(handle_, name.c_str());
}

std::string SharedLibrary::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : "";
}

std::filesystem::path module_folder() { return installation_folder() / "lib/hotloop"; }

}  // namespace hotloop

#include "drivers/peers/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cfenv>
#include <cstring>

#include "drivers/support/installation.hpp"

namespace hotloop {
namespace {

std::string file_holding(const void* address) {
  Dl_info origin{};
  return address != nullptr && dladdr(address, &origin) != 0 ? origin.dli_fname : "";
}

}  // namespace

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
  if (handle_ != nullptr) return;
  // It begins with the name of the file at fault, which may be one that this library needs.
  const std::string cause = dlerror();
  if (!cause.starts_with(path + ":")) throw Refusal("cannot load {}: {}", path, cause);
  if (cause.ends_with(std::strerror(ENOENT)) || cause.ends_with(std::strerror(ENOTDIR))) {
    throw NoSuchLibrary("cannot load {}", cause);
  }
  throw Refusal("cannot load {}", cause);
}

void* SharedLibrary::address_of(const std::string& name) const {
  return dlsym(handle_, name.c_str());
}

std::string SharedLibrary::path() const {
  link_map* map = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map)) == 0 ? map->l_name : "";
}

std::string SharedLibrary::file_defining(const std::string& name) const {
  return file_holding(address_of(name));
}

std::string file_serving(const std::string& name) {
  return file_holding(dlsym(RTLD_DEFAULT, name.c_str()));
}

std::filesystem::path module_folder() { return installation_folder() / "lib/hotloop"; }

}  // namespace hotloop

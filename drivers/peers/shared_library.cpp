#include "drivers/peers/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstring>
#include <span>

#include "drivers/support/installation.hpp"

namespace hotloop {
namespace {

// Not by dladdr, which reads through all of the file's symbols.
std::string file_holding(const void* address) {
  using Search = std::pair<ElfW(Addr), std::string>;
  Search search{reinterpret_cast<ElfW(Addr)>(address), ""};
  const auto look_in = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    auto& [wanted, file] = *static_cast<Search*>(data);
    for (const ElfW(Phdr) & part : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (part.p_type != PT_LOAD || wanted - object->dlpi_addr - part.p_vaddr >= part.p_memsz)
        continue;
      file = object->dlpi_name;
      return 1;
    }
    return 0;
  };
  if (address != nullptr) dl_iterate_phdr(look_in, &search);
  return search.second;
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& path) {
  std::string cause;
  for (std::string lacking; (handle_ = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) == nullptr;) {
    // It begins with the name of the file at fault, which may be one that this library needs.
    cause = dlerror();
    const std::string name = cause.substr(0, cause.find(": "));
    const auto beside = std::filesystem::path(path).replace_filename(name);
    if (name == path || name.find('/') != std::string::npos || name == lacking ||
        !beside.has_parent_path() || !std::filesystem::exists(beside)) {
      break;
    }
    const SharedLibrary needed(beside);
    lacking = name;
  }
  if (handle_ != nullptr) return;
  if (!cause.starts_with(path + ":")) throw Refusal("cannot load {}: {}", path, cause);
  if (cause.ends_with(std::strerror(ENOENT)) || cause.ends_with(std::strerror(ENOTDIR))) {
    // The loader passes over another processor's file as if it were not there.
    if (path.find('/') != std::string::npos && std::filesystem::exists(path)) {
      throw Refusal("cannot load {}: it was built for another architecture", path);
    }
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

#include "lapack/wide_integers.hpp"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>

namespace hotloop::lapack {
namespace {

const link_map* object_at(const void* address) {
  Dl_info unused;
  void* object = nullptr;
  return dladdr1(address, &unused, &object, RTLD_DL_LINKMAP) == 0 ? nullptr
                                                                  : static_cast<link_map*>(object);
}

// Of a shared object that is loaded already. Null for the program itself.
void* handle_at(const void* address) {
  const link_map* object = object_at(address);
  if (object == nullptr || *object->l_name == '\0') return nullptr;
  return dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
}

// A routine with 32-bit integers finds its arguments in the low halves, and clears half of `info`.
bool is_wide(void* routine, WideRoutine::EmptyCall empty_call) {
  std::int64_t info = -1;
  empty_call(routine, &info);
  return info == 0;
}

}  // namespace

void* WideRoutine::behind(const void* site) {
  if (const Site* known = find(site)) return known->routine;
  // A plug-in, such as a Python module, may have a LAPACK that the rest of the program cannot see.
  void* caller = handle_at(site);
  void* routine = caller == nullptr ? nullptr : dlsym(caller, name_);
  if (routine == nullptr) routine = dlsym(RTLD_NEXT, name_);
  const bool is_other = routine != nullptr && object_at(routine) != object_at(this);
  if (!is_other || !is_wide(routine, empty_call_)) routine = nullptr;
  // What will be called again stays loaded, and so does its caller.
  if (routine != nullptr) handle_at(routine);
  if (routine == nullptr && caller != nullptr) dlclose(caller);
  dlerror();  // a failure here is none of the host's

  if (auto* entry = static_cast<Site*>(std::malloc(sizeof(Site)))) {
    *entry = {site, routine, sites_.load(std::memory_order_relaxed)};
    while (!sites_.compare_exchange_weak(entry->next, entry, std::memory_order_acq_rel)) {
    }
  }
  return routine;
}

}  // namespace hotloop::lapack

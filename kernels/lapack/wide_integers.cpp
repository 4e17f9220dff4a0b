#include "lapack/wide_integers.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/loaded_object.hpp"

namespace hotloop::lapack {
namespace {

struct Object {
  std::string path;
  std::string name;
  std::vector<std::string> needed;
  void* routine;
  bool is_ours;
  bool is_caller;
};

using Objects = std::vector<Object>;  // the program is the first

Objects loaded_objects(const char* routine, const void* site, const void* ours) {
  Objects objects;
  bool is_whole = true;
  kernels::LoadedObject::for_each([&](const kernels::LoadedObject& it) {
    try {
      objects.push_back(
          {it.path(), it.name(), {}, it.function(routine), it.holds(ours), it.holds(site)});
      it.for_each_needed([&](const char* name) { objects.back().needed.emplace_back(name); });
    } catch (const std::bad_alloc&) {
      is_whole = false;
    }
  });
  if (!is_whole) throw std::bad_alloc();
  return objects;
}

// The nearest that has the routine, among what `root` was linked with. Another comes before ours if
// it is as near, since `root` then calls it for other routines, with the same integers.
const Object* nearest_lapack(const Objects& objects, const Object& root) {
  std::vector<const Object*> reached{&root};
  for (std::size_t first = 0, end = 1; first < end; first = end, end = reached.size()) {
    const Object* found = nullptr;
    for (std::size_t i = first; i < end; ++i) {
      if (reached[i]->routine != nullptr && (found == nullptr || found->is_ours))
        found = reached[i];
      for (const std::string& name : reached[i]->needed) {
        const auto next = std::ranges::find(objects, name, &Object::name);
        if (next != objects.end() && std::ranges::count(reached, &*next) == 0) {
          reached.push_back(&*next);
        }
      }
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

// The LAPACKs that the caller may have meant.
std::vector<const Object*> meant_lapacks(const Objects& objects) {
  const auto caller = std::ranges::find_if(objects, &Object::is_caller);
  const auto libc = std::ranges::find(objects, "libc.so.6", &Object::name);
  const bool is_preloaded = std::ranges::find_if(objects, &Object::is_ours) < libc;
  // A plug-in, such as a Python module, may have a LAPACK that the rest of the program cannot see.
  if (caller != objects.begin() && caller != objects.end()) {
    if (const Object* own = nearest_lapack(objects, *caller)) return {own};
  }
  if (!is_preloaded) return {};  // so the caller has asked for ours by name
  if (const Object* programs = nearest_lapack(objects, objects.front())) return {programs};
  // The caller has its LAPACK from whoever loaded it, or a tail call hides the true one.
  std::vector<const Object*> others;
  for (const Object& object : objects) {
    if (object.routine == nullptr || object.is_ours) continue;
    // This waits for one that another thread is still loading.
    if (dlopen(object.path.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr) others.push_back(&object);
  }
  return others;
}

thread_local bool is_probing = false;

// With 64-bit integers. A routine with 32-bit ones finds its arguments in the low halves, and
// clears half of `info`.
bool has_wide_integers(void* routine, std::string_view idle_arguments) {
  constexpr std::size_t kMostArguments = 10;
  std::array<std::int64_t, kMostArguments> values{};
  std::array<std::uintptr_t, kMostArguments> words{};
  words.fill(1);  // what follows `info` are the strings' lengths
  const std::size_t info = idle_arguments.size();
  for (std::size_t i = 0; i <= info; ++i) {
    values[i] = i == info ? -1 : idle_arguments[i] - (idle_arguments[i] <= '9' ? '0' : 0);
    words[i] = reinterpret_cast<std::uintptr_t>(&values[i]);
  }
  const bool was_probing = std::exchange(is_probing, true);
  std::apply([&](auto... all) { call_fortran(routine, all...); }, words);
  is_probing = was_probing;
  return values[info] == 0;
}

}  // namespace

bool is_within_probe() { return is_probing; }

void* WideRoutine::behind(const void* site) try {
  if (const Site* known = find(site)) return known->routine;
  const auto is_wide = [this](const Object* lapack) {
    return !lapack->is_ours && has_wide_integers(lapack->routine, idle_arguments_);
  };
  const Objects objects = loaded_objects(name_, site, this);
  const std::vector<const Object*> meant = meant_lapacks(objects);
  void* routine = nullptr;
  if (!meant.empty() && std::ranges::all_of(meant, is_wide)) {
    routine = meant.front()->routine;
    dlopen(meant.front()->path.c_str(), RTLD_LAZY | RTLD_NOLOAD);  // it must stay for later calls
  }
  if (auto* entry = new (std::nothrow) Site{site, routine, sites_.load()}) {
    while (!sites_.compare_exchange_weak(entry->next, entry)) {
    }
  }
  return routine;
} catch (const std::bad_alloc&) {
  return nullptr;
}

}  // namespace hotloop::lapack

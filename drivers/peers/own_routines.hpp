#pragma once

#include <fmt/format.h>

#include "drivers/peers/shared_library.hpp"
#include "validate/contender.hpp"

namespace hotloop {

// Sets each routine that the library itself defines under its name in hotloop.h.
template <Real T>
void find_own_routines(const SharedLibrary& library, Routines<T>& routines) {
  routines.for_each([&]<class Function>(const char* name, std::function<Function>& routine) {
    auto* found = library.find_own<Function>(fmt::format("hotloop_{}_{}", name, kPrecisionName<T>));
    if (found != nullptr) routine = found;
  });
}

}  // namespace hotloop

// ScaLAPACK, loaded at run time, after blas.so and any peer. The loader then binds its products and
// triangular solves to the first, and the rest of its BLAS to the second.
#pragma once

#include <optional>

#include "drivers/peers/peer.hpp"
#include "drivers/peers/shared_library.hpp"
#include "drivers/scalapack/local_blas.hpp"
#include "drivers/scalapack/system.hpp"

namespace hotloop {

class Scalapack {
 public:
  // With no `file`, it is looked for. Refuses one that was built for another MPI.
  Scalapack(const std::string& file, const std::optional<Peer>& peer);

  // Factors A in place, and turns b into x. Returns the column of a breakdown, or 0. All ranks
  // call it, and `ready` just before the work begins.
  Index solve(LocalSystem& system, const std::function<void()>& ready) const;

  [[nodiscard]] const BlasRoutines& routines() const { return *routines_; }
  [[nodiscard]] std::string path() const { return library_.path(); }

 private:
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const;

  BlasRoutines* routines_;
  SharedLibrary library_;
};

}  // namespace hotloop

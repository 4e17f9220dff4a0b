#include "drivers/scalapack/scalapack.hpp"

#include <dlfcn.h>

namespace hotloop {
namespace {

void lend_to_later_libraries(const SharedLibrary& library) {
  dlopen(library.path().c_str(), RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

BlasRoutines* load_local_blas(const std::optional<Peer>& peer) {
  if (const std::string other = file_serving("dgemm_"); !other.empty()) {
    throw Refusal(
        "{} is preloaded, and would take ScaLAPACK's products; name it with --peer instead", other);
  }
  const SharedLibrary module(module_folder() / "blas.so");
  lend_to_later_libraries(module);
  BlasRoutines* routines = module.find<decltype(hotloop_blas_routines)>("hotloop_blas_routines")();
  if (!peer) return routines;
  const SharedLibrary library(peer->library);
  lend_to_later_libraries(library);
  for (BlasRoutine& routine : *routines) {
    routine.peers = library.find<void>(routine.name + std::string("_"));
    if (routine.peers == nullptr) throw Refusal("{} has no {}_", peer->library, routine.name);
  }
  return routines;
}

bool is_for_our_mpi(const SharedLibrary& library) {
  return library.file_defining("MPI_Init") == file_serving("MPI_Init");
}

SharedLibrary load_scalapack(const std::string& file) {
  if (!file.empty()) {
    const SharedLibrary library(file);
    if (library.find<void()>("pdgetrf_") == nullptr)
      throw Refusal("{} is not a ScaLAPACK: it has no pdgetrf_", file);
    if (!is_for_our_mpi(library))
      throw Refusal("{} does not use our MPI, {}", file, file_serving("MPI_Init"));
    return library;
  }
  for (const char* name : {"libscalapack", "libscalapack-openmpi", "libscalapack-mpich"}) {
    for (const char* ending : {".so", ".so.2.2"}) {
      try {
        if (const SharedLibrary library(std::string(name) + ending); is_for_our_mpi(library))
          return library;
      } catch (const NoSuchLibrary&) {
        continue;
      }
    }
  }
  throw Refusal(
      "no ScaLAPACK for this MPI is installed (Debian: libscalapack-openmpi-dev); name one with "
      "--scalapack");
}

}  // namespace

Scalapack::Scalapack(const std::string& file, const std::optional<Peer>& peer)
    : routines_(load_local_blas(peer)), library_(load_scalapack(file)) {}

template <class... Arguments>
void Scalapack::call(const char* name, Arguments... arguments) const {
  library_.find<void(Arguments...)>(name)(arguments...);
}

Index Scalapack::solve(LocalSystem& system, const std::function<void()>& ready) const {
  const Distribution& layout = system.layout;
  int context = 0;
  call("Cblacs_get", 0, 0, &context);
  call("Cblacs_gridinit", &context, "Row", static_cast<int>(layout.rows.ranks),
       static_cast<int>(layout.columns.ranks));
  const auto n = static_cast<int>(layout.rows.n);
  const auto block = static_cast<int>(layout.rows.block);
  const auto ld = static_cast<int>(layout.leading_dimension());
  const int one = 1;
  // ScaLAPACK's descriptors of a dense matrix whose first block is on the first rank.
  const std::array a{1, context, n, n, block, block, 0, 0, ld};
  const std::array b{1, context, n, 1, block, block, 0, 0, ld};
  std::vector<int> pivots(ld + block);
  constexpr std::size_t kLetter = 1;
  int info = 0;
  ready();
  if (system.is_symmetric) {
    call("pdpotrf_", "L", &n, system.a(), &one, &one, a.data(), &info, kLetter);
    if (info == 0) {
      call("pdpotrs_", "L", &n, &one, system.a(), &one, &one, a.data(), system.b(), &one, &one,
           b.data(), &info, kLetter);
    }
  } else {
    call("pdgetrf_", &n, &n, system.a(), &one, &one, a.data(), pivots.data(), &info);
    if (info == 0) {
      call("pdgetrs_", "N", &n, &one, system.a(), &one, &one, a.data(), pivots.data(), system.b(),
           &one, &one, b.data(), &info, kLetter);
    }
  }
  call("Cblacs_gridexit", context);
  return info;
}

}  // namespace hotloop

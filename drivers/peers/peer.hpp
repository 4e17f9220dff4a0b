// Other people's code, timed and checked beside ours.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "validate/contender.hpp"

namespace hotloop {

struct Peer {
  Contender contender;
  std::string library;
  std::string version;
  std::string code_path;
  std::vector<std::string> warnings;
  // For each routine that a LAPACK or its BLAS may have, the file that defines it, or nothing.
  std::map<std::string, std::string> files{};
  bool has_own_threads = false;       // or none, rather than OpenMP's
  bool is_locked_mkl = false;         // it runs generic code, since the processor is not Intel's
  bool has_compact_routines = false;  // MKL's
  // What a process must have preloaded, if anything: an OpenMP runtime, and for another build's
  // libhotloop_lapack its own libhotloop, in whose place ours would compute.
  std::string runtime{};
  std::string kernels{};

  [[nodiscard]] std::vector<std::string> preloads() const;
};

// Gives it batches, as loops of its single calls, unless it has its own.
void add_looped_batches(Contender& contender);

// Eigen, compiled for the widest instruction set that runs here.
Peer load_eigen();

// CoMD's loop, a bare stream and the textbook's factorizations, as the compiler builds them with
// -O3 -march=native. Refuses on a processor whose features differ from those of the one that built
// them.
Peer load_native();

// Any LAPACK with 32-bit integers. Only its BLAS may come from a library that it links to.
Peer load_lapack(const std::string& name, const std::string& library);

// The LAPACKs that are known by name, and the prefixes of the variables that steer them.
inline const std::vector<std::string> kKnownLapacks{"mkl", "openblas", "aocl"};
inline const std::vector<std::string> kLapackSettings{"MKL_",  "OPENBLAS_", "GOTO_",
                                                      "BLIS_", "FLA_",      "AOCL_ENABLE_"};

// What to say of one that is missing. It has no private path, since results record it.
std::string not_installed();

// One of those, if it is installed. Refuses if it fails to load.
std::optional<Peer> find_installed_lapack(const std::string& name);

// Before MKL is loaded: lets it choose its code by the processor's features, whoever made that.
void unlock_mkl();
// Puts MKL's compact Cholesky in the place of its looped batch, for small matrices.
void use_compact_routines(Peer& mkl);
// On others' processors MKL does not tell its path, so this makes a call and sees what that loads.
void find_mkl_path(Peer& peer);

}  // namespace hotloop

// Other people's code, timed and checked beside ours.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drivers/peers/shared_library.hpp"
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
};

// Eigen, compiled for the widest instruction set that runs here.
Peer load_eigen();

// CoMD's loop and a bare stream, as the compiler builds them with -O3 -march=native.
// Refuses on a processor whose features differ from those of the one that built them.
Peer load_native();

// Any LAPACK with 32-bit integers. Only its BLAS may come from a library that it links to.
Peer load_lapack(const std::string& name, const std::string& library,
                 Isolation isolation = Isolation::full);

// "mkl" or "openblas", if one is installed. Refuses if that one fails to load.
std::optional<Peer> find_installed_lapack(const std::string& name,
                                          Isolation isolation = Isolation::full);

}  // namespace hotloop

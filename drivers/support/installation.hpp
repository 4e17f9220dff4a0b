#pragma once

#include <filesystem>

namespace hotloop {

inline std::filesystem::path program_path() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

// Holds bin/, lib/ and share/, in a build folder as in an installation.
inline std::filesystem::path installation_folder() {
  return program_path().parent_path().parent_path();
}

}  // namespace hotloop

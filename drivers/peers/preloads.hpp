// LD_PRELOAD puts another build of the kernels, such as a study's, in the place of ours.
#pragma once

#include <string>
#include <vector>

#include "drivers/peers/shared_library.hpp"

namespace hotloop {

// The entries of LD_PRELOAD.
std::vector<std::string> preloads();

// The loader only warns of a library that it cannot preload, and our own would then stand in.
void require_preloads();

// A library from Clang brings LLVM's OpenMP runtime, whose threads GNU's can neither count nor
// bind. Preloaded, that runtime serves both. This is its file, unless it is absent or serves us
// already.
std::string runtime_to_preload(const SharedLibrary& library);

// Starts the program again, if preloaded kernels need that.
void share_openmp_runtime(char** argv);

}  // namespace hotloop

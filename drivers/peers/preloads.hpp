// LD_PRELOAD puts another build of the kernels, such as a study's, in the place of ours.
#pragma once

#include <string>
#include <vector>

namespace hotloop {

// The entries of LD_PRELOAD.
std::vector<std::string> preloads();

// The loader only warns of a library that it cannot preload, and our own would then stand in.
void require_preloads();

// Kernels from Clang bring LLVM's OpenMP runtime, whose threads GNU's can neither count nor bind.
// This starts the program again with that runtime preloaded, which then serves both.
void share_openmp_runtime(char** argv);

}  // namespace hotloop

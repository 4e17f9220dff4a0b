// A user's own kernel at one size. `study` has worked out where each argument lies, and has the
// oracle's answer; this is what calls the kernel and judges it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "validate/catalogue.hpp"

namespace hotloop {

struct UserArgument {
  std::string name;
  std::string type;            // f, i, u or b, and its bytes
  std::vector<Index> extents;  // none for a scalar
  std::size_t offset = 0;      // in each of the problem's files
  std::size_t bytes = 0;
  bool is_output = false;
};

struct UserProblem {
  std::string kernel;
  std::string precision;
  Index size = 0;
  double flops = 0;
  Index calls_per_batch = 1;
  std::vector<UserArgument> arguments;  // in the order of the call, and then what it returns
  std::size_t bytes = 0;
  std::size_t output_bytes = 0;  // the outputs lie first
  // Has the files `input`, and for the outputs alone, `expected` and `tolerance`.
  std::string folder;

  void read(const std::string& file, std::span<std::byte> into) const;

  // Each element's error over its tolerance.
  [[nodiscard]] Measure judge(const std::byte* outputs, const std::byte* expected,
                              const std::byte* tolerance) const;
};

// With one size and one precision.
Kernel user_kernel(const UserProblem& problem);

}  // namespace hotloop

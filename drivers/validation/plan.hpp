// Which cases a request asks for, and of whom.
#pragma once

#include "drivers/support/variant_choice.hpp"
#include "drivers/validation/validation.hpp"
#include "validate/cases.hpp"

namespace hotloop {

// What stands where a variant does, for --lapack.
inline constexpr const char* kLapackContender = "lapack";

struct ValidationPlan {
  explicit ValidationPlan(const ValidationRequest& request);

  // One case on one contender and thread count.
  struct Run {
    const Case* one;
    std::string contender;
    int threads;
  };

  std::vector<Case> cases;  // those of one kernel and precision are together
  std::vector<std::string> contenders;
  std::vector<Run> runs;  // those of one case are together
  std::vector<Skip> skipped;
};

// A name of --case that ends in a slash stands for all that begin with it.
bool is_named(const Case& one, const std::string& name);

}  // namespace hotloop

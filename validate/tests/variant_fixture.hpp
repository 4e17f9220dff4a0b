#pragma once

#include <gtest/gtest.h>
#include <omp.h>

#include "validate/contender.hpp"

namespace hotloop {

// A test that runs once per variant, on one thread unless it asks for more.
class EachVariant : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (const char* obstacle = hotloop_variant_obstacle(GetParam().c_str()))
      GTEST_SKIP() << obstacle;
    contender = our_variant(GetParam());
    contender.activate(1);
  }

  Contender contender;
};

inline std::vector<std::string> tuned_variant_names() {
  std::vector<std::string> names = built_variant_names();
  std::erase(names, "reference");
  return names;
}

inline std::string variant_label(const testing::TestParamInfo<std::string>& info) {
  return info.param;
}

}  // namespace hotloop

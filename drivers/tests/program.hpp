// Running the program as a user would.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

struct Ran {
  int status;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

std::string read_file(const std::filesystem::path& path);

// Each test works in an empty folder of its own.
class Program : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // In `script`, $H is the program.
  [[nodiscard]] Ran shell(const std::string& script) const;
  [[nodiscard]] Ran hotloop(const std::string& arguments) const {
    return shell("\"$H\" " + arguments);
  }
  // Returns the file's path.
  std::string write(const std::string& name, const std::string& contents) const;  // NOLINT

  // Status 2, nothing on standard output, and one line that names the cause.
  static void expect_refused(const Ran& ran, const std::string& cause);

  std::filesystem::path folder;
};

}  // namespace hotloop

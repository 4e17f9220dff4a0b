#pragma once

#include <filesystem>
#include <string>

namespace hotloop {

// What tells one kind of processor from another.
struct ProcessorModel {
  std::string name;
  std::string vendor;
  std::string family;
  std::string model;
  std::string stepping;
  std::string architecture;
};

ProcessorModel processor_model(const std::filesystem::path& root = "/");

}  // namespace hotloop

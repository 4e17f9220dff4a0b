#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "drivers/files/output_file.hpp"

namespace hotloop {

// A file of a body that grows and an ending that changes, which is whole at every moment.
//
// Rewriting it each time would take quadratic time, and a kill could cut an append short. So once
// it is large, two copies take turns: the hidden one catches up, and then they change places.
class GrowingFile {
 public:
  GrowingFile(std::string name, OutputFile file);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  void extend(const std::string& more, const std::string& ending);

 private:
  void start_taking_turns();
  void take_turn(const std::string& more, const std::string& ending);

  std::string name_;
  OutputFile file_;
  std::string small_body_;
  std::uintmax_t body_size_ = 0;
  std::uintmax_t file_size_ = 0;

  std::filesystem::path target_;  // empty while the file is small
  std::filesystem::path spare_;
  std::filesystem::path handle_;  // holds the old copy while the spare replaces it
  std::string spare_lacks_;
};

}  // namespace hotloop

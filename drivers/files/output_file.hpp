#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace hotloop {

// A file that is always either as it was or completely written.
class OutputFile {
 public:
  // Refuses at once if the file cannot be written, and leaves it as it is.
  explicit OutputFile(std::string name);

  // A device or a pipe can be written only once, and not atomically.
  [[nodiscard]] bool is_replaceable() const { return replaceable_; }

  // Refuses if this is the file named `input`.
  void protect(const std::string& input) const;

  // Refuses if this is standard output.
  void protect_json_output() const;

  void write(std::string_view contents) const;

  // A hidden file beside this one, which no other process would choose.
  [[nodiscard]] std::string temporary_name(std::string_view tag = "") const;

 private:
  [[noreturn]] void refuse(int error) const;

  std::string name_;
  std::filesystem::path target_;  // with links followed
  bool replaceable_ = true;
  std::optional<int> stream_;  // if this is standard output or error
};

}  // namespace hotloop

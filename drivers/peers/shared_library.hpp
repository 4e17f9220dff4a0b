#pragma once

#include <filesystem>
#include <string>

namespace hotloop {

enum class Isolation {
  full,  // its own symbols come first, and the floating-point mode is put back after loading
  none   // as if the program were linked against it
};

// A library loaded for the rest of the process, since peers leave threads behind that run its code.
class SharedLibrary {
 public:
  // Refuses with the loader's own message.
  explicit SharedLibrary(const std::string& path, Isolation isolation = Isolation::full);

  // Null if there is no such function.
  template <class Function>
  [[nodiscard]] Function* find(const std::string& name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

  // The file that the loader chose.
  [[nodiscard]] std::string path() const;

 private:
  [[nodiscard]] void* address_of(const std::string& name) const;

  void* handle_;
};

// Where the program's own loadable modules are.
std::filesystem::path module_folder();

}  // namespace hotloop

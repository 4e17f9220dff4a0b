#pragma once

#include <filesystem>
#include <string>

#include "drivers/support/error.hpp"

namespace hotloop {

// There is no such file, as opposed to one that fails to load.
struct NoSuchLibrary : Refusal {
  using Refusal::Refusal;
};

// A library loaded for the rest of the process, since peers leave threads behind that run its code.
class SharedLibrary {
 public:
  // What it needs may lie beside it, as in AMD's wheel. Refuses with the loader's own message.
  explicit SharedLibrary(const std::string& path);

  // Null if there is no such function.
  template <class Function>
  [[nodiscard]] Function* find(const std::string& name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

  // The same, but null too if only a library that this one depends on defines it.
  template <class Function>
  [[nodiscard]] Function* find_own(const std::string& name) const {
    return file_defining(name) == path() ? find<Function>(name) : nullptr;
  }

  // This library or one that it depends on; empty if neither defines the function.
  [[nodiscard]] std::string file_defining(const std::string& name) const;

  // The file that the loader chose.
  [[nodiscard]] std::string path() const;

 private:
  [[nodiscard]] void* address_of(const std::string& name) const;

  void* handle_;
};

// The file whose function of this name the program itself calls; empty if there is none.
std::string file_serving(const std::string& name);

// Where the program's own loadable modules are.
std::filesystem::path module_folder();

}  // namespace hotloop

#pragma once

#include <filesystem>
#include <map>

namespace hotloop {

// How busy the machine's CPUs have been since this was made. `root` is where /proc is found.
class LoadWatch {
 public:
  explicit LoadWatch(std::filesystem::path root = "/") : root_(std::move(root)), before_(read()) {}

  // From 0 to 1, by CPU.
  [[nodiscard]] std::map<int, double> loads() const;

 private:
  struct Ticks {
    double idle = 0;
    double all = 0;
  };

  [[nodiscard]] std::map<int, Ticks> read() const;

  std::filesystem::path root_;
  std::map<int, Ticks> before_;
};

}  // namespace hotloop

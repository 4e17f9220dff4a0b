// The processes that share one problem. As it stands, this is a process alone; hotloop-mpi
// overrides it. Every rank must make the same calls in the same order.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace hotloop {

struct Transfer {
  int to;
  std::span<const double> sent;
  int from;
  std::span<double> received;
};

class Ranks {
 public:
  virtual ~Ranks() = default;

  // All at once. Alone, there is nobody to send to.
  virtual void exchange(const std::vector<Transfer>& /*transfers*/) const {}
  virtual void add_up(std::span<double> /*values*/) const {}
  virtual void take_largest(std::span<double> /*values*/) const {}
  // Every rank's text on rank 0, and nothing elsewhere.
  [[nodiscard]] virtual std::vector<std::string> gather(const std::string& own) const {
    return {own};
  }
  // Gives every rank the values of rank 0.
  virtual void share(std::vector<double>& /*values*/) const {}
  // If `step` refuses on any rank, it does on all.
  virtual void agree(const std::function<void()>& step) const { step(); }

  [[nodiscard]] bool is_root() const { return rank == 0; }

  int rank = 0;
  int size = 1;
  bool is_crowded = false;  // this one shares a CPU with another
};

}  // namespace hotloop

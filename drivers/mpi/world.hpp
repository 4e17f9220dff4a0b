// All that is asked of MPI. Every rank must make the same calls in the same order.
#pragma once

#include <cmath>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drivers/support/ranks.hpp"

namespace hotloop {

// Thrown on every rank at once, after rank 0 has said why.
struct JointRefusal : std::exception {};

class World final : public Ranks {
 public:
  // The first call starts MPI.
  static World& get();
  static bool has_started();
  static void finish();
  // For an error of which the other ranks cannot be told.
  [[noreturn]] static void abort(const std::string& message);

  // These spin, since they are timed.
  void exchange(const std::vector<Transfer>& transfers) const override;
  void add_up(std::span<double> values) const override;
  void take_largest(std::span<double> values) const override;
  void share(std::vector<double>& values) const override;

  // Runs `step`. If it throws on any rank, all of them throw JointRefusal.
  void agree(const std::function<void()>& step) const override;

  // The same for a step that only rank 0 takes.
  void agree_with_root(const std::function<void()>& step) const;

  // The lowest rank that passes true.
  [[nodiscard]] std::optional<int> first(bool own) const;
  [[nodiscard]] bool any(bool own) const { return first(own).has_value(); }
  [[nodiscard]] std::string broadcast(std::string text, int from) const;
  [[nodiscard]] std::vector<std::string> gather(const std::string& own) const override;
  // The numbers of every rank on this node.
  [[nodiscard]] std::vector<std::vector<int>> exchange_on_node(const std::vector<int>& own) const;

  // Only two ranks call these. If nothing gets through, the job ends, naming the other's `node`.
  static void send(std::span<const std::byte> bytes, int to, const std::string& node);
  static void receive(std::span<std::byte> bytes, int from, const std::string& node);

  int rank_on_node = 0;
  std::string library;
  // Seconds after which a rank that has not answered ends the job.
  double patience = HUGE_VAL;

 private:
  World();

  [[noreturn]] void refuse(const std::string& message, int from) const;
};

}  // namespace hotloop

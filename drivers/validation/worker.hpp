// A child process for code that may crash, hang or exit.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "drivers/support/child_process.hpp"

namespace hotloop {

class Worker {
 public:
  // The child's side.
  void send(std::string message) const { to_parent_->send_text(std::move(message)); }
  // Unless it ends within `seconds`, the call counts as hung.
  void begin_call(const std::string& call, double seconds) const;
  // Returns whether the call printed anything.
  bool end_call() const;  // NOLINT(modernize-use-nodiscard): few callers care

  struct Death {
    enum Kind { crash, exit, hang } kind = crash;
    std::string description;  // with the last call
    std::string output;       // the end of what it printed during that call
  };

  // Runs `work` in a fork of this process. Between calls, it hangs after `idle_seconds`.
  Worker(const std::function<void(const Worker&)>& work, double idle_seconds);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // The next message, or nothing if the child is dead.
  std::optional<std::string> receive();
  [[nodiscard]] const Death& death() const { return death_; }

 private:
  struct Pulse;

  void record_death(Death::Kind kind, const std::string& how);

  double idle_seconds_;
  Pulse* pulse_ = nullptr;  // shared with the child
  int output_ = -1;
  std::optional<ChildProcess> child_;   // in the parent
  const Channel* to_parent_ = nullptr;  // in the child
  Death death_;
};

}  // namespace hotloop

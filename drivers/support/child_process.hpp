#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "drivers/support/channel.hpp"

namespace hotloop {

// A fork of this process, and a channel to it. It outlives neither this object nor this process.
class ChildProcess {
 public:
  struct End {
    int signal = 0;  // 0 if it exited
    int status = 0;
  };

  // The child exits when `work` returns, and aborts if it throws.
  explicit ChildProcess(const std::function<void(Channel&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { stop(); }

  // Nothing while it runs.
  std::optional<End> end();
  End await_end();
  void stop();

  Channel channel;

 private:
  void reap(int options);

  pid_t id_ = 0;
  std::optional<End> end_;
};

// Refuses with errno's message, unless a call that a child needs has succeeded.
void require_for_child(bool succeeded);

}  // namespace hotloop

// The one supervisor of child processes. Code that may crash, hang or exit runs in a worker, and
// then costs one result instead of the whole command.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "drivers/support/channel.hpp"

namespace hotloop {

struct WorkerPulse;

// What a worker has of its supervisor.
class Supervisor : public Channel {
 public:
  Supervisor(int socket, WorkerPulse& pulse, int output)
      : Channel(socket), pulse_(pulse), output_(output) {}

  // Shows that the worker does not hang. Like the two below, it does not wake the supervisor.
  void beat() const;
  // Unless end_call() follows within `seconds`, the worker hangs.
  void begin_call(const std::string& call, double seconds) const;
  // Returns whether the call printed anything, which only a quiet worker can tell.
  bool end_call() const;  // NOLINT(modernize-use-nodiscard): few callers care

 private:
  WorkerPulse& pulse_;
  int output_;
};

// A fork of this process, which outlives neither this object nor this process.
class Worker {
 public:
  using Work = std::function<void(Supervisor&)>;

  // A loud worker prints on standard error. A quiet one prints into End::output, and leaves no
  // core file.
  enum Manner { loud, quiet };

  struct End {
    // `done` if the work returned, and `refusal` if it threw a Refusal or ran out of memory.
    enum Kind { done, refusal, exit, crash, hang } kind = done;
    std::string how;     // such as "exited with status 3", or the refusal's message
    std::string story;   // the same, after the last call that it began, if any
    std::string output;  // the end of what it printed since the last call that ended
    int status = 0;      // of an `exit`
    int signal = 0;      // of a `crash`
  };

  Worker(Work work, Manner manner);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Runs the work from its beginning in a fresh process, and stops any earlier one. Not safe once
  // MPI has started, or while a peer has threads.
  void start();

  // Is lost if the worker has ended.
  void send(std::string message) const;
  // The next message. Nothing once the worker has ended, and end() then tells how.
  std::optional<std::string> receive();
  // Sends a request, to a fresh process if the last has ended, and receives the answer.
  std::optional<std::string> ask(std::string request);
  // Tells it that no more will come.
  void release() const;
  // The same, and waits for it to end by itself.
  void dismiss();

  // Stops all its threads, so that none spins while another worker is timed, and lets them go on.
  void pause() const;
  void resume() const;

  // The end of what a quiet worker that is still there has printed.
  [[nodiscard]] std::string output() const;
  [[nodiscard]] const End& end() const { return end_; }

  // While it is waited for and in no call, a worker hangs after so many seconds without a sign.
  double patience = HUGE_VAL;

 private:
  class Process;

  Work work_;
  Manner manner_;
  std::unique_ptr<Process> process_;
  End end_;
};

}  // namespace hotloop

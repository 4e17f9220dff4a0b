// The supervisor's side of play.hpp.
#pragma once

#include "drivers/engine/entrant.hpp"
#include "drivers/engine/reserve.hpp"
#include "drivers/machine/topology.hpp"
#include "drivers/support/json.hpp"

namespace hotloop {

// How long a worker may be silent before it counts as hanging.
struct Patience {
  static constexpr double kUsualSeconds = 10;

  double given_seconds = 0;  // by the user, for everything

  // A large library can be slow to load from a shared file system.
  [[nodiscard]] double for_loading() const { return or_else(6 * kUsualSeconds); }
  // Any contender does more flops in the usual time, and a check gets through more memory.
  [[nodiscard]] double for_batch(double flops, double bytes) const {
    return or_else(kUsualSeconds * (1 + flops / 5e8 + bytes / 2e8));
  }

 private:
  [[nodiscard]] double or_else(double seconds) const {
    return given_seconds > 0 ? given_seconds : seconds;
  }
};

// Between two requests, its process is stopped if it has threads, which would spin.
class RemotePlayer {
 public:
  RemotePlayer(Entrant entrant, Patience patience, Reserve* reserve = nullptr)
      : entrant_(std::move(entrant)), patience_(patience), reserve_(reserve) {}

  // Gives the task to another process than any before, and does not wait for it. Without a
  // `binding`, it has no team.
  void launch(Json task, const std::vector<Cpus>& binding = {});
  [[nodiscard]] bool is_running() const { return state_ != ended; }

  // The answer to the task, the first time. Both give null once there is a failure.
  Json await();
  Json ask(const Json& request, double seconds);
  // The same in two steps, so that many can work at once. The first answer is the task's.
  void send(const Json& request) const;
  Json collect(double seconds);

  // Lets it join the reserve, or else end as a program does, which writes any profile. finish()
  // also waits for that.
  void release();
  void finish();

  std::optional<Failure> failure;
  std::string output;  // the end of what each process printed

 private:
  Json receive(double seconds);
  void note_output(const std::string& printed);
  void note_end(bool is_expected);

  Entrant entrant_;
  Patience patience_;
  Reserve* reserve_;
  std::unique_ptr<Worker> worker_;
  int launches_ = 0;
  std::string place_in_reserve_;  // empty if it has none
  enum { ended, loading, ready, resting, ending } state_ = ended;
};

// Runs a task that has only one answer. The `failure` says why, if that is null.
Json ask_once(RemotePlayer& player, const char* task);

}  // namespace hotloop

// Takes the place of the library's team, pipeline and crew. The kernels then plan for any number of
// threads, and one thread runs and times that plan's tasks, for scripts/benchmarks/scaling.
#include <chrono>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/crew.hpp"
#include "core/pipeline.hpp"
#include "core/shortage.hpp"
#include "core/team.hpp"

namespace hotloop::kernels {
namespace {

struct Recording {
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  // Ends a stretch of work, with the step that `describe` gives. Recording takes none of its time.
  template <class Describe>
  void add_step(const Describe& describe) {
    const double worked = seconds();
    tasks.back()["steps"].push_back({worked, describe()});
    start = Clock::now();
  }

  Index threads = 1;
  nlohmann::json tasks = nlohmann::json::array();
  std::map<std::pair<Index, Index>, Index> claimed{};  // the parts of each block's stage
  Clock::time_point start{};
};

Recording recording;

}  // namespace

void record_shortage(const char* /*what*/) {}
Index claim_team(Index wanted) { return min(wanted, recording.threads); }
void run_in_parallel_region(Index /*threads*/, TeamFunction function, const void* context) {
  function(context, 0, 1);
}

Pipeline::Pipeline(Arena& arena, Index blocks)
    : breakdown_(nullptr), progress_(nullptr), homes_(arena.take<int>(blocks)) {
  if (homes_ != nullptr) std::uninitialized_fill_n(homes_, blocks, kAnyNode);
}

Index Pipeline::claim(Index block, Index number, Index parts) const {
  Index& claimed = recording.claimed[{block, number}];
  if (claimed == parts) return parts;
  recording.tasks.push_back({{"block", block}, {"stage", number}, {"parts", parts}});
  recording.start = Recording::Clock::now();
  return claimed++;
}

void Pipeline::finish(Index /*block*/, Index /*parts*/) const {
  recording.add_step([] { return nlohmann::json::object(); });
}

bool Pipeline::await(Index block, Index stages) const {
  recording.add_step([&] { return nlohmann::json{{"await", {block, stages}}}; });
  return true;
}

void Pipeline::break_down_at(Index /*block*/) const {}
bool Pipeline::is_sound(Index /*block*/) const { return true; }
void Pipeline::set_home(Index /*block*/, int /*node*/) const {}

Crew::Crew(Arena& /*arena*/, Index /*most_seats*/) : shifts_(nullptr), seats_(nullptr) {}

void Crew::offer(Index seats, Function function, const void* context) const {
  recording.add_step([&] {
    std::vector<double> parts(seats);
    for (Index seat = 0; seat < seats; ++seat) {
      recording.start = Recording::Clock::now();
      function(context, seat);
      parts[seat] = recording.seconds();
    }
    return nlohmann::json{{"share", parts}};
  });
}

void Crew::help(Index /*shift*/, Index seat) const {
  recording.add_step([&] { return nlohmann::json{{"help", seat}}; });
}

void Crew::dismiss(Index /*seats*/) const {}

}  // namespace hotloop::kernels

// Gives the tasks since the last call, as JSON, and plans for `threads` from now on.
extern "C" [[gnu::visibility("default")]] const char* hotloop_take_recording(int threads) {
  static std::string text;
  text = std::exchange(hotloop::kernels::recording, {threads}).tasks.dump();
  return text.c_str();
}

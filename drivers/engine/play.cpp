#include "drivers/engine/play.hpp"

#include <benchmark/benchmark.h>

#include <cfenv>

#include "drivers/engine/drill.hpp"
#include "drivers/engine/player.hpp"
#include "drivers/engine/probe_workload.hpp"
#include "drivers/engine/watch.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/user_code.hpp"
#include "drivers/support/channel.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

// Nothing if it was to be searched for, and is not installed.
std::optional<Peer> load_peer(const Json& entrant) {
  const std::string name = entrant["name"];
  if (entrant["is_on_gpu"]) return load_on_gpu(*find_gpu_contender(name));
  // A library built with -ffast-math switches on flush-to-zero as it loads.
  std::fenv_t floating_point;
  std::fegetenv(&floating_point);
  if (entrant["unlocks_mkl"]) unlock_mkl();
  const std::string library = entrant["library"];
  std::optional<Peer> peer = !library.empty()   ? load_lapack(name, library)
                             : name == "eigen"  ? load_eigen()
                             : name == "native" ? load_native()
                                                : find_installed_lapack(name);
  std::fesetenv(&floating_point);
  if (peer) add_looped_batches(peer->contender);
  if (peer && entrant["is_mkl_compact"]) use_compact_routines(*peer);
  return peer;
}

Json introduce(std::optional<Peer> peer) {
  if (!peer) return {{"is_installed", false}};
  if (peer->is_locked_mkl) find_mkl_path(*peer);
  return {{"is_installed", true},
          {"library", peer->library},
          {"version", peer->version},
          {"code_path", peer->code_path},
          {"warnings", peer->warnings},
          {"offers", offers_of(peer->contender)},
          {"preloads", peer->preloads()},
          {"has_own_threads", peer->has_own_threads},
          {"has_compact_routines", peer->has_compact_routines},
          {"is_locked_mkl", peer->is_locked_mkl}};
}

// The loader only warns of a library that it cannot preload, and the program's own then stands in.
void require_version(const std::string& version) {
  if (version.empty() || version == hotloop_version()) return;
  throw std::runtime_error("the harness did not load this library");
}

Seating seating_for(const Json& task) {
  const Json& entrant = task["entrant"];
  std::vector<Cpus> binding = task["binding"];
  if (task["binds_itself"])
    binding = bind_team(static_cast<int>(binding.size()), Placement::compact);
  return {binding, !entrant["is_peer"]          ? Seating::ours
                   : entrant["has_own_threads"] ? Seating::peers_own
                                                : Seating::peers};
}

Contender load_contender(const Json& entrant, const Seating& seating) {
  Contender contender;
  if (entrant["is_peer"] || entrant["is_on_gpu"]) {
    set_binding(seating.all_cpus());  // for the threads that it starts as it loads
    const Json& modules = entrant["modules"];
    contender = modules.empty() ? load_peer(entrant).value().contender
                                : load_user_code(entrant["name"], modules[0]).contender;
  } else {
    contender = our_variant(entrant["name"]);
  }
  contender.activate(seating.size());
  return contender;
}

void start_google_benchmark(const std::string& perf_counters) {
  static std::string program = "hotloop";  // the library keeps the pointer
  std::string flag = "--benchmark_perf_counters=" + perf_counters;
  std::array<char*, 2> argv{program.data(), flag.data()};
  int argc = perf_counters.empty() ? 1 : 2;
  benchmark::Initialize(&argc, argv.data());
  benchmark::CPUInfo::Get();  // is slow the first time, so it comes while nobody is timed
}

class Performance {
 public:
  Performance(const Json& task, Instruments& instruments)
      : instruments_(instruments), seating_(seating_for(task)) {
    start_google_benchmark(task.value("perf_counters", ""));
    if (task.contains("probes")) return;
    contender_ = load_contender(task["entrant"], seating_);
    const Json& given = task["workload"];
    const Json& problem = given["user_problem"];
    kernel_ = problem.is_null() ? kernel_named(given["kernel"]) : user_kernel(problem);
    const Configuration configuration{
        &kernel_, given["precision"], given["values"],
        given["has_matrix"] ? std::make_shared<UserMatrix>() : nullptr, given["array_ids"]};
    require_offer(contender_, configuration);
    Player& player = add_part("", configuration.kernel->workload.make(configuration));
    player.threads_used = task["threads_used"];
    task["passed_digests"].get_to(player.passed_digests);
  }

  Json answer(const Json& request) {
    Player& player = request.contains("probe") ? probe(request["probe"]) : parts_.at("").player;
    const std::size_t digests_known = player.passed_digests.size();
    Json answer;
    if (request.contains("trial")) {
      const double seconds = player.try_every_input();
      seating_.gather();
      answer = {{"seconds", seconds},
                {"threads_used", player.threads_used},
                {"binding", seating_.binding()}};
    } else if (request.contains("slice")) {
      answer["slice"] = player.time(request["slice"]);
    }
    // As text, since JSON has no infinity.
    const Measure& worst = player.worst;
    answer["worst"] = {worst.what, fmt::format("{}", worst.ratio), worst.limit};
    answer["subnormal_values"] = player.subnormal_values;
    if (player.passed_digests.size() > digests_known) answer["digests"] = player.passed_digests;
    return answer;
  }

 private:
  struct Part {
    std::unique_ptr<Workload> workload;
    Player player;
  };

  Player& add_part(const std::string& key, std::unique_ptr<Workload> workload) {
    const Player player(contender_, *workload, seating_, instruments_);
    return parts_.emplace(key, Part{std::move(workload), player}).first->second.player;
  }

  Player& probe(const Json& which) {
    const std::string key = which.dump();
    if (parts_.contains(key)) return parts_.at(key).player;
    seating_.gather();
    const int threads = seating_.size();
    Player& player =
        add_part(key, which.contains("peak")
                          ? peak_workload(which["peak"], which["precision"] == "f32", threads)
                          : stream_workload(which["stream"], which["bytes"], threads));
    player.threads_used = threads;
    return player;
  }

  Instruments& instruments_;
  Seating seating_;
  Contender contender_;
  Kernel kernel_;
  std::map<std::string, Part> parts_;
};

// Null once the supervisor has no more.
Json next_request(Channel& channel) { return Json::parse(channel.receive().value_or("null")); }

void serve(const Json& task, Channel& channel) {
  require_version(task["entrant"]["version"]);
  if (task.contains("peer")) return channel.send(to_text(introduce(load_peer(task["entrant"]))));
  if (task.contains("build")) {
    // One may set flush-to-zero, which is among the facts.
    for (const Json& file : task["entrant"]["modules"]) load_user_code("", file);
    return channel.send(to_text(machine_facts()));
  }
  if (task.contains("drill")) {
    const Seating seating = seating_for(task);
    seating.gather();
    if (binding_of_this_thread() != seating.all_cpus()) throw Refusal("it cannot be pinned");
    return serve_drill(task["drill"], load_contender(task["entrant"], seating), channel);
  }

  Instruments instruments;
  instruments.after_batch = [&channel, last = std::chrono::steady_clock::now()]() mutable {
    if (std::chrono::steady_clock::now() - last < std::chrono::milliseconds(500)) return;
    last = std::chrono::steady_clock::now();
    channel.send("");
  };
  std::optional<Performance> performance;
  for (Json request = task; !request.is_null(); request = next_request(channel)) {
    Json answer;
    if (request.contains("entrant")) {
      performance.emplace(request, instruments);
    } else if (request.contains("rest")) {
      performance.reset();
    } else {
      answer = performance.value().answer(request);
    }
    answer["has_threads"] = thread_ids().size() > 1;
    channel.send(to_text(answer, -1));
  }
}

}  // namespace

std::optional<int> socket_to_play_on(int argc, char** argv) {
  return argc == 3 && argv[1] == std::string(kPlayFlag) ? parse_number<int>(argv[2]) : std::nullopt;
}

int play(int socket) {
  Channel channel(socket);
  const auto refuse = [&](const char* kind, const std::string& why) {
    channel.send(to_text({{"refusal", why}, {"kind", kind}}));
  };
  try {
    if (const Json task = next_request(channel); !task.is_null()) serve(task, channel);
  } catch (const Refusal& refusal) {
    refuse("cannot_run", refusal.what());
  } catch (const GpuError& error) {
    refuse("gpu_error", error.what());
  } catch (const std::bad_alloc&) {
    refuse("cannot_run", "out of memory");
  } catch (const std::exception& error) {
    refuse("crash", error.what());
  }
  return kSuccess;
}

}  // namespace hotloop

#include "drivers/engine/remote_player.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "drivers/engine/play.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/installation.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

const std::vector<std::string> kBindingVariables{"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY",
                                                 "KMP_AFFINITY"};

// As a study's toolchain may, to compare ways of binding.
bool has_own_binding(const Environment& environment) {
  return std::ranges::any_of(kBindingVariables, [&](const std::string& name) {
    const char* ours = std::getenv(name.c_str());
    const auto theirs = environment.find(name);
    return (ours != nullptr ? ours : "") != (theirs != environment.end() ? theirs->second : "");
  });
}

// A library may read the size of its team only as it loads.
void set_team(Environment& environment, std::size_t threads) {
  for (const char* name : {"OMP", "MKL", "OPENBLAS", "GOTO", "BLIS"}) {
    environment[name + std::string("_NUM_THREADS")] = std::to_string(threads);
  }
}

// By an open file, since LD_PRELOAD cannot quote a space or a colon.
void preload(Environment& environment, const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    std::string& list = environment["LD_PRELOAD"];
    list = fmt::format("/proc/self/fd/{}:{}", open(file.c_str(), O_RDONLY), list);
  }
}

// In the forked child.
void start_program(const Supervisor& supervisor, Environment environment,
                   const std::vector<std::string>& preloads) {
  // If a shell left a process group that has a stopped member, all of it would get SIGHUP.
  setpgid(0, 0);
  Topology::here().bind_this_thread(Topology::here().cpus());
  preload(environment, preloads);
  clearenv();
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
  const int socket = supervisor.bequeath();
  execl(program_path().c_str(), "hotloop", kPlayFlag, std::to_string(socket).c_str(), nullptr);
  // As under an emulator that the system does not know of.
  if (errno == ENOEXEC && preloads.empty()) std::_Exit(play(socket));
  throw Refusal("cannot start {}: {}", program_path().string(), std::strerror(errno));
}

}  // namespace

Environment own_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const char* equals = std::strchr(*entry, '=')) {
      environment.emplace(std::string(*entry, equals - *entry), equals + 1);
    }
  }
  return environment;
}

void RemotePlayer::launch(Json task, const std::vector<Cpus>& binding) {
  Environment environment = entrant_.environment;
  const bool binds_itself = has_own_binding(environment);
  // The supervisor has applied these already.
  std::erase_if(environment, [&](const auto& variable) {
    return variable.first.starts_with("BENCHMARK_") ||
           (!binding.empty() && !binds_itself && is_among(variable.first, kBindingVariables));
  });
  if (!binding.empty()) set_team(environment, binding.size());
  task.update({{"binding", binding}, {"binds_itself", binds_itself}});
  task["entrant"] = {{"name", entrant_.name},
                     {"is_peer", entrant_.is_peer},
                     {"is_on_gpu", entrant_.is_on_gpu},
                     {"library", entrant_.library},
                     {"modules", entrant_.modules},
                     {"version", entrant_.version},
                     {"has_own_threads", entrant_.has_own_threads},
                     {"unlocks_mkl", entrant_.unlocks_mkl},
                     {"is_mkl_compact", entrant_.is_mkl_compact}};
  const std::string key = Json({entrant_.name, binding, ++launches_}).dump();
  const bool has_place =
      reserve_ != nullptr && reserve_->admit(key, static_cast<int>(binding.size()));
  place_in_reserve_ = has_place ? key : "";
  worker_ = has_place ? reserve_->take(key) : nullptr;
  try {
    if (!worker_) {
      const auto work = [environment, preloads = entrant_.preloads](Supervisor& supervisor) {
        start_program(supervisor, environment, preloads);
      };
      worker_ = std::make_unique<Worker>(work, Worker::quiet);
      worker_->start();
    }
    worker_->send(to_text(task, -1));
    worker_->resume();
    state_ = loading;
  } catch (const Refusal& refusal) {
    failure = {"cannot_run", refusal.what()};
  }
}

Json RemotePlayer::await() {
  if (state_ != loading) return failure ? Json() : Json::object();
  return collect(patience_.for_loading());
}

Json RemotePlayer::ask(const Json& request, double seconds) {
  if (await().is_null()) return nullptr;
  send(request);
  return collect(seconds);
}

void RemotePlayer::send(const Json& request) const {
  if (failure) return;
  worker_->send(to_text(request, -1));
  worker_->resume();
}

Json RemotePlayer::collect(double seconds) {
  if (failure) return nullptr;
  state_ = ready;
  return receive(seconds);
}

Json RemotePlayer::receive(double seconds) {
  worker_->patience = seconds;
  std::optional<std::string> message = worker_->receive();
  while (message && message->empty()) message = worker_->receive();
  if (!message) {
    note_end(false);
    return nullptr;
  }
  Json answer = Json::parse(*message);
  if (answer.value("has_threads", false)) worker_->pause();
  if (!answer.contains("refusal")) return answer;
  failure = {answer["kind"], answer["refusal"]};
  state_ = ending;
  finish();
  return nullptr;
}

void RemotePlayer::note_output(const std::string& printed) {
  if (output.find(printed) == std::string::npos) output += printed;
}

void RemotePlayer::note_end(bool is_expected) {
  using End = Worker::End;
  state_ = ended;
  const End& end = worker_->end();
  note_output(end.output);
  if (failure || (is_expected && end.kind == End::exit && end.status == 0)) return;
  std::vector<std::string> lines = split(end.output, '\n');
  std::erase(lines, "");
  failure = {end.kind == End::hang      ? "timeout"
             : end.kind == End::refusal ? "cannot_run"
                                        : "crash",
             end.how + (lines.empty() ? "" : ", after printing: " + lines.back()), end.signal};
}

void RemotePlayer::release() {
  if (state_ != loading && state_ != ready) return;
  state_ = state_ == ready && !failure && !place_in_reserve_.empty() ? resting : ending;
  if (state_ == resting) {
    worker_->send(to_text({{"rest", true}}));
  } else {
    worker_->release();
  }
  worker_->resume();
}

void RemotePlayer::finish() {
  release();
  if (state_ == resting && !receive(patience_.for_loading()).is_null()) {
    note_output(worker_->output());
    reserve_->keep(place_in_reserve_, std::move(worker_));
    state_ = ended;
  }
  if (state_ == ended) return;
  worker_->patience = patience_.for_loading();
  worker_->dismiss();
  note_end(true);
}

Json ask_once(RemotePlayer& player, const char* task) {
  player.launch({{task, true}});
  const Json answer = player.await();
  player.finish();
  return player.failure ? Json() : answer;
}

}  // namespace hotloop

#include "drivers/support/worker.hpp"

#include <omp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "drivers/support/error.hpp"

namespace hotloop {

using End = Worker::End;

// In memory that both processes share, so that it outlasts a crash.
struct WorkerPulse {
  using Text = std::array<char, 4096>;

  std::atomic<std::uint64_t> beats;
  std::atomic<double> call_seconds;  // 0 between calls
  Text call;
  End::Kind kind = End::exit;  // unless the work returns or throws
  Text last_words;
};

namespace {

constexpr double kNapSeconds = 0.002;

void nap() { usleep(kNapSeconds * 1e6); }

void write_text(WorkerPulse::Text& to, std::string_view text) {
  to[text.copy(to.data(), to.size() - 1)] = '\0';
}

std::string read_text(const WorkerPulse::Text& text) {
  return {text.data(), strnlen(text.data(), text.size())};
}

void require(bool succeeded) {
  if (!succeeded) throw Refusal("cannot start a worker process: {}", std::strerror(errno));
}

// libgomp in the child would wait for ever on threads that only the parent has. LLVM's runtime
// reads its variables again there, and version 14 then crashes on a list of places. It binds no
// thread there in any case.
pid_t fork_with_openmp() {
  omp_pause_resource_all(omp_pause_soft);
  const char* setting = std::getenv("OMP_PLACES");
  if (setting == nullptr) return fork();
  const std::string places = setting;
  unsetenv("OMP_PLACES");
  const pid_t id = fork();
  if (id == 0) omp_get_max_threads();  // makes it read them now
  setenv("OMP_PLACES", places.c_str(), 1);
  return id;
}

[[noreturn]] void do_work(const Worker::Work& work, int socket, WorkerPulse& pulse, int output) {
  if (output >= 0) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(output, STDERR_FILENO);
  }
  dup2(STDERR_FILENO, STDOUT_FILENO);  // whatever a peer prints is no result
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  Supervisor supervisor(socket, pulse, output);
  const auto leave = [&](End::Kind kind, std::string_view words) {
    write_text(pulse.last_words, words);
    pulse.kind = kind;
  };
  try {
    work(supervisor);
    leave(End::done, "finished");
  } catch (const Refusal& refusal) {
    leave(End::refusal, refusal.what());
  } catch (const std::bad_alloc&) {
    leave(End::refusal, "out of memory");
  } catch (const std::exception& error) {
    leave(End::crash, fmt::format("threw an exception: {}", error.what()));
  } catch (...) {  // it must not unwind into its copy of the supervisor's code
    leave(End::crash, "threw an exception");
  }
  std::_Exit(kSuccess);
}

}  // namespace

void Supervisor::beat() const { ++pulse_.beats; }

void Supervisor::begin_call(const std::string& call, double seconds) const {
  write_text(pulse_.call, call);
  beat();  // first, or the silence so far could be held against the call
  pulse_.call_seconds = seconds;
}

bool Supervisor::end_call() const {
  beat();
  pulse_.call_seconds = 0;
  const bool printed = lseek(output_, 0, SEEK_CUR) > 0;
  if (printed && ftruncate(output_, 0) == 0) lseek(output_, 0, SEEK_SET);
  return printed;
}

class Worker::Process {
 public:
  ~Process() {
    stop();
    close(output_);
    if (pulse != nullptr) munmap(pulse, sizeof(WorkerPulse));
  }

  void start(const Work& work, Manner manner) {
    void* shared = mmap(nullptr, sizeof(WorkerPulse), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED);
    pulse = new (shared) WorkerPulse{};
    if (manner == quiet) output_ = memfd_create("output", MFD_CLOEXEC);
    require(manner == loud || output_ >= 0);
    std::array<int, 2> ends{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    channel.emplace(ends[0]);
    const Channel closes_the_other_end(ends[1]);

    std::fflush(nullptr);
    std::signal(SIGCHLD, SIG_DFL);  // if a launcher left it ignored, there would be no status
    const pid_t parent = getpid();
    id_ = fork_with_openmp();
    require(id_ >= 0);
    if (id_ > 0) return;
    channel->close();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) std::_Exit(kFailureFound);
    do_work(work, ends[1], *pulse, output_);
  }

  bool has_ended() {
    if (id_ > 0 && waitpid(id_, &status_, WNOHANG) != 0) id_ = 0;
    return id_ <= 0;
  }

  // One that is stuck in the kernel cannot die, and is left behind.
  void stop() {
    constexpr double kSecondsToDie = 10;
    if (!has_ended()) kill(id_, SIGKILL);
    for (int naps = 0; !has_ended() && naps * kNapSeconds < kSecondsToDie; ++naps) nap();
    id_ = 0;
  }

  // Polls, since a scheduler that resumes the job may undo the signal before it is seen.
  void pause() const {
    constexpr int kMicroseconds = 20;
    constexpr int kMostPolls = 20'000;
    if (id_ <= 0) return;
    kill(id_, SIGSTOP);
    for (int polls = 0; polls < kMostPolls; ++polls) {
      siginfo_t change{};
      const int failed = waitid(P_PID, id_, &change, WSTOPPED | WEXITED | WNOHANG | WNOWAIT);
      if (failed != 0 || change.si_pid != 0) return;
      usleep(kMicroseconds);
    }
  }

  void resume() const {
    if (id_ > 0) kill(id_, SIGCONT);
  }

  [[nodiscard]] End own_end() const {
    if (WIFSIGNALED(status_)) {
      const int signal = WTERMSIG(status_);
      return end_by(End::crash,
                    fmt::format("crashed ({}) with signal {}{}", strsignal(signal), signal,
                                signal == SIGKILL ? ", perhaps for lack of memory" : ""));
    }
    if (pulse->kind != End::exit) return end_by(pulse->kind, read_text(pulse->last_words));
    return end_by(End::exit, fmt::format("exited with status {}", WEXITSTATUS(status_)));
  }

  [[nodiscard]] std::string output() const {
    constexpr off_t kOutputKept = 4 << 10;
    std::string output(kOutputKept, '\0');
    const off_t start = std::max<off_t>(lseek(output_, 0, SEEK_END) - kOutputKept, 0);
    output.resize(std::max<ssize_t>(pread(output_, output.data(), kOutputKept, start), 0));
    return output;
  }

  [[nodiscard]] End end_by(End::Kind kind, const std::string& how) const {
    const std::string call = read_text(pulse->call);
    const char* who = pulse->call_seconds > 0 ? "it" : "afterwards, the process";
    const std::string deed = kind == End::refusal ? "gave up: " + how : how;
    return {kind,
            how,
            call.empty() ? how : fmt::format("{}: {} {}", call, who, deed),
            output(),
            WEXITSTATUS(status_),
            WIFSIGNALED(status_) && kind == End::crash ? WTERMSIG(status_) : 0};
  }

  WorkerPulse* pulse = nullptr;
  std::optional<Channel> channel;

 private:
  pid_t id_ = 0;
  int status_ = 0;
  int output_ = -1;
};

Worker::Worker(Work work, Manner manner) : work_(std::move(work)), manner_(manner) {}

Worker::~Worker() = default;

void Worker::start() {
  process_.reset();
  auto fresh = std::make_unique<Process>();
  fresh->start(work_, manner_);
  process_ = std::move(fresh);
}

void Worker::send(std::string message) const {
  if (process_) process_->channel->send(std::move(message));
}

std::optional<std::string> Worker::receive() {
  if (!process_) return std::nullopt;
  Channel& channel = *process_->channel;
  const WorkerPulse& pulse = *process_->pulse;
  // Time is counted in short waits, so that a suspended job is not taken for a hung one.
  std::uint64_t beats = pulse.beats;
  double silence = 0;
  while (!process_->has_ended()) {
    const double call_seconds = pulse.call_seconds;
    const double limit = call_seconds > 0 ? call_seconds : patience;
    if (const std::uint64_t now = pulse.beats; std::exchange(beats, now) != now) silence = 0;
    if (silence >= limit) {
      process_->stop();
      end_ =
          process_->end_by(End::hang, fmt::format("hung, and was stopped after {:.4g} s", limit));
      process_.reset();
      return std::nullopt;
    }
    if (channel.is_closed()) {
      nap();
      silence += kNapSeconds;
      continue;
    }
    const double wait = std::min(limit - silence, 1.0);
    if (auto message = channel.receive(wait)) return message;
    if (!channel.is_closed()) silence += wait;
  }
  if (auto message = channel.receive(0)) return message;
  end_ = process_->own_end();
  process_.reset();
  return std::nullopt;
}

std::optional<std::string> Worker::ask(std::string request) {
  if (!process_) start();
  send(std::move(request));
  return receive();
}

std::string Worker::output() const { return process_ ? process_->output() : ""; }

void Worker::pause() const {
  if (process_) process_->pause();
}

void Worker::resume() const {
  if (process_) process_->resume();
}

void Worker::release() const {
  if (process_) process_->channel->stop_sending();
}

void Worker::dismiss() {
  release();
  while (receive()) continue;
}

}  // namespace hotloop

#include "drivers/validation/worker.hpp"

#include <omp.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <utility>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kLongestMessage = 16 << 10;
constexpr off_t kOutputKept = 4 << 10;

void require(bool succeeded) {
  if (!succeeded) throw Refusal("cannot start a worker process: {}", std::strerror(errno));
}

}  // namespace

struct Worker::Pulse {
  std::atomic<std::uint64_t> beats;
  std::atomic<double> call_seconds;  // 0 between calls
  std::array<char, 512> call;
};

Worker::Worker(const std::function<void(const Worker&)>& work, double idle_seconds)
    : idle_seconds_(idle_seconds) {
  void* shared =
      mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED);
  pulse_ = new (shared) Pulse{};
  output_ = memfd_create("output", MFD_CLOEXEC);
  std::array<int, 2> ends{};
  require(output_ >= 0 && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0);

  std::fflush(nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // if a launcher left it ignored, there would be no status to get
  // libgomp in the child would wait for ever on threads that only the parent has.
  omp_pause_resource_all(omp_pause_soft);
  const pid_t parent = getpid();
  child_ = fork();
  require(child_ >= 0);
  socket_ = ends[child_ == 0 ? 1 : 0];
  close(ends[child_ == 0 ? 0 : 1]);
  if (child_ == 0) become_child(work, parent);
}

void Worker::become_child(const std::function<void(const Worker&)>& work, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output_, STDOUT_FILENO);
  dup2(output_, STDERR_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  try {
    work(*this);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::abort();
  }
  _exit(0);
}

Worker::~Worker() {
  end_child();
  close(socket_);
  close(output_);
  munmap(pulse_, sizeof(Pulse));
}

void Worker::end_child() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  waitpid(std::exchange(child_, 0), nullptr, 0);
}

void Worker::send(const std::string& message) const {
  ::send(socket_, message.data(), std::min(message.size(), kLongestMessage), MSG_NOSIGNAL);
}

void Worker::begin_call(const std::string& call, double seconds) const {
  pulse_->call[call.copy(pulse_->call.data(), pulse_->call.size() - 1)] = '\0';
  pulse_->call_seconds = seconds;
  ++pulse_->beats;
}

bool Worker::end_call() const {
  pulse_->call_seconds = 0;
  ++pulse_->beats;
  const bool printed = lseek(output_, 0, SEEK_CUR) > 0;
  if (printed && ftruncate(output_, 0) == 0) lseek(output_, 0, SEEK_SET);
  return printed;
}

std::optional<std::string> Worker::receive() {
  // Time is counted in waits, so that a suspended job is not taken for a hung one.
  constexpr int kWaitMilliseconds = 50;
  std::uint64_t beats = pulse_->beats;
  double silence = 0;
  std::optional<int> status;
  for (pollfd line{socket_, POLLIN, 0};;) {
    if (poll(&line, 1, status ? 0 : kWaitMilliseconds) > 0) {
      std::array<char, kLongestMessage> message;
      const ssize_t length = recv(socket_, message.data(), message.size(), 0);
      if (length > 0) return std::string(message.data(), length);
      line.fd = -1;  // closed, so only the child's end is left to wait for
    }
    if (status && WIFSIGNALED(*status)) {
      record_death(Death::crash, fmt::format("crashed ({})", strsignal(WTERMSIG(*status))));
      return std::nullopt;
    }
    if (status) {
      record_death(Death::exit, fmt::format("exited with status {}", WEXITSTATUS(*status)));
      return std::nullopt;
    }
    if (int ended = 0; waitpid(child_, &ended, WNOHANG) == child_) {
      child_ = 0;
      status = ended;
      continue;  // a last message may be waiting
    }

    const std::uint64_t now = pulse_->beats;
    silence = std::exchange(beats, now) == now ? silence + kWaitMilliseconds / 1000.0 : 0;
    const double call_seconds = pulse_->call_seconds;
    if (silence > (call_seconds > 0 ? call_seconds : idle_seconds_)) {
      end_child();
      record_death(Death::hang, fmt::format("hung, and was stopped after {:.1f} s", silence));
      return std::nullopt;
    }
  }
}

void Worker::record_death(Death::Kind kind, const std::string& how) {
  pulse_->call.back() = '\0';
  death_.kind = kind;
  death_.description =
      fmt::format("{}: {} {}", pulse_->call.data(),
                  pulse_->call_seconds > 0 ? "it" : "afterwards, the process", how);
  death_.output.resize(kOutputKept);
  const off_t start = std::max<off_t>(lseek(output_, 0, SEEK_END) - kOutputKept, 0);
  death_.output.resize(
      std::max<ssize_t>(pread(output_, death_.output.data(), kOutputKept, start), 0));
}

}  // namespace hotloop

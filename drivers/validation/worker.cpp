#include "drivers/validation/worker.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

namespace hotloop {

struct Worker::Pulse {
  std::atomic<std::uint64_t> beats;
  std::atomic<double> call_seconds;  // 0 between calls
  std::array<char, 512> call;
};

Worker::Worker(const std::function<void(const Worker&)>& work, double idle_seconds)
    : idle_seconds_(idle_seconds) {
  void* shared =
      mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require_for_child(shared != MAP_FAILED);
  pulse_ = new (shared) Pulse{};
  output_ = memfd_create("output", MFD_CLOEXEC);
  require_for_child(output_ >= 0);

  // libgomp in the child would wait for ever on threads that only the parent has.
  omp_pause_resource_all(omp_pause_soft);
  child_.emplace([&](const Channel& to_parent) {
    to_parent_ = &to_parent;
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(output_, STDOUT_FILENO);
    dup2(output_, STDERR_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    work(*this);
  });
}

Worker::~Worker() {
  close(output_);
  munmap(pulse_, sizeof(Pulse));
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
  constexpr std::chrono::duration<double> kWait(0.05);
  Channel& channel = child_->channel;
  std::uint64_t beats = pulse_->beats;
  for (double silence = 0;;) {
    if (channel.is_closed()) std::this_thread::sleep_for(kWait);
    if (auto message = channel.receive_text(kWait.count())) return message;
    if (const std::optional<ChildProcess::End> end = child_->end()) {
      if (auto last = channel.receive_text(0)) return last;
      if (end->signal != 0) {
        record_death(Death::crash, fmt::format("crashed ({})", strsignal(end->signal)));
      } else {
        record_death(Death::exit, fmt::format("exited with status {}", end->status));
      }
      return std::nullopt;
    }

    const std::uint64_t now = pulse_->beats;
    silence = std::exchange(beats, now) == now ? silence + kWait.count() : 0;
    const double call_seconds = pulse_->call_seconds;
    if (silence > (call_seconds > 0 ? call_seconds : idle_seconds_)) {
      child_->stop();
      record_death(Death::hang, fmt::format("hung, and was stopped after {:.1f} s", silence));
      return std::nullopt;
    }
  }
}

void Worker::record_death(Death::Kind kind, const std::string& how) {
  constexpr off_t kOutputKept = 4 << 10;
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

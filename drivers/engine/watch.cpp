#include "drivers/engine/watch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>

namespace hotloop {
namespace {

// Interrupts, and the host of an idle virtual machine, take up to the sum of these.
constexpr double kShareBorne = 0.02;
constexpr double kSecondsBorne = 10e-6;

double cpu_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// The clock's number is as pthread_getcpuclockid makes it, for threads that we have no handle of.
std::map<int, double> cpu_seconds_of_others() {
  std::map<int, double> seconds;
  for (const int id : thread_ids()) {
    if (id != gettid()) seconds[id] = cpu_seconds(~id * 8 + 6);
  }
  return seconds;
}

// Or 0. No stream, since this comes right before the clock starts.
double second_number_in(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0) return 0;
  std::array<char, 96> text{};
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  char* rest = text.data();
  std::strtoull(rest, &rest, 10);
  return was_read ? static_cast<double>(std::strtoull(rest, nullptr, 10)) : 0;
}

double seconds_waited(int thread) {
  return 1e-9 * second_number_in(fmt::format("/proc/self/task/{}/schedstat", thread));
}

std::map<int, double> waits_of(const std::vector<int>& threads) {
  std::map<int, double> waits;
  for (const int thread : threads) waits[thread] = seconds_waited(thread);
  return waits;
}

rusage usage_of(int whom) {
  rusage usage{};
  getrusage(whom, &usage);
  return usage;
}

}  // namespace

std::vector<int> thread_ids() {
  std::vector<int> ids{gettid()};
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    if (const int id = std::stoi(task.path().filename()); id != ids[0]) ids.push_back(id);
  }
  return ids;
}

// A huge page is one fault, and memory that is freed again adds nothing to the resident size.
double pages_touched() {
  return static_cast<double>(usage_of(RUSAGE_SELF).ru_minflt) +
         second_number_in("/proc/self/statm");
}

Watch::Watch(bool whole_team)
    : waits_(waits_of(whole_team ? thread_ids() : std::vector{gettid()})),
      sleeps_(usage_of(RUSAGE_THREAD).ru_nvcsw),
      start_(std::chrono::steady_clock::now()),
      cpu_seconds_(cpu_seconds(CLOCK_THREAD_CPUTIME_ID)) {}

double Watch::seconds_passed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Watch::seconds_lost() const {
  const double ran = cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - cpu_seconds_;
  const double wall = seconds_passed();
  // This also shows what a hypervisor or a quota took. Sleep is the contender's own doing.
  double lost = usage_of(RUSAGE_THREAD).ru_nvcsw == sleeps_ ? wall - ran : 0;
  for (const auto& [thread, before] : waits_) {
    lost = std::max(lost, seconds_waited(thread) - before);
  }
  return std::max(lost, 0.0);
}

bool Watch::saw_disturbance() const {
  const double borne = kShareBorne * seconds_passed() + kSecondsBorne;
  return seconds_lost() > borne;
}

ThreadCensus::ThreadCensus() {
  constexpr int kMostNaps = 500;  // OpenBLAS's own threads spin for a tenth of a second
  omp_pause_resource_all(omp_pause_soft);
  cpu_seconds_ = cpu_seconds_of_others();
  for (int nap = 0; nap < kMostNaps && !cpu_seconds_.empty(); ++nap) {
    usleep(1000);
    if (threads_that_ran() == 1) break;
    cpu_seconds_ = cpu_seconds_of_others();
  }
}

int ThreadCensus::threads_that_ran() const {
  return 1 + static_cast<int>(std::ranges::count_if(cpu_seconds_of_others(), [&](const auto& now) {
           const auto before = cpu_seconds_.find(now.first);
           return before == cpu_seconds_.end() || now.second > before->second;
         }));
}

}  // namespace hotloop

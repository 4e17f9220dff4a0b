#include "drivers/engine/reserve.hpp"

namespace hotloop {
namespace {

// Well within the usual limits on a user's open files and threads.
constexpr std::size_t kMostWaitingWorkers = 128;
constexpr int kMostWaitingThreads = 512;
constexpr double kSecondsToEnd = 10;

}  // namespace

Reserve::~Reserve() {
  std::erase_if(workers_, [](const auto& entry) { return !entry.second; });
  for (const auto& [key, worker] : workers_) {
    worker->release();
    worker->resume();
  }
  for (const auto& [key, worker] : workers_) {
    worker->patience = kSecondsToEnd;
    worker->dismiss();
  }
}

bool Reserve::admit(const std::string& key, int threads) {
  if (workers_.contains(key)) return true;
  if (workers_.size() >= kMostWaitingWorkers || threads_ + threads > kMostWaitingThreads)
    return false;
  threads_ += threads;
  workers_[key];
  return true;
}

void Reserve::keep(const std::string& key, std::unique_ptr<Worker> worker) {
  workers_.at(key) = std::move(worker);
}

std::unique_ptr<Worker> Reserve::take(const std::string& key) {
  return workers_.contains(key) ? std::move(workers_.at(key)) : nullptr;
}

}  // namespace hotloop

// Workers that wait between matches. A process takes longer to start than a short repetition does
// to run, so the one that had a round of one match has the same round of the next.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "drivers/support/worker.hpp"

namespace hotloop {

class Reserve {
 public:
  Reserve() = default;
  Reserve(const Reserve&) = delete;
  Reserve& operator=(const Reserve&) = delete;
  ~Reserve();

  // Sets room aside for a worker with so many threads, if there is any.
  bool admit(const std::string& key, int threads);
  void keep(const std::string& key, std::unique_ptr<Worker> worker);
  // Null if none waits under that key.
  std::unique_ptr<Worker> take(const std::string& key);

 private:
  std::map<std::string, std::unique_ptr<Worker>> workers_;
  int threads_ = 0;
};

}  // namespace hotloop

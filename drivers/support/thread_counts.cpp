#include "drivers/support/thread_counts.hpp"

#include "drivers/machine/team.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

void ThreadCounts::declare(Flags& flags) {
  const auto add = [this](const std::string& flag, const std::string& list) {
    for (const std::string& word : split(list, ',')) {
      if (is_among(lowercase(word), {"all", "sweep"})) {
        has_all_ = true;
        has_sweep_ |= lowercase(word) == "sweep";
      } else {
        numbers_.insert(parse_count(flag, word, 1, kMostThreads));
      }
    }
  };
  flags.each("--threads", "LIST", add,
             "Thread counts; 'all'; or 'sweep' for 1,2,4,... up to all (default: 1,all)");
}

std::vector<std::int64_t> ThreadCounts::resolve() const {
  std::set<std::int64_t> counts = numbers_;
  if (has_all_) counts.insert(default_threads());
  for (std::int64_t count = 1; has_sweep_ && count < default_threads(); count *= 2) {
    counts.insert(count);
  }
  return {counts.begin(), counts.end()};
}

}  // namespace hotloop

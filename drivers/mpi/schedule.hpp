#pragma once

#include <algorithm>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

// One order for the benchmarks of ranks whose plans differ. A plan is a list of named benchmarks.
class Schedule {
 public:
  [[nodiscard]] bool covers(const Json& plan) const {
    return std::all_of(plan.begin(), plan.end(),
                       [&](const Json& benchmark) { return find(benchmark) != order_.end(); });
  }

  // A new benchmark follows one on the same input if there is one, so that the input is made once,
  // and otherwise its predecessor in the plan.
  void merge(const Json& plan) {
    auto next = order_.cbegin();
    for (const Json& benchmark : plan) {
      auto place = find(benchmark);
      if (place == order_.end()) {
        const auto relative =
            std::find_if(order_.crbegin(), order_.crend(), [&](const Json& other) {
              return other["kernel"] == benchmark["kernel"] && other["case"] == benchmark["case"];
            });
        place = order_.insert(relative == order_.crend() ? next : relative.base(), benchmark);
      }
      next = place + 1;
    }
  }

  // Each with its `family_index`.
  [[nodiscard]] Json benchmarks() const {
    Json numbered = order_;
    for (std::size_t i = 0; i < numbered.size(); ++i) numbered[i]["family_index"] = i;
    return numbered;
  }

 private:
  [[nodiscard]] std::vector<Json>::const_iterator find(const Json& benchmark) const {
    const Json& name = benchmark["name"];
    return std::find_if(order_.begin(), order_.end(),
                        [&](const Json& other) { return other["name"] == name; });
  }

  std::vector<Json> order_;
};

}  // namespace hotloop

#pragma once

#include <string>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

inline constexpr int kResultFormatVersion = 1;

bool is_error(const Json& row);
double seconds_of(const Json& row);

// A run's rows so far, as Google Benchmark's JSON. docs/formats.md lists the fields.
class Results {
 public:
  Results(Json first_context, bool aggregates_only)
      : context(std::move(first_context)), aggregates_only_(aggregates_only) {}

  // Takes all rows of one benchmark.
  void add(Json rows);

  [[nodiscard]] std::string to_json() const;
  [[nodiscard]] std::string to_csv() const;
  [[nodiscard]] bool any_error() const;

  // One row per benchmark: its median, or else its first.
  [[nodiscard]] const std::vector<Json>& summaries() const { return summaries_; }

  Json context;

 private:
  bool aggregates_only_;
  std::vector<Json> summaries_;
  std::string row_lines_;  // kept as text, because the file is rewritten after every benchmark
};

}  // namespace hotloop

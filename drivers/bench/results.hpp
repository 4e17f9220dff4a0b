#pragma once

#include <string>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

inline constexpr int kResultFormatVersion = 1;

bool is_error(const Json& row);
bool is_disturbed(const Json& row);
double seconds_in(const std::string& time_unit);
double seconds_of(const Json& row);

// Of one benchmark's rows: the median, or else the first.
const Json& typical_row(const Json& rows);

// An element of the list of rows, and a member of the document, as they stand in the file.
std::string json_line(const Json& row);
std::string json_member(const std::string& key, const Json& value);

const std::vector<std::string>& csv_columns();
std::string csv_line(const Json& row, const std::vector<std::string>& columns);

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

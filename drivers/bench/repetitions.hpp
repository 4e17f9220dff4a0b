// What follows from the repetitions of one benchmark. `rows` is a list of that benchmark's rows.
#pragma once

#include <string>
#include <vector>

#include "drivers/support/json.hpp"

namespace hotloop {

double median(std::vector<double> values);

// A failure in any repetition voids them all.
void void_rows(Json& rows, const std::string& message);

// The void row of a benchmark that never ran. `benchmark` has its `name`, and what identifies it.
Json row_without_answer(Json benchmark, const std::string& message);

// Numbers repetitions that several processes timed, and appends the aggregates that Google
// Benchmark gives those of one process. `counters` are any that the user has added.
void aggregate(Json& rows, std::vector<std::string> counters = {});

// Gives `spread` and the rates to every row that has a time, from its `flops` and `bytes`.
void add_rates(Json& rows);

}  // namespace hotloop

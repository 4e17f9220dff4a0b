// How a run's typical rows are put into words and columns, for the brief and the verbose output.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "drivers/bench/results.hpp"

namespace hotloop {

std::string format_rate(double value);
// A speed-up from paired turns, such as "1.24x +-2%". Empty if the row has none.
std::string format_ratio(const Json& row, const std::string& key);

// Such as "lu f64 n:32 threads:1", and "lu/avx2/f64/n:32/threads:1".
std::string experiment_of(const Json& row);
std::string name_of(const Json& row);
// The peer over which a row has its lead, with its threads if they are fewer.
std::string rival_of(const Json& row);

struct Column {
  std::string title;
  std::function<std::string(const Json& row)> cell;  // empty where there is nothing to say
};
using Columns = std::vector<Column>;

Column name_column();
Column variant_column();
Column time_column();
Column rate_column();
Column share_column();
Column transfer_column();
Column copy_column();
Column over_reference_column();
Column scaling_column();
Column efficiency_column();
Column lead_column();
Column rival_column();
Column percent_column(const std::string& title, const char* key, int decimals);

// The first two columns name a row. For one that failed or was disturbed, a sentence stands for the
// rest. Columns that would be empty are left out.
std::string format_rows(const std::vector<const Json*>& rows, Columns columns, bool is_brief);

std::string format_conclusion(const Results& results);
std::string format_skipped(const Json& skipped);
// Its warnings, what it skipped, and what it could not measure.
std::vector<std::string> notes_on_run(const Json& run);

}  // namespace hotloop

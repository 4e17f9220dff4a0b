#include "drivers/mpi/cluster_output.hpp"

#include "drivers/bench/results.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

ClusterOutput::ClusterOutput(std::string format) : format_(std::move(format)) {}

ClusterOutput::ClusterOutput(const Destination& destination) : format_(destination.format) {
  if (destination.file.is_replaceable()) {
    file_.emplace(destination.name, destination.file);
  } else {
    stream_ = destination.file;
  }
}

void ClusterOutput::add(const std::string& rows, const ClusterResults& results) {
  held_back_ += body(rows);
  has_rows_ = true;
  if (!file_) return;
  // A disk that is full now may have room later, and the last write will tell.
  try {
    file_->extend(held_back_, ending(results));
    held_back_.clear();
  } catch (const Refusal& refusal) {
    warn(refusal.what());
  }
}

void ClusterOutput::finish(const ClusterResults& results) {
  if (file_) {
    file_->extend(held_back_, ending(results));
  } else if (stream_) {
    stream_->write(held_back_ += ending(results));
  } else {
    print_result(held_back_ += ending(results));
  }
}

std::string ClusterOutput::body(const std::string& rows) const {
  if (format_ == "json") return (has_rows_ ? "," : "{\n  \"benchmarks\": [") + rows;
  if (format_ != "csv") return "";
  std::vector<std::string> columns = csv_columns();
  columns.insert(columns.end(), {"rank", "host"});
  std::string text = has_rows_ ? "" : join(columns, ",") + "\n";
  for (const Json& row : Json::parse("[" + rows + "]")) text += csv_line(row, columns);
  return text;
}

std::string ClusterOutput::ending(const ClusterResults& results) const {
  if (format_ == "csv") return "";
  if (format_ != "json") return format_cluster_report(results);
  return fmt::format("\n  ],{},{}\n}}\n", json_member("summary", results.summary.to_json()),
                     json_member("context", results.context()));
}

}  // namespace hotloop

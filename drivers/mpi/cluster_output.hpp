#pragma once

#include <optional>
#include <string>

#include "drivers/bench/options.hpp"
#include "drivers/mpi/cluster_results.hpp"
#include "drivers/mpi/growing_file.hpp"

namespace hotloop {

// One place that a cluster run is written to: a file after every benchmark, or a stream at the end.
class ClusterOutput {
 public:
  // Standard output.
  explicit ClusterOutput(std::string format);
  explicit ClusterOutput(const Destination& destination);

  // `rows` are those that ClusterResults::add() returned.
  void add(const std::string& rows, const ClusterResults& results);
  void finish(const ClusterResults& results);

 private:
  [[nodiscard]] std::string body(const std::string& rows) const;
  [[nodiscard]] std::string ending(const ClusterResults& results) const;

  std::string format_;
  std::optional<GrowingFile> file_;
  std::optional<OutputFile> stream_;
  std::string held_back_;
  bool has_rows_ = false;
};

}  // namespace hotloop

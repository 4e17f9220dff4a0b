// Leads a check of one node or of many from start to verdict, and writes its files.
#pragma once

#include <optional>

#include "drivers/check/expectation.hpp"
#include "drivers/check/request.hpp"
#include "drivers/check/result.hpp"
#include "drivers/files/output_file.hpp"

namespace hotloop {

// All nodes of a check, which do each of these at once.
class Nodes {
 public:
  virtual ~Nodes() = default;

  virtual void reseed(std::int64_t seed) = 0;
  // Gives what has been measured since the start. After the `last`, all memory has been read back.
  virtual std::vector<Host> run(double seconds, bool is_last) = 0;
  virtual void measure_links(std::vector<Host>& /*hosts*/) {}
};

class Conductor {
 public:
  // Refuses an expectation or a file that cannot be used. `mpi` names the library, if there is one.
  Conductor(const CheckRequest& request, const std::vector<std::string>& rate_names,
            std::size_t nodes = 1, const std::string& mpi = "");

  // Returns the exit status.
  int conduct(Nodes& nodes);

 private:
  void run_for_the_time_asked(Nodes& nodes);
  void take(std::vector<Host> hosts);
  void save_unfinished();
  void show_progress(double seconds) const;
  void write_all() const;

  const CheckRequest& request_;
  double start_;
  Expectation expectation_;
  std::optional<OutputFile> out_, drain_list_, prometheus_;
  CheckResult result_;
};

}  // namespace hotloop

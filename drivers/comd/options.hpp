// CoMD's flags, as they were typed.
#pragma once

#include <array>

#include "drivers/support/command_line.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/array.hpp"

namespace hotloop::comd {

struct Options {
  std::array<Index, 3> cells{20, 20, 20};
  std::array<Index, 3> grid{};  // 0 where none was given
  Index steps = 100;
  Index print_rate = 10;
  double dt = 1;
  double lattice = -1;
  double temperature = 600;
  double displacement = 0;

  bool eam = false;
  std::string potential_folder = "pots";
  std::string potential_type = "funcfl";
  std::string potential_name;

  Execution execution;
  std::string host_label;
  std::string out;
  bool json = false;

  [[nodiscard]] bool reads_file() const { return eam && potential_type != "analytic"; }
  [[nodiscard]] std::string potential_file_name() const;
  [[nodiscard]] std::string potential_path() const;
};

void declare(Flags& flags, Options& options);

}  // namespace hotloop::comd

#include "validate/contender.hpp"

#include <omp.h>

#include <stdexcept>

namespace hotloop {

std::vector<std::string> variant_names() {
  std::vector<std::string> names;
  for (int index = 0; hotloop_variant_name(index) != nullptr; ++index) {
    names.emplace_back(hotloop_variant_name(index));
  }
  return names;
}

std::vector<std::string> built_variant_names() {
  std::vector<std::string> names = variant_names();
  std::erase_if(names, [](const std::string& name) { return !hotloop_build_info(name.c_str()); });
  return names;
}

std::vector<std::string> runnable_variant_names() {
  std::vector<std::string> names = variant_names();
  std::erase_if(names, [](const std::string& name) {
    return hotloop_variant_obstacle(name.c_str()) != nullptr;
  });
  return names;
}

Contender our_variant(const std::string& name) {
  const auto activate = [name](int threads) {
    if (hotloop_set_variant(name.c_str()) != 0) throw std::logic_error(name + " cannot run here");
    omp_set_num_threads(threads);
    hotloop_insist_on_threads();
  };
  return {.name = name,
          .activate = activate,
          .f32 = {hotloop_cholesky_f32, hotloop_lu_f32, hotloop_gaussian_f32,
                  hotloop_gaussian_rodinia_f32, hotloop_cholesky_batch_f32, hotloop_lu_batch_f32,
                  hotloop_forward_substitution_f32, hotloop_back_substitution_f32,
                  hotloop_cholesky_solve_f32, hotloop_lu_solve_f32, hotloop_advance_position_f32,
                  hotloop_advance_position_packed_f32, hotloop_cholesky_solve_batch_f32,
                  hotloop_lu_solve_batch_f32, hotloop_force_lj_f32, hotloop_force_eam_f32},
          .f64 = {hotloop_cholesky_f64, hotloop_lu_f64, hotloop_gaussian_f64,
                  hotloop_gaussian_rodinia_f64, hotloop_cholesky_batch_f64, hotloop_lu_batch_f64,
                  hotloop_forward_substitution_f64, hotloop_back_substitution_f64,
                  hotloop_cholesky_solve_f64, hotloop_lu_solve_f64, hotloop_advance_position_f64,
                  hotloop_advance_position_packed_f64, hotloop_cholesky_solve_batch_f64,
                  hotloop_lu_solve_batch_f64, hotloop_force_lj_f64, hotloop_force_eam_f64},
          .is_reference = name == "reference"};
}

}  // namespace hotloop

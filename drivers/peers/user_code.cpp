#include "drivers/peers/user_code.hpp"

#include <omp.h>

#include "drivers/peers/lapack_routines.hpp"
#include "drivers/peers/own_routines.hpp"

namespace hotloop {
namespace {

template <Real T>
Routines<T> user_routines(const SharedLibrary& library, bool is_marked) {
  Routines<T> routines = lapack_routines<T>(library);
  // A BLAS that it links to is not its own work.
  if (library.find_own<void()>(std::same_as<T, float> ? "strsv_" : "dtrsv_") == nullptr) {
    routines.forward_substitution = routines.back_substitution = nullptr;
  }
  find_own_routines(library, routines);
  if (!is_marked) return routines;
  routines.for_each([mark = library.find<void()>("hotloop_mark")](const char*, auto& routine) {
    if (!routine) return;
    routine = [mark, unmarked = routine](auto... arguments) {
      mark();
      return unmarked(arguments...);
    };
  });
  return routines;
}

}  // namespace

Peer load_user_code(const std::string& name, const std::string& file, bool is_marked) {
  const SharedLibrary library(file);
  return {{name, true, omp_set_num_threads, user_routines<float>(library, is_marked),
           user_routines<double>(library, is_marked), library.find<UserFunction>("hotloop_call")},
          library.path(),
          "unknown",
          "unknown",
          {}};
}

Peer with_our_factors(Peer variant) {
  const Contender ours = our_variant("best");
  const auto complete = [](auto& theirs, const auto& spare) {
    if (theirs.cholesky_solve && !theirs.cholesky) theirs.cholesky = spare.cholesky;
    if (theirs.lu_solve && !theirs.lu) theirs.lu = spare.lu;
  };
  complete(variant.contender.f32, ours.f32);
  complete(variant.contender.f64, ours.f64);
  return variant;
}

void require_offer(const Contender& contender, const Configuration& configuration) {
  const Kernel& kernel = *configuration.kernel;
  if (kernel.workload.is_offered_by(contender, configuration.is_single())) return;
  throw std::runtime_error(fmt::format("this build of {} does not define {} in {}", contender.name,
                                       kernel.name, configuration.precision));
}

Json offers_of(const Contender& contender) {
  Json offers = Json::array();
  for (const Kernel& kernel : catalogue()) {
    for (const std::string precision : {"f32", "f64"}) {
      if (!kernel.workload.is_offered_by(contender, precision == "f32")) continue;
      offers.push_back(Json::array({kernel.name, precision}));
    }
  }
  return offers;
}

void from_json(const Json& json, UserArgument& argument) {
  argument = {json.at("name"),   json.at("type"),  json.at("extents"),
              json.at("offset"), json.at("bytes"), json.at("is_output")};
}

void from_json(const Json& json, UserProblem& problem) {
  problem = {json.at("kernel"), json.at("precision"),       json.at("size"),
             json.at("flops"),  json.at("calls_per_batch"), json.at("arguments"),
             json.at("bytes"),  json.at("output_bytes"),    json.at("folder")};
}

}  // namespace hotloop

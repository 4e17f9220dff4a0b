// Something that computes the kernels: one of our variants, or a peer.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "validate/array.hpp"

namespace hotloop {

// The kernels that a peer or a test can replace, with the arguments and meaning of
// <hotloop/hotloop.h>. A peer leaves empty what it lacks.
template <Real T>
struct Routines {
  using Substitution = std::function<Index(char, char, Index, Index, const T*, Index, T*, Index)>;
  template <class Potential>
  using Force = std::function<Index(const hotloop_domain*, const Potential*, const T*, T*, double*,
                                    hotloop_neighbours*)>;

  std::function<Index(char, Index, T*, Index)> cholesky;
  std::function<Index(Index, Index, T*, Index, std::int32_t*)> lu;
  std::function<Index(Index, Index, T*, Index, T*, Index)> gaussian;
  std::function<Index(Index, T*, T*, T*)> gaussian_rodinia;
  std::function<Index(char, Index, T*, Index, Index, Index, Index*)> cholesky_batch;
  std::function<Index(Index, T*, Index, Index, std::int32_t*, Index, Index*)> lu_batch;
  Substitution forward_substitution;
  Substitution back_substitution;
  std::function<Index(char, Index, Index, const T*, Index, T*, Index)> cholesky_solve;
  std::function<Index(char, Index, Index, const T*, Index, const std::int32_t*, T*, Index)>
      lu_solve;
  std::function<Index(Index, const std::int32_t*, const std::int32_t*, Index, const T*, T, const T*,
                      T*)>
      advance_position;
  std::function<Index(Index, T, T, const T*, T*)> advance_position_packed;
  std::function<Index(char, Index, Index, const T*, Index, Index, T*, Index, Index, Index, Index*)>
      cholesky_solve_batch;
  std::function<Index(char, Index, Index, const T*, Index, Index, const std::int32_t*, T*, Index,
                      Index, Index, Index*)>
      lu_solve_batch;
  Force<hotloop_lj> force_lj;
  Force<hotloop_eam> force_eam;

  // Gives `visit` each one's name in hotloop.h, and the routine.
  template <class Visit>
  void for_each(const Visit& visit) {
    visit("cholesky", cholesky);
    visit("lu", lu);
    visit("gaussian", gaussian);
    visit("gaussian_rodinia", gaussian_rodinia);
    visit("cholesky_batch", cholesky_batch);
    visit("lu_batch", lu_batch);
    visit("forward_substitution", forward_substitution);
    visit("back_substitution", back_substitution);
    visit("cholesky_solve", cholesky_solve);
    visit("lu_solve", lu_solve);
    visit("advance_position", advance_position);
    visit("advance_position_packed", advance_position_packed);
    visit("cholesky_solve_batch", cholesky_solve_batch);
    visit("lu_solve_batch", lu_solve_batch);
    visit("force_lj", force_lj);
    visit("force_eam", force_eam);
  }
};

// Calls a user's own kernel, given the address of each argument.
using UserFunction = void(void* const* arguments);

// The clock of a contender whose routines move their arrays to a GPU and back.
struct GpuClock {
  struct Seconds {
    double kernels = 0;
    double transfers = 0;
  };

  std::function<Seconds()> take;  // since the last time
  // Times a large copy within the device, and gives the bytes read plus written in a second.
  std::function<double()> copy_rate;
};

struct Contender {
  std::string name;
  bool is_peer = false;
  // Makes the routines run this contender, on up to this many threads.
  std::function<void(int threads)> activate;
  Routines<float> f32;
  Routines<double> f64;
  UserFunction* user_function = nullptr;
  bool is_reference = false;  // it is timed on its original's layout
  std::optional<GpuClock> gpu{};

  template <Real T>
  [[nodiscard]] const Routines<T>& routines() const {
    if constexpr (std::same_as<T, float>) {
      return f32;
    } else {
      return f64;
    }
  }
};

// Every variant's name, whether or not it runs here.
std::vector<std::string> variant_names();
// Without those of other architectures.
std::vector<std::string> built_variant_names();
std::vector<std::string> runnable_variant_names();

// `name` must run here.
Contender our_variant(const std::string& name);

}  // namespace hotloop

// The matrices of a batch under validation: sound ones of every kind, between ones that break down.
#pragma once

#include <optional>

#include "validate/problem.hpp"

namespace hotloop {

template <Real T>
struct Member {
  Problem<T> problem;
  std::optional<Index> status = 0;  // where there is none, only NaNs must come out
};

enum class Mix { sound, with_breakdowns };

template <Real T>
std::vector<Member<T>> cholesky_members(Index n, Mix mix);

template <Real T>
std::vector<Member<T>> lu_members(Index n, Mix mix);

}  // namespace hotloop

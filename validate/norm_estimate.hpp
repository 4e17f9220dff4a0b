#pragma once

#include <functional>
#include <vector>

#include "validate/array.hpp"

namespace hotloop {

using WideVector = std::vector<Wide>;
using LinearMap = std::function<WideVector(const WideVector&)>;

// The 1-norm of a matrix that is known only by its products. Exact up to 64 columns. Beyond, it is
// Hager's estimate: a lower bound that climbs to the heaviest column in a few products, so that
// even one wrong entry of a residual is found. NaN if the matrix holds a NaN.
Wide norm1_of_map(Index cols, const LinearMap& times, const LinearMap& transposed_times);

Wide norm1(const WideVector& x);

// Unlike std::max, this keeps a NaN.
inline Wide worse(Wide x, Wide y) { return x < y || y != y ? y : x; }

}  // namespace hotloop

#pragma once

#include <functional>

#include "drivers/files/token_reader.hpp"

namespace hotloop {

inline constexpr const char* kMatrixMarketBanner = "matrixmarket";

// Reads what follows the banner's first word. `check_size` is called before anything is allocated.
template <Real T>
Matrix<T> read_matrix_market(TokenReader& reader,
                             const std::function<void(Index rows, Index cols)>& check_size);

}  // namespace hotloop

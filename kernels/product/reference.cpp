#include "core/variant.hpp"
#include "product/product.hpp"

namespace hotloop::kernels {

template <class Variant>
Index add_product(const Product& product) {
  return add_product_by_columns(product);
}

template Index add_product<Reference>(const Product&);

}  // namespace hotloop::kernels

#include "drivers/mpi/failure.hpp"

namespace hotloop {

Json failure(const std::string& kind, const std::string& message) {
  return {{"failure", kind}, {"message", message}};
}

Json attempt(const std::function<Json()>& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return failure("cannot_run", "out of memory");
  } catch (const std::exception& error) {
    return failure("cannot_run", error.what());
  }
}

}  // namespace hotloop

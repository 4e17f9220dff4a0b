// The arrays of one configuration, and the call that is timed on them.
#pragma once

#include "validate/contender.hpp"
#include "validate/measure.hpp"
#include "validate/shared_arrays.hpp"

namespace hotloop {

// An array, with its type as NumPy names it.
struct Values {
  Values(std::string of_type, std::span<const std::byte> data)
      : type(std::move(of_type)), bytes(data) {}
  template <Real T>
  Values(std::span<T> reals) : Values(sizeof(T) == 4 ? "f4" : "f8", std::as_bytes(reals)) {}

  std::string type;
  std::span<const std::byte> bytes;
};

// Calls come in batches: restore() is untimed, and the clock is read only around run().
class Workload {
 public:
  explicit Workload(std::vector<int> array_ids = {}) : arrays(std::move(array_ids)) {}
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  virtual void restore(Index batch, const Contender& contender) = 0;
  virtual void run(const Contender& contender) = 0;

  // These describe what the last run() left.
  [[nodiscard]] virtual Measure check() const = 0;
  // Of all that a call may write. It is taken after every batch, so it must be quick.
  [[nodiscard]] virtual std::size_t digest() const = 0;
  [[nodiscard]] virtual Index subnormal_values() const { return 0; }
  // By which a study tells how far two builds' answers are apart.
  [[nodiscard]] virtual std::vector<Values> answer() const { return {}; }

  SharedArrays arrays;
  double working_set = 0;  // the bytes that a batch visits
  Index calls_per_batch = 1;
  Index distinct_batches = 1;
};

// Copies with the team's static shares, so that each page is first touched by, and then left in
// the cache of, a thread that works on it. Small arrays stay with the calling thread.
void copy_on_team(const void* from, void* to, std::size_t bytes, bool on_team);

std::size_t digest_of(const void* data, std::size_t bytes);

template <class Values>
std::size_t digest_of(const Values& values) {
  return digest_of(values.data(), values.size() * sizeof(values[0]));
}

}  // namespace hotloop

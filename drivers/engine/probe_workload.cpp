#include "drivers/engine/probe_workload.hpp"

#include <map>

#include "drivers/machine/team.hpp"
#include "variants.hpp"

namespace hotloop {
namespace {

using kernels::Probes;

using NamedProbes = std::vector<std::pair<std::string, Probes>>;

template <class Variant>
void add_if_runnable(NamedProbes& found) {
  if constexpr (kernels::kIsBuilt<Variant>) {
    if (Variant::obstacle() == nullptr)
      found.emplace_back(Variant::kName, kernels::probes<Variant>());
  }
}

template <class... Tuned>
NamedProbes runnable_among(kernels::VariantList<kernels::Reference, Tuned...> /*variants*/) {
  NamedProbes found;
  (add_if_runnable<Tuned>(found), ...);
  return found;
}

// Asks the processor itself, because a preloaded library may offer variants by emulation.
NamedProbes runnable_probes() { return runnable_among(kernels::Variants{}); }

// It has no answer to check.
class ProbeWorkload : public Workload {
 public:
  // `work` returns how much it did, which is the same for every rank and in every call.
  ProbeWorkload(int threads, std::function<double(int rank)> work)
      : threads_(threads), work_(std::move(work)) {
    on_whole_team(threads, [&](int rank) {
      const double amount = work_(rank);
      if (rank == 0) calls_per_batch = static_cast<Index>(amount) * threads;
    });
  }

  void restore(Index /*batch*/, const Contender& /*contender*/) override {}
  void run(const Contender& /*contender*/) override { on_whole_team(threads_, work_); }
  [[nodiscard]] Measure check() const override { return {}; }
  [[nodiscard]] std::size_t digest() const override { return 0; }

 private:
  int threads_;
  std::function<double(int)> work_;
};

}  // namespace

std::vector<std::string> probed_variants() {
  std::vector<std::string> names;
  for (const auto& [name, probes] : runnable_probes()) names.push_back(name);
  return names;
}

Probes widest_probes() { return runnable_probes().back().second; }

std::unique_ptr<Workload> peak_workload(const std::string& variant, bool is_single, int threads) {
  // A sixth of a millisecond at least, and more for a team, whose start must not count.
  const Index rounds = 100'000 + Index{4'000} * threads;
  const auto all = runnable_probes();
  const Probes probes =
      std::ranges::find(all, variant, [](auto& one) { return one.first; })->second;
  const auto probe = is_single ? probes.multiply_add_f32 : probes.multiply_add_f64;
  return std::make_unique<ProbeWorkload>(threads, [=](int) { return probe(rounds); });
}

std::unique_ptr<Workload> stream_workload(const std::string& stream, double bytes, int threads) {
  constexpr Index kGrain = 1024;
  const Index least_per_batch = (Index{4} << 20) + (Index{128} << 10) * threads;
  const Index count = std::max(static_cast<Index>(bytes) / threads / 8 / kGrain, Index{1}) * kGrain;
  const Index passes = std::max<Index>(least_per_batch / count, 1);
  using Arrays = std::vector<Array<double>>;
  static std::map<Index, std::weak_ptr<Arrays>> of_both_streams;
  std::shared_ptr<Arrays> arrays = of_both_streams[count].lock();
  if (!arrays) {
    of_both_streams[count] = arrays = std::make_shared<Arrays>(threads);
    for (Array<double>& array : *arrays) array.resize(count);
    on_whole_team(threads, [&](int rank) { std::fill_n((*arrays)[rank].data(), count, 1.0); });
  }

  const Probes probes = widest_probes();
  const auto probe = stream == "read" ? probes.read : probes.update;
  return std::make_unique<ProbeWorkload>(threads, [=](int rank) {
    double moved = 0;
    for (Index pass = 0; pass < passes; ++pass) moved += probe((*arrays)[rank].data(), count);
    return moved;
  });
}

}  // namespace hotloop

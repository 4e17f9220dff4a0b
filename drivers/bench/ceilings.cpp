#include "drivers/bench/ceilings.hpp"

#include <fmt/format.h>
#include <omp.h>

#include "core/variant.hpp"
#include "drivers/bench/probes.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/stopwatch.hpp"

namespace hotloop {
namespace {

using kernels::Probes;

// Asks the processor itself, because a preloaded library may offer variants by emulation.
std::vector<std::pair<std::string, Probes>> runnable_probes() {
  using kernels::VariantId;
  std::vector<std::pair<std::string, Probes>> found{{"scalar", kernels::probes<kernels::Scalar>()}};
#ifdef __x86_64__
  if (kernels::processor_obstacle(VariantId::avx2) == nullptr) {
    found.emplace_back("avx2", kernels::probes<kernels::Avx2>());
  }
  if (kernels::processor_obstacle(VariantId::avx512) == nullptr) {
    found.emplace_back("avx512", kernels::probes<kernels::Avx512>());
  }
#endif
  return found;
}

// The team's best rate of `work(rank)` in several tries: noise only ever lowers a ceiling.
double best_rate(Group& group, int tries, const std::function<double(int rank)>& work) {
  const auto rate = [&] {
    double amount = 0;
    const double seconds = seconds_taken([&] {
#pragma omp parallel reduction(+ : amount)
      amount += work(omp_get_thread_num());
    });
    return amount / seconds;
  };
  double best = 0;
  group.together(rate, [&] {
    for (int attempt = 0; attempt < tries; ++attempt) best = std::max(best, rate());
  });
  return best;
}

// Bytes per second of the two streams, on `bytes` in all.
std::pair<double, double> measure_bandwidth(Group& group, const Probes& probes, double bytes,
                                            int threads) {
  constexpr Index kGrain = 1024;
  constexpr Index kLeastPerTry = 4 << 20;
  const Index count = std::max(static_cast<Index>(bytes) / threads / 8 / kGrain, Index{1}) * kGrain;
  const Index passes = std::max<Index>(kLeastPerTry / count, 1);
  std::vector<Array<double>> arrays(threads);
  for (Array<double>& array : arrays) array.resize(count);
#pragma omp parallel for schedule(static, 1)
  for (int rank = 0; rank < threads; ++rank) std::fill_n(arrays[rank].data(), count, 1.0);

  const auto rate = [&](double (*stream)(double*, Index)) {
    return best_rate(group, 5, [&](int rank) {
      double moved = 0;
      for (Index pass = 0; pass < passes; ++pass) moved += stream(arrays[rank].data(), count);
      return moved;
    });
  };
  return {rate(probes.read), rate(probes.update)};
}

}  // namespace

Ceilings::Ceilings(int threads, Placement placement, Group& group)
    : threads_(threads), placement_(placement) {
  const std::vector<Cpus> bindings = bind_team(threads, placement);
  std::transform(bindings.begin(), bindings.end(), std::back_inserter(binding_), format_cpus);
  // Threads that are free to move are taken to be where we would have put them.
  Cpus cpus = Topology::here().place(threads, placement);
  for (int rank = 0; rank < threads && Topology::here().is_real(); ++rank) {
    const Cpus& own = bindings[rank];
    if (!own.empty() && !std::binary_search(own.begin(), own.end(), cpus[rank])) {
      cpus[rank] = own.front();
    }
  }

  const auto all_probes = runnable_probes();
  widest_ = all_probes.back().first;
  // A shared host has slow spells that outlast a run of tries, so these go between the levels.
  raise_peaks(group);
  const auto add_level = [&](const std::string& name, double capacity, double bytes) {
    const auto [read, update] = measure_bandwidth(group, all_probes.back().second, bytes, threads);
    levels_.push_back({name, capacity, read, update});
    raise_peaks(group);
  };
  double below = 0;
  for (const auto& [level, bytes] : Topology::here().cache_capacities(cpus)) {
    const auto capacity = static_cast<double>(bytes);
    // Well beyond the level below, and well within this one.
    add_level(fmt::format("L{}", level), capacity,
              below == 0 ? capacity / 2 : std::min(4 * below, (below + capacity) / 2));
    below = capacity;
  }
  const double beyond_caches = std::max(4 * below, 256.0 * (1 << 20));
  add_level("memory", available_memory(), std::min(beyond_caches, available_memory() / 4));
  group.keep_company([] {});  // only another kind of node can have more to measure
}

void Ceilings::raise_peaks(Group& group) {
  for (const auto& [variant, probes] : runnable_probes()) {
    for (const bool single : {true, false}) {
      const auto probe = single ? probes.multiply_add_f32 : probes.multiply_add_f64;
      double& peak = peaks_[variant][single ? "f32" : "f64"];
      peak = std::max(peak, best_rate(group, 4, [=](int) { return probe(500'000); }));
    }
  }
}

double Ceilings::peak_flops(const std::string& variant, const std::string& precision) const {
  return peaks_.at(peaks_.contains(variant) ? variant : widest_).at(precision);
}

double Ceilings::least_seconds(const std::string& variant, const std::string& precision, Cost cost,
                               double working_set) const {
  // A set that half fits is held to the faster level, so that a share is not overstated.
  const Level& level =
      *std::find_if(levels_.begin(), levels_.end() - 1,
                    [&](const Level& candidate) { return working_set <= 2 * candidate.capacity; });
  return std::max(cost.flops / peak_flops(variant, precision),
                  cost.bytes / std::max(level.read, level.update));
}

Json Ceilings::to_json() const {
  Json result{{"threads", threads_},
              {"placement", placement_ == Placement::compact ? "compact" : "spread"},
              {"binding", binding_}};
  for (const auto& [variant, probes] : runnable_probes()) {
    for (const auto& [precision, flops] : peaks_.at(variant)) {
      result["peak_gflop_per_second"][variant][precision] = flops / 1e9;
    }
  }
  for (const Level& level : levels_) {
    result["bandwidth"].push_back({{"level", level.name},
                                   {"capacity", static_cast<Index>(level.capacity)},
                                   {"read_gbyte_per_second", level.read / 1e9},
                                   {"update_gbyte_per_second", level.update / 1e9}});
  }
  return result;
}

}  // namespace hotloop

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/engine/remote_player.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr const char* kVectorPath = "_vector";
constexpr const char* kCompactPath = "_compact";
const std::string kMkl = "mkl";
const std::vector<std::string> kMklPaths{kMkl + kVectorPath, kMkl + kCompactPath};

// Its routines would take the place of the peer's own.
void drop_preloaded_lapacks(Environment& environment) {
  std::vector<std::string> kept = preloads();
  std::erase_if(kept, [](const std::string& entry) {
    const SharedLibrary library(entry);
    return library.find<void()>("dpotrf_") != nullptr || library.find<void()>("dgemm_") != nullptr;
  });
  environment["LD_PRELOAD"] = join(kept, ":");
}

bool steers_a_lapack(const std::string& variable) {
  return std::ranges::any_of(
      kLapackSettings, [&](const std::string& prefix) { return variable.starts_with(prefix); });
}

class Recruiter {
 public:
  Recruiter(Lineup& lineup, const BenchRequest& request)
      : lineup_(lineup),
        patience_(request.patience),
        has_cholesky_batch_(
            request.matrix.empty() &&
            (request.kernels.empty() || is_among("cholesky_batch", request.kernels))) {}

  // MKL comes with its other paths, or else `only_path` comes alone. False if it is not installed.
  bool add_peer(const std::string& name, const std::string& library,
                const std::string& only_path = "") {
    Entrant peer{name, true, library};
    drop_preloaded_lapacks(peer.environment);
    // One that is known by name runs as it would by default. Settings reach only a given `library`.
    std::set<std::string> ignored;
    for (const auto& [variable, value] : peer.environment) {
      if (library.empty() && is_among(name, kKnownLapacks) && steers_a_lapack(variable)) {
        ignored.insert(variable);
      }
    }
    for (const std::string& variable : ignored) peer.environment.erase(variable);
    const Json facts = introduce(peer);
    if (!facts.value("is_installed", true)) return false;
    lineup_.ignored_variables.merge(ignored);
    const std::size_t before = lineup_.contenders.size();
    const auto add_path = [&](const std::string& path, const Json& own_facts) {
      peer.name = name + path;
      if (only_path.empty() || only_path == path) enlist(peer, own_facts);
    };
    add_path("", facts);
    peer.library = facts.value("library", library);
    Json strongest = facts;
    if (facts.value("is_locked_mkl", false)) {
      peer.unlocks_mkl = true;
      const Json unlocked = introduce(peer);
      peer.unlocks_mkl = !unlocked.value("is_locked_mkl", false);
      if (peer.unlocks_mkl) add_path(kVectorPath, strongest = unlocked);
    }
    if (facts.value("has_compact_routines", false) && (has_cholesky_batch_ || !only_path.empty())) {
      peer.is_mkl_compact = true;
      strongest["offers"] = Json::array({{"cholesky_batch", "f32"}, {"cholesky_batch", "f64"}});
      add_path(kCompactPath, strongest);
    }
    if (lineup_.contenders.size() == before) throw Refusal("MKL has no such path here");
    return true;
  }

  void add_on_gpu(const GpuContender& wanted) {
    Entrant entrant{
        .name = wanted.name, .is_peer = wanted.is_peer, .is_on_gpu = true, .most_threads = 1};
    for (const std::string& kernel : wanted.kernels) {
      entrant.offers.insert({{kernel, "f32"}, {kernel, "f64"}});
    }
    const Json facts = introduce(entrant);
    if (lineup_.gpu.is_null() || !wanted.is_peer) {
      lineup_.gpu = {{"name", facts.value("code_path", "unknown")},
                     {"version", facts.value("version", "unknown")}};
    }
    if (wanted.is_peer) describe(entrant, facts);
    lineup_.contenders.push_back(std::move(entrant));
  }

 private:
  // Empty if it crashes or hangs as it loads, which its benchmarks will then show.
  [[nodiscard]] Json introduce(const Entrant& peer) const {
    RemotePlayer player(peer, patience_);
    const Json facts = ask_once(player, "peer");
    if (player.failure && player.failure->kind == "cannot_run") {
      throw Refusal("{}", player.failure->message);
    }
    return player.failure ? Json::object() : facts;
  }

  void describe(const Entrant& peer, const Json& facts) {
    lineup_.peers.push_back({{"name", peer.name},
                             {"library", facts.value("library", peer.library)},
                             {"version", facts.value("version", "unknown")},
                             {"code_path", facts.value("code_path", "unknown")}});
  }

  void enlist(Entrant peer, const Json& facts) {
    describe(peer, facts);
    if (peer.name != "eigen" && peer.name != "native")
      peer.library = facts.value("library", peer.library);
    peer.preloads = facts.value("preloads", peer.preloads);
    peer.has_own_threads = facts.value("has_own_threads", false);
    for (const Json& offer : facts.value("offers", Json::array())) {
      peer.offers.emplace(offer[0], offer[1]);
    }
    for (const Kernel& kernel : catalogue()) {
      if (!facts.empty() || kernel.lapack_routines.empty()) continue;
      peer.offers.insert({{kernel.name, "f32"}, {kernel.name, "f64"}});
    }
    for (const Json& warning : facts.value("warnings", Json::array())) {
      if (!is_among(warning.get<std::string>(), lineup_.warnings))
        lineup_.warnings.push_back(warning);
    }
    lineup_.contenders.push_back(std::move(peer));
  }

  Lineup& lineup_;
  Patience patience_;
  bool has_cholesky_batch_;
};

Entrant variant_entrant(const std::string& name) {
  Entrant variant{resolve_variant(name)};
  for (const Kernel& kernel : catalogue()) {
    variant.offers.insert({{kernel.name, "f32"}, {kernel.name, "f64"}});
  }
  return variant;
}

// Those that no --peer can take.
std::vector<std::string> own_names() {
  std::vector<std::string> names = variant_names_and_best();
  names.insert(names.end(), {"eigen", "native"});
  for (const std::string& name : gpu_contender_names(true)) names.push_back(name);
  return names;
}

std::vector<std::string> names_of_given_peers(const BenchRequest& request) {
  std::vector<std::string> given;
  for (const auto& [name, library] : request.peers) {
    if (is_among(lowercase(name), own_names()) || is_among(name, given) ||
        name.ends_with(kVectorPath) || name.ends_with(kCompactPath)) {
      throw Refusal("--peer {}: that name is taken", name);
    }
    given.push_back(name);
  }
  return given;
}

}  // namespace

std::vector<std::string> contender_names() {
  std::vector<std::string> names = own_names();
  names.insert(names.end(), kKnownLapacks.begin(), kKnownLapacks.end());
  names.insert(names.end(), kMklPaths.begin(), kMklPaths.end());
  return names;
}

Lineup available_lineup(const BenchRequest& request) {
  require_preloads();
  const std::vector<std::string> given = names_of_given_peers(request);

  Lineup lineup;
  std::vector<std::string> names;
  const bool by_default = request.variants.empty();
  if (by_default) {
    names = default_variants(lineup.skipped);
    names.emplace_back("eigen");
    names.insert(names.end(), kKnownLapacks.begin(), kKnownLapacks.end());
  }
  for (const std::string& word : request.variants) {
    if (is_among(word, given)) continue;
    std::string name = parse_choice("variant", word, contender_names());
    if (name == "best") name = resolve_variant(name);
    if (!is_among(name, names)) names.push_back(name);
  }
  const bool has_mkl = is_among(kMkl, names) || is_among(kMkl, given);
  std::erase_if(names, [&](const std::string& name) {
    return is_among(name, given) || (has_mkl && is_among(name, kMklPaths));
  });

  Recruiter recruiter(lineup, request);
  const auto attempt = [&](const std::string& name, bool is_optional, const auto& add) {
    try {
      add();
    } catch (const Refusal& refusal) {
      if (is_optional) {
        lineup.skipped.push_back({name, Anonymizer(request.host_label).text(refusal.what())});
      } else {
        lineup.unavailable.push_back({name, refusal.what()});
      }
    }
  };
  const bool is_amd = Topology::here().processor_fact("CPUVendor") == "AuthenticAMD";
  for (const std::string& name : names) {
    attempt(name, by_default && is_among(name, kKnownLapacks), [&] {
      if (is_among(name, variant_names()))
        return lineup.contenders.push_back(variant_entrant(name));
      if (const GpuContender* on_gpu = find_gpu_contender(name)) {
        if (!request.may_use_gpu) refuse_gpu(name);
        return recruiter.add_on_gpu(*on_gpu);
      }
      const std::string path = is_among(name, kMklPaths) ? name.substr(kMkl.size()) : "";
      if (recruiter.add_peer(path.empty() ? name : kMkl, "", path)) return;
      const std::string why = not_installed() + ", or name it with --peer NAME=LIBRARY";
      if (!by_default) throw Refusal("{} is {}", name, why);
      if (name != "aocl" || is_amd) lineup.skipped.push_back({name, why});
    });
  }
  for (const auto& peer : request.peers) {
    attempt(peer.first, false, [&] { recruiter.add_peer(peer.first, peer.second); });
  }
  return lineup;
}

Lineup choose_lineup(const BenchRequest& request) {
  Lineup lineup = available_lineup(request);
  if (!lineup.unavailable.empty()) throw Refusal("{}", lineup.unavailable.front().reason);
  return lineup;
}

}  // namespace hotloop

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/engine/remote_player.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr const char* kNotInstalled =
    "not installed; ./scripts/fetch-peers fetches it, or name it with --peer NAME=LIBRARY";
constexpr const char* kVectorPath = "_vector";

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
  Recruiter(Lineup& lineup, Patience patience) : lineup_(lineup), patience_(patience) {}

  // Where MKL holds itself back, its vector path comes too, or else `only_vector_path`.
  // False if the peer is not installed.
  bool add_peer(const std::string& name, const std::string& library,
                bool only_vector_path = false) {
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
    if (!only_vector_path) enlist(peer, facts);
    if (facts.value("is_locked_mkl", false)) {
      peer.name += kVectorPath;
      peer.library = facts["library"];
      peer.unlocks_mkl = true;
      const Json unlocked = introduce(peer);
      if (!unlocked.value("is_locked_mkl", false)) {
        enlist(peer, unlocked);
        return true;
      }
    }
    if (only_vector_path) throw Refusal("MKL has no other path here than the one that mkl times");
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
};

Entrant variant_entrant(const std::string& name) {
  Entrant variant{resolve_variant(name)};
  for (const Kernel& kernel : catalogue()) {
    variant.offers.insert({{kernel.name, "f32"}, {kernel.name, "f64"}});
  }
  return variant;
}

std::vector<std::string> names_of_given_peers(const BenchRequest& request,
                                              const std::vector<std::string>& reserved) {
  std::vector<std::string> given;
  for (const auto& [name, library] : request.peers) {
    if (is_among(lowercase(name), reserved) || is_among(name, given) ||
        name.ends_with(kVectorPath)) {
      throw Refusal("--peer {}: that name is taken", name);
    }
    given.push_back(name);
  }
  return given;
}

}  // namespace

Lineup available_lineup(const BenchRequest& request) {
  require_preloads();
  std::vector<std::string> choices = variant_names();
  choices.insert(choices.end(), {"best", "eigen", "native"});
  for (const std::string& name : gpu_contender_names(true)) choices.push_back(name);
  const std::vector<std::string> given = names_of_given_peers(request, choices);
  const std::string mkl_vector = std::string("mkl") + kVectorPath;
  choices.insert(choices.end(), kKnownLapacks.begin(), kKnownLapacks.end());
  choices.push_back(mkl_vector);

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
    std::string name = parse_choice("variant", word, choices);
    if (name == "best") name = resolve_variant(name);
    if (!is_among(name, names)) names.push_back(name);
  }
  if (is_among("mkl", names) || is_among("mkl", given)) std::erase(names, mkl_vector);
  std::erase_if(names, [&](const std::string& name) { return is_among(name, given); });

  Recruiter recruiter(lineup, request.patience);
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
      const bool is_vector = name == mkl_vector;
      if (recruiter.add_peer(is_vector ? "mkl" : name, "", is_vector)) return;
      if (!by_default) throw Refusal("{} is {}", name, kNotInstalled);
      if (name != "aocl" || is_amd) lineup.skipped.push_back({name, kNotInstalled});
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

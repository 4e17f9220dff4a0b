#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr const char* kNotInstalled =
    "not installed; ./scripts/fetch-peers fetches it, or name it with --peer NAME=LIBRARY";

void add_peer(Lineup& lineup, const Peer& peer) {
  lineup.contenders.push_back(peer.contender);
  lineup.peers.push_back(peer);
}

// Not for a name that --peer gives. False if it is not installed.
bool add_by_name(Lineup& lineup, const std::string& name) {
  if (name == "eigen") {
    add_peer(lineup, load_eigen());
  } else if (name == "native") {
    add_peer(lineup, load_native());
  } else if (name == "mkl" || name == "openblas") {
    const std::optional<Peer> peer = find_installed_lapack(name);
    if (!peer) return false;
    add_peer(lineup, *peer);
  } else {
    lineup.contenders.push_back(our_variant(resolve_variant(name)));
  }
  return true;
}

}  // namespace

Lineup available_lineup(const BenchRequest& request) {
  require_preloads();
  std::vector<std::string> reserved = variant_names();
  reserved.insert(reserved.end(), {"best", "eigen", "native"});
  std::vector<std::string> given;
  for (const auto& [name, library] : request.peers) {
    if (is_among(lowercase(name), reserved) || is_among(name, given)) {
      throw Refusal("--peer {}: that name is taken", name);
    }
    given.push_back(name);
  }
  std::vector<std::string> choices = reserved;
  choices.insert(choices.end(), {"mkl", "openblas"});

  Lineup lineup;
  const auto attempt = [&](const std::string& name, const auto& load) {
    try {
      load();
    } catch (const Refusal& refusal) {
      const bool is_optional =
          request.variants.empty() && is_among(name, {"mkl", "openblas"}) && !is_among(name, given);
      if (is_optional) {
        lineup.skipped.push_back({name, Anonymizer(request.host_label).text(refusal.what())});
      } else {
        lineup.unavailable.push_back({name, refusal.what()});
      }
    }
  };
  std::vector<std::string> names;
  if (request.variants.empty()) {
    names = default_variants(lineup.skipped);
    names.insert(names.end(), {"eigen", "mkl", "openblas"});
  }
  for (const std::string& word : request.variants) {
    if (is_among(word, given)) continue;
    std::string name = parse_choice("variant", word, choices);
    if (name == "best") name = resolve_variant(name);
    if (!is_among(name, names)) names.push_back(name);
  }

  for (const std::string& name : names) {
    attempt(name, [&] {
      if (is_among(name, given) || add_by_name(lineup, name)) return;
      if (!request.variants.empty()) throw Refusal("{} is {}", name, kNotInstalled);
      lineup.skipped.push_back({name, kNotInstalled});
    });
  }
  for (const auto& peer : request.peers) {
    attempt(peer.first, [&] { add_peer(lineup, load_lapack(peer.first, peer.second)); });
  }
  return lineup;
}

Lineup choose_lineup(const BenchRequest& request) {
  Lineup lineup = available_lineup(request);
  if (!lineup.unavailable.empty()) throw Refusal("{}", lineup.unavailable.front().reason);
  return lineup;
}

}  // namespace hotloop

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/plan.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr const char* kNotInstalled =
    "not installed; ./scripts/fetch-peers fetches it, or name it with --peer NAME=LIBRARY";

void add_peer(Contenders& contenders, const Peer& peer) {
  contenders.implementations.push_back(peer.implementation);
  contenders.peers.push_back(peer);
}

// Not for a name that --peer gives. False if it is not installed.
bool add_by_name(Contenders& contenders, const std::string& name) {
  if (name == "eigen") {
    add_peer(contenders, load_eigen());
  } else if (name == "native") {
    add_peer(contenders, load_native());
  } else if (name == "mkl" || name == "openblas") {
    const std::optional<Peer> peer = find_installed_lapack(name);
    if (!peer) return false;
    add_peer(contenders, *peer);
  } else {
    contenders.implementations.push_back(our_variant(resolve_variant(name)));
  }
  return true;
}

}  // namespace

Contenders available_contenders(const BenchRequest& request) {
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

  Contenders contenders;
  const auto attempt = [&](const std::string& name, const auto& load) {
    try {
      load();
    } catch (const Refusal& refusal) {
      const bool is_optional =
          request.variants.empty() && is_among(name, {"mkl", "openblas"}) && !is_among(name, given);
      if (is_optional) {
        contenders.skipped.push_back({name, Anonymizer(request.host_label).text(refusal.what())});
      } else {
        contenders.unavailable.push_back({name, refusal.what()});
      }
    }
  };
  std::vector<std::string> names;
  if (request.variants.empty()) {
    names = default_variants(contenders.skipped);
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
      if (is_among(name, given) || add_by_name(contenders, name)) return;
      if (!request.variants.empty()) throw Refusal("{} is {}", name, kNotInstalled);
      contenders.skipped.push_back({name, kNotInstalled});
    });
  }
  for (const auto& peer : request.peers) {
    attempt(peer.first, [&] { add_peer(contenders, load_lapack(peer.first, peer.second)); });
  }
  return contenders;
}

Contenders choose_contenders(const BenchRequest& request) {
  Contenders contenders = available_contenders(request);
  if (!contenders.unavailable.empty()) throw Refusal("{}", contenders.unavailable.front().reason);
  return contenders;
}

}  // namespace hotloop

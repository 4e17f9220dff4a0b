#include "drivers/scalapack/request.hpp"

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/options.hpp"
#include "drivers/machine/limits.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

constexpr Index kLargestOrder = 100'000'000;

std::array<Index, 2> parse_grid(const std::string& flag, const std::string& text) {
  const std::vector<std::string> sides = split(lowercase(text), 'x');
  if (sides.size() != 2)
    throw Refusal("{} takes ROWSxCOLUMNS, such as 2x4, not '{}'", flag, printable(text));
  return {parse_count(flag, sides[0], 1, 1'000'000), parse_count(flag, sides[1], 1, 1'000'000)};
}

// As square as can be, and no taller than wide, since pivots are sought down a column.
std::array<Index, 2> squarest_grid(Index ranks) {
  auto rows = static_cast<Index>(std::sqrt(ranks));
  while (ranks % rows != 0) --rows;
  return {rows, ranks / rows};
}

// ScaLAPACK counts a rank's entries in 32 bits.
bool is_countable(const Distribution& layout) { return layout.entries() <= INT32_MAX; }

}  // namespace

void declare(Flags& flags, SpreadRequest& request) {
  flags.count("--size", request.size, 1, kLargestOrder, "The matrix order");
  flags.each(
      "--memory", "PERCENT",
      [&](const std::string& flag, const std::string& text) {
        request.memory_share = parse_percentage(flag, text);
      },
      "In place of --size: the largest system that takes this much of the free memory");
  flags.choice("--method", request.method, {"lu", "cholesky"}, "The factorization (default: lu)");
  flags.each(
      "--grid", "PxQ",
      [&](const std::string& flag, const std::string& text) {
        request.grid = parse_grid(flag, text);
      },
      "Rows and columns of ranks (default: as square as can be)");
  flags.count(
      "--block", request.block, 1, 4096,
      fmt::format("The order of the blocks that are dealt out (default: {})", request.block));
  request.execution.declare(flags, "; or the peer mkl, mkl_vector, openblas or aocl");
  flags.each(
      "--peer", "NAME=LIBRARY",
      [&](const std::string& flag, const std::string& text) {
        if (request.peer) throw Refusal("{} can be given only once here", flag);
        request.peer = parse_peer(text);
      },
      "Compute with this LAPACK's BLAS, in place of a variant");
  flags.text("--scalapack", "LIBRARY", request.scalapack,
             "The ScaLAPACK to load (default: the system's)");
  flags.text("--out", "FILE", request.out, "Write the result as JSON");
  flags.toggle("--json", request.json, "Print it as JSON");
  declare_host_label(flags, request.host_label);
}

std::optional<Peer> load_requested_peer(const SpreadRequest& request) {
  const std::string& name = request.execution.variant;
  if (request.peer) {
    const auto& [given, library] = *request.peer;
    if (!name.empty() && name != given) throw Refusal("give --variant or --peer, not both");
    if (given == "best" || is_among(lowercase(given), variant_names()))
      throw Refusal("--peer {}: that name is taken", given);
    return load_lapack(given, library);
  }
  const bool unlocks = name == "mkl_vector";
  if (!unlocks && !is_among(name, kKnownLapacks)) return std::nullopt;
  if (unlocks) unlock_mkl();
  std::optional<Peer> peer = find_installed_lapack(unlocks ? "mkl" : name);
  if (!peer) throw Refusal("{} is {}", name, not_installed());
  peer->contender.name = name;
  if (peer->is_locked_mkl) find_mkl_path(*peer);
  return peer;
}

Distribution distribute(const SpreadRequest& request, const Ranks& ranks) {
  const std::array<Index, 2> grid = request.grid[0] > 0 ? request.grid : squarest_grid(ranks.size);
  ranks.agree([&] {
    if ((request.size > 0) == (request.memory_share > 0))
      throw Refusal("give either --size or --memory");
    if (grid[0] * grid[1] == ranks.size) return;
    throw Refusal("--grid {}x{} needs {}, but {} started", grid[0], grid[1],
                  counted(grid[0] * grid[1], "rank"),
                  ranks.size == 1 ? "1 was" : fmt::format("{} were", ranks.size));
  });
  const auto layout_of = [&](Index n, Index rank) {
    return Distribution{{n, request.block, grid[0], rank / grid[1]},
                        {n, request.block, grid[1], rank % grid[1]}};
  };

  Index n = request.size;
  if (n == 0) {
    double least = -available_memory();
    ranks.take_largest({&least, 1});
    // Rank 0 has the most blocks.
    const auto fits = [&](Index order) {
      return layout_of(order, 0).bytes() <= -least * request.memory_share;
    };
    for (Index step = request.block << 26; step >= request.block; step /= 2) {
      if (n + step <= kLargestOrder && fits(n + step) && is_countable(layout_of(n + step, 0)))
        n += step;
    }
    ranks.agree([&] {
      if (n == 0) throw Refusal("--memory leaves no room for even one block");
    });
    if (ranks.is_root() && fits(n + request.block)) {
      warn(fmt::format(
          "the order is only {}, since a rank of ScaLAPACK can have 16 GiB; start more ranks", n));
    }
  }
  const Distribution layout = layout_of(n, ranks.rank);
  ranks.agree([&] {
    require_memory(layout.bytes(), fmt::format("a rank's part of a system of order {}", n));
    if (!is_countable(layout))
      throw Refusal("a rank of ScaLAPACK can have only 16 GiB of a matrix; start more ranks");
  });
  return layout;
}

}  // namespace hotloop

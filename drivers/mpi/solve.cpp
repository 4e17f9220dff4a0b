// One generated system on all ranks. ScaLAPACK distributes the work, and our kernels or a peer do
// it.
#include <omp.h>

#include "drivers/commands/commands.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/machine/job_facts.hpp"
#include "drivers/mpi/job.hpp"
#include "drivers/scalapack/request.hpp"
#include "drivers/scalapack/scalapack.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// As HPL counts them.
double flops_of(const LocalSystem& system) {
  const auto n = static_cast<double>(system.layout.rows.n);
  return system.is_symmetric ? n * n * n / 3 + 2.5 * n * n : 2 * n * n * n / 3 + 1.5 * n * n;
}

// Summed over the ranks.
Json describe_local_calls(const BlasRoutines& routines, const World& world) {
  Json calls = Json::object();
  for (const BlasRoutine& routine : routines) {
    std::array sums{static_cast<double>(routine.calls), routine.flops, routine.seconds};
    world.add_up(sums);
    calls[routine.name] = {
        {"calls", static_cast<Index>(sums[0])}, {"flops", sums[1]}, {"seconds", sums[2]}};
  }
  return calls;
}

double sum_of(const Json& calls, const char* field) {
  double sum = 0;
  for (const Json& routine : calls) sum += routine[field].get<double>();
  return sum;
}

Json solve_and_judge(LocalSystem& system, const Scalapack& scalapack, const World& world) {
  std::chrono::steady_clock::time_point start;
  const Index info = scalapack.solve(system, [&] {
    double nothing = 0;
    world.add_up({&nothing, 1});
    start = std::chrono::steady_clock::now();
  });
  std::array largest{
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
      static_cast<double>(info), -static_cast<double>(info)};
  world.take_largest(largest);
  const auto [seconds, column, invalid] = largest;
  const Json calls = describe_local_calls(scalapack.routines(), world);
  world.agree([&, argument = invalid] {
    if (argument > 0) throw Refusal("ScaLAPACK refused its argument {}", argument);
    if (sum_of(calls, "calls") == 0)
      throw Refusal("{} has a BLAS of its own built in", scalapack.path());
  });

  const std::optional<Measure> residual =
      column > 0 ? std::nullopt : std::optional(system.residual(world));
  const bool is_right = !world.any(!residual || !residual->passed());
  const char* breakdown = system.is_symmetric ? "not_positive_definite" : "singular";
  const double computing = sum_of(calls, "seconds") / world.size;
  return {{"status", is_right   ? "ok"
                     : residual ? "inaccurate"
                                : breakdown},
          {"column", column > 0 ? Json(static_cast<Index>(column)) : Json()},
          {"residual_ratio", residual ? Json(residual->ratio) : Json()},
          {"gflop_per_second", is_right ? Json(1e-9 * flops_of(system) / seconds) : Json()},
          {"flops", flops_of(system)},
          {"seconds", seconds},
          {"computing_seconds", computing},
          {"communicating_seconds", seconds - computing},
          {"local_calls", calls}};
}

std::string describe_solution(const Json& result) {
  const auto real = [&](const char* key) { return result[key].get<double>(); };
  const std::string status = result["status"];
  std::vector<std::string> calls;
  for (const auto& [name, routine] : result["local_calls"].items()) {
    if (routine["calls"] != 0)
      calls.push_back(fmt::format("{} {}", routine["calls"].get<Index>(), name));
  }
  std::vector<std::vector<std::string>> lines{
      {"System", fmt::format("n = {}, by {}, in blocks of {}", real("n"),
                             result["method"].get<std::string>(), real("block"))},
      {"Ranks", fmt::format("{} x {}, with {} each, on {}", result["grid"][0].get<int>(),
                            result["grid"][1].get<int>(), counted(result["threads"], "thread"),
                            counted(result["nodes"], "node"))},
      {"Local calls", fmt::format("{}, by {}: {:.0f} % of the flops", join(calls),
                                  result["variant"].get<std::string>(),
                                  100 * sum_of(result["local_calls"], "flops") / real("flops"))},
      {"Time", fmt::format("{}, of which {:.0f} % in those calls", format_seconds(real("seconds")),
                           100 * real("computing_seconds") / real("seconds"))}};
  if (status == "ok")
    lines.push_back({"Rate", fmt::format("{:.4g} GFLOP/s", real("gflop_per_second"))});
  if (result["column"].is_null()) {
    lines.push_back({"Residual", fmt::format("{:.3g}, by HPL's test, which passes below 16",
                                             real("residual_ratio"))});
  }
  lines.push_back(
      {"Status",
       status + (result["column"].is_null() ? "" : fmt::format(", at column {}", real("column")))});
  return format_table(lines, 2);
}

int run_solve(const SpreadRequest& request) {
  Execution execution = request.execution;
  const World& world = settle_in_job(execution);
  std::optional<OutputFile> out;
  std::optional<Peer> peer;
  std::optional<Scalapack> scalapack;
  std::string contender;
  world.agree([&] {
    if (world.is_root() && !request.out.empty()) out.emplace(request.out);
    if (out && request.json) out->protect_json_output();
    // A peer's own threads take the CPUs of the thread that loads it, so that comes before binding.
    peer = load_requested_peer(request);
    if (peer) execution.variant.clear();
    contender = execution.start(world.is_root());
    if (peer) {
      contender = peer->contender.name;
      peer->contender.activate(omp_get_max_threads());
    }
    scalapack.emplace(request.scalapack, peer);
  });
  require_alike(world, to_text({request.size, request.memory_share, request.method, request.grid,
                                request.block}));
  const Distribution layout = distribute(request, world);
  const JobFacts job = describe_job("solve", world, contender, request.host_label);
  std::optional<LocalSystem> system;
  world.agree([&] { system.emplace(layout, request.method == "cholesky"); });

  Json result = job.fields;
  result.update({{"n", layout.rows.n},
                 {"method", request.method},
                 {"block", request.block},
                 {"grid", {layout.rows.ranks, layout.columns.ranks}},
                 {"scalapack", job.anonymizer.file(scalapack->path())}});
  if (peer) {
    result["peer"] = {{"library", job.anonymizer.file(peer->library)},
                      {"version", peer->version},
                      {"code_path", peer->code_path}};
  }
  result.update(solve_and_judge(*system, *scalapack, world));
  world.agree_with_root([&] {
    for (const std::string& warning : peer ? peer->warnings : std::vector<std::string>{})
      warn(warning);
    const std::string json = to_text(result) + "\n";
    deliver({[&] {
               if (out) out->write(json);
             },
             [&] { print_result(request.json ? json : describe_solution(result)); }});
  });
  return result["status"] == "ok" ? kSuccess : kFailureFound;
}

}  // namespace

Command mpi_solve_command() {
  return {"solve", "Solve one generated system on all ranks, through ScaLAPACK",
          "mpirun -n 4 hotloop-mpi solve --size 10000",
          with_options<SpreadRequest>(declare, run_solve)};
}

}  // namespace hotloop

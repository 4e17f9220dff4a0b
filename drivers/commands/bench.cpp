#include <cctype>
#include <map>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/bench/table.hpp"
#include "drivers/commands/commands.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

struct Options {
  BenchRequest request;
  std::string out;
  bool json = false;
  bool no_ceilings = false;
  std::vector<std::string> others;
};

std::pair<std::string, std::string> parse_peer(const std::string& text) {
  const std::size_t equals = text.find('=');
  const std::string name = text.substr(0, equals);
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  if (equals == std::string::npos || equals + 1 == text.size() || name.empty() ||
      !std::all_of(name.begin(), name.end(), is_plain)) {
    throw Refusal("--peer takes NAME=LIBRARY, with only letters, digits and _-. in NAME, not '{}'",
                  text);
  }
  return {name, text.substr(equals + 1)};
}

void declare(Flags& flags, Options& options) {
  BenchRequest& request = options.request;
  std::vector<std::string> kernels;
  for (const BenchKernel& kernel : bench_kernels()) kernels.push_back(kernel.name);
  flags.words("--kernel", request.kernels, kernels, "Kernels (default: all)");
  flags.words("--variant", request.variants, {},
              join(variant_names()) +
                  ", best, or the peers eigen, mkl, openblas and native "
                  "(default: all that run here, but native)");
  flags.words("--precision", request.precisions, {"f32", "f64"}, "Precisions (default: both)");
  flags.counts("--size", request.sizes, 1, INT32_MAX, "Matrix orders (default: 32,333,1200)");
  flags.counts("--cells", request.cells, 4, 800, "CoMD's unit cells per edge (default: 6,21,56)");
  flags.counts("--threads", request.threads, 1, kMostThreads,
               "Thread counts (default: one and all)");
  flags.words("--triangle", request.triangles, {"lower", "upper"}, "Stored triangles");
  flags.counts("--nrhs", request.nrhs, 1, INT32_MAX,
               "Right-hand sides of the substitutions (default: 1)");
  flags.counts("--species", request.species, 1, 1'000'000,
               "Species of advance_position (default: 1)");
  flags.words("--placement", request.placements, {"compact", "spread"}, "Where threads go");
  flags.text("--matrix", "FILE", request.matrix,
             "Time the dense kernels on a Matrix Market or Rodinia file");
  flags.each(
      "--peer", "NAME=LIBRARY",
      [&request](const std::string&, const std::string& text) {
        request.peers.push_back(parse_peer(text));
      },
      "Also time this LAPACK; may be repeated");
  flags.text("--out", "FILE", options.out, "Write Google Benchmark's JSON, after every benchmark");
  flags.toggle("--json", options.json, "Print that JSON instead of the table");
  flags.toggle("--no-ceilings", options.no_ceilings, "Do not measure the FMA peaks and bandwidths");
  flags.text("--host-label", "NAME", request.host_label,
             "For publishing: call the host NAME, and record no folders or user names");
  flags.others(options.others);
}

Json describe_run(const Contenders& contenders, const Anonymizer& anonymizer) {
  std::string command = "hotloop";
  for (const std::string& argument : anonymizer.arguments(command_arguments())) {
    command += " " + shell_quoted(argument);
  }
  Json run{{"format_version", kResultFormatVersion},
           {"complete", false},
           {"command", command},
           {"machine", machine_facts()}};
  for (const char* list : {"variants", "peers", "skipped", "ceilings"}) run[list] = Json::array();
  for (const Implementation& one : contenders.implementations) run["variants"].push_back(one.name);
  for (const Peer& peer : contenders.peers) {
    run["peers"].push_back({{"name", peer.implementation.name},
                            {"library", peer.library},
                            {"version", peer.version},
                            {"code_path", peer.code_path}});
    for (const std::string& warning : peer.warnings) run["machine"]["warnings"].push_back(warning);
  }
  run["skipped"] = contenders.skipped;
  return run;
}

std::string render(const Results& results, const std::string& format) {
  if (format == "json") return results.to_json();
  return format == "csv" ? results.to_csv() : format_report(results);
}

struct Destination {
  OutputFile file;
  std::string format;
};

void run_heats(const std::vector<Heat>& heats, const BenchmarkFlags& flags, bool with_ceilings,
               const std::vector<Destination>& destinations, Results& results) {
  std::map<std::pair<int, Placement>, Ceilings> ceilings;
  Progress progress(heats.size());
  for (const Heat& heat : heats) {
    const Experiment& experiment = heat.experiment;
    progress.start_step(experiment.kernel->name + "/" + experiment.label());
    const Ceilings* own_ceilings = nullptr;
    if (with_ceilings) {
      const auto [found, is_new] = ceilings.try_emplace({experiment.threads, experiment.placement},
                                                        experiment.threads, experiment.placement);
      own_ceilings = &found->second;
      if (is_new) results.context["hotloop"]["ceilings"].push_back(own_ceilings->to_json());
    }
    run_heat(heat, flags, own_ceilings, [&](Json rows) {
      results.add(std::move(rows));
      for (const auto& [file, format] : destinations) {
        if (file.is_replaceable()) file.write(render(results, format));
      }
    });
  }
}

int run(const Options& options) {
  const BenchmarkFlags flags(options.others);
  std::vector<Destination> destinations;
  if (!options.out.empty()) destinations.push_back({OutputFile(options.out), "json"});
  if (!flags.out.empty()) destinations.push_back({OutputFile(flags.out), flags.out_format});
  const std::string format = options.json ? "json" : flags.format;
  for (const Destination& destination : destinations) {
    destination.file.protect(options.request.matrix);
    if (format == "json") destination.file.protect_json_output();
  }

  Contenders contenders = choose_contenders(options.request);
  const std::vector<Heat> heats = plan_heats(options.request, flags, contenders);
  if (flags.list_tests) {
    for (const Heat& heat : heats) {
      for (const Implementation* entrant : heat.entrants) {
        fmt::print("{}/manual_time\n", heat.experiment.name(entrant->name));
      }
    }
    return kSuccess;
  }

  Results results(google_benchmark_context(), flags.aggregates_only);
  const Anonymizer anonymizer(options.request.host_label);
  Json& run = results.context["hotloop"] = describe_run(contenders, anonymizer);
  anonymizer.clean(results.context);
  const auto cpus = std::ssize(Topology::here().cpus());
  for (const Index threads : options.request.threads) {
    if (threads > cpus)
      run["machine"]["warnings"].push_back(fmt::format("{} threads share {} CPUs", threads, cpus));
  }
  for (const Json& warning : run["machine"]["warnings"]) warn(warning.get<std::string>());

  run_heats(heats, flags, !options.no_ceilings, destinations, results);
  run["complete"] = true;
  fmt::print("{}", render(results, format));
  for (const Destination& to : destinations) to.file.write(render(results, to.format));
  return results.any_error() ? kFailureFound : kSuccess;
}

}  // namespace

Command bench_command() {
  return {"bench", "Time kernels and check their answers; --benchmark_* flags pass through",
          "hotloop bench --kernel cholesky,lu --size 100,2000 --threads 1 --out run.json",
          with_options(declare, run)};
}

}  // namespace hotloop

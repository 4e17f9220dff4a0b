#include "drivers/bench/options.hpp"

#include <cctype>

#include "drivers/bench/anonymizer.hpp"
#include "drivers/bench/reproduction.hpp"
#include "drivers/bench/results.hpp"
#include "drivers/bench/runner.hpp"
#include "drivers/engine/meters.hpp"
#include "drivers/files/layout.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

// The commonest, and then those of the kernels that have others.
std::string describe_defaults(const std::string& name) {
  std::map<std::string, std::vector<std::string>> kernels;
  for (const Kernel& kernel : catalogue()) {
    for (const Parameter& one : kernel.parameters) {
      if (one.name == name) kernels[one.text(one.defaults)].push_back(kernel.name);
    }
  }
  const auto users = [](const auto& entry) { return entry.second.size(); };
  std::string text = kernels.extract(std::ranges::max_element(kernels, {}, users)).key();
  for (const auto& [defaults, names] : kernels) text += "; " + defaults + " for " + join(names);
  return text;
}

void declare_parameters(Flags& flags, BenchRequest& request, bool sizes) {
  for (const Parameter& one : catalogue_parameters(sizes)) {
    std::vector<Index>& values = request.values[one.name];
    if (one.words.empty()) {
      flags.counts(one.flag, values, one.least, one.most,
                   fmt::format("{} (default: {})", one.help, describe_defaults(one.name)));
    } else {
      flags.positions(one.flag, values, one.words, one.help);
    }
  }
}

}  // namespace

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

void declare_peers(Flags& flags, BenchRequest& request) {
  const auto add = [&request](const std::string&, const std::string& text) {
    request.peers.push_back(parse_peer(text));
  };
  flags.each("--peer", "NAME=LIBRARY", add, "Also time this LAPACK; may be repeated");
}

void declare_timeout(Flags& flags, BenchRequest& request, const std::string& usual) {
  const auto set = [&request](const std::string& flag, const std::string& text) {
    request.patience.given_seconds = parse_real(flag, text);
    if (request.patience.given_seconds > 0) return;
    throw Refusal("--timeout takes a positive number of seconds");
  };
  flags.each("--timeout", "SECONDS", set,
             "After so long in one batch of calls, a contender hangs (default: " + usual + ")");
}

void declare_slow_threshold(Flags& flags, double& share) {
  const auto set = [&share](const std::string& flag, const std::string& text) {
    share = parse_percentage(flag, text);
  };
  flags.each("--slow-threshold", "PERCENT", set,
             "What is this many percent below its like is slow (default: 15)");
}

void declare(Flags& flags, BenchOptions& options) {
  BenchRequest& request = options.request;
  flags.words("--kernel", request.kernels, kernel_names(), "Kernels (default: all)");
  flags.words(
      "--variant", request.variants, {},
      join(variant_names()) +
          ", best, or the peers eigen, mkl, mkl_vector, mkl_compact, openblas, aocl and native "
          "(default: all that run here, but native); on a GPU, " +
          join(gpu_contender_names(true)));
  flags.suggest("--variant", contender_names());
  flags.words("--precision", request.precisions, {"f32", "f64"}, "Precisions (default: both)");
  declare_parameters(flags, request, true);
  request.threads.declare(flags);
  declare_parameters(flags, request, false);
  flags.words("--placement", request.placements, {"compact", "spread"}, "Where threads go");
  flags.text("--matrix", "FILE", request.matrix,
             "Time the dense kernels on the matrix in this file");
  flags.words("--layout", request.layout, layout_words(),
              "How to read that file, if it is ambiguous");
  declare_peers(flags, request);
  flags.text("--out", "FILE", options.out, "Write Google Benchmark's JSON, after every benchmark");
  flags.toggle("--json", options.json, "Print that JSON instead of the table");
  flags.toggle("--verbose", options.verbose, "Print every benchmark, and all that is known of it");
  declare_timeout(flags, request, "10, and more for large sizes; on a cluster, 600");
  flags.toggle("--no-ceilings", options.no_ceilings, "Do not measure the FMA peaks and bandwidths");
  declare_host_label(flags, request.host_label);
  flags.others(options.others);
}

std::vector<Destination> open_destinations(const BenchOptions& options,
                                           const BenchmarkFlags& flags) {
  std::vector<Destination> destinations;
  if (!options.out.empty()) destinations.push_back({options.out, OutputFile(options.out), "json"});
  if (!flags.out.empty())
    destinations.push_back({flags.out, OutputFile(flags.out), flags.out_format});
  for (const Destination& destination : destinations) {
    destination.file.protect(options.request.matrix);
    if (options.format(flags) == "json") destination.file.protect_json_output();
  }
  return destinations;
}

Json describe_run(const std::string& program, const BenchRequest& request, const Lineup& lineup,
                  const Json& machine) {
  const Anonymizer anonymizer(request.host_label);
  Json run{{"format_version", kResultFormatVersion},
           {"complete", false},
           {"command", recorded_command(program, anonymizer)},
           {"machine", machine}};
  for (const char* list : {"variants", "peers", "skipped", "ceilings"}) run[list] = Json::array();
  for (const Entrant& one : lineup.contenders) run["variants"].push_back(one.name);
  Json& warnings = run["machine"]["warnings"];
  run["peers"] = lineup.peers;
  if (!lineup.gpu.is_null()) run["gpu"] = lineup.gpu;
  for (const std::string& warning : lineup.warnings) warnings.push_back(warning);
  for (const std::string& warning : request_warnings(request)) warnings.push_back(warning);
  run["skipped"] = lineup.skipped;
  run["ignored_variables"] = lineup.ignored_variables;
  const std::string unmeasured = describe_unmeasured();
  run["unmeasured"] = unmeasured.empty() ? Json() : Json(unmeasured);

  Json context = google_benchmark_context();
  context["executable"] = program;
  context["hotloop"] = run;
  anonymizer.clean(context);
  return context;
}

}  // namespace hotloop

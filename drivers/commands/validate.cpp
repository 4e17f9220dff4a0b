#include <map>

#include "drivers/commands/commands.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/progress.hpp"
#include "drivers/support/text.hpp"
#include "drivers/support/variant_choice.hpp"
#include "validate/cases.hpp"

namespace hotloop {
namespace {

struct Options {
  bool quick = false;
  bool json = false;
  std::vector<std::string> kernels;
  std::vector<std::string> variants;
  std::vector<std::string> precisions;
  std::vector<Index> threads;
  std::string only_case;
};

std::vector<std::string> kernel_names(const std::vector<Case>& cases) {
  std::vector<std::string> names;
  for (const Case& one : cases) {
    if (std::count(names.begin(), names.end(), one.kernel) == 0) names.push_back(one.kernel);
  }
  return names;
}

void declare(Flags& flags, Options& options) {
  flags.toggle("--quick", options.quick, "Fewer and smaller cases");
  flags.toggle("--json", options.json, "Print JSON");
  flags.words("--kernel", options.kernels, {}, "Kernels (default: all)");
  flags.words("--variant", options.variants, {}, "Variants (default: all that run here)");
  flags.words("--precision", options.precisions, {"f32", "f64"}, "Precisions (default: both)");
  flags.counts("--threads", options.threads, 1, kMostThreads,
               "Thread counts (default: one and all)");
  flags.text("--case", "NAME", options.only_case, "Only the case that a failure names");
}

std::vector<Case> choose_cases(const Options& options) {
  std::vector<Case> cases = validation_cases(options.quick ? Depth::quick : Depth::full);
  std::vector<std::string> kernels;
  kernels.reserve(options.kernels.size());
  for (const std::string& name : options.kernels)
    kernels.push_back(parse_choice("--kernel", name, kernel_names(cases)));
  const auto excludes = [](const std::vector<std::string>& wanted, const std::string& name) {
    return !wanted.empty() && std::count(wanted.begin(), wanted.end(), name) == 0;
  };
  std::erase_if(cases, [&](const Case& one) {
    return excludes(kernels, one.kernel) || excludes(options.precisions, one.precision) ||
           (!options.only_case.empty() && one.name != options.only_case);
  });
  if (cases.empty()) throw Refusal("there is no case '{}'", options.only_case);
  return cases;
}

struct Tally {
  Index runs = 0;
  Index failures = 0;
  Measure worst;
  std::string worst_case;
};

struct Outcome {
  Json results = Json::array();
  Json failures = Json::array();
};

// Runs the cases of one kernel in one precision.
void run_cases(const std::vector<Case>& cases, const std::vector<std::string>& variants,
               const Options& options, Outcome& outcome) {
  std::vector<Index> thread_counts = options.threads;
  if (thread_counts.empty()) thread_counts = {1, std::max(default_threads(), 2)};
  std::map<std::string, Tally> tallies;
  for (const Case& one : cases) {
    const Trial trial = one.prepare();
    for (const std::string& variant : variants) {
      const Implementation implementation = our_variant(variant);
      Tally& tally = tallies[variant];
      for (const Index threads : thread_counts) {
        implementation.activate(static_cast<int>(threads));
        const Measure measure = trial(implementation);
        ++tally.runs;
        if (tally.worst.keep_worst(measure)) tally.worst_case = one.name;
        if (measure.passed()) continue;
        ++tally.failures;
        outcome.failures.push_back(
            {{"kernel", one.kernel},
             {"variant", variant},
             {"precision", one.precision},
             {"threads", threads},
             {"case", one.name},
             {"message", measure.describe()},
             {"rerun",
              fmt::format(
                  "hotloop validate --kernel {} --variant {} --precision {} --threads {} --case {}",
                  one.kernel, variant, one.precision, threads, one.name)}});
      }
    }
  }
  for (const std::string& variant : variants) {
    const Tally& tally = tallies[variant];
    outcome.results.push_back({{"kernel", cases.front().kernel},
                               {"variant", variant},
                               {"precision", cases.front().precision},
                               {"runs", tally.runs},
                               {"failures", tally.failures},
                               {"worst_ratio", tally.worst.ratio},
                               {"limit", tally.worst.limit},
                               {"worst_case", tally.worst_case}});
  }
}

void print_report(const Outcome& outcome, const std::vector<Skip>& skipped) {
  constexpr std::size_t kFailuresShown = 10;
  std::vector<std::vector<std::string>> table{
      {"Kernel", "precision", "variant", "result", "worst case", "ratio", "limit", "runs"}};
  Index runs = 0;
  for (const Json& row : outcome.results) {
    runs += row["runs"].get<Index>();
    table.push_back({row["kernel"], row["precision"], row["variant"],
                     row["failures"] == 0 ? "ok" : "FAILED", row["worst_case"],
                     fmt::format("{:.3g}", row["worst_ratio"].get<double>()),
                     fmt::format("{:g}", row["limit"].get<double>()), row["runs"].dump()});
  }
  fmt::print("{}\n", format_table(table, 5));
  for (std::size_t i = 0; i < std::min(outcome.failures.size(), kFailuresShown); ++i) {
    const Json& failure = outcome.failures[i];
    fmt::print("FAILED: {}\n  {}\n", failure["message"].get<std::string>(),
               failure["rerun"].get<std::string>());
  }
  for (const Skip& skip : skipped) fmt::print("Skipped {}: {}.\n", skip.what, skip.reason);
  fmt::print("{} of {} runs passed.\n", runs - std::ssize(outcome.failures), runs);
}

int run(const Options& options) {
  std::vector<Skip> skipped;
  std::vector<std::string> variants;
  if (options.variants.empty()) variants = default_variants(skipped);
  for (const std::string& word : options.variants) {
    const std::string variant = resolve_variant(word);
    if (std::count(variants.begin(), variants.end(), variant) == 0) variants.push_back(variant);
  }

  std::map<std::string, std::vector<Case>> groups;
  for (const Case& one : choose_cases(options))
    groups[one.kernel + " " + one.precision].push_back(one);
  Outcome outcome;
  {
    Progress progress(groups.size());
    for (const auto& [name, cases] : groups) {
      progress.start_step(name);
      run_cases(cases, variants, options, outcome);
    }
  }

  if (options.json) {
    Json skips = Json::array();
    for (const Skip& skip : skipped)
      skips.push_back({{"what", skip.what}, {"reason", skip.reason}});
    fmt::print("{}\n", to_text({{"passed", outcome.failures.empty()},
                                {"results", outcome.results},
                                {"failures", outcome.failures},
                                {"skipped", skips}}));
  } else {
    print_report(outcome, skipped);
  }
  return outcome.failures.empty() ? kSuccess : kFailureFound;
}

}  // namespace

Command validate_command() {
  return {"validate", "Check every kernel and variant against Eigen and by LAPACK's ratios",
          "hotloop validate --quick", with_options(declare, run)};
}

}  // namespace hotloop

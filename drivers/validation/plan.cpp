#include "drivers/validation/plan.hpp"

#include "drivers/bench/anonymizer.hpp"
#include "drivers/machine/team.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/preloads.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "validate/catalogue.hpp"
#include "validate/fenced_memory.hpp"

namespace hotloop {
namespace {

std::vector<std::string> choose_kernels(const ValidationRequest& request) {
  std::vector<std::string> known = kernel_names();
  const auto ours_alone = std::stable_partition(known.begin(), known.end(), [](const auto& name) {
    return !kernel_named(name).lapack_routines.empty();
  });
  if (!request.lapack.empty() && !request.is_user_variant) known.erase(ours_alone, known.end());
  if (request.kernels.empty()) return known;
  std::vector<std::string> chosen;
  chosen.reserve(request.kernels.size());
  for (const std::string& name : request.kernels) {
    chosen.push_back(parse_choice("--kernel", name, known));
  }
  return chosen;
}

// A GPU's variants have only some kernels, and Rodinia's have none of their arguments.
bool has_case(const std::string& contender, const Case& one) {
  const GpuContender* on_gpu = find_gpu_contender(contender);
  return on_gpu == nullptr || (is_among(one.kernel, on_gpu->kernels) &&
                               (contender != kCudaReference || one.invalid_argument == 0));
}

std::vector<Case> choose_cases(const ValidationRequest& request,
                               const std::vector<std::string>& contenders) {
  std::vector<Case> cases = validation_cases(request.quick ? Depth::quick : Depth::full);
  const std::vector<std::string> kernels = choose_kernels(request);
  std::erase_if(cases, [&](const Case& one) {
    const auto has_it = [&](const std::string& contender) { return has_case(contender, one); };
    return !is_among(one.kernel, kernels) || std::ranges::none_of(contenders, has_it) ||
           (request.is_user_variant && one.invalid_argument != 0) ||
           (!request.precisions.empty() && !is_among(one.precision, request.precisions));
  });
  for (const std::string& name : request.cases) {
    const auto is_it = [&](const Case& one) { return is_named(one, name); };
    if (std::none_of(cases.begin(), cases.end(), is_it))
      throw Refusal("there is no case '{}'", name);
  }
  std::erase_if(cases, [&](const Case& one) {
    const auto names_it = [&](const std::string& name) { return is_named(one, name); };
    return !request.cases.empty() &&
           std::none_of(request.cases.begin(), request.cases.end(), names_it);
  });
  for (const std::string& name : request.kernels.empty() ? request.kernels : kernels) {
    const auto is_its = [&](const Case& one) { return one.kernel == name; };
    if (std::none_of(cases.begin(), cases.end(), is_its)) {
      if (request.cases.empty()) throw Refusal("{} has no {}", join(contenders), name);
      throw Refusal("--case names no case of {}", name);
    }
  }
  for (const std::string& contender : contenders) {
    const auto is_its = [&](const Case& one) { return has_case(contender, one); };
    if (std::ranges::none_of(cases, is_its)) throw Refusal("{} has none of those cases", contender);
  }
  std::stable_sort(cases.begin(), cases.end(), [](const Case& x, const Case& y) {
    return std::tie(x.kernel, x.precision) < std::tie(y.kernel, y.precision);
  });
  return cases;
}

std::vector<Index> choose_thread_counts(const ValidationRequest& request,
                                        std::vector<Skip>& skipped) {
  if (!request.threads.empty()) return request.threads.resolve();
  // Even one core can run the threaded code.
  if (thread_limit() > 1) return {1, std::max(default_threads(), 2)};
  skipped.push_back({"runs on several threads", "OpenMP's settings allow only one"});
  return {1};
}

}  // namespace

bool is_named(const Case& one, const std::string& name) {
  return name.ends_with('/') ? one.name.starts_with(name) : one.name == name;
}

void declare(Flags& flags, ValidationRequest& request) {
  flags.toggle("--quick", request.quick, "Fewer and smaller cases");
  flags.text("--lapack", "LIBRARY", request.lapack,
             "Check this library instead of ours: a file, or mkl or openblas");
  flags.each(
      "--user-variant", "LIBRARY",
      [&request](const std::string&, const std::string& file) {
        request.lapack = file;
        request.is_user_variant = true;
      },
      "Check a study's build of a [[variant]], on the functions that it defines");
  flags.words("--kernel", request.kernels, {}, "Kernels (default: all)");
  flags.suggest("--kernel", kernel_names());
  flags.words("--variant", request.variants, {},
              "Variants (default: all that run on the processor)");
  flags.suggest("--variant", variant_names_and_best());
  flags.words("--precision", request.precisions, {"f32", "f64"}, "Precisions (default: both)");
  request.threads.declare(flags);
  flags.words("--case", request.cases, {},
              "Only these cases; NAME/ stands for all whose names begin so");
  flags.real("--timeout", "SECONDS", request.timeout,
             "Seconds until a small call counts as hung; large ones get more (default: 10)");
  flags.toggle("--json", request.json, "Print JSON instead of the table");
  flags.text("--out", "FILE", request.out, "Write that JSON");
  flags.text("--junit", "FILE", request.junit, "Write JUnit XML");
  declare_host_label(flags, request.host_label);
}

ValidationPlan::ValidationPlan(const ValidationRequest& request) {
  require_preloads();
  if (request.timeout <= 0) throw Refusal("--timeout must be above 0");
  if (!request.lapack.empty()) {
    if (!request.variants.empty()) throw Refusal("give either --lapack or --variant");
    contenders = {kLapackContender};
  } else if (request.variants.empty()) {
    contenders = default_variants(skipped);
  }
  for (const std::string& word : request.variants) {
    const std::string variant = resolve_any_variant(word);
    if (!is_among(variant, contenders)) contenders.push_back(variant);
  }

  if (fence_clearance() != 0) {
    skipped.push_back(
        {"reads just outside an array", "QEMU faults on a masked load's unused lanes"});
  }

  cases = choose_cases(request, contenders);
  const std::vector<Index> thread_counts = choose_thread_counts(request, skipped);
  rehearse_team(static_cast<int>(thread_counts.back()), free_team);
  for (const Case& one : cases) {
    for (const std::string& contender : contenders) {
      if (find_gpu_contender(contender) != nullptr) {
        if (has_case(contender, one)) runs.push_back({&one, contender, 1});
        continue;
      }
      for (const Index threads : thread_counts) {
        // It is the slowest, and runs the same loops on any number of threads.
        if (request.quick && request.threads.empty() && contender == "reference" &&
            threads < thread_counts.back()) {
          continue;
        }
        runs.push_back({&one, contender, static_cast<int>(threads)});
      }
    }
  }
}

}  // namespace hotloop

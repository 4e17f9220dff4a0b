#include "drivers/validation/ledger.hpp"

#include "drivers/bench/anonymizer.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/shared_library.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"
#include "drivers/validation/rerun.hpp"
#include "validate/catalogue.hpp"

namespace hotloop {
namespace {

constexpr int kFormatVersion = 1;
constexpr Index kFailuresListed = 4;  // of each tally and family, so that none hides another

bool is_from_blas(const std::string& kernel) { return kernel_named(kernel).is_in_blas; }

std::array<std::string, 2> lapack_names(const std::string& kernel, const std::string& precision) {
  const std::string letter = precision == "f32" ? "s" : "d";
  const std::vector<std::string>& routines = kernel_named(kernel).lapack_routines;
  return {letter + routines.at(0) + "_", letter + routines.at(1) + "_"};
}

}  // namespace

Ledger::Tally& Ledger::tally_of(const Run& run) {
  return tallies_[{run.one->kernel, run.one->precision, run.contender}];
}

void Ledger::record(const Run& run, const Measure& measure, const std::string& output) {
  Tally& tally = tally_of(run);
  ++tally.runs;
  for (const std::string& name : request_.cases) {
    if (is_named(*run.one, name)) tally.named_cases_run.insert(name);
  }
  if (tally.worst.keep_worst(measure)) tally.worst_case = run.one->name;
  if (measure.passed()) return;
  ++tally.failures;
  if (++tally.failures_by_family[split(run.one->name, '/').front()] > kFailuresListed) return;
  const std::string file = library.is_null() ? request_.lapack : library["file"].get<std::string>();
  failures_.push_back({{"kernel", run.one->kernel},
                       {"variant", run.contender},
                       {"precision", run.one->precision},
                       {"threads", run.threads},
                       {"case", run.one->name},
                       {"message", measure.describe()},
                       {"output", Anonymizer(request_.host_label).text(output)},
                       {"rerun", rerun_command(request_, file, run)}});
}

void Ledger::skip(const Run& run, const std::string& reason, bool is_required) {
  ++tally_of(run).not_run;
  ++skips_[{run.one->kernel, reason, is_required}];
}

void Ledger::record_lack(const Run& run) {
  if (request_.lapack.empty())
    return record(run, Measure::violation("its module lacks the kernel"));
  if (request_.is_user_variant) return skip(run, "the variant does not define the function");
  const auto [first, second] = lapack_names(run.one->kernel, run.one->precision);
  const std::string routine = is_among(first, library["missing"]) ? first : second;
  std::string lack = "the library lacks " + routine;
  if (const Json& linked = library["linked"]; linked.contains(routine)) {
    lack += ", and only links to that of " + Anonymizer(request_.host_label).file(linked[routine]);
  }
  // A whole LAPACK has the solves, but needs no BLAS. --kernel names a factorization alone.
  const bool is_whole = request_.kernels.empty();
  const bool is_asked_for =
      is_from_blas(run.one->kernel) ? !is_whole : is_whole || routine == first;
  if (is_asked_for && lacks_reported_.insert(run.one->kernel + routine).second) {
    record(run, Measure::violation(lack));
  } else {
    skip(run, lack);
  }
}

void Ledger::leave_out(const Run& run) {
  skipped_.push_back(
      {run.one->kernel + " in " + run.contender, "the study left it out of its library"});
  // Those runs returned before they needed the kernel.
  std::erase_if(tallies_, [&](const auto& entry) {
    return entry.first[0] == run.one->kernel && entry.first[2] == run.contender &&
           entry.second.failures == 0;
  });
}

std::string Ledger::file_judged(const Key& key) const {
  if (const GpuContender* on_gpu = find_gpu_contender(key[2])) return on_gpu->file();
  if (request_.lapack.empty()) return file_serving(fmt::format("hotloop_{}_{}", key[0], key[1]));
  if (library.is_null()) return request_.lapack;
  const std::string own = library["file"];
  return !request_.is_user_variant && is_from_blas(key[0])
             ? library["linked"].value(lapack_names(key[0], key[1])[0], own)
             : own;
}

Json Ledger::list_skips() const {
  Json skips = skipped_;
  const auto add = [&](const Skip& skip, bool is_required) {
    skips.push_back(skip);
    if (is_required) skips.back()["required"] = true;
  };
  for (const auto& [key, count] : skips_) {
    const auto& [kernel, reason, is_required] = key;
    add({fmt::format("{} runs of {}", count, kernel), reason}, is_required);
  }

  std::set<std::string> checked;
  for (const auto& [key, tally] : tallies_) {
    if (tally.runs > 0) checked.insert(key.begin(), key.end());
    checked.insert(tally.named_cases_run.begin(), tally.named_cases_run.end());
  }
  std::vector<std::string> named = request_.cases;
  for (const std::string& kernel : request_.kernels) named.push_back(lowercase(kernel));
  named.insert(named.end(), request_.precisions.begin(), request_.precisions.end());
  if (!request_.variants.empty()) {
    named.insert(named.end(), plan_.contenders.begin(), plan_.contenders.end());
  }
  for (const std::string& name : named) {
    if (!checked.contains(name)) add({name, "it was asked for, and none of it could run"}, true);
  }
  return skips;
}

Json Ledger::result() const {
  const Anonymizer anonymizer(request_.host_label);
  Json results = Json::array();
  Index runs = 0;
  for (const auto& [key, tally] : tallies_) {
    runs += tally.runs;
    results.push_back({{"kernel", key[0]},
                       {"variant", key[2]},
                       {"precision", key[1]},
                       {"file", anonymizer.file(file_judged(key))},
                       {"runs", tally.runs},
                       {"failures", tally.failures},
                       {"not_run", tally.not_run},
                       {"threads_used", tally.threads_used > 0 ? Json(tally.threads_used) : Json()},
                       {"error_ratio", tally.worst.ratio},
                       {"error_limit", tally.worst.limit},
                       {"worst_case", tally.worst_case}});
  }
  if (runs == 0) {
    throw Refusal("nothing could be checked: {}",
                  skips_.empty() ? skipped_.back().what + ": " + skipped_.back().reason
                                 : std::get<1>(skips_.begin()->first));
  }
  Json result{{"format_version", kFormatVersion},
              {"passed", false},
              {"quick", request_.quick},
              {"library", library},
              {"results", results},
              {"failures", failures_},
              {"skipped", list_skips()},
              {"machine", machine_facts()}};
  if (!gpu.is_null()) result["gpu"] = gpu;
  result["passed"] = failures_.empty() && first_unchecked(result).empty();
  anonymizer.clean_machine(result["machine"]);
  if (Json& described = result["library"]; !described.is_null()) {
    described["file"] = anonymizer.file(described["file"]);
    for (Json& file : described["linked"]) file = anonymizer.file(file);
  }
  return result;
}

std::string first_unchecked(const Json& result) {
  for (const Json& skip : result["skipped"]) {
    if (!skip.contains("required")) continue;
    return fmt::format("{} could not be checked: {}", skip["what"].get<std::string>(),
                       skip["reason"].get<std::string>());
  }
  return "";
}

}  // namespace hotloop

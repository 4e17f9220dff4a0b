#include "drivers/validation/runs.hpp"

#include <cstring>
#include <map>

#include "drivers/machine/team.hpp"
#include "drivers/peers/gpu.hpp"
#include "drivers/peers/shared_library.hpp"
#include "drivers/peers/user_code.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace {

struct Complaint {
  std::string routine;
  int argument;
};

thread_local std::optional<Complaint> complaint;

}  // namespace

// LAPACK calls the program's handler for an invalid argument. Its own would end the process.
extern "C" void xerbla_(const char* name, const int* argument, std::size_t length) {
  // Callers in C may pass the length as an int, or not at all.
  const std::string_view routine(name, strnlen(name, std::min<std::size_t>(length & 0xffU, 6)));
  complaint = {hotloop::lowercase(std::string(routine)) + "_", *argument};
}

namespace hotloop {
namespace {

// So slow a rate that only a hang falls below it, even in a debug build or an emulator.
constexpr double kFlopsPerTimeout = 5e8;

// Some libraries bind to a handler of their own, which prints.
Measure check_complaint(const std::string& routine, Index status, bool printed) {
  const std::optional<Complaint> made = std::exchange(complaint, std::nullopt);
  if (made && (made->routine != routine || made->argument != -status)) {
    return Measure::violation(
        fmt::format("it called xerbla_ about argument {} of {}", made->argument, made->routine));
  }
  const bool is_due = status < 0 && status > HOTLOOP_ERROR_VARIANT;
  return is_due && !made && !printed ? Measure::violation("it did not call xerbla_") : Measure{};
}

Peer load_contender(const ValidationRequest& request) {
  const std::string& library = request.lapack;
  if (request.is_user_variant) {
    return with_our_factors(load_user_code(kLapackContender, std::filesystem::absolute(library)));
  }
  const std::optional<Peer> peer = is_among(library, kKnownLapacks)
                                       ? find_installed_lapack(library)
                                       : load_lapack(kLapackContender, library);
  if (!peer) throw Refusal("{} is {}, or give its library's path", library, not_installed());
  if (peer->kernels.empty()) return *peer;
  throw Refusal("{} would run the kernels of {}; for its own, set LD_PRELOAD={}", peer->library,
                file_serving("hotloop_version"), peer->kernels);
}

Json describe(const Peer& peer) {
  Json missing = Json::array();
  Json linked = Json::object();
  for (const auto& [routine, file] : peer.files) {
    if (file == peer.library) continue;
    if (!file.empty()) linked[routine] = file;
    const bool is_blas = routine.substr(1).starts_with("trs");
    if (file.empty() || !is_blas) missing.push_back(routine);
  }
  return {{"file", peer.library},
          {"version", peer.version},
          {"code_path", peer.code_path},
          {"missing", missing},
          {"linked", linked}};
}

RunReport attempt(const std::function<Measure()>& run) {
  try {
    return {RunReport::measured, run()};
  } catch (const Unavailable& reason) {
    return {reason.cause == Unavailable::does_not_apply ? RunReport::does_not_apply
            : reason.cause == Unavailable::no_routine   ? RunReport::no_routine
                                                        : RunReport::no_resources,
            {reason.what()}};
  } catch (const std::bad_alloc&) {
    return {RunReport::no_resources, {"out of memory"}};
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again) throw;
    return {RunReport::no_resources, {"the system cannot start another thread"}};
  }
}

}  // namespace

std::string RunReport::encode() const {
  return fmt::format("{} {} {} {} {}", static_cast<int>(kind), threads_used, measure.ratio,
                     measure.limit, measure.what);
}

RunReport RunReport::decode(const std::string& message) {
  std::string_view rest = message;
  const auto next_number = [&] {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(word.size() + 1);
    return parse_number<double>(word).value_or(0);  // too small for a double
  };
  RunReport report;
  report.kind = static_cast<Kind>(next_number());
  report.threads_used = static_cast<int>(next_number());
  report.measure.ratio = next_number();
  report.measure.limit = next_number();
  report.measure.what = rest;
  return report;
}

void perform_runs(const ValidationRequest& request, const std::vector<ValidationPlan::Run>& runs,
                  const Supervisor& supervisor) {
  // Unbound, so that concurrent callers and a library's own threads really run at once.
  int team = 1;
  free_team(team);
  std::optional<Peer> peer;
  const CallersSettings settings;
  // A large library can be slow to load from a shared file system.
  supervisor.begin_call("loading the library", 6 * request.timeout);
  if (!request.lapack.empty()) peer = load_contender(request);
  std::map<std::string, Contender> contenders;
  if (peer) contenders[kLapackContender] = peer->contender;
  Json gpu;
  for (const ValidationPlan::Run& run : runs) {
    if (contenders.contains(run.contender)) continue;
    const GpuContender* on_gpu = find_gpu_contender(run.contender);
    if (on_gpu == nullptr) {
      contenders[run.contender] = our_variant(run.contender);
      continue;
    }
    const Peer loaded = load_on_gpu(*on_gpu);
    gpu = {{"name", loaded.code_path}, {"version", loaded.version}};
    contenders[run.contender] = loaded.contender;
  }
  supervisor.end_call();
  const Measure loading = settings.still_hold();
  supervisor.send(to_text({{"library", peer ? describe(*peer) : Json()},
                           {"gpu", gpu},
                           {"fault", loading.passed() ? Json() : Json(loading.what)}}));

  const auto before = [&](const std::string& call, double flops) {
    supervisor.begin_call(call, request.timeout * (1 + flops / kFlopsPerTimeout));
  };
  const auto after = [&](const std::string& routine, Index status) {
    const bool printed = supervisor.end_call();
    return peer ? check_complaint(routine, status, printed) : Measure{};
  };
  const Case* current = nullptr;
  PreparedCase prepared;
  Verdicts verdicts;
  for (const ValidationPlan::Run& run : runs) {
    if (run.threads > 1 && std::exchange(team, run.threads) != run.threads) free_team(team);
    RunReport report = attempt([&] {
      if (current != run.one) {
        supervisor.begin_call("making the input", kIdleTimeouts * request.timeout);
        prepared = run.one->prepare();
        supervisor.end_call();
        verdicts.clear();
        current = run.one;
      }
      const Contender& contender = contenders[run.contender];
      contender.activate(run.threads);
      return examine(prepared, {contender, before, after}, verdicts);
    });
    if (!peer) report.threads_used = hotloop_threads_used();
    const char* shortage = hotloop_shortage();
    if (shortage != nullptr && report.kind == RunReport::measured && report.measure.passed()) {
      report = {RunReport::no_resources,
                {fmt::format("for lack of {}, only a slower path ran", shortage)}};
    }
    supervisor.send(report.encode());
  }
}

}  // namespace hotloop

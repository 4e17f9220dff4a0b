// Both commands load a user's library into this very process, which `study` supervises. They read a
// request from standard input, and write to its file `report`, since the library may print.
#include "drivers/peers/user_code.hpp"

#include <omp.h>
#include <sys/resource.h>

#include <cfenv>
#include <iostream>

#include "drivers/commands/commands.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/peers/shared_library.hpp"
#include "drivers/support/error.hpp"
#include "validate/guarded_call.hpp"

namespace hotloop {
namespace {

std::vector<std::byte> contents(const UserProblem& problem, const std::string& file,
                                std::size_t bytes) {
  std::vector<std::byte> data(bytes);
  problem.read(file, data);
  return data;
}

// Calls the `entry` of a `library` on a `problem`'s file `input`. The arguments are then written to
// the file `output`, or without one, they are judged.
Json call_once(const Json& request) {
  const std::map<std::string, Guards::Place> places{
      {"at_end", Guards::at_end}, {"near_end", Guards::near_end}, {"at_start", Guards::at_start}};
  const std::map<std::string, int> roundings{
      {"nearest", FE_TONEAREST}, {"up", FE_UPWARD}, {"down", FE_DOWNWARD}};
  const UserProblem problem = request["problem"];
  const std::string entry = request["entry"];
  const std::string output = request["output"];
  std::vector<std::byte> data = contents(problem, request["input"], problem.bytes);
  auto* function = SharedLibrary(request["library"]).find<UserFunction>(entry);
  omp_set_num_threads(request["threads"]);
  const Guards guards{places.at(request["place"]), entry == "hotloop_init",
                      roundings.at(request["rounding"])};
  std::vector<std::byte> again = request["twice"] ? data : std::vector<std::byte>();
  std::feclearexcept(FE_UNDERFLOW);
  Json report{{"seconds", call_guarded(problem, function, data, guards)}, {"error", nullptr}};
  report["underflows"] = std::fetestexcept(FE_UNDERFLOW) != 0;
  if (!again.empty()) {
    call_guarded(problem, function, again, guards);
    report["repeats"] = again == data;
  }
  if (!output.empty()) {
    OutputFile(problem.folder + "/" + output)
        .write({reinterpret_cast<const char*>(data.data()), data.size()});
    return report;
  }
  const Measure found =
      problem.judge(data.data(), contents(problem, "expected", problem.output_bytes).data(),
                    contents(problem, "tolerance", problem.output_bytes).data());
  if (!found.passed()) report["error"] = found.describe();
  return report;
}

Json list_offers(const Json& request) {
  const Peer variant = load_user_code("", request["library"]);
  return {{"timed", offers_of(variant.contender)},
          {"validated", offers_of(with_our_factors(variant).contender)}};
}

Command serving(const char* name, const char* summary, Json (*answer)(const Json&)) {
  const auto run = [answer] {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const Json request = Json::parse(std::cin);
    const OutputFile report(request["report"]);
    report.write(to_text(answer(request)));
    return kSuccess;
  };
  return {name, summary, "", [run](Flags&) { return run; }};
}

}  // namespace

Command user_call_command() { return serving("internal-call", "One guarded call", call_once); }

Command user_offers_command() {
  return serving("internal-offers", "The kernels of a user's variant", list_offers);
}

}  // namespace hotloop

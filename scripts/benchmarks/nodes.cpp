// Plays rank 0 of a made-up check, in which a few nodes have faults. `checks`, beside this file,
// runs it.
#include "drivers/bench/yardstick.hpp"
#include "drivers/check/judge.hpp"
#include "drivers/check/result.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"
#include "drivers/tests/generated_hosts.hpp"

namespace hotloop {
namespace {

constexpr int kCores = 128;

std::vector<std::string> reports_of(int nodes) {
  std::vector<std::string> reports;
  for (int number = 1; number <= nodes; ++number) {
    const bool is_slow = number > 200 && number <= 280;
    Host host = generated_host(number, is_slow ? 0.6 : 1, number == 13 ? kCores / 2 : kCores);
    if (is_slow) host.settings["bios"] = "2.1";
    if (number == 7) host.rates[0].by_cpu[77] = 7;
    if (number == 11) {
      host.incidents.push_back(
          {5, 0, "wrong_answer", 1, 1, format_date(), "lu", "generated", "true"});
    }
    reports.push_back(to_text(host, -1));
  }
  return reports;
}

// Only what rank 0 would do is timed.
Json play(int nodes, const std::string& out) {
  std::vector<std::string> reports = reports_of(nodes);
  CheckResult result{{{"date", format_date()},
                      {"command", "generated"},
                      {"version", "generated"},
                      {"mpi", "none"},
                      {"slow_threshold", kDefaultSlowThreshold}},
                     {},
                     true};
  std::string text;
  const double seconds = seconds_taken([&] {
    for (std::string& one : reports) result.hosts.push_back(Json::parse(std::exchange(one, {})));
    result.hosts = merge_parts(std::move(result.hosts));
    generate_links(result.hosts, [](int a, int b) { return a == 16 || b == 16 ? 0.5 : 1; });
    judge(result.hosts, {}, kDefaultSlowThreshold);
    OutputFile(out).write(result.to_json());
    text = result.to_text();
  });
  return {{"seconds", seconds}, {"text", text}, {"drain_list", result.drain_list()}};
}

}  // namespace
}  // namespace hotloop

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: hotloop_nodes NODES OUT.json\n", stderr);
    return 2;
  }
  std::puts(hotloop::to_text(hotloop::play(std::stoi(argv[1]), argv[2])).c_str());
}

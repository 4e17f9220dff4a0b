#include "drivers/machine/job_facts.hpp"

#include <omp.h>

#include <cstdlib>
#include <set>

#include "drivers/bench/results.hpp"
#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {

int launched_tasks() {
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* tasks = std::getenv(variable)) return parse_number<int>(tasks).value_or(1);
  }
  return 1;
}

void require_alike(const Ranks& ranks, const std::string& problem) {
  const std::vector<std::string> all = ranks.gather(problem);
  ranks.agree([&] {
    const auto other = std::ranges::find_if(all, [&](const auto& one) { return one != problem; });
    if (other == all.end()) return;
    throw Refusal("rank {} has other flags than rank 0, or only one of them is the reference",
                  other - all.begin());
  });
}

JobFacts describe_job(const char* command, const Ranks& ranks, const std::string& contender,
                      const std::string& host_label) {
  const Json own{host_name(), node_name(), contender, omp_get_max_threads(), ranks.is_crowded};
  std::set<std::string> hosts;
  std::set<std::string> nodes;
  std::set<std::string> contenders;
  int all_threads = 0;
  bool is_crowded = false;
  for (const std::string& text : ranks.gather(to_text(own, -1))) {
    const Json other = Json::parse(text);
    hosts.insert(other[0].get<std::string>());
    nodes.insert(other[1].get<std::string>());
    contenders.insert(other[2].get<std::string>());
    all_threads += other[3].get<int>();
    is_crowded = is_crowded || other[4].get<bool>();
  }
  const std::size_t node_count = std::max(hosts.size(), nodes.size());
  hosts.merge(nodes);
  JobFacts facts{{}, Anonymizer(host_label, {hosts.begin(), hosts.end()})};
  if (!ranks.is_root()) return facts;
  Json machine = machine_facts();
  facts.anonymizer.clean_machine(machine);
  facts.fields = {{"format_version", kResultFormatVersion},
                  {"command", command},
                  {"date", format_date()},
                  {"host", host_label.empty() ? node_name() : host_label},
                  {"variant", join({contenders.begin(), contenders.end()}, "+")},
                  {"nodes", node_count},
                  {"ranks", ranks.size},
                  {"threads", omp_get_max_threads()},
                  {"all_threads", all_threads},
                  {"crowded", is_crowded},
                  {"machine", machine}};
  return facts;
}

}  // namespace hotloop

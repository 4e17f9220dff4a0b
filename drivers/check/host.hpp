// What `check` keeps of one node. schemas/check.schema.json describes every member.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drivers/check/inventory.hpp"
#include "drivers/machine/seats.hpp"
#include "drivers/machine/topology.hpp"

namespace hotloop {

inline constexpr const char* kMemoryRate = "memory";
inline constexpr const char* kOtherGuests = "other guests of its host share its cores";
// A CPU that loses more of its time is busy with other work.
inline constexpr double kMostTimeLost = 0.1;

// By column, which keeps a cluster's file small.
struct CpuTable {
  Cpus number;
  std::vector<int> socket, core, domain, kind;
  std::vector<double> lost;    // the share of its time that went to other work
  std::vector<double> shared;  // the share of its core that other guests of a host took
  std::vector<double> kept;    // its rate at the end over its rate before

  static void fields(auto& self, const auto& visit) {
    visit("number", self.number);
    visit("socket", self.socket);
    visit("core", self.core);
    visit("domain", self.domain);
    visit("kind", self.kind);
    visit("lost", self.lost);
    visit("shared", self.shared);
    visit("kept", self.kept);
  }
};

// In GFLOP/s, or for memory in GB/s. 0 stands for a rate that could not be measured.
struct Rate {
  std::string name;  // such as lu/best/f64/n:448, which is the same on any processor
  std::string variant;
  double total = 0;
  std::vector<double> by_cpu;
  std::vector<double> over_time;

  // Such as "lu", "lu f32" and "lu mkl".
  [[nodiscard]] std::string label() const;
  [[nodiscard]] const char* unit() const { return name == kMemoryRate ? "GB/s" : "GFLOP/s"; }

  static void fields(auto& self, const auto& visit) {
    visit("name", self.name);
    visit("variant", self.variant);
    visit("total", self.total);
    visit("by_cpu", self.by_cpu);
    visit("over_time", self.over_time);
  }
};

struct Domain {
  int domain = 0;
  Cpus cpus;
  double gbyte_per_second = 0;

  static void fields(auto& self, const auto& visit) {
    visit("domain", self.domain);
    visit("cpus", self.cpus);
    visit("gbyte_per_second", self.gbyte_per_second);
  }
};

// A busy CPU that the check was not given.
struct Neighbour {
  int cpu = 0;
  int core = 0;
  int domain = 0;

  static void fields(auto& self, const auto& visit) {
    visit("cpu", self.cpu);
    visit("core", self.core);
    visit("domain", self.domain);
  }
};

// The wrong answers of one CPU, or the end of its worker.
struct Incident {
  int cpu = 0;
  int socket = 0;
  std::string kind;  // as a Failure's
  std::int64_t count = 0;
  // The rest is of the first.
  double seconds = 0;
  std::string date;
  std::string exercise;
  std::string message;
  std::string rerun;

  [[nodiscard]] std::string describe() const;

  static void fields(auto& self, const auto& visit) {
    visit("cpu", self.cpu);
    visit("socket", self.socket);
    visit("kind", self.kind);
    visit("count", self.count);
    visit("seconds", self.seconds);
    visit("date", self.date);
    visit("exercise", self.exercise);
    visit("message", self.message);
    visit("rerun", self.rerun);
  }
};

struct Link {
  std::string partner;
  double latency = 0;  // in seconds, one way
  double gbyte_per_second = 0;
  bool is_intact = true;

  static void fields(auto& self, const auto& visit) {
    visit("partner", self.partner);
    visit("latency", self.latency);
    visit("gbyte_per_second", self.gbyte_per_second);
    visit("is_intact", self.is_intact);
  }
};

struct Finding {
  std::string kind;
  std::string subject;  // all of the text, if there is no unit
  std::string unit{};
  double value = 0;
  double expected = 0;  // 0 if that goes without saying
  Cpus cpus{};

  [[nodiscard]] bool is_fault() const { return kind != "not_checked"; }
  // Noise can make these, so they are worth a longer look.
  [[nodiscard]] bool is_of_speed() const {
    return kind.starts_with("slow") || kind == "throttling" || subject == kOtherGuests;
  }
  // With a range of values, if `highest` is another.
  [[nodiscard]] std::string describe(double highest) const;

  static void fields(auto& self, const auto& visit) {
    visit("kind", self.kind);
    visit("subject", self.subject);
    visit("unit", self.unit);
    visit("value", self.value);
    visit("expected", self.expected);
    visit("cpus", self.cpus);
  }
};

struct Host {
  std::string host;
  std::vector<Finding> findings{};
  std::string obstacle{};  // what kept all or some of it from being checked
  Inventory inventory{};
  int cpus_online = 0;
  std::map<std::string, std::string> settings{};
  double seconds = 0;
  double kernel_seconds = 0;  // of all CPUs
  std::int64_t answers = 0;
  double memory_tested = 0;
  std::vector<std::string> core_kinds{};
  CpuTable cpus{};
  std::vector<double> times{};
  std::vector<Rate> rates{};
  std::vector<Domain> domains{};
  std::vector<Neighbour> neighbours{};
  std::vector<Incident> incidents{};
  std::vector<Link> links{};

  // For one that was read from a file. Refuses unless its columns fit together.
  void require_whole() const;
  void seat(const Cpus& numbers, const std::map<int, Seat>& seats);
  // Takes in what another rank on the same node found.
  void absorb(const Host& part);
  // Fills in what follows from the CPUs' columns.
  void add_up();

  // Unless it has that already.
  void add_finding(Finding finding);

  [[nodiscard]] bool passed() const { return findings.empty(); }
  [[nodiscard]] bool is_virtual() const;
  [[nodiscard]] bool has_fault() const;
  [[nodiscard]] Cpus cpus_found(const std::string& kind) const;
  [[nodiscard]] const Rate* rate(const std::string& name) const;

  static void fields(auto& self, const auto& visit) {
    visit("host", self.host);
    visit("findings", self.findings);
    visit("obstacle", self.obstacle);
    visit("inventory", self.inventory);
    visit("cpus_online", self.cpus_online);
    visit("settings", self.settings);
    visit("seconds", self.seconds);
    visit("kernel_seconds", self.kernel_seconds);
    visit("answers", self.answers);
    visit("memory_tested", self.memory_tested);
    visit("core_kinds", self.core_kinds);
    visit("cpus", self.cpus);
    visit("times", self.times);
    visit("rates", self.rates);
    visit("domains", self.domains);
    visit("neighbours", self.neighbours);
    visit("incidents", self.incidents);
    visit("links", self.links);
  }
};

// One for each name, in the order of their first parts.
std::vector<Host> merge_parts(std::vector<Host> parts);

// More digits would say nothing, and fill a cluster's file.
double to_four_digits(double value);

}  // namespace hotloop

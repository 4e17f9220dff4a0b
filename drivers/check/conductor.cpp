#include "drivers/check/conductor.hpp"

#include <hotloop/hotloop.h>

#include <filesystem>
#include <set>

#include "drivers/bench/reproduction.hpp"
#include "drivers/check/interruption.hpp"
#include "drivers/check/judge.hpp"
#include "drivers/engine/drill.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

namespace fs = std::filesystem;

Json context_of(const CheckRequest& request, const std::string& mpi) {
  const Anonymizer anonymizer(request.bench.host_label);
  return {{"date", format_date()},
          {"command", recorded_command(mpi.empty() ? "hotloop" : "hotloop-mpi", anonymizer)},
          {"version", hotloop_version()},
          {"mpi", mpi.empty() ? Json() : Json(mpi)},
          {"slow_threshold", request.slow_threshold}};
}

bool may_be_noise(const Host& host) {
  return std::ranges::any_of(host.findings, &Finding::is_of_speed) ||
         (host.obstacle.empty() && host.incidents.empty() && !is_timed(host) &&
          std::ranges::max(host.cpus.lost) < 3 * kMostTimeLost);
}

void mark_unfinished(std::vector<Host>& hosts, const std::string& why) {
  for (Host& host : hosts) host.findings.push_back({"not_checked", why});
}

}  // namespace

Conductor::Conductor(const CheckRequest& request, const std::vector<std::string>& rate_names,
                     std::size_t nodes, const std::string& mpi)
    : request_(request), start_(machine_seconds()), result_{context_of(request, mpi)} {
  if (!request.expect.empty()) {
    expectation_ = Expectation(request.expect, rate_names, nodes > 1, request.slow_threshold);
  }
  std::set<fs::path> taken;
  const auto open = [&](std::optional<OutputFile>& file, const std::string& name) {
    if (name.empty()) return;
    file.emplace(name).protect(request.expect);
    if (request.json) file->protect_json_output();
    if (file->is_replaceable() && !taken.insert(fs::weakly_canonical(fs::absolute(name))).second) {
      throw Refusal("cannot write {}: two flags name it", name);
    }
  };
  open(out_, request.out);
  open(drain_list_, request.drain_list);
  open(prometheus_, request.prometheus);
}

void Conductor::take(std::vector<Host> hosts) {
  result_.hosts = std::move(hosts);
  judge(result_.hosts, expectation_, request_.slow_threshold);
}

// For a job that is killed outright.
void Conductor::save_unfinished() {
  mark_unfinished(result_.hosts, "the check did not finish");
  try {
    if (out_ && out_->is_replaceable()) out_->write(result_.to_json());
    if (drain_list_ && drain_list_->is_replaceable()) drain_list_->write(result_.drain_list(false));
  } catch (const Refusal& refusal) {
    warn(refusal.what());  // a disk that is full now may have room later
  }
  for (Host& host : result_.hosts) host.findings.pop_back();
}

void Conductor::show_progress(double seconds) const {
  std::int64_t answers = 0;
  std::int64_t wrong = 0;
  for (const Host& host : result_.hosts) {
    answers += host.answers;
    for (const Incident& one : host.incidents) wrong += one.kind == "wrong_answer" ? one.count : 0;
  }
  const auto suspects = std::ranges::count_if(result_.hosts, &Host::has_fault);
  print_message(fmt::format("[{} of {}] {} answers checked, {} wrong; {} under suspicion\n",
                            format_duration(seconds), format_duration(request_.seconds), answers,
                            wrong, counted(suspects, "node")));
}

// In legs, each with new inputs, that are long beside the time between them.
void Conductor::run_for_the_time_asked(Nodes& nodes) {
  constexpr double kShortestLeg = 2;
  constexpr double kLegOverPause = 50;
  constexpr double kProgressLines = 100;
  double next_progress = 0;
  double judging = 0;
  for (std::int64_t seed = request_.seed;; ++seed) {
    const double reseeding = seconds_taken([&] { nodes.reseed(seed % INT32_MAX); });
    const double left = start_ + request_.seconds - machine_seconds();
    const double leg = std::max(kLegOverPause * (reseeding + judging), kShortestLeg);
    const bool is_last = left < leg + kShortestLeg;
    std::vector<Host> hosts = nodes.run(is_last ? left : leg, is_last);
    judging = seconds_taken([&] {
      take(std::move(hosts));
      if (!is_last && was_interrupted == 0) save_unfinished();
    });
    const auto is_stopped = [](const Host& host) { return !host.obstacle.empty(); };
    if (is_last || was_interrupted != 0 || std::ranges::all_of(result_.hosts, is_stopped)) return;
    const double seconds = machine_seconds() - start_;
    if (request_.seconds <= CheckRequest::kUsualSeconds || seconds < next_progress) continue;
    show_progress(seconds);
    next_progress = seconds + request_.seconds / kProgressLines;
  }
}

int Conductor::conduct(Nodes& nodes) {
  constexpr double kSecondLook = 10;
  run_for_the_time_asked(nodes);
  // A slow spell lasts as long, however short the check is.
  const double leg = std::min(2 * request_.seconds, kSecondLook) / 5;
  const double end = machine_seconds() + kSecondLook - leg / 4;
  while (was_interrupted == 0 && std::ranges::any_of(result_.hosts, may_be_noise) &&
         machine_seconds() < end) {
    take(nodes.run(leg, true));
  }
  if (was_interrupted == 0 && result_.hosts.size() > 1) {
    save_unfinished();  // a dead link ends the job
    nodes.measure_links(result_.hosts);
    take(std::move(result_.hosts));
  }
  result_.complete = was_interrupted == 0;
  if (!result_.complete) {
    mark_unfinished(result_.hosts,
                    "it was interrupted after " + format_duration(machine_seconds() - start_));
  }
  try {
    write_all();
  } catch (const Refusal& refusal) {
    // A prolog must still hear of a fault.
    if (result_.status() != kFailureFound) throw;
    complain(refusal.what());
    std::clearerr(stdout);
  }
  return result_.status();
}

void Conductor::write_all() const {
  const std::string json = request_.json || out_ ? result_.to_json() : "";
  deliver({[&] {
             if (out_) out_->write(json);
           },
           [&] {
             if (drain_list_) drain_list_->write(result_.drain_list());
           },
           [&] {
             if (prometheus_) prometheus_->write(result_.to_prometheus());
           },
           [&] { print_result(request_.json ? json : result_.to_text()); }});
}

}  // namespace hotloop

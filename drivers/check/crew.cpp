#include "drivers/check/crew.hpp"

namespace hotloop {

Crew::Crew(Programme given, const Cpus& cpus, Patience patience,
           const std::vector<MemoryPart>& memory)
    : programme(std::move(given)), was_reported_(cpus.size()) {
  Json task = Json::object();
  for (const Exercise& one : programme.exercises) {
    task["exercises"].push_back({{"kernel", one.configuration.kernel->name},
                                 {"precision", one.configuration.precision},
                                 {"values", one.configuration.values},
                                 {"is_rated", one.is_rated}});
  }
  for (std::size_t i = 0; i < cpus.size(); ++i) {
    if (!memory.empty())
      task.update({{"memory_bytes", memory[i].bytes}, {"domain", memory[i].domain}});
    workers_.emplace_back(programme.contender, patience).launch({{"drill", task}}, {{cpus[i]}});
  }
}

// So that they give back their memory at once, and not one by one.
Crew::~Crew() {
  for (RemotePlayer& worker : workers_) worker.release();
}

void Crew::send(const Json& request) const {
  for (const RemotePlayer& worker : workers_) worker.send(request);
}

std::vector<Json> Crew::collect(double seconds) {
  std::vector<Json> answers;
  for (RemotePlayer& worker : workers_) {
    const bool had_failed = worker.failure.has_value();
    answers.push_back(worker.collect(seconds));
    // The others have had that time too.
    if (!had_failed && worker.failure && worker.failure->kind == "timeout") seconds = 1;
  }
  return answers;
}

std::optional<Failure> Crew::news_of(std::size_t index) {
  if (!workers_[index].failure || was_reported_[index]) return std::nullopt;
  was_reported_[index] = true;
  return workers_[index].failure;
}

}  // namespace hotloop

// Where one problem ran, on one rank or on many.
#pragma once

#include "drivers/bench/anonymizer.hpp"
#include "drivers/support/ranks.hpp"

namespace hotloop {

// How many processes like this one its launcher has started.
int launched_tasks();

// Refuses unless all ranks give the same description of their problem. They would wait for ever.
void require_alike(const Ranks& ranks, const std::string& problem);

struct JobFacts {
  Json fields;  // with which the result of `command` begins
  Anonymizer anonymizer;
};

// Every rank calls this once its team has started. Only rank 0 gets the facts.
JobFacts describe_job(const char* command, const Ranks& ranks, const std::string& contender,
                      const std::string& host_label);

}  // namespace hotloop

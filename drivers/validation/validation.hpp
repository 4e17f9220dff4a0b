// `validate`, from its flags to its result.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "drivers/support/command_line.hpp"
#include "drivers/support/json.hpp"
#include "drivers/support/thread_counts.hpp"

namespace hotloop {

struct ValidationRequest {
  bool quick = false;
  std::string lapack;
  bool is_user_variant = false;  // `lapack` may then have the names of hotloop.h too
  std::vector<std::string> kernels;
  std::vector<std::string> variants;
  std::vector<std::string> precisions;
  ThreadCounts threads;
  std::vector<std::string> cases;
  double timeout = 10;
  std::string host_label;
  bool show_progress = true;
  std::function<void()> after_each_run = [] {};

  // Where the result goes.
  bool json = false;
  std::string out;
  std::string junit;
};

void declare(Flags& flags, ValidationRequest& request);

// The document that docs/validation.md describes. The cases run in forked processes, which inherit
// the calling thread's CPUs.
Json run_validation(const ValidationRequest& request);

// What was asked for and could not be checked, in words; empty if there is nothing.
std::string first_unchecked(const Json& result);

std::string validation_to_text(const Json& result);

// The <testsuite> element of one result, and a document that holds some.
std::string validation_to_junit_suite(const Json& result, const std::string& name);
std::string junit_document(const std::string& suites);

}  // namespace hotloop

// A run's results outlive a standard stream that is closed, full or no longer read.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace hotloop {

// First thing in main(). Failed writes then give errors, not signals, and no file can take the
// place of a closed stream.
void guard_streams();

// For standard error, whose loss is not worth a run.
void print_message(std::string_view text) noexcept;

// Both refuse if anything that was printed did not arrive.
void print_result(std::string_view text);
void flush_standard_output();

// Makes every delivery, even after one has failed, and then throws the first failure.
void deliver(const std::vector<std::function<void()>>& deliveries);

}  // namespace hotloop

#include "lapack/messages.hpp"

#include <hotloop/hotloop.h>
#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace hotloop::lapack {
namespace {

std::atomic<Tally*> latest{nullptr};

// In one piece, and without the host's streams.
template <class... Texts>
void say(const Texts*... texts) {
  const iovec line[] = {{const_cast<char*>(texts), std::strlen(texts)}...};
  [[maybe_unused]] const ssize_t written = writev(STDERR_FILENO, line, sizeof...(texts));
}

bool say_count(const char* deed, std::uint64_t count, const char* name) {
  if (count == 0) return false;
  std::array<char, 24> digits{};
  std::to_chars(digits.begin(), digits.end(), count);
  say("hotloop: ", deed, digits.data(), count == 1 ? " call of " : " calls of ", name, " for ",
      program_invocation_short_name, "\n");
  return true;
}

// A child tells only of its own calls.
[[gnu::constructor]] void forget_at_fork() {
  if (!is_verbose()) return;
  pthread_atfork(nullptr, nullptr, [] {
    for (Tally* one = latest; one != nullptr; one = one->earlier) one->served = one->passed_on = 0;
  });
}

[[gnu::destructor]] void say_tallies() {
  if (!is_verbose()) return;
  bool has_served = false;
  for (const Tally* one = latest; one != nullptr; one = one->earlier) {
    has_served |= say_count("served ", one->served, one->name);
    say_count("passed on ", one->passed_on, one->name);
  }
  if (!has_served) say("hotloop: served no calls for ", program_invocation_short_name, "\n");
}

}  // namespace

void say_once_which_variant_runs() {
  static std::atomic<bool> said{false};
  if (said.exchange(true)) return;
  say("hotloop: HOTLOOP_VARIANT names no variant that runs here; using ", hotloop_variant(), "\n");
}

bool is_verbose() {
  static const bool is_asked = [] {
    const char* value = std::getenv("HOTLOOP_VERBOSE");
    return value != nullptr && *value != '\0' && value != std::string_view("0");
  }();
  return is_asked;
}

void Tally::count(bool is_passed_on) {
  ++(is_passed_on ? passed_on : served);
  if (is_listed.exchange(true)) return;
  earlier = latest;
  while (!latest.compare_exchange_weak(earlier, this)) continue;
}

}  // namespace hotloop::lapack

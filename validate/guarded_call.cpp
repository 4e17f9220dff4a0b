#include "validate/guarded_call.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cfenv>
#include <chrono>
#include <csignal>
#include <cstring>
#include <deque>

#include "validate/fenced_memory.hpp"

namespace hotloop {
namespace {

constexpr std::size_t kLine = 64;
constexpr std::size_t kGuardBytes = 64 << 10;  // of FencedMemory, on each side
constexpr std::byte kCanary{0xff};             // NaN, so that a read shows in the answer too

class FencedArgument {
 public:
  FencedArgument(const UserArgument& argument, const std::byte* all, const Guards& guards)
      : memory_(argument.bytes + kLine),
        bytes_(argument.bytes),
        before_(fmt::format("\noverrun: it went below the start of {}\n", argument.name)),
        within_(fmt::format("\noverrun: it wrote to {}, which is const\n", argument.name)),
        beyond_(fmt::format("\noverrun: it went past the end of {}\n", argument.name)) {
    const std::size_t lines = (bytes_ + kLine - 1) / kLine;
    data = guards.place == Guards::at_start
               ? memory_.begin()
               : memory_.end() - (guards.place == Guards::at_end ? bytes_ : lines * kLine);
    for (const std::span<std::byte> margin : margins()) std::ranges::fill(margin, kCanary);
    std::memcpy(data, all + argument.offset, bytes_);
    if (!argument.is_output && !guards.may_write_inputs) memory_.forbid_writing();
  }

  // Ends the process if the address is this argument's business. Safe in a signal handler.
  void accuse_at(const std::byte* address) const {
    if (address < memory_.begin() - kGuardBytes || address >= memory_.end() + kGuardBytes) return;
    const std::string& line = address < data            ? before_
                              : address < data + bytes_ ? within_
                                                        : beyond_;
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
    _exit(1);
  }

  void check_margins() const {
    for (const std::span<std::byte> margin : margins()) {
      for (const std::byte& one : margin) {
        if (one != kCanary) accuse_at(&one);
      }
    }
  }

  std::byte* data;

 private:
  [[nodiscard]] std::array<std::span<std::byte>, 2> margins() const {
    std::byte* end = data + bytes_;
    return {std::span(data - std::min<std::size_t>(kGuardBytes, data - memory_.begin()), data),
            std::span(end, std::min<std::size_t>(kGuardBytes, memory_.end() - end))};
  }

  FencedMemory memory_;
  std::size_t bytes_;
  std::string before_, within_, beyond_;
};

const std::deque<FencedArgument>* watched = nullptr;

// If it returns, the fault comes again, and takes its usual course.
void name_the_array(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  for (const FencedArgument& one : *watched) one.accuse_at(static_cast<std::byte*>(fault->si_addr));
  if (fault->si_code <= 0) raise(SIGSEGV);  // it was sent, and would not come again
}

}  // namespace

double call_guarded(const UserProblem& problem, UserFunction* function, std::span<std::byte> data,
                    const Guards& guards) {
  std::deque<FencedArgument> fenced;
  std::vector<void*> addresses;
  addresses.reserve(problem.arguments.size());
  for (const UserArgument& one : problem.arguments) {
    addresses.push_back(fenced.emplace_back(one, data.data(), guards).data);
  }
  watched = &fenced;
  struct sigaction action {};
  struct sigaction earlier {};
  action.sa_sigaction = name_the_array;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
  sigaction(SIGSEGV, &action, &earlier);

  const auto start = std::chrono::steady_clock::now();
  std::fesetround(guards.rounding);
  function(addresses.data());
  std::fesetround(FE_TONEAREST);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

  sigaction(SIGSEGV, &earlier, nullptr);
  watched = nullptr;
  for (std::size_t i = 0; i < fenced.size(); ++i) {
    fenced[i].check_margins();
    const UserArgument& one = problem.arguments[i];
    std::memcpy(&data[one.offset], fenced[i].data, one.bytes);
  }
  return taken.count();
}

}  // namespace hotloop

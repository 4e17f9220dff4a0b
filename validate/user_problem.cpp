#include "validate/user_problem.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <map>

namespace hotloop {
namespace {

// As a[3][7].
std::string element_name(const UserArgument& argument, std::size_t position) {
  std::string indices;
  for (auto extent = argument.extents.rbegin(); extent != argument.extents.rend(); ++extent) {
    indices.insert(0, fmt::format("[{}]", position % *extent));
    position /= *extent;
  }
  return argument.name + indices;
}

template <class T>
Measure judge_values(const UserArgument& argument, const std::byte* outputs,
                     const std::byte* expected, const std::byte* tolerance) {
  const auto values_in = [&](const std::byte* all) {
    return reinterpret_cast<const T*>(all + argument.offset);
  };
  const T* found = values_in(outputs);
  const T* wanted = values_in(expected);
  const T* allowed = values_in(tolerance);
  double worst = 0;
  for (std::size_t i = 0; i < argument.bytes / sizeof(T); ++i) {
    if (found[i] == wanted[i] || (std::isnan(found[i]) && std::isnan(wanted[i]))) continue;
    const double error =
        std::abs(static_cast<double>(static_cast<long double>(found[i]) - wanted[i]));
    const auto bound = static_cast<double>(allowed[i]);
    if (!(error < bound)) {
      return Measure::violation(fmt::format("{} is {}, and must be {} within {:.2g}",
                                            element_name(argument, i), +found[i], +wanted[i],
                                            bound));
    }
    worst = std::max(worst, error / bound);
  }
  return {"error over tolerance", worst, 1};
}

const std::map<std::string, decltype(&judge_values<float>)> kJudges{
    {"f4", judge_values<float>},         {"f8", judge_values<double>},
    {"b1", judge_values<std::uint8_t>},  {"i1", judge_values<std::int8_t>},
    {"i2", judge_values<std::int16_t>},  {"i4", judge_values<std::int32_t>},
    {"i8", judge_values<std::int64_t>},  {"u1", judge_values<std::uint8_t>},
    {"u2", judge_values<std::uint16_t>}, {"u4", judge_values<std::uint32_t>},
    {"u8", judge_values<std::uint64_t>}};

// A batch is one call on each of several copies of the outputs.
class UserWorkload : public Workload {
 public:
  UserWorkload(UserProblem problem, const Configuration& given)
      : Workload(given.array_ids),
        problem_(std::move(problem)),
        input_(share("input", problem_.bytes)),
        expected_(share("expected", problem_.output_bytes)),
        tolerance_(share("tolerance", problem_.output_bytes)) {
    calls_per_batch = problem_.calls_per_batch;
    outputs_ =
        arrays.output<std::byte>(calls_per_batch * static_cast<Index>(problem_.output_bytes));
    working_set = static_cast<double>(problem_.bytes - problem_.output_bytes + outputs_.size());
    for (Index call = 0; call < calls_per_batch; ++call) {
      for (const UserArgument& one : problem_.arguments) {
        addresses_.push_back((one.is_output ? outputs_of(call) : const_cast<std::byte*>(input_)) +
                             one.offset);
      }
    }
  }

  void restore(Index /*batch*/, const Contender& /*contender*/) override {
    for (Index call = 0; call < calls_per_batch; ++call) {
      copy_on_team(input_, outputs_of(call), problem_.output_bytes,
                   problem_.output_bytes > (2 << 20));
    }
  }

  void run(const Contender& contender) override {
    for (std::size_t at = 0; at < addresses_.size(); at += problem_.arguments.size()) {
      contender.user_function(&addresses_[at]);
    }
  }

  [[nodiscard]] Measure check() const override {
    Measure worst;
    for (Index call = 0; call < calls_per_batch; ++call) {
      worst.keep_worst(problem_.judge(outputs_of(call), expected_, tolerance_));
    }
    return worst;
  }

  [[nodiscard]] std::size_t digest() const override { return digest_of(outputs_); }

  [[nodiscard]] std::vector<Values> answer() const override {
    std::vector<Values> all;
    for (const UserArgument& one : problem_.arguments) {
      if (one.is_output) all.emplace_back(one.type, outputs_.subspan(one.offset, one.bytes));
    }
    return all;
  }

 private:
  const std::byte* share(const char* file, std::size_t bytes) {
    const auto fill = [&](std::byte* data) { problem_.read(file, {data, bytes}); };
    return arrays.input<std::byte>(static_cast<Index>(bytes), fill).data();
  }

  [[nodiscard]] std::byte* outputs_of(Index call) const {
    return outputs_.data() + call * problem_.output_bytes;
  }

  UserProblem problem_;
  const std::byte* input_;
  const std::byte* expected_;
  const std::byte* tolerance_;
  std::span<std::byte> outputs_;
  std::vector<void*> addresses_;  // of each call's arguments
};

}  // namespace

void UserProblem::read(const std::string& file, std::span<std::byte> into) const {
  std::ifstream stream(folder + "/" + file, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(into.data()), std::ssize(into))) {
    throw std::runtime_error(fmt::format("cannot read {}/{}", folder, file));
  }
}

Measure UserProblem::judge(const std::byte* outputs, const std::byte* expected,
                           const std::byte* tolerance) const {
  Measure worst;
  for (const UserArgument& one : arguments) {
    if (!one.is_output) continue;
    worst.keep_worst(kJudges.at(one.type)(one, outputs, expected, tolerance));
  }
  return worst;
}

Kernel user_kernel(const UserProblem& problem) {
  const auto bytes = static_cast<double>(problem.bytes);
  const auto output_bytes = static_cast<double>(problem.output_bytes);
  const Cost cost{problem.flops, bytes + output_bytes};
  const double memory = bytes + output_bytes * static_cast<double>(2 + problem.calls_per_batch);
  const auto make = [problem](const Configuration& given) {
    return std::make_unique<UserWorkload>(problem, given);
  };
  return {.name = problem.kernel,
          .summary = "",
          .parameters = {{.name = "n", .help = "", .defaults = {problem.size}}},
          .cost = [cost](const Configuration&) { return cost; },
          .workload = {[](const Contender& by, bool) { return by.user_function != nullptr; },
                       [memory](const Configuration&) { return memory; }, make}};
}

}  // namespace hotloop

#include "drivers/comd/run.hpp"

#include <cstdio>
#include <ctime>

#include "drivers/comd/audit.hpp"
#include "drivers/comd/report.hpp"
#include "drivers/comd/result.hpp"
#include "drivers/files/output_file.hpp"
#include "drivers/machine/job_facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/streams.hpp"
#include "drivers/support/text.hpp"

namespace hotloop::comd {
namespace {

// Of the potential and kinetic energies' combined size. A solid's stays a hundred times below.
constexpr double kNotableDrift = 0.01;

// CoMD's name for it, with a number if another run of that second has taken the name.
void write_dated_report(const std::string& yaml) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> stem{};
  std::strftime(stem.data(), stem.size(), "CoMD-hotloop.%Y:%m:%d-%H:%M:%S", std::localtime(&now));
  try {
    for (int number = 1;; ++number) {
      const std::string name =
          stem.data() + (number == 1 ? "" : fmt::format(".{}", number)) + ".yaml";
      if (std::FILE* taken = std::fopen(name.c_str(), "wx")) {
        std::fclose(taken);
      } else if (errno == EEXIST) {
        continue;
      }
      return OutputFile(name).write(yaml);
    }
  } catch (const Refusal& refusal) {
    warn(refusal.what());  // nobody has asked for it
  }
}

class Run {
 public:
  Run(const Model& model, const Ranks& ranks, const std::string& variant)
      : model_(model),
        options_(model.options),
        ranks_(ranks),
        audit_(model, ranks),
        job_(describe_job("comd", ranks, variant, options_.host_label)),
        result_(job_.fields) {
    result_.update(describe_model(model));
    if (options_.reads_file() && !options_.host_label.empty()) {
      result_["potential"].erase("folder");
      result_["potential"]["file"] = job_.anonymizer.file(options_.potential_path());
    }
    result_.update({{"status", "ok"}, {"message", nullptr}, {"steps", 0}, {"rows", Json::array()}});
  }

  // False if it has gone wrong.
  bool simulate() {
    try {
      timers_.time(Timer::total, [&] { take_all_steps(); });
    } catch (const Breakdown& breakdown) {
      if (ranks_.is_root()) complain(std::string("the simulation failed: ") + breakdown.what());
      result_.update({{"status", "failed"},
                      {"message", job_.anonymizer.text(breakdown.what())},
                      {"seconds_per_atom_step", nullptr}});
      return false;
    }
    const double atom_steps = static_cast<double>(model_.atoms()) * result_["steps"].get<double>();
    result_.update(describe_times(timers_, communicating_, atom_steps, ranks_));
    const Json first = result_["rows"].front();
    double drift = 0;
    for (const Json& row : result_["rows"]) {
      const double own = row["total"].get<double>() - first["total"].get<double>();
      if (std::abs(own) > std::abs(drift)) drift = own;
    }
    result_.update({{"energy_drift", drift}, {"force_error", audit_.force_error}});
    const double size = std::abs(first["potential"].get<double>()) + first["kinetic"].get<double>();
    if (ranks_.is_root() && std::abs(drift) > kNotableDrift * size) {
      warn(fmt::format("the energy drifted by {:.3g} eV per atom; is --dt too long?", drift));
    }
    return true;
  }

  void deliver_to(const std::optional<OutputFile>& out) const {
    const std::string json = to_text(result_) + "\n";
    const auto save = [&] {
      const bool wants_json = lowercase(options_.out).ends_with(".json");
      if (out) out->write(wants_json ? json : yaml_report(result_, options_));
      if (!out && !options_.json) write_dated_report(yaml_report(result_, options_));
    };
    deliver({save, [&] {
               print_result(options_.json               ? json
                            : result_["status"] == "ok" ? closing_text(result_)
                                                        : "");
             }});
  }

 private:
  // What cannot be printed is missed at the end, when the report is safe.
  template <class Text>
  void show(const Text& text) const {
    if (!ranks_.is_root() || options_.json) return;
    std::fputs(text().c_str(), stdout);
    std::fflush(stdout);
  }

  void take_all_steps() {
    Simulation simulation(model_, ranks_, timers_);
    auto fullest = static_cast<double>(simulation.fullest_cell());
    ranks_.take_largest({&fullest, 1});
    result_["fullest_box"] = static_cast<Index>(fullest);
    show([&] { return opening_text(result_, options_); });
    add_row(simulation, simulation.totals(), 0, 0);

    const double checked_before = timers_[Timer::check].seconds;
    communicating_ = -timers_.communicating();
    const double seconds = seconds_taken([&] {
      for (Index step = 0; step < options_.steps;) {
        Totals totals{};
        const double row_seconds = seconds_taken([&] {
          simulation.take_steps(options_.print_rate);
          totals = simulation.totals();
        });
        timers_.add(Timer::timestep, row_seconds);
        step += options_.print_rate;
        add_row(simulation, totals, step, row_seconds / static_cast<double>(options_.print_rate));
      }
    });
    communicating_ += timers_.communicating();
    timers_.add(Timer::loop, seconds - (timers_[Timer::check].seconds - checked_before));
  }

  // The check ends on a sum over all ranks, so they start the next steps together.
  void add_row(Simulation& simulation, const Totals& totals, Index step, double seconds_per_step) {
    result_["steps"] = step;
    result_["rows"].push_back(describe_row(model_, totals, step, seconds_per_step));
    show([&] { return row_text(result_["rows"].back(), simulation.owned()); });
    timers_.time(Timer::check,
                 [&] { audit_.check(simulation, totals, step, step >= options_.steps); });
  }

  const Model& model_;
  const Options& options_;
  const Ranks& ranks_;
  Audit audit_;
  JobFacts job_;
  Json result_;
  Timers timers_;
  double communicating_ = 0;
};

}  // namespace

int run(const Options& options, const Ranks& ranks) {
  std::string variant;
  std::optional<OutputFile> out;
  ranks.agree([&] {
    variant = options.execution.start(ranks.is_root());
    if (!ranks.is_root() || options.out.empty()) return;
    out.emplace(options.out);
    if (options.reads_file()) out->protect(options.potential_path());
    if (options.json) out->protect_json_output();
  });
  const bool is_reference = variant == "reference";
  require_alike(ranks,
                to_text({options.cells, options.grid, options.steps, options.print_rate, options.dt,
                         options.lattice, options.temperature, options.displacement, options.eam,
                         options.reads_file(), is_reference}));

  const Model model = make_model(options, is_reference, ranks);
  Run one(model, ranks, variant);
  const bool is_right = one.simulate();
  ranks.agree([&] {
    if (ranks.is_root()) one.deliver_to(out);
  });
  return is_right ? kSuccess : kFailureFound;
}

}  // namespace hotloop::comd

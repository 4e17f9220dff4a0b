#include "validate/made_up_machine.hpp"

namespace hotloop {
namespace {

struct Assumption {
  explicit Assumption(const MadeUpMachine& machine) {
    hotloop_assume_capacities(machine.level1, machine.level2, machine.workspace);
  }
  Assumption(const Assumption&) = delete;
  Assumption& operator=(const Assumption&) = delete;
  ~Assumption() { hotloop_assume_capacities(0, 0, 0); }
};

}  // namespace

Case on_machine(const MadeUpMachine& machine, Case one) {
  one.name = machine.name + ("/" + one.name);
  one.prepare = [machine, prepare = one.prepare] {
    return [machine, prepared = prepare()](Examination& examination) {
      const Assumption assumption(machine);
      prepared(examination);
    };
  };
  return one;
}

}  // namespace hotloop

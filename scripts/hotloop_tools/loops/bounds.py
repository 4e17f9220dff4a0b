"""The four things that can limit a loop, and what lifting them would gain."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from iced_x86 import EncodingKind, Register, RegisterExt

from hotloop_tools.loops.cores import Core
from hotloop_tools.loops.instructions import READS, WRITES, Instruction
from hotloop_tools.loops.mca import Cost, Simulation

_FUSE_WITH_BRANCHES = ("cmp", "test", "add", "sub", "and", "inc", "dec")
_FLAGS = -1  # among the registers
_CHAIN_ITERATIONS = 12  # any chain that closes after 1, 2, 3, 4 or 6 iterations divides it


def _is_divide(one: Instruction) -> bool:
    is_estimate = "rcp" in one.mnemonic or "rsqrt" in one.mnemonic
    return one.float_class == "div_sqrt" and not is_estimate or one.mnemonic in ("div", "idiv")


def _inputs(one: Instruction, cost: Cost) -> dict[int, int]:
    """The cycles from each register that it reads to its result."""
    delays: dict[int, int] = dict.fromkeys(one.registers(READS), cost.operation_latency)
    for used in one.memory:
        addressing = {RegisterExt.full_register(used.base), RegisterExt.full_register(used.index)}
        delays.update(dict.fromkeys(addressing - {Register.NONE}, cost.latency))
    if one.raw.rflags_read:
        delays[_FLAGS] = cost.operation_latency
    delays.pop(Register.RSP, None)  # the stack engine keeps it
    return delays


class Model:
    def __init__(self, body: list[Instruction], simulation: Simulation, core: Core) -> None:
        self.body = body
        self.simulation = simulation
        self.core = core
        self._inputs = [_inputs(*pair) for pair in zip(body, simulation.costs, strict=True)]
        self._outputs = [
            one.registers(WRITES) | ({_FLAGS} if one.raw.rflags_modified else set()) for one in body
        ]
        self._uops = [self._fused_uops(index) for index in range(len(body))]
        self._as_it_is = [1.0] * len(body)
        self.bounds = self._bounds(self._as_it_is)
        # Any counter is a chain of one cycle, which is not worth pointing at.
        cycles, members = self._longest_chain(self._as_it_is)
        self.chain = members if cycles > 1 else set()

    def _fused_uops(self, index: int) -> int:
        one = self.body[index]
        if one.is_conditional and index and self.body[index - 1].mnemonic in _FUSE_WITH_BRANCHES:
            return 0
        uops = self.simulation.costs[index].operation_uops
        if self.core.splits_indexed_loads and one.stores:
            uops -= 1  # LLVM counts the address and the data apart
        return max(uops, 1)

    def _issue_slots(self, index: int) -> int:
        one = self.body[index]
        splits = (
            self.core.splits_indexed_loads
            and one.raw.encoding != EncodingKind.LEGACY
            and one.raw.op_count >= 3
            and any(used.index != Register.NONE for used in one.memory)
        )
        return self._uops[index] + splits

    def _divider(self, index: int, scale: float) -> float:
        one = self.body[index]
        if not _is_divide(one):
            return 0
        cycles = self.core.divider_cycles(one, round(one.bits / scale))
        return scale * (cycles or self.simulation.costs[index].throughput)

    def _pressure(self, scales: Sequence[float], with_divides: bool) -> dict[str, float]:
        """LLVM has a divide hold a port, which would count the divider twice."""
        pressure: dict[str, float] = {}
        for one, cost, scale in zip(self.body, self.simulation.costs, scales, strict=True):
            for port, cycles in cost.ports.items():
                held = min(cycles, 1) if _is_divide(one) and not with_divides else cycles
                pressure[port] = pressure.get(port, 0) + scale * held
        return pressure

    def _longest_chain(self, scales: Sequence[float]) -> tuple[float, set[int]]:
        """Runs iterations with unlimited ports. Gives the cycles of one, and who is waited for."""
        ready: dict[int, tuple[float, int]] = {}  # when, and by which step
        steps: list[tuple[float, int]] = []  # when each finished, and the step that it waited for
        length = len(self.body)
        for step in range(3 * _CHAIN_ITERATIONS * length):
            index = step % length
            waits = [
                (ready[register][0] + scales[index] * delay, ready[register][1])
                for register, delay in self._inputs[index].items()
                if register in ready
            ]
            steps.append(max(waits, default=(0, -1)))
            ready.update(dict.fromkeys(self._outputs[index], (steps[-1][0], step)))
        span = _CHAIN_ITERATIONS * length
        growth, last = max((steps[i][0] - steps[i - span][0], i) for i in range(-length, 0))
        visits: Counter[int] = Counter()
        last += len(steps)
        while last >= len(steps) - span:
            visits[last % length] += 1
            last = steps[last][1]
        return growth / _CHAIN_ITERATIONS, {index for index, count in visits.items() if count > 1}

    def _bounds(self, scales: Sequence[float]) -> dict[str, float]:
        """`scales` is how often each instruction runs for the work of one present iteration."""
        present = [(index, scale) for index, scale in enumerate(scales) if scale]
        width = self.core.issue_width or self.simulation.dispatch_width
        return {
            "divider": sum(self._divider(index, scale) for index, scale in present),
            "dependency_chain": self._longest_chain(scales)[0],
            "ports": max(self._pressure(scales, with_divides=False).values(), default=0),
            "front_end": sum(self._issue_slots(index) * scale for index, scale in present) / width,
        }

    def _speedup(self, scale_of: Callable[[int], float]) -> float:
        after = max(self._bounds([scale_of(index) for index in range(len(self.body))]).values())
        return round(max(max(self.bounds.values()) / after, 1), 2) if after else 1.0

    def _loop_control(self) -> set[int]:
        """The branches, and the integer work that they wait for."""
        control, wanted = set(), set[int]()
        for index in 2 * list(reversed(range(len(self.body)))):
            if self.body[index].is_jump or wanted & self._outputs[index]:
                control.add(index)
                wanted = wanted - self._outputs[index] | set(self._inputs[index])
        return control

    def _what_ifs(self, bottleneck: str) -> dict[str, float]:
        body, full = self.body, self.core.vector_bits
        filled = [min(one.bits / full, 1) for one in body]
        control = self._loop_control()
        # A wider iteration does the work of several, and so spreads their integer work too.
        work = [f for one, f in zip(body, filled, strict=True) if one.arithmetic_class]
        overhead = max(work or [f for f in filled if f] or [1])
        rest = max(cycles for name, cycles in self.bounds.items() if name != bottleneck)
        return {
            "no_scalar_integer": self._speedup(lambda i: body[i].is_simd or i in control),
            "arithmetic_vectorized": self._speedup(lambda i: filled[i] if body[i].flops else 1),
            "fully_vectorized": self._speedup(lambda i: filled[i] or overhead),
            "bottleneck_removed": round(max(self.bounds[bottleneck] / rest, 1), 2) if rest else 1.0,
        }

    def to_json(self) -> dict[str, Any]:
        # A tie goes to the first, and the simulated ports are a little uneven.
        largest = max(self.bounds.values())
        bottleneck = next(name for name, cycles in self.bounds.items() if cycles >= 0.97 * largest)
        ports = self._pressure(self._as_it_is, with_divides=False)
        busiest = [port for port, cycles in ports.items() if cycles >= 0.95 * self.bounds["ports"]]
        return {
            "uops": sum(self._uops),
            "cycles": round(max(self.simulation.cycles, self.bounds["divider"]), 2),
            "llvm_mca_cycles": round(self.simulation.cycles, 2),
            "bottleneck": bottleneck,
            "busiest_ports": sorted(busiest),
            "bounds": {name: round(cycles, 2) for name, cycles in self.bounds.items()},
            "port_pressure": {
                port: round(cycles, 2)
                for port, cycles in sorted(self._pressure(self._as_it_is, True).items())
            },
            "speedup_if": self._what_ifs(bottleneck),
        }

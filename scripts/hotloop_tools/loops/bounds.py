"""The four things that can limit a loop, and what lifting them would gain."""

from collections.abc import Callable, Sequence
from typing import Any

from hotloop_tools.loops.chains import Chains
from hotloop_tools.loops.cores import Core
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.mca import Simulation


class Model:
    """`cycles` is never under one of the `bounds`."""

    def __init__(self, body: list[Instruction], simulation: Simulation, core: Core[Any]) -> None:
        self.body = body
        self.simulation = simulation
        self.core = core
        costs = simulation.costs
        self.ports = core.true_ports(body, [cost.ports for cost in costs])
        self._chains = Chains(body, costs, core)
        self._uops = list(map(core.fused_uops, body, costs, [None, *body]))
        self._as_it_is = [1.0] * len(body)
        self.pressure = self._pressure(self._as_it_is, with_divides=True)
        self.bounds = self._bounds(self._as_it_is)
        # Any counter is a chain of one cycle, which is not worth pointing at.
        cycles, links = self._chains.longest(self._as_it_is)
        self.chain = links if cycles > 1 else {}

        least = max(self.bounds.values())
        simulated = Chains(body, costs, core, as_simulated=True)
        self.has_false_chain = (
            min(simulated.longest(self._as_it_is)[0], simulation.cycles) > 1.01 * least
        )
        self.cycles = least if self.has_false_chain else max(least, simulation.cycles)

    def _divider(self, index: int, scale: float) -> float:
        one, cost = self.body[index], self.simulation.costs[index]
        bits = round(one.bits / scale)
        return scale * self.core.divider_cycles(one, cost, bits) if one.is_divide else 0

    def _pressure(self, scales: Sequence[float], with_divides: bool) -> dict[str, float]:
        """LLVM has a divide hold a port, which would count the divider twice."""
        pressure: dict[str, float] = {}
        for one, ports, scale in zip(self.body, self.ports, scales, strict=True):
            for port, cycles in ports.items():
                held = min(cycles, 1) if one.is_divide and not with_divides else cycles
                pressure[port] = pressure.get(port, 0) + scale * held
        return pressure

    def _bounds(self, scales: Sequence[float]) -> dict[str, float]:
        """`scales` is how often each instruction runs for the work of one present iteration."""
        present = [(index, scale) for index, scale in enumerate(scales) if scale]
        width = self.core.issue_width or self.simulation.dispatch_width
        slots = [self.core.issue_slots(self.body[i], self._uops[i], width) * x for i, x in present]
        return {
            "divider": sum(self._divider(index, scale) for index, scale in present),
            "dependency_chain": self._chains.longest(scales)[0],
            "ports": max(self._pressure(scales, with_divides=False).values(), default=0),
            "front_end": sum(slots) / width,
        }

    def _speedup(self, scale_of: Callable[[int], float]) -> float:
        after = max(self._bounds([scale_of(index) for index in range(len(self.body))]).values())
        return round(max(max(self.bounds.values()) / after, 1), 2) if after else 1.0

    def _what_ifs(self, bottleneck: str) -> dict[str, float]:
        body, full = self.body, self.core.vector_bits
        filled = [min(one.bits / full, 1) for one in body]
        control = self._chains.feeding({index for index, one in enumerate(body) if one.is_jump})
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
            "cycles": round(self.cycles, 2),
            "llvm_mca_cycles": round(self.simulation.cycles, 2),
            "bottleneck": bottleneck,
            "busiest_ports": sorted(busiest),
            "bounds": {name: round(cycles, 2) for name, cycles in self.bounds.items()},
            "port_pressure": {
                port: round(cycles, 2) for port, cycles in sorted(self.pressure.items())
            },
            "speedup_if": self._what_ifs(bottleneck),
        }

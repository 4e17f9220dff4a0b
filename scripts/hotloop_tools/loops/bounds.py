"""The four things that can limit a loop, and what lifting them would gain."""

from collections.abc import Callable, Sequence
from typing import Any

from iced_x86 import EncodingKind, MemorySizeExt, Register

from hotloop_tools.loops.chains import Chains
from hotloop_tools.loops.cores import Core
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.mca import Simulation

_FUSE_WITH_BRANCHES = ("cmp", "test", "add", "sub", "and", "inc", "dec")
_PIPELINED_CYCLES = 2  # at most, which no divider achieves

Ports = dict[str, float]


def _is_divide(one: Instruction) -> bool:
    is_estimate = "rcp" in one.mnemonic or "rsqrt" in one.mnemonic
    return one.float_class == "div_sqrt" and not is_estimate or one.mnemonic in ("div", "idiv")


def _with_simple_port_7(body: list[Instruction], ports: list[Ports]) -> list[Ports]:
    """Port 7 forms a store's address only if it has no index. LLVM gives it any."""
    indexed = [any(used.index != Register.NONE for used in one.memory) for one in body]
    is_wrong = any(one.stores and has for one, has in zip(body, indexed, strict=True))
    seven = next((name for own in ports for name in own if name.endswith("Port7")), None)
    if not is_wrong or seven is None:
        return ports
    two, three = (f"{seven[:-1]}{number}" for number in (2, 3))
    moved = []
    for one, has_index, own in zip(body, indexed, ports, strict=True):
        addresses = sum(own.get(name, 0) for name in (two, three, seven))
        simple = min(len(one.stores), addresses) * (not has_index)
        shares = {two: (addresses - simple) / 2, three: (addresses - simple) / 2, seven: simple}
        moved.append({name: cycles for name, cycles in (own | shares).items() if cycles})
    return moved


class Model:
    """`cycles` is never under one of the `bounds`."""

    def __init__(self, body: list[Instruction], simulation: Simulation, core: Core) -> None:
        self.body = body
        self.simulation = simulation
        self.core = core
        self.ports = [cost.ports for cost in simulation.costs]
        if core.has_port_7_without_index:
            self.ports = _with_simple_port_7(body, self.ports)
        self._chains = Chains(body, simulation.costs, core)
        self._uops = [self._fused_uops(index) for index in range(len(body))]
        self._as_it_is = [1.0] * len(body)
        self.pressure = self._pressure(self._as_it_is, with_divides=True)
        self.lost_divides = [index for index in range(len(body)) if self._has_no_divider(index)]
        self.bounds = self._bounds(self._as_it_is)
        # Any counter is a chain of one cycle, which is not worth pointing at.
        cycles, links = self._chains.longest(self._as_it_is)
        self.chain = links if cycles > 1 else {}

        least = max(self.bounds.values())
        simulated = Chains(body, simulation.costs, core, as_simulated=True)
        self.has_false_chain = (
            min(simulated.longest(self._as_it_is)[0], simulation.cycles) > 1.01 * least
        )
        self.cycles = least if self.has_false_chain else max(least, simulation.cycles)

    def _fused_uops(self, index: int) -> int:
        one = self.body[index]
        if one.is_conditional and index and self.body[index - 1].mnemonic in _FUSE_WITH_BRANCHES:
            return 0
        uops = self.simulation.costs[index].operation_uops
        if self.core.splits_indexed_loads and one.stores:
            uops -= 1  # LLVM counts the address and the data apart
        return max(uops, 1)

    def _issue_slots(self, index: int, width: int) -> float:
        one = self.body[index]
        if one.raw.is_vsib and self.core.gather_cycles:
            each, per_lane = self.core.gather_cycles
            lanes = one.bits / (8 * MemorySizeExt.size(one.raw.memory_size))
            return width * (each + per_lane * lanes)
        splits = (
            self.core.splits_indexed_loads
            and one.raw.encoding != EncodingKind.LEGACY
            and one.raw.op_count >= 3
            and any(used.index != Register.NONE for used in one.memory)
        )
        return self._uops[index] + splits

    def _has_no_divider(self, index: int) -> bool:
        """Neither in our tables, nor in LLVM's model."""
        one = self.body[index]
        is_pipelined = self.simulation.costs[index].throughput <= _PIPELINED_CYCLES
        is_in_table = self.core.divider and self.core.divider_cycles(one, one.bits)
        return _is_divide(one) and is_pipelined and not is_in_table

    def _divider(self, index: int, scale: float) -> float:
        one = self.body[index]
        if not _is_divide(one):
            return 0
        cycles = self.core.divider_cycles(one, round(one.bits / scale))
        if cycles is None or not (self.core.divider or index in self.lost_divides):
            cycles = self.simulation.costs[index].throughput
        return scale * cycles

    def _pressure(self, scales: Sequence[float], with_divides: bool) -> dict[str, float]:
        """LLVM has a divide hold a port, which would count the divider twice."""
        pressure: dict[str, float] = {}
        for one, ports, scale in zip(self.body, self.ports, scales, strict=True):
            for port, cycles in ports.items():
                held = min(cycles, 1) if _is_divide(one) and not with_divides else cycles
                pressure[port] = pressure.get(port, 0) + scale * held
        return pressure

    def _bounds(self, scales: Sequence[float]) -> dict[str, float]:
        """`scales` is how often each instruction runs for the work of one present iteration."""
        present = [(index, scale) for index, scale in enumerate(scales) if scale]
        width = self.core.issue_width or self.simulation.dispatch_width
        return {
            "divider": sum(self._divider(index, scale) for index, scale in present),
            "dependency_chain": self._chains.longest(scales)[0],
            "ports": max(self._pressure(scales, with_divides=False).values(), default=0),
            "front_end": sum(self._issue_slots(i, width) * scale for i, scale in present) / width,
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

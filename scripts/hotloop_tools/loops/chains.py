"""Chains of dependent instructions from one iteration to the next, in registers and in memory."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from iced_x86 import OpKind, Register, RegisterExt

from hotloop_tools.loops.addresses import Iteration
from hotloop_tools.loops.cores import Core
from hotloop_tools.loops.instructions import READS, WRITES, Instruction
from hotloop_tools.loops.mca import Cost

_FLAGS = -1  # among the registers
_ITERATIONS = 12  # any chain that closes after 1, 2, 3, 4 or 6 iterations divides it
_COPY = re.compile(r"mov|v?mov([au]p[sd]|dq[au]\d*)")


class Link(NamedTuple):
    producer: int  # its index in the body
    distance: int  # in iterations
    cycles: float  # from the producer's result to this instruction's
    is_through_memory: bool = False


def _is_free_copy(one: Instruction, core: Core) -> bool:
    """The core renames the register, and runs nothing."""
    raw = one.raw
    if not _COPY.fullmatch(one.mnemonic) or {raw.op0_kind, raw.op1_kind} != {OpKind.REGISTER}:
        return False
    is_whole = RegisterExt.size(raw.op0_register) >= 4 and not raw.has_op_mask
    return is_whole and core.renames_copies and raw.op0_register != raw.op1_register


def _cycles_from_operands(one: Instruction, cost: Cost) -> int:
    """Not counting a load, which starts early, or a store, whose time its reader pays."""
    if one.stores:
        return len(one.loads)
    if one.loads and not one.raw.is_vsib and cost.operation_latency == cost.latency:
        return 1  # it has no form without the load to tell by, as vmovhpd has not
    return cost.operation_latency


def _inputs(one: Instruction, cost: Cost, core: Core, as_simulated: bool) -> dict[int, int]:
    """The cycles from each register that it reads to its result."""
    if one.mnemonic == "vzeroupper" or one.is_x87:
        return {}  # x87's registers change their names at every push
    cycles, registers = _cycles_from_operands(one, cost), one.registers(READS)
    if (repeated := one.repeated_source) and core.ignores_sources_of(one):
        is_read = as_simulated and cost.waits_for_repeated_source
        registers = registers | {repeated} if is_read else registers - {repeated}
    if not as_simulated and (_is_free_copy(one, core) or cost.is_guess):
        cycles = int(cost.is_guess)
    delays: dict[int, int] = dict.fromkeys(registers, cycles)
    for used in one.memory if one.loads and not (cost.is_guess or one.stores) else ():
        addressing = {RegisterExt.full_register(used.base), RegisterExt.full_register(used.index)}
        delays.update(dict.fromkeys(addressing - {Register.NONE}, cost.latency))
    if one.raw.rflags_read:
        delays[_FLAGS] = cycles
    delays.pop(Register.RSP, None)  # the stack engine keeps it
    return delays


def _outputs(one: Instruction) -> set[int]:
    written: set[int] = set() if one.mnemonic == "vzeroupper" else {*one.registers(WRITES)}
    return written | {_FLAGS} if one.raw.rflags_modified else written


class Chains:
    """With `as_simulated`, those that llvm-mca sees: none in memory, and some that are false."""

    def __init__(
        self,
        body: Sequence[Instruction],
        costs: Sequence[Cost],
        core: Core,
        *,
        as_simulated: bool = False,
    ) -> None:
        outputs = [_outputs(one) for one in body]
        writers = {register: (at, 1) for at, own in enumerate(outputs) for register in own}
        self.links: list[list[Link]] = []
        for index, (one, cost) in enumerate(zip(body, costs, strict=True)):
            inputs = _inputs(one, cost, core, as_simulated).items()
            self.links.append([Link(*writers[r], cycles) for r, cycles in inputs if r in writers])
            writers.update(dict.fromkeys(outputs[index], (index, 0)))
        for load, store, distance in () if as_simulated else Iteration(body).reloads():
            one = body[load]
            only_loads = re.match("v?p?(mov|broadcast)", one.mnemonic) or one.is_x87
            cycles = core.forwarding_cycles(body[store], one)
            cycles += 0 if only_loads else _cycles_from_operands(one, costs[load])
            self.links[load].append(Link(store, distance, cycles, is_through_memory=True))

    def longest(self, scales: Sequence[float]) -> tuple[float, dict[int, Link]]:
        """Runs iterations with unlimited ports. Gives the cycles of one, and who waits for whom."""
        length = len(self.links)
        distances = {link.distance for links in self.links for link in links if link.distance}
        iterations = math.lcm(_ITERATIONS, *distances)
        span = iterations * length
        ends: list[float] = []
        causes: list[tuple[int, Link] | None] = []  # the step that each waited for
        for step in range(3 * span):
            index = step % length
            end, cause = 0.0, None
            for link in self.links[index]:
                before = step - index - link.distance * length + link.producer
                if before >= 0 and (ready := ends[before] + scales[index] * link.cycles) >= end:
                    end, cause = ready, (before, link)
            ends.append(end)
            causes.append(cause)
        growth, step = max(
            (ends[i] - ends[i - span], i) for i in range(3 * span - length, 3 * span)
        )
        visits: Counter[tuple[int, Link]] = Counter()
        while step >= span and (cause := causes[step]):
            visits[step % length, cause[1]] += 1
            step = cause[0]
        return growth / iterations, dict(pair for pair, count in visits.items() if count > 1)

    def feeding(self, consumers: set[int]) -> set[int]:
        """Those instructions, and all that they wait for."""
        found = list(consumers)
        for index in found:
            found += {link.producer for link in self.links[index]}.difference(found)
        return set(found)

"""Chains of dependent instructions from one iteration to the next, in registers and in memory."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hotloop_tools.loops.addresses import Iteration
from hotloop_tools.loops.cores import Core, Cost
from hotloop_tools.loops.instructions import Instruction, Register

_ITERATIONS = 12  # any chain that closes after 1, 2, 3, 4 or 6 iterations divides it


class Link(NamedTuple):
    producer: int  # its index among the steps
    distance: int  # in iterations
    cycles: float  # from the producer's result to this step's
    is_through_memory: bool = False


class _Step(NamedTuple):
    """An instruction, or the part of one that advances its base register."""

    owner: int  # its index in the body
    delays: dict[Register, int]
    outputs: set[Register]


def _steps(
    body: Sequence[Instruction], costs: Sequence[Cost], core: Core[Any], as_simulated: bool
) -> Iterator[_Step]:
    for index, (one, cost) in enumerate(zip(body, costs, strict=True)):
        base, needed = one.advanced_base or (None, set())
        yield _Step(index, core.delays(one, cost, as_simulated), one.writes - {base})
        if base is not None and as_simulated:  # where it waits for a store's data too
            yield _Step(
                index,
                dict.fromkeys(one.reads - one.writes | needed, max(cost.cycles_alone, 1)),
                {base},
            )
        elif base is not None:
            yield _Step(index, dict.fromkeys(needed, 1), {base})


class Chains:
    """With `as_simulated`, those that llvm-mca sees: none in memory, and some that are false."""

    def __init__(
        self,
        body: Sequence[Instruction],
        costs: Sequence[Cost],
        core: Core[Any],
        *,
        as_simulated: bool = False,
    ) -> None:
        steps = list(_steps(body, costs, core, as_simulated))
        self._owners = [step.owner for step in steps]
        writers = {each: (at, 1) for at, step in enumerate(steps) for each in step.outputs}
        self.links: list[list[Link]] = [[] for _ in steps]
        for at, (owner, delays, outputs) in enumerate(steps):
            for register, cycles in delays.items():
                if register in writers:
                    producer, distance = writers[register]
                    pair = body[owner], body[self._owners[producer]]
                    early = core.early_input(*pair, costs[owner], as_simulated)
                    self.links[at].append(Link(producer, distance, early.get(register, cycles)))
            writers.update(dict.fromkeys(outputs, (at, 0)))
        for load, store, distance in () if as_simulated else Iteration(body).reloads():
            one = body[load]
            cycles = core.forwarding_cycles(body[store], one)
            cycles += 0 if one.only_loads else core.cycles_from_operands(one, costs[load])
            link = Link(self._owners.index(store), distance, cycles, is_through_memory=True)
            self.links[self._owners.index(load)].append(link)

    def longest(self, scales: Sequence[float]) -> tuple[float, dict[int, Link]]:
        """Runs iterations with unlimited ports. Gives the cycles of one, and who waits for whom."""
        length, scales = len(self.links), [scales[owner] for owner in self._owners]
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
        waiting = {self._owners[at]: link for (at, link), count in visits.items() if count > 1}
        return growth / iterations, waiting

    def feeding(self, consumers: set[int]) -> set[int]:
        """Those instructions, and all that they wait for."""
        found = [at for at, owner in enumerate(self._owners) if owner in consumers]
        for index in found:
            found += {link.producer for link in self.links[index]}.difference(found)
        return {self._owners[at] for at in found}

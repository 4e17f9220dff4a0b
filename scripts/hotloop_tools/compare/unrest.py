"""How much a machine's speed changed during a run.

A benchmark whose repetitions all fell in one slow spell looks steady. Only the other benchmarks,
during which a spell began or ended, show that the machine has such spells.
"""

import math
from statistics import median_low

from hotloop_tools.compare.statistics import THRESHOLD_FOR_REPETITIONS
from hotloop_tools.results.runs import Benchmark, Run

_FEWEST_REPETITIONS = 5
_ALLOWED = math.log1p(THRESHOLD_FOR_REPETITIONS)
# Noise alone makes the largest of many swings two or three times the typical one.
_TIMES_TYPICAL = 3
_ALWAYS_A_SPELL = math.log(1.25)
# A benchmark is short, and so sees only a part of the change that a spell can bring. That is about
# a factor of two where somebody else uses the core's other thread.
_TIMES_SEEN = 3
_SHARED_CORE = math.log(2)


def _swing(seconds: list[float]) -> float:
    """Without the slowest fifth, since a lone interruption is no spell."""
    kept = sorted(seconds)[: len(seconds) - len(seconds) // 5]
    return math.log(kept[-1]) - math.log(kept[0])


def unrest_of(run: Run) -> float:
    """On the logarithmic scale, and beyond what the threshold allows for already."""
    usable = [
        benchmark
        for benchmark in map(Benchmark.undisturbed, run.benchmarks.values())
        if len(benchmark.repetitions) >= _FEWEST_REPETITIONS and not benchmark.errors
    ]
    swings = [_swing(benchmark.seconds) for benchmark in usable]
    typical = median_low(swings) if swings else 0
    # On one thread our kernels do the same work every time, so any swing is the machine's.
    serial = [
        swing
        for swing, benchmark in zip(swings, usable, strict=True)
        if run.ours and benchmark.facts.get("threads") == 1
    ]
    largest = max(serial, default=0)
    if largest <= min(_TIMES_TYPICAL * typical, _ALWAYS_A_SPELL):
        return max(typical - _ALLOWED, 0)
    excess = max(typical, largest, _ALLOWED) - _ALLOWED
    return max(excess, min(_TIMES_SEEN * excess, _SHARED_CORE))

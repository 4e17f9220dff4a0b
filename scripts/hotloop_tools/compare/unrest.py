"""How much a machine's speed changed during a run.

A benchmark whose repetitions all fell in one slow spell looks steady. Only the other benchmarks,
during which a spell began or ended, show that the machine has such spells.
"""

import math
from statistics import median_low

from hotloop_tools.compare.statistics import THRESHOLD_FOR_REPETITIONS
from hotloop_tools.results.runs import Run

_FEWEST_REPETITIONS = 5


def _swing(seconds: list[float]) -> float:
    """Without the slowest fifth, since a lone interruption is no spell."""
    kept = sorted(seconds)[: len(seconds) - len(seconds) // 5]
    return math.log(kept[-1]) - math.log(kept[0])


def unrest_of(run: Run) -> float:
    """On the logarithmic scale, and beyond what the threshold allows for already."""
    usable = [
        benchmark
        for benchmark in run.benchmarks.values()
        if len(benchmark.repetitions) >= _FEWEST_REPETITIONS and not benchmark.errors
    ]
    swings = [_swing(benchmark.seconds) for benchmark in usable]
    swing = median_low(swings) if swings else 0
    if run.ours:
        # On one thread our kernels do the same work every time, so any swing is the machine's.
        serial = [
            each for each, one in zip(swings, usable, strict=True) if one.facts.get("threads") == 1
        ]
        swing = max([swing, *serial])
    return max(swing - math.log1p(THRESHOLD_FOR_REPETITIONS), 0)

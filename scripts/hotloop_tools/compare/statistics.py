"""Speed-ups with simultaneous confidence intervals. docs/compare.md gives the reasoning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hotloop_tools.support.numerics import import_without_threads

Verdict = Literal["faster", "slower", "same", "inconclusive", "failed"]

CONFIDENCE = 0.95
FEWEST_VALUES = 3
# The smallest differences that count. Repetitions share their process's luck with memory layout,
# clock speed and neighbours, which their spread does not show; rounds sample that luck.
THRESHOLD_FOR_ROUNDS = 0.05
THRESHOLD_FOR_REPETITIONS = 0.08
# For the same reason, repetitions beyond this many do not narrow an interval.
MOST_INDEPENDENT_REPETITIONS = 10
TRIMMED_SHARE = 0.1


@dataclass(frozen=True)
class Sample:
    """Timings, reduced to a location on the logarithmic scale and its uncertainty."""

    log_seconds: float
    variance: float  # of log_seconds
    freedom: int
    count: int
    are_rounds: bool
    unrest: float = 0  # a further error on that scale, which no number of values reduces

    @staticmethod
    def of(seconds: Sequence[float], *, are_rounds: bool) -> Sample:
        """Yuen's trimmed mean, so that one interrupted repetition in ten does no harm."""
        logs = sorted(map(math.log, seconds))
        count = len(logs)
        cut = int(TRIMMED_SHARE * count)
        kept = logs[cut : count - cut]
        winsorized = [kept[0]] * cut + kept + [kept[-1]] * cut
        middle = math.fsum(winsorized) / count
        squares = math.fsum((value - middle) ** 2 for value in winsorized)
        variance = squares / max(len(kept) * (len(kept) - 1), 1)
        if not are_rounds:
            variance *= max(count / MOST_INDEPENDENT_REPETITIONS, 1)
        return Sample(math.fsum(kept) / len(kept), variance, len(kept) - 1, count, are_rounds)

    @staticmethod
    def of_moments(mean: float, deviation: float, count: int) -> Sample:
        """Repetitions of which only aggregates are left, taken to be log-normal."""
        log_variance = math.log1p((deviation / mean) ** 2)
        variance = log_variance / min(count, MOST_INDEPENDENT_REPETITIONS)
        return Sample(math.log(mean) - log_variance / 2, variance, count - 1, count, False)

    @property
    def seconds(self) -> float:
        return math.exp(self.log_seconds)


@dataclass(frozen=True)
class Estimate:
    """`speedup` is the base's time over the other's."""

    verdict: Verdict
    speedup: float | None = None
    low: float | None = None
    high: float | None = None
    threshold: float | None = None
    note: str = ""


def estimate_speedups(
    pairs: Sequence[tuple[Sample, Sample]],
    confidence: float = CONFIDENCE,
    threshold: float | None = None,
    threshold_limit: float = math.inf,
    among: int | None = None,
) -> list[Estimate]:
    """For each (base, other). The intervals hold together, as all `among` so many would.

    Without a `threshold`, each pair gets the default for its evidence, up to `threshold_limit`.
    """
    if not pairs:
        return []
    stdtrit = import_without_threads("scipy.special").stdtrit  # the quantile of Student's t
    judged = [pair for pair in pairs if _has_enough_values(*pair)]
    tail = (1 - confidence) / 2 / (among or len(judged) or 1)  # Bonferroni
    quantiles = iter((-stdtrit([_welch_freedom(*pair) for pair in judged], tail)).tolist())
    estimates = []
    for base, other in pairs:
        difference = base.log_seconds - other.log_seconds
        if not _has_enough_values(base, other):
            note = f"needs {FEWEST_VALUES} repetitions on each side"
            estimates.append(Estimate("inconclusive", ratio_of(difference), note=note))
            continue
        margin = next(quantiles) * math.sqrt(base.variance + other.variance)
        default = min(_default_threshold(base, other), threshold_limit)
        applied = default if threshold is None else threshold
        estimates.append(judge(difference, margin, applied, max(base.unrest, other.unrest)))
    return estimates


def _has_enough_values(base: Sample, other: Sample) -> bool:
    return min(base.count, other.count) >= FEWEST_VALUES


def _default_threshold(base: Sample, other: Sample) -> float:
    both_rounds = base.are_rounds and other.are_rounds
    return THRESHOLD_FOR_ROUNDS if both_rounds else THRESHOLD_FOR_REPETITIONS


def _welch_freedom(base: Sample, other: Sample) -> float:
    total = base.variance + other.variance
    if total == 0:
        return base.freedom + other.freedom
    return 1 / sum((side.variance / total) ** 2 / side.freedom for side in (base, other))


def ratio_of(logarithm: float) -> float:
    """Finite even for the widest interval, since JSON has no infinity."""
    return math.exp(max(-700, min(logarithm, 700)))


def judge(difference: float, margin: float, threshold: float, unrest: float = 0) -> Estimate:
    """The first two, and `unrest`, are on the logarithmic scale."""
    smallest = math.log1p(threshold)
    verdict: Verdict = "inconclusive"
    if abs(difference) - unrest > max(margin, smallest):
        verdict = "faster" if difference > 0 else "slower"
    elif abs(difference) + margin + unrest <= smallest:
        verdict = "same"
    low, high = ratio_of(difference - margin - unrest), ratio_of(difference + margin + unrest)
    return Estimate(verdict, ratio_of(difference), low, high, threshold)

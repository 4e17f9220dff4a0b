"""Pairs the benchmarks of several results, and judges each pair."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import geometric_mean
from typing import get_args

from hotloop_tools.compare.paired import Strata, log_speedups, rounds_of
from hotloop_tools.compare.statistics import (
    CONFIDENCE,
    FEWEST_VALUES,
    Estimate,
    Sample,
    Verdict,
    estimate_speedups,
    judge,
    ratio_of,
)
from hotloop_tools.compare.unrest import unrest_of
from hotloop_tools.results.documents import Json, positive
from hotloop_tools.results.runs import Benchmark, Run, seconds_of

DISTURBED = "was disturbed by other work"
IDENTICAL = "has identical machine code"


@dataclass
class Side:
    """A result file, or several of the same thing, which then count as rounds."""

    label: str
    runs: Sequence[Run]

    def benchmarks(self) -> dict[str, list[Benchmark]]:
        found = defaultdict(list)
        for run in self.runs:
            for key, benchmark in run.benchmarks.items():
                found[key].append(benchmark)
        return dict(found)

    @property
    def study(self) -> Json:
        """What a study says of its result, if this is one."""
        return dict(self.runs[0].ours.get("study") or {}) if len(self.runs) == 1 else {}


@dataclass
class Row:
    key: str  # as in Run.benchmarks
    name: str
    estimate: Estimate
    base: Sample | None = None
    other: Sample | None = None
    is_paired: bool = False  # whether the two took turns
    remark: str = ""  # on its ranks


@dataclass
class Comparison:
    """One other side against the base."""

    base: str
    other: Side
    rows: list[Row] = field(default_factory=list)
    only_in_base: list[str] = field(default_factory=list)
    only_in_other: list[str] = field(default_factory=list)
    host: str | None = None  # if both sides are only one host's part

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(row.estimate.verdict for row in self.rows)
        return {verdict: counts[verdict] for verdict in get_args(Verdict)}

    @property
    def geometric_mean(self) -> float | None:
        """Of the rows that did not fail."""
        speedups = [row.estimate.speedup for row in self.rows if row.estimate.speedup]
        return geometric_mean(speedups) if speedups else None


def sample_of(benchmarks: Sequence[Benchmark]) -> Sample:
    """Of one benchmark that did not fail, in one or more files. A round counts as its median."""
    rounds = [part for benchmark in benchmarks for part in benchmark.timed_parts("round")]
    if len(rounds) >= FEWEST_VALUES:
        return Sample.of([part.median_seconds for part in rounds], are_rounds=True)
    if len(rounds) == 1 and not rounds[0].repetitions and (sample := _from_aggregates(rounds[0])):
        return sample
    return Sample.of([time for part in rounds for time in part.seconds], are_rounds=False)


def _from_aggregates(benchmark: Benchmark) -> Sample | None:
    """From the mean and deviation, or from the median and `spread` that a published run keeps."""
    means, deviations, medians = map(benchmark.aggregate, ("mean", "stddev", "median"))
    if len(means) == 1 and len(deviations) == 1 and deviations[0]["real_time"] is not None:
        row, deviation = means[0], seconds_of(deviations[0])
    elif len(medians) == 1 and (spread := positive(medians[0].get("spread"))):
        row, deviation = medians[0], spread * seconds_of(medians[0])
    else:
        return None
    count = row.get("repetitions")
    if not isinstance(count, int) or count < 1 or not 0 <= deviation < math.inf:
        return None
    sample = Sample.of_moments(seconds_of(row), deviation, count)
    is_median = row["aggregate_name"] == "median"  # which is a log-normal's location as it stands
    return replace(sample, log_seconds=math.log(seconds_of(row))) if is_median else sample


def samples_of(side: Side) -> dict[str, Sample]:
    """Of the benchmarks that did not fail, and have any undisturbed time."""
    samples = {}
    for key, benchmarks in side.benchmarks().items():
        usable = [one for one in map(Benchmark.undisturbed, benchmarks) if one.timed_rows]
        if usable and not any(benchmark.errors for benchmark in benchmarks):
            samples[key] = sample_of(usable)
    unrest = max(map(unrest_of, side.runs))
    return {
        key: sample if sample.are_rounds else replace(sample, unrest=unrest)
        for key, sample in samples.items()
    }


def _failure(side: Side, benchmarks: Sequence[Benchmark]) -> list[str]:
    return [f"{side.label}: {one.error}" for one in benchmarks if one.errors][:1]


def paired_estimate(
    strata: Strata, risk: float, threshold: float, are_twins: bool = False
) -> Estimate:
    if are_twins:
        return Estimate("same", 1.0, 1.0, 1.0, threshold, IDENTICAL)
    if not strata.size:
        return Estimate("inconclusive", note=DISTURBED)
    if math.isinf(margin := strata.margin(risk)):
        return Estimate("inconclusive", ratio_of(strata.mean), note="needs more undisturbed rounds")
    return judge(strata.mean, margin, threshold)


def _turns_of(before: Sequence[Benchmark], after: Sequence[Benchmark]) -> Strata | None:
    base, other = (
        rounds_of(row for one in side for row in one.repetitions) for side in (before, after)
    )
    return log_speedups(base, other)


def compare(
    base: Side,
    others: Sequence[Side],
    confidence: float = CONFIDENCE,
    threshold: float | None = None,
    threshold_limit: float = math.inf,
) -> list[Comparison]:
    """One comparison for each of `others`, corrected for the rows of all of them."""
    in_base = base.benchmarks()
    base_samples = samples_of(base)
    comparisons = []
    by_turns: list[tuple[Row, Strata, Side]] = []
    apart: list[tuple[Row, tuple[Sample, Sample]]] = []
    for other in others:
        in_other = other.benchmarks()
        other_samples = samples_of(other)
        comparison = Comparison(base.label, other)
        for key in in_base | in_other:
            before, after = in_base.get(key, []), in_other.get(key, [])
            first = (before or after)[0]
            if not before or not after:
                (comparison.only_in_base if before else comparison.only_in_other).append(first.name)
            failures = _failure(base, before) + _failure(other, after)
            if after and failures:
                failed = Estimate("failed", note="; ".join(failures))
                comparison.rows.append(Row(key, first.name, failed))
            elif after and before:
                unknown = Estimate("inconclusive", note=DISTURBED)
                row = Row(key, first.name, unknown, base_samples.get(key), other_samples.get(key))
                comparison.rows.append(row)
                if base.study and other.study and (strata := _turns_of(before, after)):
                    by_turns.append((row, strata, other))
                elif row.base and row.other:
                    apart.append((row, (row.base, row.other)))
        comparisons.append(comparison)

    count = len(by_turns) + sum(min(a.count, b.count) >= FEWEST_VALUES for _, (a, b) in apart)
    pairs = [pair for _, pair in apart]
    estimates = estimate_speedups(pairs, confidence, threshold, threshold_limit, among=count)
    for (row, _), estimate in zip(apart, estimates, strict=True):
        row.estimate = estimate
    for row, strata, other in by_turns:
        usual = min(base.study["resolution"] / 100, threshold_limit)
        are_twins = base.study["identity"] == other.study["identity"]
        applied = usual if threshold is None else threshold
        row.estimate = paired_estimate(strata, (1 - confidence) / count, applied, are_twins)
        row.is_paired = True
    return comparisons

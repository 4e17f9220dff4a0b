"""A pool of ranks would hide a few slow ones, so each is also set beside its own like."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hotloop_tools.compare.comparison import Comparison, Row, Side, samples_of
from hotloop_tools.compare.statistics import Estimate, Sample, estimate_speedups
from hotloop_tools.results.runs import Run
from hotloop_tools.results.units import counted
from hotloop_tools.support.rules import host_lists


@dataclass(frozen=True)
class Rank:
    number: object
    host: str


Samples = dict[Rank, Sample | None]  # None for one that was disturbed


def samples_by_rank(side: Side) -> dict[str, Samples]:
    """Of the benchmarks that have ranks. Each rank counts as a machine of its own."""
    runs: dict[object, dict[Path, Run]] = defaultdict(dict)
    hosts = {}
    for run in side.runs:
        for key, benchmark in run.benchmarks.items():
            parts = benchmark.split_by("rank") if "rank" in benchmark.facts else {}
            for number, part in parts.items():
                if run.path not in runs[number]:
                    runs[number][run.path] = replace(run, benchmarks={})
                runs[number][run.path].benchmarks[key] = part
                hosts[number] = str(part.facts.get("host"))
    samples: dict[str, Samples] = defaultdict(dict)
    for number, of_rank in runs.items():
        own = Side(side.label, list(of_rank.values()))
        usable = samples_of(own)
        for key in own.benchmarks():
            samples[key][Rank(number, hosts[number])] = usable.get(key)
    return samples


def pair_ranks(old: Samples, new: Samples, pool: Sample) -> dict[Rank, tuple[Sample, Sample]]:
    """With the rank in the same place on the same host, or else of its number, or else the pool."""
    on_host: dict[str, list[Sample | None]] = defaultdict(list)
    for rank, sample in old.items():
        on_host[rank.host].append(sample)
    by_number = {rank.number: sample for rank, sample in old.items()}
    pairs = {}
    for rank, sample in new.items():
        past = on_host[rank.host].pop(0) if on_host[rank.host] else by_number.get(rank.number)
        if sample:
            pairs[rank] = past or pool, sample
    return pairs


def _name(ranks: Sequence[Rank], total: int) -> str:
    (hosts,) = host_lists([[rank.host for rank in ranks]])
    return f"{len(ranks):,} of {counted(total, 'rank')}, on {hosts}"


def _unpool(
    row: Row, pairs: dict[Rank, tuple[Sample, Sample]], estimates: list[Estimate], new: Samples
) -> None:
    judged = dict(zip(pairs, estimates, strict=True))
    if slower := [rank for rank, one in judged.items() if one.verdict == "slower"]:
        worst = min(slower, key=lambda rank: judged[rank].speedup or 0)
        row.estimate, (row.base, row.other) = judged[worst], pairs[worst]
        row.remark = f"is slower for {_name(slower, len(new))}. Its figures are the worst one's"
        return
    least = 1 / (1 + (row.estimate.threshold or 0))
    doubtful = [rank for rank in new if rank not in judged or (judged[rank].speedup or 0) < least]
    if doubtful and row.estimate.verdict in ("same", "faster"):
        row.estimate = replace(row.estimate, verdict="inconclusive")
        row.remark = f"may be slower for {_name(doubtful, len(new))}"


def look_at_each_rank(
    base: Side,
    comparisons: Sequence[Comparison],
    confidence: float,
    threshold: float | None,
    threshold_limit: float,
) -> None:
    """A benchmark is slower if it is for any rank, and not the same while it may be."""
    old = samples_by_rank(base)
    news = [samples_by_rank(comparison.other) for comparison in comparisons]
    count = sum(len(samples) for new in news for samples in new.values())
    for comparison, new in zip(comparisons, news, strict=True):
        for row in comparison.rows:
            if not (row.base and row.other and max(len(old[row.key]), len(new[row.key])) > 1):
                continue
            pairs = pair_ranks(old[row.key], new[row.key], row.base)
            estimates = estimate_speedups(
                list(pairs.values()), confidence, threshold, threshold_limit, among=count
            )
            _unpool(row, pairs, estimates, new[row.key])
            lost = len(old[row.key]) - len(new[row.key])
            if lost > 0 and row.estimate.verdict in ("same", "faster"):
                row.estimate = replace(row.estimate, verdict="inconclusive")
                row.remark = f"lacks {counted(lost, 'rank')} of the base"

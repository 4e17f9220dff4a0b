"""--fail-on-regression: all that keeps a result from being shown to be fast enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hotloop_tools.compare.comparison import DISTURBED, IDENTICAL, Comparison, Row, Side
from hotloop_tools.compare.ranks import Samples, pair_ranks, samples_by_rank
from hotloop_tools.compare.statistics import FEWEST_VALUES, estimate_speedups
from hotloop_tools.results.runs import Benchmark, Run
from hotloop_tools.results.units import counted, format_number

Cause = Literal["slower", "undecided", "failed", "missing", "skipped", "unfinished"]

_MORE_BUDGET = (
    "To settle it, run the study again with this gate, and with a larger `budget` if it is spent"
)


@dataclass(frozen=True)
class Objection:
    result: str  # the argument that is at fault
    name: str | None  # of the benchmark
    cause: Cause
    message: str  # with what would settle it
    host: str | None = None  # with --by host

    def __str__(self) -> str:
        where = self.host and f"{self.host}{':' if self.name else ''}"
        return " ".join(filter(None, [f"{self.result}:", where, self.name, self.message]))


def _doubt(row: Row, allowed: float) -> tuple[Cause, str] | None:
    """None only if the whole interval is within what is allowed, whatever the verdict."""
    estimate, limit = row.estimate, f"{100 * allowed:g} %"
    if estimate.note == IDENTICAL:
        return None
    if estimate.note == DISTURBED:
        return "undecided", f"{DISTURBED}. Run it again where it has its CPUs to itself"
    if not (estimate.speedup and row.base and row.other):
        return "failed", f"failed in {estimate.note}. Mend that, and run it again"
    takes = f"takes {format_number(1 / estimate.speedup)} times as long"
    if row.is_paired and not (estimate.low and estimate.high):
        return "undecided", f"{takes}, but {estimate.note}. {_MORE_BUDGET}"
    if not (estimate.low and estimate.high):
        return "undecided", (
            f"{takes}, but {row.base.count} against {counted(row.other.count, 'timing')} can rule"
            f" out nothing. Run each side with --benchmark_repetitions={FEWEST_VALUES} or more,"
            " or give as many rounds"
        )
    if estimate.low * (1 + allowed) >= 1:
        return None
    if estimate.high * (1 + allowed) < 1:
        return "slower", f"{takes}, which is over {limit} more"
    fewest = min(side.count if side.are_rounds else 0 for side in (row.base, row.other))
    rounds = f"more rounds than {fewest}" if fewest else "5 or more rounds"
    remedy = f"To settle it, give {rounds} of each side, as files joined by commas"
    return "undecided", (
        f"{takes}, and may take {format_number(1 / estimate.low)} times, which is over {limit}"
        f" more. {_MORE_BUDGET if row.is_paired else remedy}"
    )


def _doubt_about_ranks(
    row: Row, old: Samples, new: Samples, allowed: float, sure: float
) -> tuple[Cause, str] | None:
    assert row.base
    if lost := {rank.number for rank in old} - {rank.number for rank in new}:
        return "missing", f"lacks {counted(len(lost), 'rank')} of the base. Run it on as many"
    pairs = pair_ranks(old, new, row.base)
    # All must pass, so a single one's error rate bounds the gate's, with no correction.
    estimates = estimate_speedups(list(pairs.values()), sure, among=1)
    doubts = [
        (estimate.speedup or 0, rank, doubt)
        for (rank, pair), estimate in zip(pairs.items(), estimates, strict=True)
        if (doubt := _doubt(Row(row.key, row.name, estimate, *pair), allowed))
    ]
    if not doubts:
        return None
    _, worst, (cause, message) = min(doubts, key=lambda each: each[0])
    share = f"{len(doubts):,} of {counted(len(new), 'rank')}"
    return cause, f"does not pass on {share}. On rank {worst.number} it {message}"


def _disturbed_ranks(benchmarks: Sequence[Benchmark]) -> int:
    ranked = (one for one in benchmarks if "rank" in one.facts and not one.errors)
    return sum(part.is_disturbed for one in ranked for part in one.timed_parts("rank"))


def _about_rows(
    base: Side, comparison: Comparison, allowed: float, confidence: float
) -> Iterator[Objection]:
    other = comparison.other
    before, after = base.benchmarks(), other.benchmarks()
    old_ranks, new_ranks = samples_by_rank(base), samples_by_rank(other)
    skipped = {key: why for run in other.runs for key, why in run.skipped.items()}
    rows = {row.key: row for row in comparison.rows}
    names = {key: benchmarks[0].name for key, benchmarks in (before | after).items()}
    for key in names | skipped:
        doubt: tuple[Cause, str] | None = None
        row = rows.get(key)
        if key in skipped:
            remedy = "Let it run, or filter it out of both sides"
            doubt = "skipped", f"skipped itself ({skipped[key]}). {remedy}"
        elif key not in after:
            doubt = "missing", "is missing. Run it, or make the base again without it"
        elif len(before.get(key, [])) == len(base.runs) and len(after[key]) < len(other.runs):
            path = next(run.path for run in other.runs if key not in run.benchmarks)
            doubt = "missing", f"is missing from {path}. Run it in every round"
        elif disturbed := _disturbed_ranks(after[key]):
            doubt = "undecided", f"{DISTURBED} on {counted(disturbed, 'rank')}. Run it again"
        elif row and row.base and row.other and key in new_ranks:
            doubt = _doubt_about_ranks(row, old_ranks[key], new_ranks[key], allowed, confidence)
        elif row:
            doubt = _doubt(row, allowed)
        if doubt:
            yield Objection(other.label, names.get(key, key), *doubt)


def unfinished_runs(sides: Sequence[Side]) -> list[Objection]:
    def why(run: Run) -> str:
        if any(one.errors for one in run.benchmarks.values()):
            return "the run did not finish, and has failures to mend first"
        return "the run did not finish. Run it again"

    return [
        Objection(str(run.path), None, "unfinished", why(run))
        for side in sides
        for run in side.runs
        if not run.complete
    ]


def objections_to_rows(
    base: Side, comparisons: Sequence[Comparison], allowed: float, confidence: float
) -> list[Objection]:
    return [
        objection
        for comparison in comparisons
        for objection in _about_rows(base, comparison, allowed, confidence)
    ]


def objections_to(
    base: Side, comparisons: Sequence[Comparison], allowed: float, confidence: float
) -> list[Objection]:
    """The gate is passed if there are none. `allowed` is the share of more time."""
    unfinished = unfinished_runs([base, *(each.other for each in comparisons)])
    return unfinished + objections_to_rows(base, comparisons, allowed, confidence)

"""An outcome as tables with remarks, for the formats that people read."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hotloop_tools.compare.comparison import DISTURBED, IDENTICAL, Comparison, Row
from hotloop_tools.compare.outcome import Outcome
from hotloop_tools.compare.statistics import Sample, Verdict
from hotloop_tools.results.units import counted, format_number, format_seconds
from hotloop_tools.support.rules import host_lists

_WORST_FIRST: tuple[Verdict, ...] = ("failed", "slower", "inconclusive", "faster", "same")


@dataclass
class Sheet:
    title: str
    table: list[list[str]]
    left_aligned: int
    remarks: list[str]


def _table(comparison: Comparison) -> list[list[str]]:
    def time(sample: Sample | None) -> str:
        return format_seconds(sample.seconds) if sample else "-"

    table = [["Benchmark", "verdict", "base", "other", "speed-up", "interval"]]
    for row in comparison.rows:
        estimate = row.estimate
        speedup = f"{format_number(estimate.speedup)}x" if estimate.speedup else "-"
        bounds = [format_number(bound) for bound in (estimate.low, estimate.high) if bound]
        interval = " to ".join(bounds) or "-"
        table.append(
            [row.key, estimate.verdict, time(row.base), time(row.other), speedup, interval]
        )
    return table


def _remarks(outcome: Outcome, comparison: Comparison) -> list[str]:
    counts = comparison.counts
    rows = comparison.rows
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
    remarks = [f"{tally or 'Nothing could be compared'}."]
    if mean := comparison.geometric_mean:
        failed = f", without the {counts['failed']} that failed" if counts["failed"] else ""
        of_rows = counted(sum(bool(row.estimate.speedup) for row in rows), "row")
        remarks.append(f"Geometric mean: {format_number(mean)}x over {of_rows}{failed}.")
    if thresholds := sorted({row.estimate.threshold for row in rows} - {None}, key=str):
        percents = " or ".join(f"{100 * (threshold or 0):g} %" for threshold in thresholds)
        remarks.append(
            f"The intervals hold together with {100 * outcome.confidence:g} % confidence."
            f" Differences under {percents} do not count."
        )
    if any(row.estimate.note == IDENTICAL for row in rows):
        remarks.append("The two have identical machine code.")
    elif rows and all(row.is_paired for row in rows):
        remarks.append("The two took turns, and are compared turn by turn.")
    apart = (row for row in rows if not row.is_paired)
    samples = [sample for row in apart for sample in (row.base, row.other) if sample]
    if (unrest := max((sample.unrest for sample in samples), default=0)) >= 0.005:
        remarks.append(
            "The machine's speed changed during a run, so the intervals are wider by a factor of"
            f" {math.exp(unrest):.2f}."
        )
    if any(not sample.are_rounds for sample in samples):
        remarks.append(
            "One process can be lucky throughout. For firmer verdicts, give several runs of each"
            " side, joined by commas."
        )
    notes = Counter(row.estimate.note for row in rows if row.estimate.verdict == "inconclusive")
    remarks += [
        f"No interval for {counted(n, 'row')}: {'a side' if note == DISTURBED else 'one'} {note}."
        for note, n in notes.items()
        if note
    ]
    remarks += [f"{row.key} {row.remark}." for row in rows if row.remark]
    remarks += [
        f"Failed: {row.key} in {row.estimate.note}"
        for row in rows
        if row.estimate.verdict == "failed"
    ]
    remarks += [f"Only in {outcome.base}: {name}" for name in comparison.only_in_base]
    remarks += [f"Only in {comparison.other.label}: {name}" for name in comparison.only_in_other]
    return remarks


def _span(rows: Sequence[Row]) -> str:
    speedups = sorted(row.estimate.speedup for row in rows if row.estimate.speedup)
    ends = dict.fromkeys(f"{format_number(one)}x" for one in speedups[:1] + speedups[-1:])
    return " to ".join(ends) or "-"


def _hosts_table(comparisons: Sequence[Comparison]) -> list[list[str]]:
    groups: dict[tuple[Verdict, str], dict[str, Row]] = defaultdict(dict)
    for comparison in comparisons:
        for row in comparison.rows:
            groups[row.estimate.verdict, row.key][str(comparison.host)] = row
    order = sorted(groups, key=lambda key: _WORST_FIRST.index(key[0]))
    lists = host_lists([list(groups[key]) for key in order])
    return [["Benchmark", "verdict", "hosts", "speed-up"]] + [
        [name, verdict, hosts, _span(list(groups[verdict, name].values()))]
        for (verdict, name), hosts in zip(order, lists, strict=True)
    ]


def _hosts_remarks(outcome: Outcome, label: str, comparisons: Sequence[Comparison]) -> list[str]:
    worst = Counter(
        min((row.estimate.verdict for row in one.rows), key=_WORST_FIRST.index)
        for one in comparisons
        if one.rows
    )
    tally = ", ".join(f"{worst[verdict]:,} {verdict}" for verdict in _WORST_FIRST if worst[verdict])
    about = defaultdict(list)
    for change in outcome.changes:
        if change.result == label:
            text = f"{change.what} changed from {change.before} to {change.after}"
            about[text].append(change.host)
    for comparison in comparisons:
        host = str(comparison.host)
        for note in {row.estimate.note for row in comparison.rows} - {""}:
            about[f"a side {note}" if note == DISTURBED else note].append(host)
        if comparison.only_in_base:
            about[f"{counted(len(comparison.only_in_base), 'benchmark')} did not run"].append(host)
    about["not in this result"] = outcome.absent.get(label, [])
    about["in no earlier result"] = outcome.new.get(label, [])
    texts = [text for text in about if about[text]]
    lists = host_lists([about[text] for text in texts])
    return [f"By each host's worst verdict: {tally or 'nothing could be compared'}."] + [
        f"{hosts}: {text}." for hosts, text in zip(lists, texts, strict=True)
    ]


def sheets_of(outcome: Outcome) -> Iterator[Sheet]:
    by_host = defaultdict(list)
    for one in outcome.comparisons:
        if one.host is None:
            title = f"{one.other.label} against {outcome.base}"
            yield Sheet(title, _table(one), 2, _remarks(outcome, one))
        else:
            by_host[one.other.label].append(one)
    for label in by_host | outcome.absent | outcome.new:
        title = f"{label} against each host's first result"
        yield Sheet(
            title, _hosts_table(by_host[label]), 3, _hosts_remarks(outcome, label, by_host[label])
        )

"""Comparisons for the terminal, Markdown, LaTeX, CSV and JSON."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import get_args

from hotloop_tools.compare.comparison import DISTURBED, IDENTICAL, Comparison, Row
from hotloop_tools.compare.gate import Objection
from hotloop_tools.compare.statistics import Estimate, Sample, Verdict
from hotloop_tools.results import latex
from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.markdown import escaped, table_lines
from hotloop_tools.results.units import counted, format_number, format_seconds
from hotloop_tools.support.files import to_json
from hotloop_tools.support.text import format_csv, format_table, printable


@dataclass
class Outcome:
    base: str
    comparisons: list[Comparison]
    confidence: float
    warnings: list[str]
    objections: list[Objection]  # of --fail-on-regression


def _counts(comparison: Comparison) -> dict[str, int]:
    counts = Counter(row.estimate.verdict for row in comparison.rows)
    return {verdict: counts[verdict] for verdict in get_args(Verdict)}


def _record(outcome: Outcome, comparison: Comparison, row: Row) -> Json:
    estimate = row.estimate
    record: Json = {
        "name": row.name,
        "base": outcome.base,
        "other": comparison.other.label,
        "verdict": estimate.verdict,
        "speedup": estimate.speedup,
        "low": estimate.low,
        "high": estimate.high,
        "threshold": estimate.threshold,
    }
    for side, sample in (("base", row.base), ("other", row.other)):
        record[f"{side}_seconds"] = sample and sample.seconds
        record[f"{side}_count"] = sample and sample.count
        record[f"{side}_evidence"] = sample and ("rounds" if sample.are_rounds else "repetitions")
    return record | {"note": estimate.note or None, "paired": row.is_paired}


def _records(outcome: Outcome) -> list[Json]:
    return [_record(outcome, each, row) for each in outcome.comparisons for row in each.rows]


def as_json(outcome: Outcome) -> str:
    summaries = [
        {
            "other": comparison.other.label,
            "geometric_mean": comparison.geometric_mean,
            "verdicts": _counts(comparison),
            "only_in_base": comparison.only_in_base,
            "only_in_other": comparison.only_in_other,
        }
        for comparison in outcome.comparisons
    ]
    return to_json(
        {
            "format_version": FORMAT_VERSION,
            "base": outcome.base,
            "confidence": outcome.confidence,
            "comparisons": _records(outcome),
            "summaries": summaries,
            "regressions": len(outcome.objections),
            "objections": list(map(asdict, outcome.objections)),
            "warnings": outcome.warnings,
        }
    )


def as_csv(outcome: Outcome) -> str:
    records = _records(outcome)
    columns = list(_record(outcome, outcome.comparisons[0], Row("", "", Estimate("failed"))))
    for each in outcome.comparisons:
        sides = {"base": outcome.base, "other": each.other.label}
        for where, names in (("base", each.only_in_base), ("other", each.only_in_other)):
            records += [{"name": name, **sides, "note": f"only in {where}"} for name in names]
    return format_csv([columns, *([record.get(key) for key in columns] for record in records)])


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
    counts = _counts(comparison)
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
    remarks += [
        f"Failed: {row.key} in {row.estimate.note}"
        for row in rows
        if row.estimate.verdict == "failed"
    ]
    remarks += [f"Only in {outcome.base}: {name}" for name in comparison.only_in_base]
    remarks += [f"Only in {comparison.other.label}: {name}" for name in comparison.only_in_other]
    return remarks


def as_terminal(outcome: Outcome) -> str:
    return "\n".join(
        printable(f"{comparison.other.label} against {outcome.base}")
        + "\n\n"
        + format_table(_table(comparison), left_aligned=2)
        + "\n"
        + "".join(printable(remark) + "\n" for remark in _remarks(outcome, comparison))
        for comparison in outcome.comparisons
    )


def as_markdown(outcome: Outcome) -> str:
    lines = []
    for comparison in outcome.comparisons:
        rows = [list(map(escaped, cells)) for cells in _table(comparison)]
        lines += [f"### {escaped(comparison.other.label)} against {escaped(outcome.base)}", ""]
        lines += [*table_lines(rows, left_aligned=2), ""]
        lines += [*(f"- {escaped(remark)}" for remark in _remarks(outcome, comparison)), ""]
    for title, texts in (("Not passed", outcome.objections), ("Warnings", outcome.warnings)):
        if texts:
            lines += [f"### {title}", "", *(f"- {escaped(str(text))}" for text in texts), ""]
    return "\n".join(lines)


def as_latex(outcome: Outcome) -> str:
    lines = []
    for comparison in outcome.comparisons:
        title = f"{comparison.other.label} against {outcome.base}."
        caption = " ".join([title, *_remarks(outcome, comparison)])
        lines += [*latex.table_lines(_table(comparison), left_aligned=2, caption=caption), ""]
    for title, texts in (("Not passed", outcome.objections), ("Warning", outcome.warnings)):
        lines += [f"% {title}: {printable(str(text))}" for text in texts]
    return "\n".join([*lines, ""])


FORMATS: dict[str, Callable[[Outcome], str]] = {
    "terminal": as_terminal,
    "markdown": as_markdown,
    "latex": as_latex,
    "csv": as_csv,
    "json": as_json,
}

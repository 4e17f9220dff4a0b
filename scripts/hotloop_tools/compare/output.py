"""Comparisons for the terminal, Markdown, LaTeX, CSV and JSON."""

from collections.abc import Callable
from dataclasses import asdict

from hotloop_tools.compare.comparison import Comparison, Row
from hotloop_tools.compare.outcome import Outcome
from hotloop_tools.compare.sheets import sheets_of
from hotloop_tools.compare.statistics import Estimate
from hotloop_tools.results import latex
from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.markdown import escaped, table_lines
from hotloop_tools.support.files import to_json
from hotloop_tools.support.text import format_csv, format_table, printable


def _host_of(comparison: Comparison) -> Json:
    return {} if comparison.host is None else {"host": comparison.host}


def _record(comparison: Comparison, row: Row) -> Json:
    estimate = row.estimate
    record: Json = {
        "name": row.name,
        **_host_of(comparison),
        "base": comparison.base,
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
    return record | {"note": estimate.note or row.remark or None, "paired": row.is_paired}


def _records(outcome: Outcome) -> list[Json]:
    return [_record(each, row) for each in outcome.comparisons for row in each.rows]


def as_json(outcome: Outcome) -> str:
    summaries = [
        {
            "other": comparison.other.label,
            **_host_of(comparison),
            "geometric_mean": comparison.geometric_mean,
            "verdicts": comparison.counts,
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
            "changes": list(map(asdict, outcome.changes)),
            "absent_hosts": outcome.absent,
            "warnings": outcome.warnings,
        }
    )


def as_csv(outcome: Outcome) -> str:
    records = _records(outcome)
    columns = list(_record(outcome.comparisons[0], Row("", "", Estimate("failed"))))
    for each in outcome.comparisons:
        sides = {**_host_of(each), "base": each.base, "other": each.other.label}
        for where, names in (("base", each.only_in_base), ("other", each.only_in_other)):
            records += [{"name": name, **sides, "note": f"only in {where}"} for name in names]
    return format_csv([columns, *([record.get(key) for key in columns] for record in records)])


def as_terminal(outcome: Outcome) -> str:
    return "\n".join(
        f"{printable(sheet.title)}\n\n{format_table(sheet.table, sheet.left_aligned)}\n"
        + "".join(printable(remark) + "\n" for remark in sheet.remarks)
        for sheet in sheets_of(outcome)
    )


def as_markdown(outcome: Outcome) -> str:
    lines = []
    for sheet in sheets_of(outcome):
        rows = [list(map(escaped, cells)) for cells in sheet.table]
        lines += [f"### {escaped(sheet.title)}", "", *table_lines(rows, sheet.left_aligned), ""]
        lines += [*(f"- {escaped(remark)}" for remark in sheet.remarks), ""]
    for title, texts in (("Not passed", outcome.objections), ("Warnings", outcome.warnings)):
        if texts:
            lines += [f"### {title}", "", *(f"- {escaped(str(text))}" for text in texts), ""]
    return "\n".join(lines)


def as_latex(outcome: Outcome) -> str:
    lines = []
    for sheet in sheets_of(outcome):
        caption = " ".join([f"{sheet.title}.", *sheet.remarks])
        lines += [*latex.table_lines(sheet.table, sheet.left_aligned, caption=caption), ""]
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

"""Runs of comd and of hotloop-mpi solve, which share a chapter: how one problem scales."""

from collections.abc import Sequence
from dataclasses import replace

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.figures.rank_scaling import rank_scaling
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Block, Chapter, Level, Table, listed, percent, shortened
from hotloop_tools.results.documents import Json, reading
from hotloop_tools.results.spread import Series, SpreadRun, find_series, parse_spread
from hotloop_tools.results.units import counted

_METHOD = {
    "strong": "The problem stays the same. Speed-up and efficiency are over the fewest ranks.",
    "weak": "Each rank's share of the data stays the same. Efficiency is a rank's rate, over that"
    " with the fewest ranks.",
}
_TIMES = (
    "The times of comd are those of one step. Communicating includes waiting for other ranks, and"
    " in solve all else that ScaLAPACK does outside the local products and triangular solves."
)


def _record_of(run: SpreadRun) -> Json:
    return {
        "Ranks": run.ranks,
        "Nodes": run.nodes,
        "Size": run.size,
        "Time (s)": run.seconds,
        "Computing (s)": run.seconds - run.communicating,
        "Communicating (s)": run.communicating,
        f"Rate ({run.unit})": run.rate,
    }


def _table_of(series: Series) -> Table:
    records = []
    for stage in series.stages:
        record = _record_of(stage.typical)
        if series.scaling == "strong":
            record["Speed-up"] = series.speedup(stage.typical)
        record["Efficiency (%)"] = 100 * series.efficiency(stage.typical)
        records.append(record | {"Runs": len(stage.runs)})
    return Table.of(f"{series.scaling}-scaling", series.name, records)


def _finding_of(series: Series) -> str:
    first, last = series.stages[0].typical, series.stages[-1].typical
    return (
        f"{series.scaling.capitalize()} scaling of {series.name}: from {first.ranks:,} to"
        f" {last.ranks:,} ranks, the efficiency is {percent(series.efficiency(last))}, and"
        f" communicating takes {percent(last.communicating / last.seconds)} of the time"
    )


def _read_runs(chapter: Chapter, sources: Sequence[Input]) -> list[SpreadRun]:
    runs = []
    for source in sources:
        with reading(source.path):
            document = source.document
            if run := parse_spread(source.title, document):
                runs.append(run)
            elif document["status"] != "ok":
                why = shortened(str(document.get("message") or document["status"]), 200)
                chapter.find(Level.FAILURE, f"{source.title} failed, and has no time: {why}")
            else:
                chapter.find(Level.CAUTION, f"{source.title} took no step, and has no time")
    return runs


def with_spread_joined(inputs: Sequence[Input]) -> list[Input]:
    parts = [each for each in inputs if each.kind == "spread"]
    others = [each for each in inputs if each.kind != "spread"]
    return [replace(first, parts=parts) for first in parts[:1]] + others


def spread_chapter(joined: Input) -> Chapter:
    sources = joined.parts
    chapter = Chapter("Scaling", counted(len(sources), "run") + " of one problem on all ranks")
    runs = _read_runs(chapter, sources)
    if crowded := [run.title for run in runs if run.is_crowded]:
        chapter.find(Level.CAUTION, f"Ranks or threads shared CPUs in {listed(crowded)}")
    every_series = list(find_series(runs))
    if runs and not every_series:
        chapter.find(Level.RESULT, "No two runs differ only in their ranks, so there is no series")
    for scaling, method in _METHOD.items():
        blocks: list[Block] = []
        for series in (one for one in every_series if one.scaling == scaling):
            chapter.find(Level.RESULT, _finding_of(series))
            blocks += [rank_scaling(series), _table_of(series)]
        if blocks:
            chapter.add(f"{scaling.capitalize()} scaling", [f"{method} {_TIMES}", *blocks])
    records = [{"File": run.title, **_record_of(run), **dict(run.setting[:3])} for run in runs]
    chapter.add("Every run", [Table.of("spread-runs", "Every run that was right", records)])
    with reading(sources[0].path):
        first = sources[0].document
        values = [("Host", first["host"]), ("Date", first["date"])]
        facts = [*values, *machine.machine_values(first["machine"])]
        build = machine.build_values(first)
    caption = f"Rank 0 of {sources[0].title}"
    chapter.add("Machine", [machine.facts("machine", caption, facts + build)])
    return chapter

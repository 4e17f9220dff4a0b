"""Runs that share benchmarks, judged as `hotloop compare` does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hotloop_tools.compare.comparison import Side, compare
from hotloop_tools.compare.conditions import differences
from hotloop_tools.compare.statistics import Estimate
from hotloop_tools.report.figures.heat_map import heat_map_charts
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Cell, Chapter, Grid, HeatMap, Level, Table, listed, times
from hotloop_tools.results.runs import Run
from hotloop_tools.results.units import counted, format_number

_MOST_ROWS = 120
_MARKS = {"same": "=\u00a0", "inconclusive": "?\u00a0"}


def describe_estimate(estimate: Estimate) -> str:
    if estimate.low is None or estimate.high is None:
        return estimate.note or estimate.verdict
    return f"{estimate.verdict}, {format_number(estimate.low)} to {times(estimate.high)}"


def cell_of(estimate: Estimate) -> Cell:
    if estimate.verdict == "failed":
        return Cell("failed", failed=True, hint=estimate.note)
    text = times(estimate.speedup) if estimate.speedup else "disturbed"
    marked = _MARKS.get(estimate.verdict, "") + text
    return Cell(marked, estimate.speedup, estimate.verdict, hint=describe_estimate(estimate))


def _named(source: Input) -> list[Run]:
    return [replace(run, path=Path(source.title)) for run in source.runs]


def comparison_chapters(inputs: Sequence[Input]) -> list[Chapter]:
    """One, if any run shares a benchmark with the first."""
    sides = [Side(each.title, _named(each)) for each in inputs]
    if not sides:
        return []
    base, keys = sides[0], sides[0].benchmarks().keys()
    others = [side for side in sides[1:] if not keys.isdisjoint(side.benchmarks())]
    if not others:
        return []
    chapter = Chapter("Runs compared", f"Against {base.label}")
    cells: dict[str, list[Cell]] = {}
    rows = []
    for column, comparison in enumerate(compare(base, others)):
        other = comparison.other
        for row in comparison.rows:
            estimate = row.estimate
            cells.setdefault(row.key, [Cell("–")] * len(others))[column] = cell_of(estimate)
            numbers = [estimate.speedup, estimate.low, estimate.high]
            rows.append([row.key, other.label, estimate.verdict, *numbers])
        counts = Counter(row.estimate.verdict for row in comparison.rows)
        if mean := comparison.geometric_mean:
            chapter.find(
                Level.RESULT,
                f"{other.label} runs at {times(mean)} the speed of {base.label}, as a geometric"
                f" mean. Of {counted(counts.total(), 'benchmark')}:"
                f" {listed((f'{n} {verdict}' for verdict, n in counts.most_common()), most=5)}.",
            )
        for side, alone in ((base, comparison.only_in_base), (other, comparison.only_in_other)):
            if alone:
                chapter.find(
                    Level.CAUTION,
                    f"{other.label} could not be compared in {counted(len(alone), 'benchmark')}"
                    f" that only {side.label} has: {listed(alone)}.",
                )
        if unlike := differences(base.runs[0], other.runs[0]):
            chapter.find(Level.CAUTION, f"The runs were not made alike: {'; '.join(unlike)}.")
    grid = Grid([other.label for other in others], dict(list(cells.items())[:_MOST_ROWS]))
    caption = (
        f"Speed-up over {base.label}. Two single runs can differ by luck; a study's rounds are"
        " better evidence."
    )
    if len(cells) > _MOST_ROWS:
        caption += f" These are the first {_MOST_ROWS} of {len(cells):,} benchmarks."
    columns = ("Benchmark", "Run", "Verdict", "Speed-up (×)", "Low (×)", "High (×)")
    table = Table("speed-ups", "Speed-ups with their intervals", columns, rows, folded=True)
    chapter.add("Speed-ups", [HeatMap(caption, grid, heat_map_charts(grid, base.label)), table])
    return [chapter]

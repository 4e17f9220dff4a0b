"""The tables that set processors beside the targets, and their places in the manual."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from hotloop_tools.publishing.scores import Score, score_of
from hotloop_tools.publishing.survey import Survey
from hotloop_tools.publishing.targets import HEADLINE_PRECISION, PRECISIONS, TARGETS, UPPER, Target
from hotloop_tools.report.points import grouped
from hotloop_tools.results.markdown import table_lines
from hotloop_tools.results.units import format_number
from hotloop_tools.support.errors import Refusal

Surveys = Mapping[str, Survey]  # by the names of their folders

_NOTICE = "<!-- scripts/publish-results writes this table. -->"
_NOT_TIMED = "not timed"
_RIVALS = {"libraries": "", "native": "over the plain loop", "lu": "over lu", "peak": "of the peak"}


def format_lead(value: float, goal: float = 1) -> str:
    """A miss is never rounded up to its goal."""
    last_digit = 0.01 if goal > 1 else 0.001
    return format_number(min(value, goal - last_digit) if value < goal else value)


def _cell(score: Score) -> str:
    def marked(value: float, goal: float, where: str = "") -> str:
        text = format_lead(value, goal) + where
        return f"**{text}**" if value < goal else text

    if not score.figures:
        return _NOT_TIMED
    target, worst = score.target, score.figures[score.worst]
    parts = [marked(score.mean, target.mean_in(score.precision))] if target.mean else []
    if not parts or worst < target.least:
        size, extra = score.worst
        where = f" at {size}" * (len(target.band.sizes) > 1)
        where += f", {extra}" * (len(target.extras) > 1 and bool(extra))
        parts.append(marked(worst, target.least, where * (worst < target.least)))
    return ", ".join(parts) + ("" if score.is_complete else f" ({len(score.figures)})")


def _work(target: Target) -> str:
    kernels = target.kernels.replace(",", " + ")
    return ", ".join(filter(None, [kernels, target.extra, "all threads" * target.all_threads]))


def _goal(target: Target) -> str:
    goals = {"mean": target.mean, "in f32": target.mean_in_f32, "least": target.least}
    text = ", ".join(f"{what} {goal:g}" for what, goal in goals.items() if goal)
    return f"{text} {_RIVALS[target.over]}".strip()


def targets_table(surveys: Surveys, targets: Sequence[Target] = TARGETS) -> str:
    columns = [(name, precision) for name in surveys for precision in PRECISIONS]
    rows = [["Work", "Sizes", "Target", *map(" ".join, columns)]]
    for work, of_work in grouped(targets, _work).items():
        for target in of_work:
            scores = (score_of(surveys[name], target, precision) for name, precision in columns)
            rows.append([work, str(target.band), _goal(target), *map(_cell, scores)])
    return "\n".join(table_lines(rows, left_aligned=3))


def headline_table(surveys: Surveys) -> str:
    """Of the processors that have been timed at some of these targets' own sizes."""
    shown = [one for one in TARGETS if one.mean and one.extra != UPPER and not one.all_threads]
    rows = [["Lead over the fastest peer", "Sizes"], *([_work(t), str(t.band)] for t in shown)]
    for name, survey in surveys.items():
        scores = [score_of(survey, target, HEADLINE_PRECISION) for target in shown]
        if not any(score.is_complete for score in scores):
            continue
        rows[0] += [f"[{name}](results/{name}/README.md), `{survey.variant}`", "At worst"]
        for row, score in zip(rows[1:], scores, strict=True):
            if score.is_complete:
                row += [format_lead(score.mean, score.target.mean)]
                row += [format_lead(score.figures[score.worst])]
            else:
                row += [_NOT_TIMED, ""]
    return "\n".join(table_lines(rows, left_aligned=2))


_TABLES: dict[str, Callable[[Surveys], str]] = {
    "README.md": headline_table,
    "docs/performance.md": targets_table,
}


def manual_pages(root: Path, surveys: Surveys) -> dict[Path, str]:
    """What each page that has a generated table should hold."""
    surveys = {name: survey for name, survey in surveys.items() if not survey.is_of_gpu}
    pages = {}
    for name, table in _TABLES.items():
        before, *after = re.split(rf"{_NOTICE}\n+(?:\|.*\n)*", (root / name).read_text())
        if len(after) != 1:
            raise Refusal(f"{root / name} must have the line {_NOTICE} once, before its table")
        pages[root / name] = f"{before}{_NOTICE}\n\n{table(surveys)}\n{after[0]}"
    return pages

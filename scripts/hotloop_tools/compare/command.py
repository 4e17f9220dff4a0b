"""Says which benchmarks are faster or slower than in a base run, and how surely.

Reads hotloop's results, or any Google Benchmark JSON. Several runs of the same thing, joined by
commas, count as rounds of one side: that is better evidence than repetitions within one process.
"""

import argparse
import math
import sys
from pathlib import Path

from hotloop_tools.compare import statistics
from hotloop_tools.compare.comparison import Row, Side, compare
from hotloop_tools.compare.conditions import warnings_about
from hotloop_tools.compare.output import FORMATS, Outcome
from hotloop_tools.results.runs import load_run
from hotloop_tools.results.units import counted
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal
from hotloop_tools.support.files import write_file
from hotloop_tools.support.text import complain, warn

EXAMPLE = "hotloop compare before.json after.json --fail-on-regression 10"

_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv", ".json": "json"}


def _percent(text: str) -> float:
    """As a fraction."""
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage of 0 or more")
    return value / 100


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE.json", help="the result to compare with")
    parser.add_argument("others", metavar="OTHER.json", nargs="+", help="the results to judge")
    parser.add_argument(
        "--fail-on-regression",
        type=_percent,
        metavar="PERCENT",
        help="exit with 1 if a row failed, or is slower and takes over PERCENT more time",
    )
    parser.add_argument(
        "--threshold",
        type=_percent,
        metavar="PERCENT",
        help="the smallest difference that counts (default:"
        f" {100 * statistics.THRESHOLD_FOR_ROUNDS:g} between rounds,"
        f" {100 * statistics.THRESHOLD_FOR_REPETITIONS:g} between single processes,"
        " and at most --fail-on-regression)",
    )
    parser.add_argument(
        "--confidence",
        type=_percent,
        default=statistics.CONFIDENCE,
        metavar="PERCENT",
        help=f"that all intervals hold together (default: {100 * statistics.CONFIDENCE:g})",
    )
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format", type=str.lower, choices=FORMATS, help="default: terminal, or by --out's ending"
    )
    formats.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="write here instead of printing")


def _load_side(argument: str) -> Side:
    names = [argument] if Path(argument).exists() else argument.split(",")
    paths = [Path(name) for name in names if name]
    if not paths:
        raise Refusal(f"'{argument}' names no file")
    if len({path.resolve() for path in paths}) < len(paths):
        raise Refusal(f"{argument} names a file twice, but each must be a run of its own")
    return Side(argument, [load_run(path) for path in paths])


def _is_regression(row: Row, allowed: float) -> bool:
    verdict, speedup = row.estimate.verdict, row.estimate.speedup
    return speedup is None or (verdict == "slower" and 1 / speedup > 1 + allowed)


def _doubts_about_gate(rows: list[Row], allowed: float) -> list[str]:
    doubts = []
    undecided = sum(
        row.estimate.verdict == "inconclusive" and (row.estimate.low or 0) * (1 + allowed) < 1
        for row in rows
    )
    if undecided:
        doubts.append(
            f"a regression of {100 * allowed:g} % can be neither shown nor ruled out in"
            f" {counted(undecided, 'row')}: measure more rounds or repetitions"
        )
    single = any(side and not side.are_rounds for row in rows for side in (row.base, row.other))
    if single and allowed < statistics.THRESHOLD_FOR_REPETITIONS:
        doubts.append(
            f"two processes can differ by {100 * allowed:g} % through luck alone: give"
            f" {statistics.FEWEST_VALUES} or more runs of each side, joined by commas"
        )
    return doubts


def run(arguments: argparse.Namespace) -> int:
    if not 0.5 <= arguments.confidence < 1:
        raise Refusal("--confidence is a percentage from 50 to below 100, such as 95")
    base, *others = (_load_side(text) for text in (arguments.base, *arguments.others))
    runs = [run for side in (base, *others) for run in side.runs]
    out: Path | None = arguments.out
    if out and out.exists() and any(out.samefile(run.path) for run in runs):
        raise Refusal(f"--out {out} would overwrite one of the results")

    allowed: float | None = arguments.fail_on_regression
    limit = math.inf if allowed is None else allowed
    comparisons = compare(base, others, arguments.confidence, arguments.threshold, limit)
    rows = [row for comparison in comparisons for row in comparison.rows]
    outcome = Outcome(base.label, comparisons, arguments.confidence, warnings_about(runs), [])
    for comparison in comparisons:
        if not comparison.rows:
            raise Refusal(f"{base.label} and {comparison.other.label} have no benchmark in common")
    if allowed is not None:
        outcome.regressions = [row for row in rows if _is_regression(row, allowed)]
        outcome.warnings += _doubts_about_gate(rows, allowed)

    for warning in outcome.warnings:
        warn(warning)
    chosen = arguments.format or _FORMAT_OF_SUFFIX.get(
        out.suffix.lower() if out else "", "terminal"
    )
    if out:
        write_file(out, FORMATS[chosen](outcome))
    else:
        sys.stdout.write(FORMATS[chosen](outcome))
    sys.stdout.flush()
    for each in comparisons:
        is_cut_short = each.only_in_base and not all(run.complete for run in each.other.runs)
        if allowed is not None and is_cut_short:
            complain(f"{each.other.label} ended before it reached {each.only_in_base[0]}")
            return FAILURE_FOUND
    if not outcome.regressions:
        return SUCCESS
    complain(
        f"{counted(len(outcome.regressions), 'row')} failed or regressed by over"
        f" {100 * limit:g} %, such as {outcome.regressions[0].key}"
    )
    return FAILURE_FOUND

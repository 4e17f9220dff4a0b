"""Says which benchmarks are faster or slower than in a base run, and how surely.

Reads the results of bench or check, a study's folder, or any Google Benchmark JSON. Several runs of
the same thing, joined by commas, count as rounds of one side: that is better evidence than one run.
"""

import argparse
import math
from pathlib import Path

from hotloop_tools.compare import statistics
from hotloop_tools.compare.comparison import Comparison
from hotloop_tools.compare.conditions import warnings_about
from hotloop_tools.compare.outcome import Terms, of_hosts, of_results
from hotloop_tools.compare.output import FORMATS
from hotloop_tools.compare.sides import load_sides
from hotloop_tools.results.documents import building_many_objects
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal
from hotloop_tools.support.files import refuse_to_overwrite, write_file
from hotloop_tools.support.text import complain, warn

EXAMPLE = "hotloop compare before.json after.json --fail-on-regression 10"

_FORMAT_OF_SUFFIX = {
    ".md": "markdown",
    ".tex": "latex",
    ".csv": "csv",
    ".json": "json",
    ".txt": "terminal",
    "": "terminal",
}


def percentage(text: str) -> float:
    """As a share."""
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage of 0 or more")
    return value / 100


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "base", metavar="BASE.json", help="the result to compare with, or a study's folder"
    )
    parser.add_argument("others", metavar="OTHER.json", nargs="*", help="the results to judge")
    parser.add_argument(
        "--fail-on-regression",
        type=percentage,
        metavar="PERCENT",
        help="exit with 1 unless every benchmark of the base is shown to take at most PERCENT"
        " more time",
    )
    parser.add_argument(
        "--by",
        type=str.lower,
        choices=["host"],
        help="set each node beside the first result that has it, and say what changed on it",
    )
    parser.add_argument(
        "--threshold",
        type=percentage,
        metavar="PERCENT",
        help="the smallest difference that counts (default:"
        f" a study's resolution, {100 * statistics.THRESHOLD_FOR_ROUNDS:g} between other rounds,"
        f" {100 * statistics.THRESHOLD_FOR_REPETITIONS:g} between single processes,"
        " and at most --fail-on-regression)",
    )
    parser.add_argument(
        "--confidence",
        type=percentage,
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


def _format_of(arguments: argparse.Namespace) -> str:
    ending = arguments.out.suffix.lower() if arguments.out else ""
    if not arguments.format and ending not in _FORMAT_OF_SUFFIX:
        raise Refusal(
            f"--out {arguments.out}: there is no format for '{ending}'. End the name in"
            f" {', '.join(filter(None, _FORMAT_OF_SUFFIX))}, or give --format"
        )
    return str(arguments.format or _FORMAT_OF_SUFFIX[ending])


def _warn_of_luck(comparisons: list[Comparison], allowed: float) -> list[str]:
    rows = (row for each in comparisons for row in each.rows if not row.is_paired)
    samples = (side for row in rows for side in (row.base, row.other))
    single = any(sample and not sample.are_rounds for sample in samples)
    if not single or allowed >= statistics.THRESHOLD_FOR_REPETITIONS:
        return []
    return [
        f"two processes can differ by {100 * allowed:g} % through luck alone: give"
        f" {statistics.FEWEST_VALUES} or more runs of each side, joined by commas"
    ]


def run(arguments: argparse.Namespace) -> int:
    if not 0.5 <= arguments.confidence < 1:
        raise Refusal("--confidence is a percentage from 50 to below 100, such as 95")
    formatted = FORMATS[_format_of(arguments)]
    with building_many_objects():
        base, *others = load_sides([arguments.base, *arguments.others])
    runs = [run for side in (base, *others) for run in side.runs]
    out: Path | None = arguments.out
    if out:
        refuse_to_overwrite(out, (run.path for run in runs))

    allowed: float | None = arguments.fail_on_regression
    terms = Terms(arguments.confidence, arguments.threshold, allowed)
    warnings = warnings_about(runs, are_by_host=bool(arguments.by))
    with building_many_objects():
        outcome = (of_hosts if arguments.by else of_results)([base, *others], terms)
    outcome.warnings = warnings
    if allowed is not None:
        outcome.warnings += _warn_of_luck(outcome.comparisons, allowed)
    skipping = {each.result for each in outcome.objections if each.cause == "skipped"}
    compared = {each.other.label for each in outcome.comparisons if each.rows}
    for label in (each.other.label for each in outcome.comparisons):
        if label not in compared | skipping:
            raise Refusal(f"{base.label} and {label} have no benchmark in common")

    for warning in outcome.warnings:
        warn(warning)
    if out:
        write_file(out, formatted(outcome))
    else:
        print(formatted(outcome), end="", flush=True)
    for objection in outcome.objections:
        complain(str(objection))
    return FAILURE_FOUND if outcome.objections else SUCCESS

"""Measures this processor, and remakes results/NAME and every table that is made from results/.

It needs the peers (scripts/fetch-peers), an idle machine, and twenty minutes or more.
A wrong answer gives the status 1. After any failure, the old results stay as they were.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from hotloop_tools.publishing import measuring
from hotloop_tools.publishing.abridging import copy_medians, copy_study
from hotloop_tools.publishing.figures import draw_figures
from hotloop_tools.publishing.gpu import gpu_page, load_gpu_runs
from hotloop_tools.publishing.pages import processor_page
from hotloop_tools.publishing.scores import score_of
from hotloop_tools.publishing.shelf import Shelf, size_of
from hotloop_tools.publishing.survey import Survey, WrongAnswer, load_sound_run, processor_of
from hotloop_tools.publishing.tables import manual_pages, targets_table
from hotloop_tools.publishing.targets import HUGE_SIZE, PRECISIONS, TARGETS, Target
from hotloop_tools.results.documents import reading
from hotloop_tools.support.ending import status_of
from hotloop_tools.support.errors import FAILURE_FOUND, REFUSED, SUCCESS, Refusal
from hotloop_tools.support.files import write_file
from hotloop_tools.support.text import complain, printable

ROOT = Path(__file__).resolve().parents[3]
RESULTS = ROOT / "results"
WHOLE_RUNS = ROOT / "build/publish-results"


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}", text):
        raise argparse.ArgumentTypeError(f"takes letters, digits, _ and -, not {text!r}")
    return text


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/publish-results",
        description=__doc__,
        epilog="example: scripts/publish-results amd-zen3",
        allow_abbrev=False,
    )
    parser.add_argument(
        "name", nargs="?", type=_name, metavar="NAME", help="the folder (default: this processor's)"
    )
    parser.add_argument(
        "--out", type=Path, default=RESULTS, metavar="DIR", help="in place of results/"
    )
    parser.add_argument("--skip-huge", action="store_true", help=f"leave out n = {HUGE_SIZE}")
    parser.add_argument(
        "--check-targets",
        action="store_true",
        help="print the figures beside the targets, and exit with 1 unless all are met",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--program",
        type=Path,
        default=ROOT / "build/release/bin/hotloop",
        metavar="PATH",
        help="measure with this hotloop, and build nothing",
    )
    source.add_argument(
        "--report-only",
        action="store_true",
        help="measure nothing: remake the figures and pages of NAME, or of all, from their JSON",
    )
    source.add_argument(
        "--study", type=Path, metavar="DIR", help="measure nothing: publish this study, abridged"
    )
    source.add_argument(
        "--gpu", type=Path, metavar="DIR", help="measure nothing: publish what check-gpu left here"
    )
    arguments = parser.parse_args(words)
    if (arguments.study or arguments.gpu) and (arguments.check_targets or arguments.skip_huge):
        parser.error("only a processor has targets to check or to skip")
    return arguments


def _render(folder: Path) -> None:
    survey = Survey.load(folder)
    with reading(folder):
        charts = [] if survey.is_of_gpu else draw_figures(survey)
        page = gpu_page(survey) if survey.is_of_gpu else processor_page(survey, charts)
    write_file(folder / "README.md", page)
    for chart in charts:
        write_file(folder / f"{chart.name}.svg", chart.svg)


def _publish_runs(
    shelf: Shelf, wanted: str | None, program: Path, targets: Sequence[Target]
) -> list[str]:
    machine = measuring.describe_machine(program)
    name = shelf.name_for(processor_of(machine), wanted)
    measurements = measuring.measurements_for(targets)
    runs = []
    for number, measurement in enumerate(measurements, start=1):
        complain(f"run {number} of {len(measurements)}: {measurement.name}")
        path = measuring.measure(program, machine, measurement, WHOLE_RUNS / name)
        runs.append((load_sound_run(path), measurement.with_every_peer))
    with shelf.replacing(name) as folder:
        copy_medians(runs, folder)
        _render(folder)
    return [name]


def _publish_gpu(shelf: Shelf, wanted: str | None, source: Path) -> list[str]:
    runs = load_gpu_runs(source)
    name = shelf.name_for(runs[0].ours["gpu"]["name"], wanted)
    with shelf.replacing(name) as folder:
        for run in runs:  # apart, since each pairs ours with another rival
            copy_medians([(run, ())], folder)
        _render(folder)
    return [name]


def _render_again(shelf: Shelf, wanted: str | None) -> list[str]:
    names = [name for name in shelf.surveys() if wanted in (name, None)]
    if not names:
        raise Refusal(f"{shelf.root / (wanted or '')} holds no published run of a processor")
    for name in names:
        with shelf.replacing(name) as folder:
            for path in (shelf.root / name).glob("*.json"):
                shutil.copyfile(path, folder / path.name)
            _render(folder)
    return names


def _publish_study(shelf: Shelf, name: str | None, source: Path) -> list[str]:
    if name is None:
        raise Refusal("--study needs a NAME")
    if name in shelf.surveys():
        raise Refusal(f"{shelf.root / name} holds a processor's runs: give another NAME")
    if (shelf.root / name / "work").exists():
        raise Refusal(f"{shelf.root / name} is a study's own folder: move it, or give another NAME")
    with shelf.replacing(name) as folder:
        copy_study(source, folder)
    return [name]


def _check_targets(surveys: dict[str, Survey], targets: Sequence[Target]) -> int:
    print(targets_table(surveys, targets))
    scores = [score_of(*each) for each in product(surveys.values(), targets, PRECISIONS)]
    if unmet := sum(not score.is_met for score in scores):
        complain(f"{unmet} of {len(scores)} figures miss their target, or lack some of its sizes")
    return FAILURE_FOUND if unmet else SUCCESS


def main(words: list[str]) -> int:
    arguments = _parse(words)
    shelf = Shelf(arguments.out)
    targets = [one for one in TARGETS if not (arguments.skip_huge and HUGE_SIZE in one.band.sizes)]
    try:
        if arguments.study:
            names = _publish_study(shelf, arguments.name, arguments.study)
        elif arguments.gpu:
            names = _publish_gpu(shelf, arguments.name, arguments.gpu)
        elif arguments.report_only:
            names = _render_again(shelf, arguments.name)
        else:
            names = _publish_runs(shelf, arguments.name, arguments.program, targets)
        surveys = shelf.surveys()
        if shelf.root.resolve() == RESULTS:
            for path, text in manual_pages(ROOT, surveys).items():
                write_file(path, text)
    except Refusal as refusal:
        complain(str(refusal))
        return FAILURE_FOUND if isinstance(refusal, WrongAnswer) else REFUSED
    for name in names:
        print(printable(f"Wrote {shelf.root / name} ({size_of(shelf.root / name) // 1000} kB)."))
    if arguments.check_targets:
        return _check_targets({name: surveys[name] for name in names}, targets)
    return SUCCESS


if __name__ == "__main__":
    sys.exit(status_of(lambda: main(sys.argv[1:])))

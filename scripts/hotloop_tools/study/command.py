"""Builds your function, or our kernels, with several toolchains; times, checks and compares them.

Give a source and a --with for each toolchain, or a TOML file. Run again with the same --out, it
resumes. docs/studies.md has more.
"""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from hotloop_tools.compare.command import percentage
from hotloop_tools.study import one_line, steps
from hotloop_tools.study.definition import Study, read_study
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.republishing import publish_again, session_to_keep
from hotloop_tools.study.sessions import as_finished
from hotloop_tools.study.survey import surveyed
from hotloop_tools.study.table import format_summary
from hotloop_tools.study.validation import validation_commands
from hotloop_tools.support.errors import SUCCESS, Refusal
from hotloop_tools.support.files import to_json, write_file
from hotloop_tools.support.programs import stop_on_signals

EXAMPLE = 'hotloop study examples/kernels/jacobi.c --with "gcc -O2" --with "gcc -O3" --out jacobi'


def _label(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+", text):
        raise argparse.ArgumentTypeError(f"takes letters, digits and _.-, not '{text}'")
    return text


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("cannot be empty")
    return Path(text)


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"takes a whole number from 1, not '{text}'")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[1-9]\d{0,5}", text):
        raise argparse.ArgumentTypeError(f"takes a whole number of seconds from 1, not '{text}'")
    return float(text)


def declare_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=_path, metavar="FILE.toml", help="the study")


def declare_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=_path, required=True, metavar="DIR", help="the output folder")


def declare_building(parser: argparse.ArgumentParser) -> None:
    """What `bisect` takes too."""
    parser.add_argument(
        "--jobs", type=_jobs, metavar="N", help="compilers at a time (default: one per usable CPU)"
    )
    parser.add_argument(
        "--reduce",
        type=_seconds,
        nargs="?",
        const=300.0,
        metavar="SECONDS",
        help="shrink a source that crashes a compiler, for at most so long (default: 300)",
    )


def declare_shared(parser: argparse.ArgumentParser) -> None:
    """What `submit` takes too."""
    declare_output(parser)
    parser.add_argument(
        "--host-label",
        type=_label,
        metavar="NAME",
        help="for publishing: call the host this, and leave out user names and private paths",
    )
    parser.add_argument(
        "--retry-failed", action="store_true", help="run the rounds that failed again"
    )
    parser.add_argument(
        "--fail-on-regression",
        type=percentage,
        metavar="PERCENT",
        help="exit with 1 unless every toolchain is shown to take at most PERCENT more time than"
        " the baseline, in every benchmark",
    )


def require_rivals(study: Study, arguments: argparse.Namespace) -> None:
    if arguments.fail_on_regression is not None and len(study.toolchains) < 2:
        raise Refusal("--fail-on-regression needs a toolchain to compare with the baseline")


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        type=_path,
        nargs="+",
        metavar="FILE",
        help="a TOML file, or your function's sources",
    )
    declare_shared(parser)
    declare_building(parser)
    parser.add_argument("--json", action="store_true", help="print study.json, not the tables")
    parser.set_defaults(for_sources=one_line.declare(parser))


def _study_of(arguments: argparse.Namespace, folder: Folder) -> Study:
    """And claims the folder."""
    first, *more = arguments.files
    has_sources = bool(more) or one_line.is_source(first)
    for flag in () if has_sources else arguments.for_sources:
        if getattr(arguments, flag.dest) is not None:
            raise Refusal(
                f"{flag.option_strings[0]} is for a source, and {first} is a study's file"
            )
    study = one_line.study_of(arguments, folder.root) if has_sources else read_study(first)
    require_rivals(study, arguments)
    folder.claim(study)
    if has_sources:
        one_line.require_unedited(study)
    return replace(study, reduce=arguments.reduce or study.reduce)


def run(arguments: argparse.Namespace) -> int:
    folder = Folder(arguments.out.resolve())
    study = _study_of(arguments, folder)
    stop_on_signals()
    jobs, label = arguments.jobs or steps.usable_cpus(), arguments.host_label
    allowed: float | None = arguments.fail_on_regression
    with folder.locked():
        stored = as_finished(study, folder)
        if timed := session_to_keep(stored, folder, label, arguments.retry_failed):
            study = stored
            summary, doubt = publish_again(study, timed, folder, jobs, label)
        else:
            with surveyed(study, folder, jobs) as session:
                if arguments.compilers:  # only now, so that a refusal leaves the last study's
                    write_file(study.path, study.text)
                if arguments.retry_failed:
                    steps.forget_failures(study, folder)
                summary, doubt = (
                    steps.finish(study, session, folder, jobs, label, {}, allowed),
                    None,
                )
    checks = validation_commands(study, folder, summary)
    if arguments.json:
        print(to_json(summary), end="")
    else:
        print(format_summary(summary, arguments.out, checks), end="")
    status = steps.exit_status(study, folder, summary, allowed)
    if doubt and status == SUCCESS:
        raise doubt
    return status

"""Builds the kernels with each toolchain of a TOML file, then times, checks and compares them.

Run again with the same --out, it resumes. docs/studies.md describes the file.
"""

import argparse
import re
from pathlib import Path

from hotloop_tools.compare.command import percentage
from hotloop_tools.study import steps
from hotloop_tools.study.definition import Study, read_study
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import survey_this_node
from hotloop_tools.study.republishing import publish_again, session_to_keep
from hotloop_tools.study.sessions import as_finished
from hotloop_tools.study.table import format_summary
from hotloop_tools.study.validation import validation_commands
from hotloop_tools.support.errors import SUCCESS, Refusal
from hotloop_tools.support.files import to_json
from hotloop_tools.support.programs import stop_on_signals

EXAMPLE = "hotloop study examples/studies/quick.toml --out quick"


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


def declare_shared(parser: argparse.ArgumentParser) -> None:
    """What `submit` takes too."""
    parser.add_argument("file", type=_path, metavar="FILE.toml", help="the study")
    parser.add_argument("--out", type=_path, required=True, metavar="DIR", help="the output folder")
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
    declare_shared(parser)
    parser.add_argument(
        "--jobs", type=_jobs, metavar="N", help="compilers at a time (default: one per usable CPU)"
    )
    parser.add_argument("--json", action="store_true", help="print study.json, not the tables")


def run(arguments: argparse.Namespace) -> int:
    study, folder = read_study(arguments.file), Folder(arguments.out.resolve())
    require_rivals(study, arguments)
    folder.claim(study)
    stop_on_signals()
    jobs, label = arguments.jobs or steps.usable_cpus(), arguments.host_label
    allowed: float | None = arguments.fail_on_regression
    with folder.locked():
        stored = as_finished(study, folder)
        if timed := session_to_keep(stored, folder, label, arguments.retry_failed):
            study = stored
            summary, doubt = publish_again(study, timed, folder, jobs, label)
        else:
            session = survey_this_node(study.settings)
            if arguments.retry_failed:
                steps.forget_failures(study, folder)
            summary, doubt = steps.finish(study, session, folder, jobs, label, {}, allowed), None
    checks = validation_commands(study, folder)
    if arguments.json:
        print(to_json(summary), end="")
    else:
        print(format_summary(summary, arguments.out, checks), end="")
    status = steps.exit_status(study, folder, summary, allowed)
    if doubt and status == SUCCESS:
        raise doubt
    return status

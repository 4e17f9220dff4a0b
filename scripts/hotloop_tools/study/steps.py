"""A study's steps in order. `study` runs them in one process, and `submit` in several jobs."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from hotloop_tools.compare.comparison import compare
from hotloop_tools.compare.gate import Objection, objections_to
from hotloop_tools.compare.sides import sides_of_study
from hotloop_tools.compare.statistics import CONFIDENCE
from hotloop_tools.results.documents import Json
from hotloop_tools.study.build import build_toolchain
from hotloop_tools.study.built import Build, Built, stored_build
from hotloop_tools.study.contestant import entered
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.earlier import retire_rounds
from hotloop_tools.study.findings import Inquiry
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import Session
from hotloop_tools.study.publish import publish
from hotloop_tools.study.rounds import stored_rounds
from hotloop_tools.study.sessions import reopen, store_session
from hotloop_tools.study.timing import Timer
from hotloop_tools.study.validation import fresh_checks
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal
from hotloop_tools.support.programs import wind_up
from hotloop_tools.support.text import complain, say

_UNFINISHED = (
    "this machine could not finish the study. Once the cause above is put right,"
    " the same command resumes it"
)


def usable_cpus() -> int:
    """Slurm does not always confine a job to the CPUs that it was given."""
    cpus, given = len(os.sched_getaffinity(0)), os.environ.get("SLURM_CPUS_ON_NODE", "")
    return min(cpus, int(given)) if given.isdecimal() else cpus


def _objections(folder: Folder, allowed: float) -> list[Objection]:
    base, *others = sides_of_study(folder.root)
    return objections_to(base, compare(base, others), allowed, CONFIDENCE)


def require_complete(summary: Json) -> None:
    if not summary["complete"]:
        raise Refusal(_UNFINISHED)


def exit_status(study: Study, folder: Folder, summary: Json, allowed: float | None) -> int:
    """Raises Refusal for what this machine could not do."""
    require_complete(summary)
    objections = [] if allowed is None else _objections(folder, allowed)
    for objection in objections:
        complain(str(objection))
    if objections or any(toolchain["status"] != "ok" for toolchain in summary["toolchains"]):
        return FAILURE_FOUND
    for toolchain in summary["toolchains"] if study.asks_for_loops else ():
        for cell in toolchain["benchmarks"]:
            if why := cell["analysis_error"]:
                raise Refusal(f"the times are kept, but `loops = true` could not be met: {why}")
    return SUCCESS


def failed_rounds(study: Study, folder: Folder) -> list[Path]:
    return [
        folder.round(toolchain.name, one.number)
        for toolchain in study.toolchains
        if (build := stored_build(folder, toolchain))
        for one in stored_rounds(study, folder, toolchain.name, build)
        if one.status != "ok"
    ]


def forget_failures(study: Study, folder: Folder) -> None:
    """Of rounds. A build that failed is tried again in any case."""
    if failed := failed_rounds(study, folder):
        reopen(folder)
        retire_rounds(folder, failed)


def build_one(
    study: Study,
    toolchain: Toolchain,
    session: Session,
    folder: Folder,
    jobs: int,
    ready: Build | None = None,
) -> Built:
    number = study.toolchains.index(toolchain) + 1
    say(f"build {number} of {len(study.toolchains)}: {toolchain.name}")
    before = stored_build(folder, toolchain)
    reopen(folder)
    built = build_toolchain(study, toolchain, session, folder, jobs, ready)
    if built.build.status != "ok":
        say(f"{toolchain.name}: {built.build.status}: {built.build.message}")
    elif before and before.key == built.build.key:
        say(f"{toolchain.name}: unchanged")
    return built


def _measure(timer: Timer, label: str | None) -> tuple[dict[str, str], bool]:
    """Why toolchains lack rounds, and whether this machine could find out the rest."""
    study, session, folder = timer.study, timer.session, timer.folder
    # In this order, so that no round is ever published as another node's.
    timer.retire_outdated_rounds()
    store_session(folder, session, finished=None)
    try:
        for name, contestant in timer.contestants.items():
            fresh_checks(study, session, folder, contestant).store(folder, name)
        stalled = timer.run_lacking_rounds()
        has_all_findings = Inquiry(timer).complete()
    except KeyboardInterrupt:
        wind_up()
        publish(study, session, folder, label, complete=False)
        say("the same command resumes this study")
        raise
    except Refusal:
        with suppress(Refusal, OSError):  # the disk may be full
            publish(study, session, folder, label, complete=False)
        raise
    return stalled, has_all_findings


def finish(
    study: Study,
    session: Session,
    folder: Folder,
    jobs: int,
    label: str | None,
    ready: Mapping[str, Build],
    allowed: float | None = None,
) -> Json:
    """Builds all that is not `ready`, and only then times what is lacking. Returns the summary.

    Timing goes on until it shows whether any toolchain takes more than the `allowed` share longer.
    """
    builds = [
        build_one(study, one, session, folder, jobs, ready.get(one.name))
        for one in study.toolchains
    ]
    pending = [built for built in builds if built.build.status == "pending"]
    if pending == builds:  # what is published then says more than what could replace it
        raise Refusal(_UNFINISHED)
    with ExitStack() as stack:
        usable = [
            stack.enter_context(entered(study, one)) for one in builds if one.build.status == "ok"
        ]
        timer = Timer(study, session, folder, usable, allowed, jobs)
        stalled, has_all_findings = _measure(timer, label)
    complete = has_all_findings and not stalled and not pending
    if complete:
        store_session(folder, session, finished=study)
    return publish(study, session, folder, label, complete=complete, stalled=stalled)

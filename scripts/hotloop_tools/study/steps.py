"""A study's steps in order. `study` runs them in one process, and `submit` in several jobs."""

import os
import shutil
import sys
from contextlib import ExitStack
from dataclasses import asdict

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.analyses import analyse_cells
from hotloop_tools.study.build import Built, build_toolchain, library_path, stored_build
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.folder import Folder, digest, from_record, read_record, write_record
from hotloop_tools.study.harness import Session, survey_this_node, this_node
from hotloop_tools.study.loading import loaded
from hotloop_tools.study.publish import publish
from hotloop_tools.study.rows import gather_cell
from hotloop_tools.study.timing import stored_rounds, time_toolchains
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS
from hotloop_tools.support.text import printable


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def usable_cpus() -> int:
    """Slurm does not always confine a job to the CPUs that it was given."""
    cpus, given = len(os.sched_getaffinity(0)), os.environ.get("SLURM_CPUS_ON_NODE", "")
    return min(cpus, int(given)) if given.isdecimal() else cpus


def exit_status(summary: Json) -> int:
    is_ok = all(toolchain["status"] == "ok" for toolchain in summary["toolchains"])
    return SUCCESS if is_ok else FAILURE_FOUND


def stored_session(folder: Folder) -> Session | None:
    return from_record(Session, lookup(read_record(folder.session), "session"))


def _store_session(folder: Folder, session: Session, finished: Study | None) -> None:
    identity = _identity(finished) if finished else None
    write_record(folder.session, {"session": asdict(session), "finished": identity})


def _identity(study: Study) -> str:
    return digest(asdict(study.settings), [asdict(one) for one in study.toolchains])


def finished_elsewhere(study: Study, folder: Folder) -> Session | None:
    """The other node's session, if that left nothing of this study to do."""
    session = stored_session(folder)
    is_finished = (read_record(folder.session) or {}).get("finished") == _identity(study)
    return session if session and is_finished and session.node != this_node() else None


def forget_failures(study: Study, folder: Folder) -> None:
    for toolchain in study.toolchains:
        build = stored_build(folder, toolchain)
        if build is None:
            continue
        rounds = stored_rounds(study, folder, toolchain.name, build)
        failed = [folder.round(toolchain.name, one.number) for one in rounds if one.status != "ok"]
        for path in failed:
            path.unlink()
        if build.status != "ok":
            shutil.rmtree(folder.build(toolchain.name))
        if (failed or build.status != "ok") and (session := stored_session(folder)):
            _store_session(folder, session, finished=None)


def build_one(
    study: Study, toolchain: Toolchain, session: Session, folder: Folder, jobs: int
) -> Built:
    number = study.toolchains.index(toolchain) + 1
    say(f"build {number} of {len(study.toolchains)}: {toolchain.name}")
    built = build_toolchain(study, toolchain, session, folder, jobs)
    if not built.is_new:
        say(f"{toolchain.name}: unchanged")
    if built.build.status != "ok":
        say(f"{toolchain.name}: {built.build.status}: {built.build.message}")
    return built


def _measure(study: Study, session: Session, folder: Folder, jobs: int) -> None:
    """Builds whatever has not been built for this node's processor, and only then times."""
    builds = [build_one(study, one, session, folder, jobs) for one in study.toolchains]
    usable = {built.toolchain.name: built for built in builds if built.build.status == "ok"}
    with ExitStack() as stack:
        libraries = {
            name: stack.enter_context(
                loaded(library_path(folder, name), built.environment, study.path.parent)
            )
            for name, built in usable.items()
        }
        time_toolchains(study, session, folder, list(usable.values()), libraries, say)
        for name, built in usable.items() if study.settings.loops else ():
            rounds = stored_rounds(study, folder, name, built.build)
            cells = {one: gather_cell(one, built.build, rounds) for one in session.benchmarks}
            timed = [benchmark for benchmark, cell in cells.items() if cell.status == "ok"]
            analyse_cells(study, folder, name, built.build, libraries[name], timed, say)


def finish(study: Study, folder: Folder, jobs: int, label: str | None) -> Json:
    """Does all that is left to do, on this node. Returns the summary."""
    session = survey_this_node(study.settings)
    session.machine.pop("format_version", None)  # it becomes a part of other documents
    _store_session(folder, session, finished=None)
    try:
        _measure(study, session, folder, jobs)
    except KeyboardInterrupt:
        publish(study, session, folder, label, complete=False)
        say("the same command resumes this study")
        raise
    _store_session(folder, session, finished=study)
    return publish(study, session, folder, label, complete=True)

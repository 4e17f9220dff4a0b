"""Writes a finished study's files again, and times nothing: on another node, or for a new label."""

import tempfile
from pathlib import Path

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.build import build_toolchain
from hotloop_tools.study.built import stored_build
from hotloop_tools.study.conditions import conditions_of
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.folder import Folder, read_record
from hotloop_tools.study.harness import Session, this_node
from hotloop_tools.study.publish import publish
from hotloop_tools.study.rounds import stored_rounds
from hotloop_tools.study.sessions import is_finished, session_with_timings
from hotloop_tools.study.steps import failed_rounds
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.text import say


def _is_new_label(folder: Folder, label: str | None) -> bool:
    return label is not None and lookup(read_record(folder.summary), "host_name") != label


def _refusal(folder: Folder, session: Session, why: str) -> Refusal:
    return Refusal(
        f"{folder.root} has times from {session.node}, and {why}: go on with the study there"
        f"{' with hotloop submit' * session.is_slurm_node}, or give another --out"
    )


def session_to_keep(study: Study, folder: Folder, label: str | None, retry: bool) -> Session | None:
    """None if this run may time. Refuses if there is more to time, and this is another node."""
    session = session_with_timings(folder)
    if session is None:
        return None
    builds = [stored_build(folder, one) for one in study.toolchains]
    has_failed = failed_rounds(study, folder) or any(one and one.status != "ok" for one in builds)
    is_done = is_finished(study, folder) and not (retry and has_failed)
    if session.node == this_node():
        return session if is_done and _is_new_label(folder, label) else None
    if not is_done:
        raise _refusal(folder, session, "there is more to do")
    return session


def _is_current(
    study: Study, toolchain: Toolchain, folder: Folder, session: Session, jobs: int
) -> bool | None:
    """Whether the node that timed it would keep its rounds. None if only that node can tell."""
    name, timed = toolchain.name, stored_build(folder, toolchain)
    if (
        not timed
        or toolchain.pgo  # its training would run here
        or not timed.machine_code
        or not (rounds := stored_rounds(study, folder, name, timed))
    ):
        return None
    say(f"checking that {name} still makes the code that was timed")
    with tempfile.TemporaryDirectory(prefix="hotloop-") as place:
        scratch = Folder(Path(place))
        built = build_toolchain(study, toolchain, session, scratch, jobs)
        build = built.build
        if build.status in ("missing", "pending") or build.native_cpu != timed.native_cpu:
            return None
        if build.status != "ok" or build.key != timed.key:
            is_like_that_node = session.node == this_node() or build.compiler == timed.compiler
            has_profile = any(folder.build(name).glob("*.gcda"))  # which GCC ties to that folder
            return False if is_like_that_node and not has_profile else None
        with built.loaded(study) as library:
            return conditions_of(session, toolchain, library) == rounds[0].conditions or None


def publish_again(
    study: Study, session: Session, folder: Folder, jobs: int, label: str | None
) -> tuple[Json, Refusal | None]:
    """The summary, and what keeps it from being a success. Refuses times of other code."""
    is_new_label = _is_new_label(folder, label)
    say(f"keeping the times from {session.node}")
    summary = publish(study, session, folder, label, complete=True)
    doubt = None
    for toolchain in study.toolchains:
        name, is_current = toolchain.name, _is_current(study, toolchain, folder, session, jobs)
        if is_current is False:
            raise _refusal(folder, session, f"{name} no longer makes the code that was timed")
        # A label is for the times as they are, wherever their compilers may be.
        if not is_current and not is_new_label:
            why = f"only that node can tell whether they still hold for {name}"
            doubt = doubt or _refusal(folder, session, why)
    return summary, doubt

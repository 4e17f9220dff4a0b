"""A study that another node has timed, as a login node sees it. Nothing is timed here."""

import tempfile
from pathlib import Path

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.build import build_toolchain, stored_build
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.folder import Folder, read_record
from hotloop_tools.study.harness import Session
from hotloop_tools.study.progress import say
from hotloop_tools.study.publish import publish
from hotloop_tools.study.sessions import is_finished
from hotloop_tools.study.steps import failed_rounds
from hotloop_tools.support.errors import Refusal


def _makes_other_code(study: Study, one: Toolchain, folder: Folder, on: Session, jobs: int) -> bool:
    """As far as this node can tell, which may lack the compiler or have another `native`."""
    timed = stored_build(folder, one)
    if not timed or timed.status != "ok" or not timed.machine_code:
        return False
    say(f"checking that {one.name} still makes the code that was timed")
    with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
        build = build_toolchain(study, one, on, Folder(Path(scratch)), jobs).build
    if build.status == "missing" or build.native_cpu != timed.native_cpu:
        say(f"{one.name}: only {on.node} can tell")
        return False
    return build.status != "ok" or build.machine_code != timed.machine_code


def publish_again(
    study: Study, session: Session, folder: Folder, jobs: int, label: str | None, *, retry: bool
) -> Json:
    """Refuses if the times are not all there, or not of the code that the study now makes."""

    def refusal(why: str) -> Refusal:
        return Refusal(
            f"{folder.root} has times from {session.node}, and {why}: go on with the study there"
            f"{' with hotloop submit' * session.is_slurm_node}, or give another --out to time here"
        )

    builds = [stored_build(folder, one) for one in study.toolchains]
    has_failed = failed_rounds(study, folder) or any(one and one.status != "ok" for one in builds)
    if not is_finished(study, folder) or (retry and has_failed):
        raise refusal("there is more to do")
    # A new label is all that is asked for then, and holds whatever has become of the compilers.
    published_as = lookup(read_record(folder.summary), "host_name")
    is_relabelled = published_as not in (None, label or session.node)
    for toolchain in () if is_relabelled else study.toolchains:
        if _makes_other_code(study, toolchain, folder, session, jobs):
            raise refusal(f"here {toolchain.name} does not make the code that was timed")
    say(f"keeping the times from {session.node}; to time here, use another --out")
    return publish(study, session, folder, label, complete=True)

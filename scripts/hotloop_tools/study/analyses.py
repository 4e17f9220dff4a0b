"""The loop analysis of each cell. It runs the kernel, so it belongs to the node that timed it."""

import json
import re
from collections.abc import Iterable

from hotloop_tools.loops.api import analyse_kernel
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.builder import Build
from hotloop_tools.study.definition import Study
from hotloop_tools.study.exhaustion import blame_machine
from hotloop_tools.study.folder import Folder, read_record, write_record
from hotloop_tools.study.harness import parts_of
from hotloop_tools.study.loading import Loaded
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.text import say

_LEAST_SHARE = 0.2  # of the time, for a loop other than the hottest to be kept


def subject_of(benchmark: str) -> str:
    """Also a file's name. The analysis is of one thread, so all thread counts share it."""
    return re.sub(r"/threads:\d+", "", benchmark).replace("/", "-").replace(":", "")


def stored_analyses(folder: Folder, name: str, build: Build) -> Json:
    """By subject: an analysis, or a string that says why there is none."""
    record = read_record(folder.analyses(name)) or {}
    return dict(record["subjects"]) if record.get("build") == build.key else {}


def _analyse(study: Study, folder: Folder, name: str, loaded: Loaded, benchmark: str) -> Json | str:
    parts = parts_of(benchmark)
    unit = read_manifest().kernel_unit(parts["kernel"], parts["variant"])
    remarks = folder.build(name) / f"{unit.name}.remarks"
    try:
        analysis = analyse_kernel(
            loaded.library,
            benchmark,
            environment=loaded.environment,
            remarks=remarks.read_text(encoding="utf-8") if remarks.exists() else None,
            timeout=study.settings.timeout,
        )
    except Refusal as refusal:
        blame_machine(f"the loop analysis of {name}", str(refusal))
        return loaded.without_links(str(refusal))
    analysis["loops"][1:] = [
        loop
        for loop in analysis["loops"][1:]
        if (lookup(loop, "measured", "share") or 0) >= _LEAST_SHARE
    ]
    return dict(json.loads(loaded.without_links(json.dumps(analysis))))


def analyse_cells(
    study: Study,
    folder: Folder,
    name: str,
    build: Build,
    loaded: Loaded,
    benchmarks: Iterable[str],
) -> None:
    """One that failed before is tried again, since the cause is usually a missing llvm-mca."""
    subjects = stored_analyses(folder, name, build)
    wanted = {subject_of(benchmark): benchmark for benchmark in benchmarks}
    lacking = [subject for subject in wanted if not isinstance(subjects.get(subject), dict)]
    if lacking:
        say(f"analysing the loops of {name}")
    for subject in lacking:
        subjects[subject] = _analyse(study, folder, name, loaded, wanted[subject])
        write_record(folder.analyses(name), {"build": build.key, "subjects": subjects})

"""The loop analysis of each cell. It runs the kernel, so it belongs to the node that timed it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from hotloop_tools.loops.api import analyse_benchmark
from hotloop_tools.loops.benchmark import Benchmark, Timing, Watchable, environment_for, timing_of
from hotloop_tools.loops.binary import Binary, Function
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.built import Build, module_path
from hotloop_tools.study.contestant import Contestant
from hotloop_tools.study.definition import Study
from hotloop_tools.study.engine import Entrant, run_round, solo_command
from hotloop_tools.study.entries import CALL
from hotloop_tools.study.exhaustion import blame_machine
from hotloop_tools.study.folder import Folder, read_record, write_record
from hotloop_tools.study.harness import Session, parts_of, user_of
from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.text import say

_LEAST_SHARE = 0.02  # of the time, for a loop other than the hottest to be kept


def subject_of(benchmark: str) -> str:
    """Also a file's name. The analysis is of one thread, so all thread counts share it."""
    return re.sub(r"/threads:\d+", "", benchmark).replace("/", "-").replace(":", "")


def stem_of(benchmark: str) -> str:
    """Of the files that have its assembly, IR and remarks."""
    if user := user_of(benchmark):
        return module_path(Path(), user).stem
    return read_manifest().kernel_unit(*benchmark.split("/")[:2]).name


def stored_analyses(folder: Folder, name: str, build: Build) -> Json:
    """By subject: an analysis, or a string that says why there is none."""
    record = read_record(folder.analyses(name)) or {}
    return dict(record["subjects"]) if record.get("build") == build.key else {}


@dataclass
class _UserBenchmark(Watchable):
    name: str  # on one thread
    study: Study
    session: Session
    modules: dict[str, str]

    @property
    def subject(self) -> Json:
        return {key: value for key, value in parts_of(self.name).items() if key != "threads"}

    @property
    def entry_symbol(self) -> str:
        return CALL if self.session.problems_of(self.name) else "hotloop_mark"

    @property
    def endless_command(self) -> list[str]:
        return solo_command(self.study, self.session, self.modules, self.name)

    def time(self) -> Timing:
        entrant = Entrant(self.environment, "", self.modules, [self.name], wants_context=True)
        (answer,) = run_round(self.study, self.session, [entrant])
        if failure := answer.verdict("")[1]:
            raise Refusal(failure)
        problems, moved = self.session.problems_of(self.name), answer.rows[0]["bytes"]
        kernel = None if problems else catalogue.kernels()[self.subject["kernel"]]
        data = moved / kernel.traffic_per_byte if kernel else problems[0]["bytes"]
        return timing_of(answer.rows, answer.context or {}, data)

    def functions_in(self, library: Binary) -> list[Function]:
        return library.functions


def _watchable(
    study: Study, session: Session, one: Contestant, name: str
) -> tuple[Watchable, Path]:
    """With the file that has its code."""
    timeout, user = study.settings.timeout, user_of(name)
    if user is None:
        assert one.loaded.library
        return Benchmark.named(name, one.loaded.environment, timeout), one.loaded.library
    # Preloaded, so that it is in its place before the tracer looks for it.
    library = one.loaded.link_to(one.built.modules[user])
    environment = environment_for(library, one.loaded.environment)
    alone = replace(study, settings=replace(study.settings, threads=[1], repetitions=3))
    name, modules = re.sub(r"/threads:\d+", "/threads:1", name), {user: str(library)}
    return _UserBenchmark(environment, timeout, name, alone, session, modules), library


def _analyse(study: Study, session: Session, one: Contestant, benchmark: str) -> Json | str:
    remarks = one.built.place / f"{stem_of(benchmark)}.remarks"
    try:
        analysis = analyse_benchmark(
            *_watchable(study, session, one, benchmark),
            remarks=remarks.read_text(encoding="utf-8") if remarks.exists() else None,
        )
    except Refusal as refusal:
        blame_machine(f"the loop analysis of {one.name}", str(refusal))
        return one.loaded.without_links(str(refusal))
    analysis["loops"][1:] = [
        loop
        for loop in analysis["loops"][1:]
        if (lookup(loop, "measured", "share") or 0) >= _LEAST_SHARE
    ]
    return dict(json.loads(one.loaded.without_links(json.dumps(analysis))))


def analyse_cells(
    study: Study, session: Session, folder: Folder, one: Contestant, benchmarks: Iterable[str]
) -> None:
    """One that failed before is tried again, since the cause is usually a missing llvm-mca."""
    build = one.built.build
    subjects = stored_analyses(folder, one.name, build)
    wanted = {subject_of(benchmark): benchmark for benchmark in benchmarks}
    lacking = [subject for subject in wanted if not isinstance(subjects.get(subject), dict)]
    if lacking:
        say(f"analysing the loops of {one.name}")
    for subject in lacking:
        subjects[subject] = _analyse(study, session, one, wanted[subject])
        write_record(folder.analyses(one.name), {"build": build.key, "subjects": subjects})

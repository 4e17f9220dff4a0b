"""The record of a round: one process that timed every benchmark with one toolchain's library."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.study.builder import Build
from hotloop_tools.study.definition import Study
from hotloop_tools.study.failures import Status
from hotloop_tools.study.folder import Folder, digest, from_record, read_record
from hotloop_tools.study.harness import bench_arguments


@dataclass(frozen=True)
class Round:
    number: int
    subject: str  # digest_of_timed(), under the name that the record's format gives it
    conditions: str  # a digest of all else that decides a time: see conditions.py
    timeout: float
    status: Status
    message: str | None
    log: str
    result: Json | None  # as far as the harness got
    runtimes: list[str] = field(default_factory=list)  # to preload before the library

    @property
    def ends_toolchain(self) -> bool:
        """A wrong answer does not, since the other benchmarks are still worth timing."""
        return self.status in ("run_crash", "timeout")


def digest_of_timed(study: Study, build: Build) -> str:
    """Of what a round times: the build and the benchmarks."""
    return digest(build.key, bench_arguments(study.settings))


def read_round(study: Study, build: Build, path: Path) -> Round | None:
    """None unless it is of this build and these benchmarks, and had the time that it needed."""
    stored = from_record(Round, read_record(path))
    if stored is None or stored.subject != digest_of_timed(study, build):
        return None
    was_cut_short = stored.status == "timeout" and stored.timeout < study.settings.timeout
    return None if was_cut_short else stored


def stored_rounds(study: Study, folder: Folder, name: str, build: Build) -> list[Round]:
    """Those that count towards the study, up to one that ends the toolchain."""
    rounds: list[Round] = []
    for path in folder.round_files(name) if build.status == "ok" else ():
        stored = read_round(study, build, path)
        if stored is None or stored.number > study.settings.rounds:
            continue
        if not rounds or stored.conditions == rounds[0].conditions:
            rounds.append(stored)
            if stored.ends_toolchain:
                break
    return rounds


def are_all_rounds(study: Study, rounds: Sequence[Round]) -> bool:
    return len(rounds) == study.settings.rounds or any(one.ends_toolchain for one in rounds)

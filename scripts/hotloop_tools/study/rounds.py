"""The record of a toolchain's part in a round: one fresh process for each benchmark that it ran."""

from dataclasses import dataclass, field
from pathlib import Path

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.study.built import Build
from hotloop_tools.study.definition import Study
from hotloop_tools.study.failures import Status
from hotloop_tools.study.folder import Folder, digest, from_record, read_record
from hotloop_tools.study.harness import bench_arguments

_STATUS_OF_FAILURE: dict[str, Status] = {"crash": "run_crash", "timeout": "timeout"}


def status_of_failure(kind: str | None) -> Status:
    return _STATUS_OF_FAILURE.get(kind or "", "wrong_answer")


@dataclass(frozen=True)
class Round:
    number: int  # counted over the whole study
    subject: str  # digest_of_timed(), under the name that the record's format gives it
    conditions: str  # a digest of all else that decides a time: see conditions.py
    timeout: float
    status: Status
    message: str | None
    log: str
    result: Json | None  # as `bench --out` writes it
    runtimes: list[str] = field(default_factory=list)  # to preload before the library
    turns: str = ""  # marks all who took turns in it; empty if this toolchain never got that far
    seconds: float = 0  # that the whole round took
    lineup: str = ""  # a digest of the toolchains on whose budget it was
    anchor: str = ""  # the key of a build that ran too, with its code always in the same place
    anchor_seconds: dict[str, float] = field(default_factory=dict)  # by benchmark

    @property
    def ends_toolchain(self) -> bool:
        """A failure of one benchmark does not, since the others are still worth timing."""
        return self.status not in ("ok", "wrong_answer") and not self.turns

    def rows_of(self, benchmark: str) -> list[Json]:
        rows = lookup(self.result, "benchmarks") or []
        name = f"{benchmark}/manual_time"
        return [{**row, "round": self.number} for row in rows if row["name"] == name]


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
        if stored and (not rounds or stored.conditions == rounds[0].conditions):
            rounds.append(stored)
            if stored.ends_toolchain:
                break
    return rounds

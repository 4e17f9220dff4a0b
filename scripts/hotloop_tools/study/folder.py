"""The output folder. Steps write only under work/, and publishing makes the rest from that."""

import errno
import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import TypeVar

from hotloop_tools.results.documents import (
    FORMAT_VERSION,
    Json,
    check_format_version,
    read_document,
)
from hotloop_tools.study.definition import Study
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import write_file

Record = TypeVar("Record")

_PUBLISHED_FOLDERS = ("logs", "code", "crashes")
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def digest_of_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_record(path: Path) -> Json | None:
    """None also if a power cut has damaged it, so that its work is done again."""
    try:
        record = read_document(path)
    except Refusal as refusal:
        cause = refusal.__cause__
        if isinstance(cause, OSError) and cause.errno not in _NO_SUCH_FILE:
            raise  # it may be sound, and must not be replaced
        return None
    check_format_version(path, record)
    return record


def from_record(kind: type[Record], values: object) -> Record | None:
    """Passes over fields that a later release has added. None if one of ours is missing."""
    if not isinstance(values, dict):
        return None
    try:
        return kind(**{key: values[key] for key in signature(kind).parameters if key in values})
    except TypeError:
        return None


def write_record(path: Path, record: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, json.dumps({"format_version": FORMAT_VERSION, **record}))


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def summary(self) -> Path:
        return self.root / "study.json"

    @property
    def work(self) -> Path:
        return self.root / "work"

    @property
    def session(self) -> Path:
        return self.work / "session.json"

    @property
    def rounds(self) -> Path:
        return self.work / "rounds"

    @property
    def earlier(self) -> Path:
        return self.work / "earlier"

    def build(self, name: str) -> Path:
        return self.work / "builds" / name

    def round(self, name: str, number: int) -> Path:
        return self.rounds / name / f"{number}.json"

    def round_files(self, name: str) -> list[Path]:
        files = (path for path in (self.rounds / name).glob("*.json") if path.stem.isdecimal())
        return sorted(files, key=lambda path: int(path.stem))

    def result(self, name: str) -> Path:
        return self.root / f"{name}.json"

    def analyses(self, name: str) -> Path:
        return self.work / "analyses" / f"{name}.json"

    def checks(self, name: str) -> Path:
        return self.work / "checks" / f"{name}.json"

    def published_paths(self, name: str) -> list[Path]:
        """The files and folders that belong to one toolchain."""
        parts = (f"logs/{name}.log", f"code/{name}", f"crashes/{name}")
        return [self.result(name), *(self.root / part for part in parts)]

    def published_names(self) -> list[str]:
        """The toolchains whose files an earlier run has left here."""
        toolchains = (read_record(self.summary) or {}).get("toolchains")
        if not isinstance(toolchains, list):
            return []
        names = [str(one.get("name")) for one in toolchains if isinstance(one, dict)]
        return [name for name in names if "/" not in name and name.strip(".")]

    def claim(self, study: Study) -> None:
        """Makes the folder, unless that could cost somebody a file that is not a study's."""
        marker = self.work / ".hotloop-study"
        published, wanted = self.published_names(), []
        if not marker.exists():
            wanted.append(self.work)
            if not published:
                wanted += [self.summary, *(self.root / part for part in _PUBLISHED_FOLDERS)]
        for name in (toolchain.name for toolchain in study.toolchains):
            if name not in published and not self.build(name).exists():
                wanted += self.published_paths(name)
        for path in wanted:
            if os.path.lexists(path):
                raise Refusal(f"{path} is not a study's: move it, or choose another --out")
        try:
            self.work.mkdir(parents=True, exist_ok=True)
            marker.touch()
        except OSError as error:
            raise Refusal(f"cannot write in {self.root}: {error.strerror}") from error
        write_file(self.work / ".gitignore", "*\n")

    @contextmanager
    def locked(self, name: str = "lock", *, shared: bool = False) -> Iterator[None]:
        """The builds of a job array share the folder; anything else has it alone."""
        with open(self.work / name, "a+b") as lock:
            try:
                fcntl.lockf(lock, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
            except OSError as error:
                # Any other error means a file system without locks, as on many clusters.
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise Refusal(f"another study is running in {self.root}") from error
            yield

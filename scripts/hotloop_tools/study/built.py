"""What building with one toolchain gave, and its record."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Status
from hotloop_tools.study.folder import Folder, digest, from_record, read_record
from hotloop_tools.study.loading import Loaded, loaded
from hotloop_tools.support.manifest import read_manifest

RECORD = "build.json"


class Module(TypedDict):
    """The library of one of the users' kernels or variants. Its failure spares the others."""

    status: Status
    message: str | None
    machine_code: str | None  # a digest
    link_command: list[str]
    objects: list[str]  # among its words


@dataclass
class Build:
    definition: str  # a digest of the toolchain as the file gives it
    key: str  # a digest of the machine code, and of what the library says of its compiler
    timeout: float
    status: Status = "ok"
    message: str | None = None
    log: list[str] = field(default_factory=list)
    compiler_version: str | None = None
    target_cpu: str | None = None
    native_cpu: str | None = None
    commands: list[str] = field(default_factory=list)
    build_seconds: float | None = None
    code_bytes: int | None = None
    warnings: list[str] = field(default_factory=list)
    crash: dict[str, str] | None = None
    machine_code: str | None = None  # a digest
    link_command: list[str] = field(default_factory=list)  # of our kernels, if the study has any
    kernel_objects: list[str] = field(default_factory=list)  # among its words
    code_offsets: int = 1  # within a cache line, at which their alignment lets them lie
    modules: dict[str, Module] = field(default_factory=dict)

    @property
    def compiler(self) -> str | None:
        return self.compiler_version.splitlines()[0] if self.compiler_version else None

    @property
    def library_version(self) -> str:
        """What the library says of itself, so that a result shows which one ran."""
        return f"{read_manifest().version}+{self.key}"


def library_path(place: Path) -> Path:
    return place / read_manifest().soname


def module_path(place: Path, name: str) -> Path:
    """Its listings and remarks have the same stem."""
    return place / f"user-{name}.so"


def stored_build(folder: Folder, toolchain: Toolchain) -> Build | None:
    record = read_record(folder.build(toolchain.name) / RECORD)
    if record is None or record.get("definition") != digest(toolchain.by_key()):
        return None
    return from_record(Build, record)


@dataclass(frozen=True)
class Built:
    toolchain: Toolchain
    build: Build
    environment: dict[str, str]  # after the set-up, which is never stored: it may hold secrets
    place: Path

    @property
    def modules(self) -> dict[str, Path]:
        """Those that were made."""
        made = (name for name, module in self.build.modules.items() if module["status"] == "ok")
        return {name: module_path(self.place, name) for name in made}

    def loaded(self, study: Study) -> AbstractContextManager[Loaded]:
        library = library_path(self.place) if self.build.link_command else None
        return loaded(library, list(self.modules.values()), self.environment, study.path.parent)

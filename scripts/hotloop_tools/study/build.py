"""Step 1: build the kernel library with one toolchain, unless that has been done."""

import os
import re
import shutil
import tempfile
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from hotloop_tools.study.builder import Build, Builder
from hotloop_tools.study.compiler import Compiler, find_compiler, target_cpu
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import (
    Folder,
    digest,
    digest_of_file,
    from_record,
    read_record,
    write_record,
)
from hotloop_tools.study.harness import Session
from hotloop_tools.support.manifest import read_manifest

_RECORD = "build.json"


def library_path(folder: Folder, name: str) -> Path:
    return folder.build(name) / read_manifest().soname


def stored_build(folder: Folder, toolchain: Toolchain) -> Build | None:
    record = read_record(folder.build(toolchain.name) / _RECORD)
    if record is None or record.get("definition") != digest(asdict(toolchain)):
        return None
    return from_record(Build, record)


@cache
def _sources_digest() -> str:
    files = sorted(read_manifest().root.rglob("*"))
    return digest([digest_of_file(path) for path in files if path.is_file()])


def _compiler_digest(compiler: Compiler) -> str:
    """With the contents of the driver and of any file among the flags, such as a profile."""
    words = [compiler.path, *compiler.flags, *compiler.link_flags]
    paths = [compiler.folder / word.rpartition("=")[2].removeprefix("@") for word in words]
    readable = [path for path in paths if os.path.isfile(path) and os.access(path, os.R_OK)]
    return digest(compiler.version, words, [digest_of_file(path) for path in readable])


def _is_current(stored: Build, wanted: Build, library: Path) -> bool:
    if stored.key != wanted.key:
        return False
    if stored.status == "timeout":
        return stored.timeout >= wanted.timeout
    return stored.status != "ok" or library.exists()


@dataclass(frozen=True)
class Built:
    toolchain: Toolchain
    build: Build
    environment: dict[str, str]  # after the set-up, which is never stored: it may hold secrets
    is_new: bool


def build_toolchain(
    study: Study, toolchain: Toolchain, session: Session, folder: Folder, jobs: int
) -> Built:
    """Keeps an earlier build, failed or not, if nothing that it depends on has changed."""
    manifest, place = read_manifest(), folder.build(toolchain.name)
    units = manifest.units(study.settings.kernels, session.variants)
    definition = digest(asdict(toolchain))
    build = Build(definition, key="", timeout=study.settings.timeout)
    environment: dict[str, str] = {}
    try:
        compiler = find_compiler(study, toolchain, build.log)
        environment, build.compiler_version = compiler.environment, compiler.version or None
        # The processor counts, so that -march=native always means the node that does the timing.
        inputs = (_compiler_digest(compiler), _sources_digest(), manifest.flags, session.processor)
        build.key = digest(definition, sorted(unit.name for unit in units), inputs)
        stored = stored_build(folder, toolchain)
        if stored and _is_current(stored, build, library_path(folder, toolchain.name)):
            return Built(toolchain, stored, environment, is_new=False)

        (place / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir(parents=True, exist_ok=True)
        build.target_cpu = target_cpu(compiler, build.timeout)
        if any(re.fullmatch(r"-m(arch|cpu)=native|-xHost", flag) for flag in compiler.flags):
            build.native_cpu = build.target_cpu
        # Not in the output folder, since a % in TMPDIR keeps Clang from reporting a crash.
        with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
            Builder(compiler, build, place, scratch).make(units, jobs)
    except Failure as failure:
        build.status, build.message = failure.status, failure.message
    write_record(place / _RECORD, asdict(build))
    return Built(toolchain, build, environment, is_new=True)

"""Step 1: build the kernel library with one toolchain.

Every run builds afresh. Nothing short of that tells whether a compiler, with all that it reads,
still makes the code that was timed.
"""

import re
import shutil
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from hotloop_tools.study.builder import Build, Builder
from hotloop_tools.study.compiler import find_compiler, target_cpu
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.exhaustion import MachineFailure
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.folder import Folder, digest, from_record, read_record, write_record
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


@dataclass(frozen=True)
class Built:
    toolchain: Toolchain
    build: Build
    environment: dict[str, str]  # after the set-up, which is never stored: it may hold secrets


def _clear(place: Path) -> None:
    """All but the profile that -fprofile-generate has left beside the objects."""
    place.mkdir(parents=True, exist_ok=True)
    (place / _RECORD).unlink(missing_ok=True)
    for folder in [place / "crash", *place.glob("placed-*")]:
        shutil.rmtree(folder, ignore_errors=True)
    for path in place.iterdir():
        if path.is_file() and path.suffix != ".gcda":
            path.unlink()


def build_toolchain(
    study: Study,
    toolchain: Toolchain,
    session: Session,
    folder: Folder,
    jobs: int,
    ready: Build | None = None,
) -> Built:
    """With `ready`, a build that this run has just made on another node, only the set-up runs."""
    place, settings = folder.build(toolchain.name), study.settings
    build = Build(digest(asdict(toolchain)), key="", timeout=settings.timeout)
    environment: dict[str, str] = {}
    try:
        compiler = find_compiler(study, toolchain, build.log)
        environment, build.compiler_version = compiler.environment, compiler.version or None
        if ready:
            return Built(toolchain, ready, environment)
        _clear(place)
        build.target_cpu = target_cpu(compiler, build.timeout)
        if any(re.fullmatch(r"-m(arch|cpu)=native|-xHost", flag) for flag in compiler.flags):
            build.native_cpu = build.target_cpu
        # Not in the output folder, since a % in TMPDIR keeps Clang from reporting a crash.
        with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
            Builder(compiler, build, place, scratch).make(settings, session.variants, jobs)
    except Failure as failure:
        build.status, build.message = failure.status, failure.message
    except MachineFailure as failure:
        build.status, build.message = "pending", str(failure)
    write_record(place / _RECORD, asdict(build))
    return Built(toolchain, build, environment)

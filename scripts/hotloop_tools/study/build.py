"""Step 1: build the kernel library with one toolchain."""

import os
import re
import shlex
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

from hotloop_tools.loops.api import remark_flags
from hotloop_tools.study import generated, machine_code
from hotloop_tools.study.compiler import Compiler, find_compiler, target_cpu
from hotloop_tools.study.crash_report import keep_crash
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Failure, Status, diagnose
from hotloop_tools.study.folder import Folder, digest, digest_of_file, read_record, write_record
from hotloop_tools.study.harness import Session
from hotloop_tools.study.manifest import Unit, read_manifest
from hotloop_tools.study.processes import Outcome
from hotloop_tools.support.files import write_file

_RECORD = "build.json"
_REMARK = re.compile(r"^.*: (optimized|missed|remark): .*\n(?:[ \t].*\n)*", re.MULTILINE)


@dataclass
class Build:
    definition: str  # a digest of the toolchain as the file gives it
    key: str  # a digest of all that decides the library's code
    timeout: float
    status: Status = "ok"
    message: str | None = None
    log: list[str] = field(default_factory=list)
    version: str | None = None
    target_cpu: str | None = None
    native: str | None = None
    commands: list[str] = field(default_factory=list)
    build_seconds: float | None = None
    code_bytes: int | None = None
    warnings: list[str] = field(default_factory=list)
    crash: dict[str, str] | None = None

    @property
    def compiler(self) -> str | None:
        return self.version.splitlines()[0] if self.version else None

    @property
    def library_version(self) -> str:
        """What the library says of itself, so that a result shows which one ran."""
        return f"{read_manifest().version}+{self.key}"


def library_path(folder: Folder, name: str) -> Path:
    return folder.build(name) / read_manifest().soname


def stored_build(folder: Folder, toolchain: Toolchain) -> Build | None:
    record = read_record(folder.build(toolchain.name) / _RECORD)
    if record is None or record.get("definition") != digest(asdict(toolchain)):
        return None
    return Build(**record)


class _Builder:
    def __init__(self, compiler: Compiler, build: Build, folder: Path, jobs: int) -> None:
        self.compiler, self.build, self.folder, self.jobs = compiler, build, folder, jobs
        self.manifest = read_manifest()
        self.deadline = time.monotonic() + build.timeout
        self.cpu_seconds = 0.0

    def _object(self, unit: Unit) -> Path:
        return self.folder / f"{unit.name}.o"

    def _options(self, unit: Unit) -> list[str]:
        """Ours before the toolchain's, which so prevail. Only an instruction set comes after."""
        includes = [f"-I{self.manifest.root}", f"-I{self.manifest.root}/include"]
        return [*self.manifest.flags, *includes, *self.compiler.flags, *unit.flags]

    def _run(self, arguments: Sequence[str | Path]) -> Outcome:
        # In TMPDIR, Clang leaves its crash reports and a killed compiler its scraps.
        seconds = self.deadline - time.monotonic()
        return self.compiler.run(
            [str(word) for word in arguments], seconds, TMPDIR=str(self.folder)
        )

    def _require(self, outcome: Outcome) -> None:
        if not outcome.failed:
            return
        self.build.log.append(outcome.transcript)
        self.build.commands.append(shlex.join(outcome.command))
        failure = diagnose(outcome)
        if failure.status == "compiler_crash":
            report = self.folder / "crash"
            self.build.crash = keep_crash(self.compiler, outcome, report, self.build.timeout)
        raise failure

    def _account(self, outcome: Outcome) -> None:
        self._require(outcome)
        self.build.log.append(outcome.transcript)
        self.build.commands.append(shlex.join(outcome.command))
        self.cpu_seconds += outcome.cpu_seconds

    def _compile_one(self, unit: Unit) -> Outcome:
        remarks = remark_flags(self.compiler.family) if unit.holds_kernels else []
        files = ["-c", str(unit.source), "-o", str(self._object(unit))]
        outcome = self._run([*remarks, *self._options(unit), *files])
        if not remarks:
            return outcome
        write_file(self.folder / f"{unit.name}.remarks", outcome.output)
        rest = _REMARK.sub("", outcome.output)
        return replace(outcome, output=rest if outcome.failed or "warning" in rest else "")

    def _compile(self, units: Sequence[Unit]) -> None:
        pool = ThreadPoolExecutor(self.jobs)
        try:
            for outcome in pool.map(self._compile_one, units):
                self._account(outcome)
        finally:
            pool.shutdown(cancel_futures=True)

    def _generate(self, name: str, text: str, *flags: str) -> Unit:
        write_file(self.folder / f"{name}.cpp", text)
        return Unit(name, self.folder / f"{name}.cpp", flags)

    def _link(self, units: Sequence[Unit], library: Path, *last: str) -> Outcome:
        ours = ["-shared", "-fPIC", f"-Wl,-soname,{self.manifest.soname}"]
        theirs = [*self.compiler.flags, *self.compiler.link_flags]
        outcome = self._run([*ours, *map(self._object, units), *theirs, *last, "-o", library])
        if not outcome.failed and not (library.is_file() and library.stat().st_size):
            self.build.log.append(outcome.transcript)
            raise Failure("build_error", "the compiler reported success, but made no library")
        return outcome

    def make_library(self, units: Sequence[Unit]) -> Path:
        facts = {
            "compiler": self.build.compiler or "unknown",
            "build_type": "study",
            "flags": shlex.join(self.compiler.flags),
        }
        info = generated.build_info_source(self.manifest, self.build.library_version, facts)
        units = [*units, self._generate("build_info", info)]
        self._compile(units)

        # Only a link shows what is lacking: objects for link-time optimization cannot be read.
        partial, library = self.folder / "partial.so", self.folder / self.manifest.soname
        self._require(self._link(units, partial, "-Wl,--unresolved-symbols=ignore-all"))
        stubs = generated.left_out_source(self.manifest, partial)
        partial.unlink()
        left_out = self._generate("left_out", stubs, "-w", "-fno-lto")
        self._compile([left_out])
        self._account(self._link([*units, left_out], library))
        self.build.build_seconds = round(self.cpu_seconds, 3)
        self.build.code_bytes = machine_code.code_bytes(library)
        return library

    def keep_listings(self, units: Sequence[Unit], library: Path) -> None:
        """A failure here costs a listing, and not the toolchain's times."""
        self.deadline = time.monotonic() + self.build.timeout
        objects = [self._object(unit) for unit in units]
        if why := machine_code.write_assembly(self.compiler, library, objects, self.build.timeout):
            self.build.warnings.append(why)
        if self.compiler.family not in ("clang", "icpx"):
            return

        def emit(unit: Unit) -> Outcome:
            path = self.folder / f"{unit.name}.ll"
            return self._run([*self._options(unit), "-S", "-emit-llvm", unit.source, "-o", path])

        with ThreadPoolExecutor(self.jobs) as pool:
            failures = [outcome for outcome in pool.map(emit, units) if outcome.failed]
        if failures:
            self.build.log.append(failures[0].transcript)
            self.build.warnings.append(f"no LLVM IR was kept: {diagnose(failures[0]).message}")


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
        environment, build.version = compiler.environment, compiler.version or None
        # The processor counts, so that -march=native always means the node that does the timing.
        inputs = (_compiler_digest(compiler), _sources_digest(), manifest.flags, session.processor)
        build.key = digest(definition, sorted(unit.name for unit in units), inputs)
        stored = stored_build(folder, toolchain)
        if stored and _is_current(stored, build, library_path(folder, toolchain.name)):
            return Built(toolchain, stored, environment, is_new=False)

        (place / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(place, ignore_errors=True)
        place.mkdir(parents=True, exist_ok=True)
        builder = _Builder(compiler, build, place, jobs)
        build.target_cpu = target_cpu(compiler, build.timeout)
        if any(re.fullmatch(r"-m(arch|cpu)=native|-xHost", flag) for flag in compiler.flags):
            build.native = build.target_cpu
        library = builder.make_library(units)
        builder.keep_listings([unit for unit in units if unit.holds_kernels], library)
    except Failure as failure:
        build.status, build.message = failure.status, failure.message
    write_record(place / _RECORD, asdict(build))
    return Built(toolchain, build, environment, is_new=True)

"""The compiler's commands that make one library, and their record."""

import re
import shlex
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from elftools.common.exceptions import ELFError

from hotloop_tools.loops.api import remark_flags
from hotloop_tools.study import generated, ignored, machine_code
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.crash_report import keep_crash
from hotloop_tools.study.definition import Settings
from hotloop_tools.study.failures import Failure, Status, diagnose
from hotloop_tools.study.folder import digest
from hotloop_tools.study.placements import count_offsets
from hotloop_tools.support.files import write_file
from hotloop_tools.support.manifest import Unit, read_manifest
from hotloop_tools.support.programs import Outcome

_REMARK = re.compile(r"^.*: (optimized|missed|remark): .*\n(?:[ \t].*\n)*", re.MULTILINE)
_COMPLAINT = re.compile("warning|ignoring")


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
    link_command: list[str] = field(default_factory=list)
    kernel_objects: list[str] = field(default_factory=list)  # among its words
    code_offsets: int = 1  # within a cache line, at which their alignment lets them lie

    @property
    def compiler(self) -> str | None:
        return self.compiler_version.splitlines()[0] if self.compiler_version else None

    @property
    def library_version(self) -> str:
        """What the library says of itself, so that a result shows which one ran."""
        return f"{read_manifest().version}+{self.key}"


class Builder:
    def __init__(self, compiler: Compiler, build: Build, folder: Path, scratch: str) -> None:
        self.compiler, self.build, self.folder, self.scratch = compiler, build, folder, scratch
        self.manifest = read_manifest()
        self.deadline = time.monotonic() + build.timeout
        self.cpu_seconds = 0.0

    def _object(self, unit: Unit) -> Path:
        return self.folder / f"{unit.name}.o"

    def _options(self, unit: Unit) -> list[str]:
        theirs = self.compiler.flags
        if unit.holds_kernels:
            theirs = ignored.outspoken(self.compiler.family, theirs)
        return self.manifest.options(unit, theirs)

    def _run(self, arguments: Sequence[str | Path], seconds: float | None = None) -> Outcome:
        words = [str(word) for word in arguments]
        seconds = seconds or self.deadline - time.monotonic()
        # In TMPDIR, Clang leaves its crash reports and a killed compiler its scraps.
        return self.compiler.run(words, seconds, TMPDIR=self.scratch)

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

    def _compile(self, unit: Unit) -> Outcome:
        remarks = remark_flags(self.compiler.family) if unit.holds_kernels else []
        files = ["-c", str(unit.source), "-o", str(self._object(unit))]
        outcome = self._run([*remarks, *self._options(unit), *files])
        if not remarks:
            return outcome
        write_file(self.folder / f"{unit.name}.remarks", outcome.output)
        rest = _REMARK.sub("", outcome.output)
        return replace(outcome, stderr=rest if outcome.failed or _COMPLAINT.search(rest) else "")

    def _emit_ir(self, unit: Unit) -> Outcome:
        files = [str(unit.source), "-o", str(self.folder / f"{unit.name}.ll")]
        return self._run([*self._options(unit), "-S", "-emit-llvm", *files], self.build.timeout)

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

    def _link_library(self, units: Sequence[Unit], needs_openmp: bool) -> Outcome:
        # Only a link shows what is lacking: objects for link-time optimization cannot be read.
        partial, library = self.folder / "partial.so", self.folder / self.manifest.soname
        self._require(self._link(units, partial, "-Wl,--unresolved-symbols=ignore-all"))
        stubs = generated.left_out_source(self.manifest, partial)
        self.build.machine_code = machine_code.code_digest(partial)
        partial.unlink()
        facts = {
            "compiler": self.build.compiler or "unknown",
            "build_type": "study",
            "flags": shlex.join(self.compiler.flags),
        }
        self.build.key = digest(self.build.machine_code, facts)
        info = generated.build_info_source(self.manifest, self.build.library_version, facts)
        info += generated.NEEDS_OPENMP * needs_openmp
        added = [
            self._generate("build_info", info),
            self._generate("left_out", stubs, "-w", "-fno-lto"),
        ]
        for unit in added:
            self._account(self._compile(unit))
        linked = self._link([*units, *added], library)
        self._account(linked)
        return linked

    def _require_every_flag(self, unit: Unit, compiled: Outcome, linked: Outcome) -> None:
        ours = [word for word in compiled.command if word not in self.compiler.flags]
        ignored.require_flags(
            compiled, linked, [w for w in ours if w not in self.compiler.link_flags]
        )
        ignored.require_profile(compiled)
        if (ir := self.folder / f"{unit.name}.ll").exists():
            source = str(unit.source.relative_to(self.manifest.root))
            ignored.require_profile_in_ir(source, ir.read_text("utf-8", errors="replace"))

    def _keep_listings(self, kernels: Sequence[Unit], library: Path, ir: Sequence[Outcome]) -> None:
        """A failure here costs a listing, and not the toolchain's times."""
        objects = [self._object(unit) for unit in kernels]
        if why := machine_code.write_assembly(self.compiler, library, objects, self.build.timeout):
            self.build.warnings.append(why)
        if failures := [outcome for outcome in ir if outcome.failed]:
            self.build.log.append(failures[0].transcript)
            self.build.warnings.append(f"no LLVM IR was kept: {diagnose(failures[0]).message}")

    def make(self, settings: Settings, variants: Sequence[str], jobs: int) -> None:
        """Raises Failure."""
        units = self.manifest.units(settings.kernels, variants)
        timed = [self.manifest.kernel_unit(k, v) for k in settings.kernels for v in variants]
        timed, library = list(dict.fromkeys(timed)), self.folder / self.manifest.soname
        pool = ThreadPoolExecutor(jobs)
        try:
            compiling = pool.map(self._compile, units)
            # Not icpx, which refuses to write IR.
            ir = pool.map(self._emit_ir, timed if self.compiler.family == "clang" else [])
            compiled = {}
            for unit, outcome in zip(units, compiling, strict=True):
                self._account(outcome)
                compiled[unit] = outcome
            linked = self._link_library(units, needs_openmp=max(settings.threads) > 1)
            self.build.link_command = linked.command
            self.build.kernel_objects = [str(self._object(u)) for u in units if u.holds_kernels]
            self.build.code_offsets = count_offsets([self._object(unit) for unit in timed])
            self.build.build_seconds = round(self.cpu_seconds, 3)
            self.build.code_bytes = machine_code.code_bytes(library)
            self._keep_listings(timed, library, list(ir))
            for unit in timed:
                self._require_every_flag(unit, compiled[unit], linked)
        except ELFError as error:
            raise Failure("build_error", f"the library cannot be read: {error}") from error
        finally:
            pool.shutdown(cancel_futures=True)

"""Runs the commands that make one library, and keeps their record."""

import re
import shlex
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hotloop_tools.loops.api import remark_flags
from hotloop_tools.study import ignored, machine_code
from hotloop_tools.study.built import Build
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.crash_report import keep_crash
from hotloop_tools.study.failures import Failure, diagnose
from hotloop_tools.study.folder import digest
from hotloop_tools.study.placements import count_offsets
from hotloop_tools.support.files import write_file
from hotloop_tools.support.manifest import Unit
from hotloop_tools.support.programs import Outcome

_REMARK = re.compile(r"^.*: (optimized|missed|remark): .*\n(?:[ \t].*\n)*", re.MULTILINE)
_COMPLAINT = re.compile("warning|ignoring")

# Given a unit that holds kernels, its compiler and the arguments, which end with -c SOURCE -o
# OBJECT, gives those to use in their place.
Detour = Callable[[Unit, Compiler, list[str]], list[str]]


@dataclass
class Workshop:
    compiler: Compiler
    build: Build
    folder: Path
    scratch: str
    detour: Detour | None = None  # only a search has one, and it may try flags that do nothing
    start: float = field(default_factory=time.monotonic)

    def anew(self, compiler: Compiler | None = None) -> "Workshop":
        """With the whole time limit before it."""
        return replace(self, compiler=compiler or self.compiler, start=time.monotonic())

    def object_of(self, unit: Unit) -> Path:
        return self.folder / f"{unit.name}.o"

    def run(self, arguments: Sequence[str | Path], seconds: float | None = None) -> Outcome:
        words = [str(word) for word in arguments]
        seconds = seconds or self.start + self.build.timeout - time.monotonic()
        # In TMPDIR, Clang leaves its crash reports and a killed compiler its scraps.
        return self.compiler.run(words, seconds, TMPDIR=self.scratch)

    def require(self, outcome: Outcome) -> None:
        if not outcome.failed:
            return
        self.build.log.append(outcome.transcript)
        self.build.commands.append(shlex.join(outcome.command))
        failure = diagnose(outcome)
        if failure.status == "compiler_crash" and not self.build.crash:
            report = self.folder / "crash"
            self.build.crash = keep_crash(self.compiler, outcome, report, self.build.timeout)
        raise failure

    def account(self, outcome: Outcome) -> None:
        self.require(outcome)
        self.build.log.append(outcome.transcript)
        self.build.commands.append(shlex.join(outcome.command))
        self.build.build_seconds = round((self.build.build_seconds or 0) + outcome.cpu_seconds, 3)

    def their_flags(self, unit: Unit) -> list[str]:
        flags = self.compiler.flags
        return ignored.outspoken(self.compiler.family, flags) if unit.holds_kernels else flags

    def compile(self, unit: Unit, options: Sequence[str]) -> Outcome:
        remarks = remark_flags(self.compiler.family) if unit.holds_kernels else []
        arguments = [*remarks, *options, "-c", str(unit.source), "-o", str(self.object_of(unit))]
        if self.detour and unit.holds_kernels:
            arguments = self.detour(unit, self.compiler, arguments)
        outcome = self.run(arguments)
        if not remarks:
            return outcome
        write_file(self.folder / f"{unit.name}.remarks", outcome.output)
        rest = _REMARK.sub("", outcome.output)
        return replace(outcome, stderr=rest if outcome.failed or _COMPLAINT.search(rest) else "")

    def emit_ir(self, unit: Unit, options: Sequence[str]) -> Outcome | None:
        """Only Clang does; icpx refuses to."""
        if self.compiler.family != "clang":
            return None
        files = [str(unit.source), "-o", str(self.folder / f"{unit.name}.ll")]
        return self.run([*options, "-S", "-emit-llvm", *files], self.build.timeout)

    def link(
        self, units: Sequence[Unit], library: Path, ours: Sequence[str], *last: str
    ) -> Outcome:
        theirs = [*self.compiler.flags, *self.compiler.link_flags]
        objects = map(self.object_of, units)
        outcome = self.run(["-shared", "-fPIC", *ours, *objects, *theirs, *last, "-o", library])
        if not outcome.failed and not (library.is_file() and library.stat().st_size):
            self.build.log.append(outcome.transcript)
            raise Failure("build_error", "the compiler reported success, but made no library")
        return outcome

    def link_partly(self, units: Sequence[Unit], ours: Sequence[str]) -> Path:
        """Only a link shows their symbols: objects for link-time optimization cannot be read."""
        partial = self.folder / "partial.so"
        self.require(self.link(units, partial, ours, "-Wl,--unresolved-symbols=ignore-all"))
        return partial

    def sign(self, library_code: str | None) -> dict[str, str]:
        """Once all machine code is known. Returns what a library is to say of its build."""
        build = self.build
        modules = {name: module["machine_code"] for name, module in build.modules.items()}
        build.machine_code = digest(library_code, modules) if modules else library_code
        facts = {
            "compiler": build.compiler or "unknown",
            "build_type": "study",
            "flags": shlex.join(self.compiler.flags),
        }
        build.key = digest(build.machine_code, facts)
        return facts

    def require_every_flag(self, compiled: Outcome, linked: Outcome) -> None:
        if self.detour:
            return
        theirs = self.compiler.flags + self.compiler.link_flags
        ignored.require_flags(compiled, linked, [w for w in compiled.command if w not in theirs])
        ignored.require_profile(compiled)

    def keep_code(
        self, kernels: Sequence[Unit], library: Path, ir: Sequence[Outcome | None]
    ) -> None:
        """A listing that fails is lost, but not the toolchain's times."""
        build, objects = self.build, [self.object_of(unit) for unit in kernels]
        build.code_offsets = max(build.code_offsets, count_offsets(objects))
        build.code_bytes = (build.code_bytes or 0) + machine_code.code_bytes(library)
        if why := machine_code.write_assembly(self.compiler, library, objects, build.timeout):
            build.warnings.append(why)
        if failures := [outcome for outcome in ir if outcome and outcome.failed]:
            build.log.append(failures[0].transcript)
            build.warnings.append(f"no LLVM IR was kept: {diagnose(failures[0]).message}")

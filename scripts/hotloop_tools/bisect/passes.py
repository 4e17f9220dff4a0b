"""Finds the pass of Clang after which one file's code is bad, by -opt-bisect-limit."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.bisect.search import first_bad
from hotloop_tools.bisect.trials import LITTLE_OF_THE_LOSS, SLOWER, VERDICT_WORDS, Trials
from hotloop_tools.results.documents import Json
from hotloop_tools.study.analyses import stem_of
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.study.definition import Toolchain
from hotloop_tools.study.workshop import Detour
from hotloop_tools.support.manifest import Unit
from hotloop_tools.support.programs import Outcome
from hotloop_tools.support.text import say

_RUNNING = re.compile(r"^BISECT: running pass \((\d+)\) (.*?) on (.*)$", re.MULTILINE)


def _limit(passes: int) -> list[str]:
    return ["-mllvm", f"-opt-bisect-limit={passes}"]


@dataclass(frozen=True)
class _File:
    unit: Unit
    compiler: Compiler
    options: list[str]


class PassSearch:
    """A build that stops optimizing early is slow anyway. So where slowness is the symptom, the
    good flags finish what the first passes leave, and the pass to blame is the one whose harm
    they cannot mend.
    """

    def __init__(self, trials: Trials, good: Toolchain, bad: Toolchain) -> None:
        self.trials, self.good, self.bad = trials, good, bad
        self.timeout, self.is_slow = trials.study.settings.timeout, trials.symptom.kind == SLOWER

    def _files(self) -> list[_File]:
        """The kernel's own, and none of the code around it."""
        files, stem = {}, stem_of(self.trials.symptom.benchmark)

        def note(unit: Unit, compiler: Compiler, arguments: list[str]) -> list[str]:
            if unit.name.partition("@")[0] == stem and compiler.family == "clang":
                files[unit.name] = _File(unit, compiler, arguments[:-4])
            return arguments

        self.trials.build(self.bad, "trial", note)
        return list(files.values())

    def _run(self, file: _File, passes: int, out: Path, *kind: str) -> Outcome:
        arguments = [*file.options, *_limit(passes), *kind, str(file.unit.source), "-o", str(out)]
        with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:  # for its crash reports
            return file.compiler.run(arguments, self.timeout, TMPDIR=scratch)

    def _write_ir(self, file: _File, passes: int, out: Path) -> Outcome:
        return self._run(file, passes, out, "-S", "-emit-llvm")

    def _detour(self, file: _File, passes: int) -> Detour:
        def detour(unit: Unit, compiler: Compiler, arguments: list[str]) -> list[str]:
            if unit.name != file.unit.name:
                return arguments
            if not self.is_slow:
                return [*arguments[:-4], *_limit(passes), *arguments[-4:]]
            self._write_ir(file, passes, ir := Path(arguments[-1]).with_suffix(".stopped.ll"))
            flags = [*compiler.words(self.good.flags), *unit.flags, "-fPIC", "-Qunused-arguments"]
            return [*flags, "-x", "ir", "-c", str(ir), *arguments[-2:]]

        return detour

    def _is_bad(self, file: _File, passes: int, afresh: bool = False) -> bool | None:
        verdict = self.trials.shows_symptom(self.bad, self._detour(file, passes), afresh=afresh)
        say(f"trial {self.trials.count}, the first {passes} passes: {VERDICT_WORDS[verdict]}")
        return verdict

    def _search(self, file: _File, out: Path) -> Json | None:
        scratch = self.trials.folder.build("trial") / "all"
        whole = (
            self._write_ir(file, -1, scratch)
            if self.is_slow
            else self._run(file, -1, scratch, "-c")
        )
        passes = {int(number): rest for number, *rest in _RUNNING.findall(whole.output)}
        if not passes or self._is_bad(file, 0) is not False or not self._is_bad(file, max(passes)):
            return None
        number = first_bad(0, max(passes), lambda count: bool(self._is_bad(file, count)))
        before = self.trials.shows_symptom(
            self.bad, self._detour(file, number - 1), share=LITTLE_OF_THE_LOSS, afresh=True
        )
        if before is not False or not self._is_bad(file, number, afresh=True):
            return None
        found: Json = {"pass": passes[number][0], "number": number, "on": passes[number][1]}
        for key, count in ("ir_before", number - 1), ("ir_after", number):
            found[key] = None
            if not self._write_ir(file, count, scratch).failed:  # it may be the pass that crashes
                found[key] = Path(shutil.move(scratch, out / f"{key[3:]}.ll")).name
        return found

    def blame(self, out: Path) -> Json | None:
        """Keeps before.ll and after.ll in that folder."""
        return next(filter(None, (self._search(file, out) for file in self._files())), None)

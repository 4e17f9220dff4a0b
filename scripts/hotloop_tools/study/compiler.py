"""A toolchain as it is on this machine: its environment, its compiler, and what its flags mean."""

import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.failures import Failure, diagnose, last_words
from hotloop_tools.support.programs import Outcome

# `module` is a shell function, which a site does not always export.
_DEFINE_MODULE = """\
if ! type module &>/dev/null && [[ -r $MODULESHOME/init/bash ]]; then
  source "$MODULESHOME/init/bash"
fi"""


@dataclass(frozen=True)
class Compiler:
    path: str
    version: str
    flags: list[str]  # the OpenMP flag first, so that the others can override it
    link_flags: list[str]
    environment: dict[str, str]
    folder: Path
    fortran: "Compiler | Failure | None" = None  # looked for only if the study has Fortran

    @property
    def family(self) -> str:
        marks = {"icpx": "Intel(R) oneAPI", "clang": "clang", "gcc": "Free Software Foundation"}
        return next((family for family, mark in marks.items() if mark in self.version), "")

    def words(self, flags: str) -> list[str]:
        """Raises Failure."""
        return [_expand(word, self.environment) for word in shlex.split(flags)]

    def with_flags(self, flags_of: Callable[["Compiler"], list[str]]) -> "Compiler":
        """And its Fortran compiler likewise."""
        fortran = self.fortran
        if isinstance(fortran, Compiler):
            fortran = fortran.with_flags(flags_of)
        return replace(self, flags=flags_of(self), fortran=fortran)

    def tool(self, name: str, timeout: float) -> str:
        """A compiler may have its own, off the search path."""
        named = self.run([f"-print-prog-name={name}"], timeout).output.strip()
        return named if os.path.isfile(named) else name

    def run(self, arguments: list[str], timeout: float, **variables: str) -> Outcome:
        # Failures are told apart by their English messages.
        environment = {**self.environment, "LC_ALL": "C", **variables}
        return run_checked([self.path, *arguments], environment, self.folder, timeout)


def _expand(text: str, environment: Mapping[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        if found[1] not in environment:
            raise Failure("missing", f"the variable {found[1]} is not set")
        return environment[found[1]]

    return re.sub(r"\$\{(\w+)\}", value, text)


def _after_setup(study: Study, commands: list[str], log: list[str]) -> dict[str, str]:
    before = {**os.environ, "STUDY_FOLDER": str(study.path.parent)}
    if not commands:
        return before
    with tempfile.NamedTemporaryFile() as dump:
        # Not `set -e`, under which vendors' scripts fail.
        steps = [f"eval {shlex.quote(command)} || exit" for command in commands]
        script = [_DEFINE_MODULE, *steps, f"/usr/bin/env -0 >{shlex.quote(dump.name)}"]
        outcome = run_checked(
            ["bash", "-c", "\n".join(script)], before, study.path.parent, study.settings.timeout
        )
        settings = os.fsdecode(dump.read()).split("\0")[:-1]
    log.extend([*(f"$ {command}\n" for command in commands), outcome.output])
    if outcome.timed_out:
        raise Failure("timeout", "the set-up did not finish within the time limit")
    if outcome.failed or not settings:
        raise Failure("missing", f"the set-up failed: {last_words(outcome)}")
    return {name: value for name, _, value in (setting.partition("=") for setting in settings)}


def _locate(cxx: str, environment: Mapping[str, str], folder: Path) -> str:
    search = os.pathsep.join(str(folder / part) for part in os.get_exec_path(environment))
    path = shutil.which(folder / os.path.expanduser(cxx) if "/" in cxx else cxx, path=search)
    if path is None:
        hint = "; options belong in 'flags'" if " -" in cxx else ""
        raise Failure("missing", f"there is no program '{cxx}'{hint}")
    return str(path)


def _identify(name: str, like: Compiler, timeout: float, log: list[str]) -> Compiler:
    found = replace(
        like, path=_locate(_expand(name, like.environment), like.environment, like.folder)
    )
    outcome = found.run(["--version"], timeout)
    log.append(outcome.transcript)
    # A compiler that has no such option can still try to build.
    if outcome.failed and (failure := diagnose(outcome)).status in ("missing", "timeout"):
        raise failure
    return replace(found, version="" if outcome.failed else outcome.output.strip())


def _fortran_beside(cxx: str) -> str:
    """Never another family's, whose code would pass for this compiler's."""
    for theirs, fortran in (
        (r"clang(\+\+)?", "flang"),
        (r"ic(p?)x", "ifx"),
        (r"g(cc|\+\+)", "gfortran"),
    ):
        name, count = re.subn(rf"{theirs}(?=[^/]*$)", fortran, cxx, count=1)
        if count:
            return name
    raise Failure("missing", f"no Fortran compiler is known to go with '{cxx}'")


def find_compiler(study: Study, toolchain: Toolchain, log: list[str]) -> Compiler:
    """Runs the set-up commands. Raises Failure."""
    environment, timeout = _after_setup(study, toolchain.setup, log), study.settings.timeout
    for name, value in toolchain.env.items():
        environment[name] = _expand(value, environment)
    blank = Compiler("", "", [], [], environment, study.path.parent)
    compiler = replace(
        _identify(toolchain.cxx, blank, timeout, log),
        flags=blank.words(toolchain.openmp) + blank.words(toolchain.flags),
        link_flags=blank.words(toolchain.link_flags),
    )
    if not any("fortran" in code.languages for code in study.user_code):
        return compiler
    try:
        fortran = _identify(toolchain.fc or _fortran_beside(toolchain.cxx), compiler, timeout, log)
    except Failure as failure:
        advice = "" if toolchain.fc else "; name the Fortran compiler in 'fc'"
        return replace(compiler, fortran=Failure(failure.status, failure.message + advice))
    return replace(compiler, fortran=fortran)


def target_cpu(compiler: Compiler, timeout: float) -> str | None:
    """The processor that the driver names to the compiler proper, with `native` resolved."""
    plan = compiler.run([*compiler.flags, "-###", "-c", "-x", "c++", os.devnull], timeout).output
    # GCC also echoes the options as they were given, on lines that are not indented.
    commands = "\n".join(line for line in plan.splitlines() if line.startswith(" "))
    # On Arm, -march names only an architecture, and the assembler gets one for every -mcpu.
    flags = ("-march=", '"-target-cpu" "', "-mcpu=")
    names = [name for flag in flags for name in re.findall(rf"{flag}([\w.+-]+)", commands)]
    return next((name for name in reversed(names) if name != "native"), None)

"""Shrinks the source that crashes a compiler, with cvise or llvm-reduce."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path

from hotloop_tools.study.built import Build
from hotloop_tools.study.compiler import Compiler
from hotloop_tools.support.files import write_file
from hotloop_tools.support.programs import run
from hotloop_tools.support.text import say

# Up to an address or a number of a node, which change as the source shrinks.
_SAME_CRASH = (
    r"internal compiler error: [^\n(]+",
    r"(error in backend|LLVM ERROR): ((?!0x|\bt\d)[^\n])+",
    r"Running pass '[^'\n]+'(?=(?:.(?!Running pass))*\Z)",
    r"PLEASE submit a bug report",
)


def _test_script(script: Path, source: str, sign: str) -> str:
    """cvise runs it beside a candidate. llvm-reduce names one, which has another name."""
    return f"""#!/bin/bash
place=$(mktemp -d) && cp "${{1:-{source}}}" "$place/{source}" && cd "$place" || exit
TMPDIR=$place bash {shlex.quote(str(script))} 2>&1 | grep -qF -- {shlex.quote(sign)}
status=$?
rm -rf "$place"
exit $status
"""


def _reduce(
    files: dict[str, str], folder: Path, compiler: Compiler, seconds: float, jobs: int
) -> str | None:
    """Returns why not, if not."""
    if "source" not in files:
        return "it crashed while linking"
    source, message = (
        folder / files["source"],
        (folder / files["message"]).read_text(errors="replace"),
    )
    signs = (re.search(pattern, message, re.DOTALL) for pattern in _SAME_CRASH)
    if not (sign := next(filter(None, signs), None)):
        return "the compiler left no message to tell this crash by"
    is_ir = source.suffix == ".ll"
    name = compiler.tool("llvm-reduce", seconds) if is_ir else "cvise"
    if not (reducer := shutil.which(name, path=compiler.environment.get("PATH"))):
        return f"{name} is not installed"
    with tempfile.TemporaryDirectory(prefix="hotloop-") as scratch:
        place = Path(scratch)
        environment = compiler.environment | {"LC_ALL": "C", "TMPDIR": scratch}
        candidate, test = Path(shutil.copy(source, place)), place / "crashes.sh"
        write_file(test, _test_script(folder / files["command"], source.name, sign[0].strip()))
        test.chmod(0o700)
        if run([test], environment=environment, folder=place, timeout=seconds).failed:
            return "its source does not crash the compiler by itself"
        command: list[str | Path] = [reducer, f"--n={jobs}", "--tidy", test, source.name]
        if is_ir:
            command = [reducer, f"--test={test}", "-o", (candidate := place / "best.ll"), source]
        elif source.suffix not in (".c", ".i", ".cpp", ".ii"):
            command.insert(1, "--not-c")
        say(f"reducing the crash with {Path(reducer).name}, for at most {seconds:g} s")
        outcome = run(command, environment=environment, folder=place, timeout=seconds)
        # It may have been stopped in the middle of writing.
        if run([test, candidate], environment=environment, folder=place, timeout=seconds).failed:
            return f"{Path(reducer).name} left nothing that crashes ({outcome.ending})"
        files["reduced"] = f"reduced{source.suffix}"
        shutil.copyfile(candidate, folder / files["reduced"])
    return None


def reduce_crash(build: Build, folder: Path, compiler: Compiler, seconds: float, jobs: int) -> None:
    """Adds `reduced` to the build's crash, or else a warning."""
    if build.crash and (why := _reduce(build.crash, folder, compiler, seconds, jobs)):
        build.warnings.append(f"the crash was not reduced: {why}")

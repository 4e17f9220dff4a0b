"""Compiles one of our kernels' files again as it was built, for its remarks and line tables."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hotloop_tools.loops.benchmark import Benchmark
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.remarks import remark_flags
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support import installation
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.text import complain

# By CMake's name for the compiler: its family, and its program.
_COMPILERS = {"GNU": ("gcc", "g++"), "Clang": ("clang", "clang++"), "IntelLLVM": ("icpx", "icpx")}


def _candidates(program: str, version: str) -> Iterator[str]:
    commands = installation.library_folder().parent / "compile_commands.json"
    if commands.is_file():  # only in a build folder
        yield shlex.split(json.loads(commands.read_bytes())[0]["command"])[0]
    yield from (os.environ.get("CXX", ""), f"{program}-{version.partition('.')[0]}", program, "c++")


def _find_compiler(recorded: str) -> tuple[str, str]:
    """Its family and its path."""
    maker, _, version = recorded.partition(" ")
    if maker in _COMPILERS:
        family, program = _COMPILERS[maker]
        for path in filter(None, map(shutil.which, _candidates(program, version))):
            banner = run_tool([path, "--version"]).stdout.partition("\n")[0]
            if version in banner and ("clang" in banner) == (family == "clang"):
                return family, path
    raise Refusal(f"the library's compiler, {recorded}, is not on PATH or in CXX")


def recompile(benchmark: Benchmark, build: Mapping[str, Any], folder: Path) -> tuple[str, Binary]:
    """`build` is from `hotloop machine`. Gives the compiler's messages and its object file."""
    manifest = read_manifest()
    unit = manifest.kernel_unit(benchmark.kernel.name, benchmark.variant)
    source, target = str(unit.source.relative_to(manifest.root)), folder / "kernel.o"
    complain(f"compiling {source} for its remarks")
    family, compiler = _find_compiler(build["compiler"])
    options = manifest.options(unit, [*shlex.split(build["flags"]), "-fno-lto"])
    files = ["-c", str(unit.source), "-o", str(target)]
    done = run_tool([compiler, *remark_flags(family), *options, *files], timeout=benchmark.timeout)
    if done.returncode != 0:
        reason = complaint(done).replace(f"{manifest.root}/", "")
        raise Refusal(f"{source} does not compile here: {reason}")
    return done.stderr, Binary(target, source)

"""Compiles one of our kernels' files again as it was built, for its remarks and line tables."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.case import Case, source_file
from hotloop_tools.loops.remarks import remark_flags
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support import installation
from hotloop_tools.support.errors import Refusal

# By CMake's name for the compiler: its family, and its program.
_COMPILERS = {"GNU": ("gcc", "g++"), "Clang": ("clang", "clang++"), "IntelLLVM": ("icpx", "icpx")}
# What kernels/CMakeLists.txt adds to the recorded flags.
_LIBRARY_FLAGS = ("-std=c++20", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden")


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


def recompile(case: Case, build: Mapping[str, Any], folder: Path) -> tuple[str, Binary]:
    """`build` is from `hotloop machine`. Gives the compiler's messages and its object file."""
    family, compiler = _find_compiler(build["compiler"])
    kernels = installation.data_folder() / "kernels"
    flags = shlex.split(f"{build['flags']} {build['variant_flags'].get(case.variant, '')}")
    flags += [*_LIBRARY_FLAGS, "-fno-lto", f"-I{kernels}", f"-I{kernels}/include"]
    if case.variant != "reference":
        flags += [f"-I{kernels}/isa/{case.variant}", f"-DHOTLOOP_ISA={case.variant}"]
    source, target = source_file(case.kernel, case.variant), folder / "kernel.o"
    command = [
        compiler,
        *remark_flags(family),
        *flags,
        "-c",
        str(kernels / source),
        "-o",
        str(target),
    ]
    done = run_tool(command, timeout=case.timeout)
    if done.returncode != 0:
        reason = complaint(done).replace(f"{kernels}/", "")
        raise Refusal(f"{source} does not compile here: {reason}")
    return done.stderr, Binary(target, source)

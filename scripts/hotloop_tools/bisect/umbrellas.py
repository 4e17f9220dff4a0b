"""What a flag such as -O3 or -ffast-math stands for."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from hotloop_tools.bisect.changes import Change
from hotloop_tools.study.compiler import Compiler

_TOPICS = ("optimizers", "params", "target")
_SETTING = re.compile(r"^  (-[\w+.=-]+)\S*[ \t]+(\S+)$", re.MULTILINE)
# GCC lists these, but they are no flags, or only other names for flags.
_NO_PARTS = re.compile(r"-O.*|-m(arch|cpu)=|-mno-.*")
_UNSAFE_MATH = [
    "-fassociative-math",
    "-freciprocal-math",
    "-fno-signed-zeros",
    "-fno-trapping-math",
    "-fapprox-func",
]
_FINITE_MATH = ["-fno-honor-infinities", "-fno-honor-nans"]
# Clang cannot be asked.
_IN_CLANG = {
    "-ffast-math": [*_UNSAFE_MATH, *_FINITE_MATH, "-fno-math-errno", "-ffp-contract=fast"],
    "-ffp-model=fast": ["-ffast-math"],
    "-funsafe-math-optimizations": _UNSAFE_MATH,
    "-ffinite-math-only": _FINITE_MATH,
}


def _opposite(flag: str) -> str:
    if flag.startswith("-ffp-contract"):
        return "-ffp-contract=on"
    return flag[:2] + (flag[5:] if flag[2:5] == "no-" else f"no-{flag[2:]}")


def _gcc_settings(compiler: Compiler, flags: Sequence[str], timeout: float) -> dict[str, str]:
    """Each with the flag that would set it so."""
    topics = [f"--help={topic}" for topic in _TOPICS]
    listing = compiler.run([*flags, "-Q", *topics, "-o", os.devnull], timeout).output
    settings = {}
    for name, value in _SETTING.findall(listing):
        if value in ("[enabled]", "[disabled]"):
            settings[name] = name if value == "[enabled]" else _opposite(name)
        elif name.endswith("=") and re.fullmatch(r"[\w.-]+", value):
            settings[name] = name + value
    return {name: flag for name, flag in settings.items() if not _NO_PARTS.fullmatch(name)}


def parts_of(
    change: Change,
    compiler: Compiler,
    without: Sequence[str],
    including: Sequence[str],
    timeout: float,
) -> list[Change]:
    """Empty for a plain flag. The last two are the compiler's flags before and after the change."""
    flag = " ".join(change.added)
    pairs = [(part, _opposite(part)) for part in _IN_CLANG.get(flag, [])]
    if compiler.family == "gcc":
        before, after = (_gcc_settings(compiler, flags, timeout) for flags in (without, including))
        changed = (name for name in after if before.get(name, after[name]) != after[name])
        pairs = [(after[name], before[name]) for name in changed if after[name] != flag]
    elif flag == "-Ofast":
        level = [Change(change.key, ("-O3",), change.removed, change, change.removed)]
        fast = Change(change.key, ("-ffast-math",), (), change, ("-fno-fast-math",))
        return [*level * (change.removed != ("-O3",)), fast]
    return [
        replace(change, added=(on,), removed=(), within=change, undo=(off,)) for on, off in pairs
    ]

"""Listings of any kind, as machine code."""

import platform
import re
from collections.abc import Sequence
from pathlib import Path

from hotloop_tools.loops.architectures import Architecture, architecture_of
from hotloop_tools.loops.assembly import Assembly, Listing, Unreadable
from hotloop_tools.loops.compiler_output import rewrite_compiler_output
from hotloop_tools.loops.disassembly import is_disassembly, rewrite_disassembly
from hotloop_tools.loops.tools import plain_text
from hotloop_tools.support.errors import Refusal

_COMPILE_IT = "compile it with -S or -c, and give the result"
_ONLY = "only x86-64 and AArch64 can be analysed"
_BY_NAME = {
    r"c|cc|cpp|cxx|c\+\+|h|hh|hpp|cu|f|for|f\d\d|rs": f"source code; {_COMPILE_IT}",
    "ll|bc": f"LLVM IR; {_COMPILE_IT}",
    r"ya?ml|opt-record\.json\.gz": "a record of optimizations, not code; give the compiled file",
    "a": "an archive; give one of its objects, or what objdump -d prints of it",
}
# These explain a listing that could not be read.
_BY_CONTENTS = {
    r"^(target triple =|define .*@)": f"LLVM IR; {_COMPILE_IT}",
    r"^#include [<\"](?!.*\.S\b)": f"source code; {_COMPILE_IT}",
    r"\bpushl?\s+%?e[bsd][pix]$|\bv?(ld|st)r\S*\s+\w+, \[r\d": f"32-bit code; {_ONLY}",
    r"\bf?[ls][dw]\s+f?[ast]\d+, ?-?\d+\([ast]\w+\)": f"RISC-V code; {_ONLY}",
    r"@PAGE(OFF)?\b|^\s*\.build_version": "in Apple's syntax; compile it for Linux",
}
# Lines that hardly any listing of the other architecture has.
_SIGNS = {
    "x86_64": r"%[a-z]{2}|%r\d|\b([xyz]mm\d+|[re]([a-d]x|[sd]i|[sb]p))\b|format \S*x86[-_]64",
    "aarch64": r"[a-z\d]\s+(\{ ?)?([xwbhsdq]\d+,|[vzp]\d+\.\d*[bhsd]\b)|format \S*aarch64",
}


def _architecture_in(lines: Sequence[str]) -> Architecture:
    text = "\n".join(line[:200] for line in lines)
    counts = {name: len(re.findall(f"(?im)^.*?(?:{sign})", text)) for name, sign in _SIGNS.items()}
    return architecture_of(max(counts, key=lambda name: (counts[name], name == platform.machine())))


def read_listing(contents: bytes, label: str, folder: Path) -> Listing:
    """Leaves an object file in `folder`."""
    for suffixes, what in _BY_NAME.items():
        if re.search(rf"\.({suffixes})$", label, re.I):
            raise Refusal(f"{label} is {what}")
    lines = [line.rstrip() for line in plain_text(contents).split("\n")]
    dialect = _architecture_in(lines).dialect
    assembly = Assembly(len(lines), dialect)
    rewrite = rewrite_disassembly if is_disassembly(lines, dialect) else rewrite_compiler_output
    try:
        rewrite(lines, assembly)
        return assembly.assemble(label, folder)
    except Unreadable as fault:
        line = lines[fault.line]
        if "\0" in line:
            raise Refusal(f"{label} is neither an ELF file nor a listing in UTF-8") from fault
        for sign, what in _BY_CONTENTS.items():
            if re.search(sign, "\n".join(lines), re.M):
                raise Refusal(f"{label} is {what}") from fault
        quoted = " ".join(line.split())[:80]
        raise Refusal(
            f"{label}:{fault.line + 1}: cannot read '{quoted}': {fault.reason}"
        ) from fault

"""Listings in GNU syntax, or as MAQAO or objdump prints them, assembled to machine code."""

import re
from pathlib import Path

from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.tools import complaint, require, run_tool
from hotloop_tools.support.errors import Refusal

# 0x40f1b0 MOVSXD (%RCX,%RBX,4),%R14 [2], where [2] numbers a memory stream.
_MAQAO_LINE = re.compile(r"\s*(?:\(\d+\)\s*)?0x([0-9a-f]+):?\s+(.*?)(?:\s*\[\d+\])?\s*", re.I)
#   40f1b0:<tab>4c 63 34 99   <tab>movslq (%rcx,%rbx,4),%r14
_OBJDUMP_LINE = re.compile(r"\s*([0-9a-f]+):\s+(?:[0-9a-f]{2}(?:\s+|$))+(.*?)\s*(?:#.*)?")
_OBJDUMP_HEADING = re.compile(r"[0-9a-f]+ <.*>:|Disassembly of section .*|.*:\s+file format .*")
_BRANCH = re.compile(r"(j\w+|call\w*|loop\w*)\s+(?:0x)?([0-9a-f]+)(?:\s*<.*>)?", re.I)
_LABEL = "maqao_"


def _to_gnu(line: str) -> str:
    """One line for one, so that the assembler's line numbers are the listing's."""
    found = _MAQAO_LINE.fullmatch(line) or _OBJDUMP_LINE.fullmatch(line)
    if not found:
        return "" if _OBJDUMP_HEADING.fullmatch(line.strip()) else line
    text = found[2].lower()
    if branch := _BRANCH.fullmatch(text):
        text = f"{branch[1]} {_LABEL}{int(branch[2], 16):x}"
    text = re.sub(r"^movsxd\b", "movslq", text)
    text = re.sub(r"^(data16 |cs )*nop[wl]?\s+(?=\S*\()", "nopl ", text)
    return f"{_LABEL}{int(found[1], 16):x}: {text}"


def assemble(contents: bytes, label: str, folder: Path) -> Binary:
    """Leaves the object file in `folder`."""
    text = contents.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise Refusal(f"{label} is neither an ELF file nor a listing in UTF-8")
    lines = re.split("\r\n|\r|\n", text.replace("\N{NO-BREAK SPACE}", " "))
    source = "".join(f"{_to_gnu(line)}\n" for line in lines)
    target = folder / "listing.o"
    # A warning means that the assembler has guessed, for example an operand's size.
    done = run_tool([require("as", "binutils"), "--64", "--fatal-warnings", "-o", target], source)
    if done.returncode != 0:
        found = re.search(r"^\{standard input\}:(\d+): \w+: (.*)", done.stderr, re.MULTILINE)
        if found and int(found[1]) <= len(lines):
            quoted = " ".join(lines[int(found[1]) - 1].split())[:80]
            raise Refusal(f"{label}:{found[1]}: cannot read '{quoted}': {found[2][:160]}")
        raise Refusal(f"cannot assemble {label}: {complaint(done)}")
    return Binary(target, label)


def printed_addresses(binary: Binary) -> dict[int, int]:
    """The address that MAQAO or objdump printed for the instruction at each offset."""
    return {
        offset: int(name.removeprefix(_LABEL), 16)
        for name, offset in binary.defined_labels.items()
        if re.fullmatch(f"{_LABEL}[0-9a-f]+", name)
    }

"""x86-64 listings, in AT&T's syntax or Intel's, as input for GNU as."""

import platform
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from hotloop_tools.loops import demangled
from hotloop_tools.loops.assembly import Assembly
from hotloop_tools.loops.compiler_output import PREFIXES
from hotloop_tools.loops.dialect import Dialect
from hotloop_tools.loops.disassembly import Section
from hotloop_tools.loops.tools import require
from hotloop_tools.loops.x86.disassembly import in_gnu_dialect, rewrite_section

_INTEL_OPERAND = re.compile(r"\[|\b([xyz]mm\d+|r\d+[dwb]?|[re]([a-d]x|[sd]i|[sb]p))\b", re.I)
# In Intel's syntax, a variable may have the name of a register or an operator, such as dx or mod.
_TAKEN = (
    r"([a-d][xlh]|[sd]il?|[sb]pl?|[c-gs]s|(k|mm|[cd]r)\d|st|mod|and|x?or|not|sh[lr]|eq|ne|[lg][te]"
    r"|offset|flat|byte|[dqf]?word|near|far|short)"
)
_VARIABLE = re.compile(
    rf"(?<=\[rip \+ )[a-z]\w*(?![\w.$])|(?<![\w.$])({_TAKEN}|r\d+)(?=(@\w+)?(\+\d+)?\[)"
    rf"|((?<=\+ )|(?<=\[)|(?<=offset )|(?<=flat:)|(?<=^call )){_TAKEN}(?=[]+@-]|$)",
    re.I,
)
_THREAD_LOCAL = re.compile(r"@(tls\w+|(d|got)?tpoff)", re.I)  # which needs the variable's section


class X86Dialect(Dialect):
    LINE_COMMENT = r"#(?!\d+\}).*"  # but not {lambda()#1}
    JUMP = re.compile("j", re.I)
    CALL = re.compile("call")
    END = re.compile(rf"{PREFIXES}(retq?|jmpq?|ud2|hlt|int3)", re.I)
    REGISTER = re.compile(r"%[a-z]|\b([xyz]mm\d|[re]([a-d]x|[sd]i|[sb]p))", re.I)
    FILE_FORMAT = re.compile("x86[-_]64")
    BYTES_AND_TEXT = r"((?:[0-9a-f]{2}(?:\s+|$))*)([a-zA-Z({<].*|)"
    INSTRUCTION_LINE = re.compile(
        r"\s*(\w+:\s+([0-9a-f]{2}\s+)*)?[a-z]\w+\s+[-$%\w(,* ]*?"
        r'(%[re]([a-d]x|[sd]i|[sb]p|\d+)\b|[xyz]mm\d+,)[^;"]*$'
    )

    def assembler(self, target: Path) -> list[str]:
        if platform.machine() == "x86_64":
            return [require("as", "binutils"), "--64", "-o", str(target)]
        return [require("x86_64-linux-gnu-as", "binutils-x86-64-linux-gnu"), "-o", str(target)]

    def faults(self, messages: str) -> Iterator[tuple[int, str]]:
        # A warning means that the assembler has guessed, for example an operand's size.
        for line, message in re.findall(r"(?m)^\{standard input\}:(\d+): \w+: (.*)", messages):
            if not message.startswith("stand-alone"):  # LLVM gives a prefix a line of its own
                yield int(line), message

    def opening(self, instructions: Iterable[str]) -> list[str]:
        """Only AT&T's syntax puts % before a register."""
        text = "\n".join(instructions)
        is_intel = not re.search("%[A-Za-z]", text) and _INTEL_OPERAND.search(text)
        return [".allow_index_reg", ".intel_syntax noprefix" if is_intel else ".att_syntax"]

    def statement(self, mnemonic: str, operands: str, alias: Callable[[str], str]) -> str:
        operands = _THREAD_LOCAL.sub("", operands)
        if demangled.SIGNS.search(operands):
            operands = demangled.replace_names(operands, alias)
        return in_gnu_dialect(_VARIABLE.sub(lambda name: alias(name[0]), f"{mnemonic} {operands}"))

    def rewrite(self, sections: Sequence[Section], assembly: Assembly) -> None:
        shows_relocations = any(row.relocation for one in sections for row in one.rows)
        for number, section in enumerate(sections):
            assembly.enter(section.rows[0].line, number)
            rewrite_section(section, assembly, shows_relocations)

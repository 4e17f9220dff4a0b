"""What every kind of listing is rewritten to: input for an assembler, and then machine code."""

import bisect
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from hotloop_tools.loops.binary import Binary, Function, is_function
from hotloop_tools.loops.dialect import Dialect
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support.errors import Refusal

DATA_SECTION = re.compile(
    r"\.([lrt]?(ro)?data|[lt]?bss|z?debug_\w+|eh_frame\w*|sframe|gcc_except_table|comment|note|got"
    r"|group|rel[ar]?|dyn(amic|sym|str)|gnu(?!\.linkonce\.t)\w*|hash|interp|(pre)?(init|fini)_array"
    r"|[cd]tors|symtab|(sh)?strtab|llvm\w*|tm_clone_table)([.$].*)?"
)
_MARKS = ".marks"
_MARK_LABEL = 77077  # numeric, so that a macro may repeat it
_NAME = re.compile(r"(?!\.L|\$[xd](\.|$)).")  # not a local label, nor Arm's mark of code or data
_CLONE = re.compile(r" \[clone (\.[^\]]*)\]| \((\.[\w.]+)\)")


class Unreadable(Exception):
    """A line of a listing, by its index, and what is wrong with it."""

    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


@dataclass
class Mark:
    """What a listing says of an instruction, and its machine code does not."""

    address: int | None = None
    place: tuple[str, int] | None = None  # file and line, which hold until the next
    symbol: tuple[str, int] | None = None  # what it refers to, and how far past that
    length: int = 0  # 0 is unknown


class Assembly:
    """One line for each of the listing's, so that the assembler's line numbers are its own."""

    def __init__(self, line_count: int, dialect: Dialect) -> None:
        self.dialect = dialect
        self._lines: list[list[str]] = [[] for _ in range(line_count)]
        self._sections: dict[object, int] = {}
        self._section = 0
        self._aliases: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.marks: list[tuple[str, Mark]] = []
        self.enter(0, ".text")

    def add(self, line: int, statement: str) -> None:
        self._lines[line].append(statement)

    def open_with(self, instructions: Iterable[str]) -> None:
        self._lines[0] += self.dialect.opening(instructions)

    def enter(self, line: int, section: object, *, is_code: bool = True) -> None:
        is_new = section not in self._sections
        self._section = self._sections.setdefault(section, len(self._sections))
        flags = "ax" if is_code else "a"
        self.add(line, f'.section .code{self._section},"{flags}"')
        if is_new:
            self.add(line, f".Lcode.{self._section}:")

    def _new_alias(self, name: str) -> str:
        alias = f"name.{len(self.names)}"
        self.names[alias] = _CLONE.sub(r"\1\2", name)
        return alias

    def alias(self, name: str) -> str:
        """An undefined symbol that stands for a name, which may have any characters."""
        if name not in self._aliases:
            self._aliases[name] = self._new_alias(name)
        return self._aliases[name]

    def label(self, line: int, name: str) -> None:
        """With any name, even one that an earlier label had, as a constructor's copies do."""
        self.add(line, f"{self._new_alias(name)}:")

    def mark(self, line: int, mark: Mark) -> None:
        """For the next instruction. A section of its own collects their offsets."""
        entry = f".long {len(self.marks)}, {_MARK_LABEL}f - .Lcode.{self._section}"
        self.add(line, f'.pushsection {_MARKS},"ax"; {entry}; .popsection; {_MARK_LABEL}:')
        self.marks.append((f".code{self._section}", mark))

    def assemble(self, label: str, folder: Path) -> "Listing":
        """Leaves the object file in `folder`."""
        target = folder / "listing.o"
        source = "".join("; ".join(line) + "\n" for line in self._lines)
        done = run_tool(self.dialect.assembler(target), source)
        for line, message in self.dialect.faults(done.stderr):
            raise Unreadable(min(line, len(self._lines)) - 1, message[:160])
        if done.returncode != 0:
            raise Refusal(f"cannot assemble {label}: {complaint(done)}")
        return Listing(target, label, self)


class Listing(Binary):
    """The machine code of a listing. Every instruction of it is in a function."""

    def __init__(self, path: Path, label: str, assembly: Assembly) -> None:
        self._names = assembly.names
        self._labels: dict[str, Sequence[Any]] = {}
        super().__init__(path, label)
        sections = {one.section: one for one in self.code_sections}
        marks: dict[str, list[tuple[int, Mark]]] = {}
        table = sections.pop(_MARKS).code if _MARKS in sections else b""
        for index, offset in struct.iter_unpack("<II", table):
            section, mark = assembly.marks[index]
            marks.setdefault(section, []).append((offset, mark))
        self.code_sections = [one for one in sections.values() if one.code]
        for whole in self.code_sections:
            whole.symbol = ".text"
            self._apply(marks.get(whole.section, []), whole)
        self._set_functions([one for whole in self.code_sections for one in self._parts_of(whole)])

    def _functions_in(self, section: Function, symbols: Sequence[Any], _: object) -> list[Function]:
        self._labels[section.section] = symbols
        return []  # until the marks are read

    def _apply(self, marks: list[tuple[int, Mark]], section: Function) -> None:
        place, waiting = None, marks[::-1]
        for one in section.instructions:
            one.symbol = self._names.get(one.symbol, one.symbol)
            while waiting and waiting[-1][0] <= one.address:
                mark = waiting.pop()[1]
                place = mark.place or place
                one.symbol, one.addend = mark.symbol or (one.symbol, one.addend)
                one.lost_bytes = max(mark.length - len(one.code), 0)
                if mark.address is not None:
                    section.printed_addresses[one.address] = mark.address
            if place and place[1]:
                section.places[one.address] = place

    def _parts_of(self, section: Function) -> Iterator[Function]:
        code = section.instructions
        index = {one.address: at for at, one in enumerate(code)}
        labels = [one for one in self._labels[section.section] if _NAME.match(one.name)]
        names: dict[int, list[str]] = {}
        for one in sorted(labels, key=is_function):
            names.setdefault(one["st_value"], []).append(self._names.get(one.name, one.name))
        declared = {one["st_value"] for one in labels if one["st_info"]["type"] == "STT_FUNC"}
        declared |= {one.target for one in code if one.is_call and one.target != one.end}
        named = {start: own[-1] for start, own in names.items() if start in index}
        starts = {0, *(declared & index.keys()), *_function_labels(code, index, named)}
        for first, last in pairwise([*sorted(index[start] for start in starts), len(code)]):
            start = code[first].address
            unnamed = section.printed(start) if start else ".text"
            yield from (section.part(one, code[first:last]) for one in names.get(start, [unnamed]))


def _function_labels(
    code: Sequence[Instruction], index: dict[int, int], labels: dict[int, str]
) -> set[int]:
    """Those that start a function: no code runs into them, and no jump within one passes them."""

    def is_run_into(address: int) -> bool:
        before = (code[at] for at in reversed(range(index[address])))
        last = next((one for one in before if not one.is_padding), None)
        # The last call of a function is one that does not return.
        return last is not None and last.falls_through and not last.is_call

    starts = sorted(address for address in labels if not is_run_into(address))
    kept = set(starts)
    for one in code:
        if one.is_jump and one.target is not None and one.target not in kept:
            first, last = sorted(bisect.bisect(starts, end) for end in (one.address, one.target))
            # GCC moves the unlikely blocks of a function far away, under a label of their own.
            if not any(at and ".cold" in labels[starts[at - 1]] for at in (first, last)):
                kept.difference_update(starts[first:last])
    return kept

"""The source line of each instruction."""

import os
import re
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from hotloop_tools.loops.binary import Binary, Function
from hotloop_tools.loops.flow import Loop
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.tools import run_tool

_PLACE = r"(.*):([1-9]\d*)\b"

Sources = dict[Instruction, list["Place"]]  # its own line, then those that it was inlined at


class Place(NamedTuple):
    file: str  # without folders, which differ between a compiler's messages and its line tables
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def place(path: str, line: str | int) -> Place:
    return Place(os.path.basename(path), int(line))


def _twin_in(copy: Binary, loop: Loop) -> Function | None:
    """The function in `copy` that has this loop at the same offset."""

    def shape(function: Function) -> dict[int, str]:
        return {one.address - function.address: one.mnemonic for one in function.instructions}

    wanted = {one.address - loop.function.address: one.mnemonic for one in loop.instructions}
    namesakes = (one for one in copy.functions if one.symbol == loop.function.symbol)
    return next((one for one in namesakes if wanted.items() <= shape(one).items()), None)


def _listed_sources(loop: Loop) -> Sources:
    """A listing does not say where a header's line was inlined: at one of the loop's others."""
    places = loop.function.places
    own = {one: place(*places[one.address]) for one in loop.instructions if one.address in places}
    lines = dict.fromkeys(own.values())
    return {one: [at, *(x for x in lines if x.file != at.file)] for one, at in own.items()}


def find_sources(loops: Sequence[Loop], tables: Binary) -> Sources:
    """`tables` is the loops' own file, or the same code compiled again with line tables."""
    # It reads the line tables of another architecture's code only if that is linked.
    program = shutil.which(f"{tables.architecture.triple}-addr2line") or shutil.which("addr2line")
    if not program or not tables.has_line_table:
        return {one: frames for loop in loops for one, frames in _listed_sources(loop).items()}
    questions: dict[str, list[tuple[Instruction, int]]] = {}
    own = set(tables.functions)
    for loop in loops:
        twin = loop.function if loop.function in own else _twin_in(tables, loop)
        if twin is not None:
            shift = twin.address - loop.function.address
            section = f"--section={twin.section}" if tables.is_object else "--basenames"
            asked = questions.setdefault(section, [])
            asked += [(one, one.address + shift) for one in loop.instructions]
    sources: Sources = {}
    for option, asked in questions.items():
        addresses = "".join(f"{address:#x}\n" for _, address in asked)
        # With no debuginfod server to ask, it reads only this file.
        environment = {**os.environ, "DEBUGINFOD_URLS": ""}
        command = [program, option, "--addresses", "--inlines", f"--exe={tables.path}"]
        answers = run_tool(command, addresses, environment=environment).stdout
        for (one, _), answer in zip(asked, re.split(r"(?m)^0x\w+$", answers)[1:], strict=False):
            if re.match(rf"\s*{_PLACE}", answer):
                sources[one] = [place(*found) for found in re.findall(_PLACE, answer)]
    return sources

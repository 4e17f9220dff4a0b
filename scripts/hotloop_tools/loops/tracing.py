"""What it takes to watch a process on one architecture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hotloop_tools.loops.instructions import Instruction


class Detour(NamedTuple):
    """Where a block's end is to be copied, in the process."""

    base: int  # what the process adds to the library's addresses
    start: int
    scratch: int  # a word that the copy may use
    counter_for: Callable[[int], int]  # gives a new one, for the edge that leads to that address


class Diversion(NamedTuple):
    site: int  # in the process
    jump: bytes  # to be written there
    code: bytes  # and at the detour's start


@dataclass(frozen=True)
class Tracing:
    registers: Sequence[str]  # in the order of NT_PRSTATUS
    program_counter: str
    stack_pointer: str
    link_register: str | None
    breakpoint: bytes
    system_call: bytes
    call_registers: Sequence[str]  # of its number, and of its arguments
    result_register: str
    mmap_number: int
    reach: int  # of a diversion's jump, with room to spare
    divert: Callable[[list[Instruction], Detour], Diversion | None]  # None if a block cannot be

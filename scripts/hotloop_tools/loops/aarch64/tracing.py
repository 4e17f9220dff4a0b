"""Watching an AArch64 process. A block's last instruction makes room for a jump."""

import struct

from hotloop_tools.loops.instructions import Flow, Instruction
from hotloop_tools.loops.tracing import Detour, Diversion, Tracing

_EDGE_WORDS = 7
# There is no red zone under the stack pointer to spare.
_PUSH_X0_X1, _POP_X0_X1 = 0xA9BF07E0, 0xA8C107E0
_PAGE_TO_X0, _LOAD_X1, _INCREMENT_X1, _STORE_X1 = 0x90000000, 0xF9400001, 0x91000421, 0xF9000001
_JUMP, _CALL = 0x14000000, 0x94000000


def _branch(opcode: int, at: int, target: int) -> int:
    return opcode | (target - at) // 4 & 0x3FFFFFF


def _is_relative(word: int) -> bool:
    """adr, adrp, or a load of a literal."""
    return word & 0x1F000000 == 0x10000000 or word & 0x3B000000 == 0x18000000


def _edge(at: int, counter: int, target: int) -> list[int]:
    pages, slot = (counter >> 12) - (at + 4 >> 12), (counter & 0xFFF) // 8 << 10
    page = _PAGE_TO_X0 | (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5
    words = [_PUSH_X0_X1, page, _LOAD_X1 | slot, _INCREMENT_X1, _STORE_X1 | slot, _POP_X0_X1]
    return [*words, _branch(_JUMP, at + 4 * len(words), target)]


def _divert(block: list[Instruction], detour: Detour) -> Diversion | None:
    last = block[-1]
    (word,) = struct.unpack("<I", last.code)
    if last.flow is Flow.INDIRECT_JUMP or _is_relative(word):
        return None
    words = [] if last.flow is Flow.JUMP else [word]
    if last.is_conditional:  # taken, it skips the first edge
        distance_bits = 14 if last.mnemonic.startswith("tb") else 19
        words = [word & ~((1 << distance_bits) - 1 << 5) | (1 + _EDGE_WORDS) << 5]
    elif last.is_call and last.target is not None:
        words = [_branch(_CALL, detour.start, detour.base + last.target)]
    for target in [last.end] * last.falls_through + [last.target or 0] * last.is_jump:
        at = detour.start + 4 * len(words)
        words += _edge(at, detour.counter_for(target), detour.base + target)
    site = detour.base + last.address
    jump = struct.pack("<I", _branch(_JUMP, site, detour.start))
    return Diversion(site, jump, struct.pack(f"<{len(words)}I", *words))


TRACING = Tracing(
    registers=[*(f"x{number}" for number in range(31)), "sp", "pc", "pstate"],
    program_counter="pc",
    stack_pointer="sp",
    link_register="x30",
    breakpoint=struct.pack("<I", 0xD4200000),
    system_call=struct.pack("<I", 0xD4000001),
    call_registers=("x8", "x0", "x1", "x2", "x3", "x4", "x5"),
    result_register="x0",
    mmap_number=222,
    reach=96 << 20,
    divert=_divert,
)

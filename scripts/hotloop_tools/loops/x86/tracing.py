"""Watching an x86-64 process. A block's last five bytes or more make room for a jump."""

import struct
from typing import cast

import iced_x86 as iced

from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.tracing import Detour, Diversion, Tracing
from hotloop_tools.loops.x86.instructions import X86Instruction

_JUMP = b"\xe9"
_JUMP_BYTES = 5
_STORE_RAX, _LOAD_RAX = b"\x48\x89\x05", b"\x48\x8b\x05"
_INCREMENT_RAX = b"\x48\x8d\x40\x01"  # lea, which keeps the flags
_EDGE_BYTES = 4 * 7 + len(_INCREMENT_RAX) + _JUMP_BYTES


def _movable_tail(block: list[X86Instruction]) -> list[X86Instruction]:
    """Empty for a block that is too short, or that ends in a jump with no long form."""
    last = block[-1]
    if last.is_jump and not (last.raw.is_jcc_short_or_near or last.raw.is_jmp_short_or_near):
        return []
    starts = [i for i, one in enumerate(block) if last.end - one.address >= _JUMP_BYTES]
    return block[starts[-1] :] if starts else []


def _relative(opcode: bytes, at: int, target: int) -> bytes:
    return opcode + struct.pack("<i", target - (at + len(opcode) + 4))


def _divert(block: list[Instruction], detour: Detour) -> Diversion | None:
    if not (tail := _movable_tail(cast(list[X86Instruction], block))):
        return None
    code, last = bytearray(), tail[-1]

    def emit(opcode: bytes, target: int) -> None:
        code.extend(_relative(opcode, detour.start + len(code), target))

    def emit_edge(target: int) -> None:
        counter = detour.counter_for(target)
        emit(_STORE_RAX, detour.scratch)
        emit(_LOAD_RAX, counter)
        code.extend(_INCREMENT_RAX)
        emit(_STORE_RAX, counter)
        emit(_LOAD_RAX, detour.scratch)
        emit(_JUMP, detour.base + target)

    encoder = iced.Encoder(64)
    for one in tail:
        if not one.is_jump:  # encoded anew, for addresses relative to the instruction
            loaded = iced.Decoder(64, one.code, ip=detour.base + one.address).decode()
            encoder.encode(loaded, detour.start + len(code))
            code.extend(encoder.take_buffer())
    if last.is_conditional:
        condition = last.code[-2 if last.raw.is_jcc_short else -5] & 0xF
        code.extend(bytes([0x0F, 0x80 | condition]) + struct.pack("<i", _EDGE_BYTES))
    if last.falls_through:
        emit_edge(last.end)
    if last.is_jump:
        emit_edge(last.raw.near_branch_target)
    site = detour.base + tail[0].address
    return Diversion(site, _relative(_JUMP, site, detour.start), bytes(code))


TRACING = Tracing(
    registers=(
        "r15 r14 r13 r12 rbp rbx r11 r10 r9 r8 rax rcx rdx rsi rdi orig_rax rip cs eflags rsp ss"
        " fs_base gs_base ds es fs gs"
    ).split(),
    program_counter="rip",
    stack_pointer="rsp",
    link_register=None,
    breakpoint=b"\xcc",
    system_call=b"\x0f\x05",
    call_registers=("rax", "rdi", "rsi", "rdx", "r10", "r8", "r9"),
    result_register="rax",
    mmap_number=9,
    reach=1 << 30,
    divert=_divert,
)

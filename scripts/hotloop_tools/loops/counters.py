"""Exact counts of the edges that loops take, by patching the code of a traced process.

The last five bytes or more of each block become a jump to a copy of them, which goes on to add
one to a counter for the edge that it takes. The library's file is not changed.
"""

import mmap
import struct
from collections.abc import Sequence
from dataclasses import dataclass

import iced_x86 as iced

from hotloop_tools.loops.flow import EdgeCounts, Loop
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.tracee import Tracee

_JUMP = b"\xe9"
_JUMP_BYTES = 5
_STORE_RAX, _LOAD_RAX = b"\x48\x89\x05", b"\x48\x8b\x05"
_INCREMENT_RAX = b"\x48\x8d\x40\x01"  # lea, which keeps the flags
_EDGE_BYTES = 4 * 7 + len(_INCREMENT_RAX) + _JUMP_BYTES
_BYTES_PER_BLOCK = 256


def _movable_tail(block: list[Instruction]) -> list[Instruction]:
    """Empty for a block that is too short, or that ends in a jump with no long form."""
    last = block[-1]
    if last.is_jump and not (last.raw.is_jcc_short_or_near or last.raw.is_jmp_short_or_near):
        return []
    starts = [i for i, one in enumerate(block) if last.end - one.address >= _JUMP_BYTES]
    return block[starts[-1] :] if starts else []


class Counters:
    """`base` is what the process adds to the library's addresses."""

    def __init__(self, tracee: Tracee, base: int, loops: Sequence[Loop]) -> None:
        self._tracee = tracee
        self._base = base
        self._edges: list[tuple[int, int]] = []
        blocks = {start: block for loop in loops for start, block in loop.blocks.items()}
        size = (len(blocks) * _BYTES_PER_BLOCK // mmap.PAGESIZE + 1) * mmap.PAGESIZE
        # Apart, because a store near running code empties the pipeline.
        self._data = tracee.allocate(size, mmap.PROT_READ | mmap.PROT_WRITE, base)
        self._start = tracee.allocate(size, mmap.PROT_READ | mmap.PROT_EXEC, base)
        self._code = bytearray()
        for start, block in blocks.items():
            if tail := _movable_tail(block):
                self._divert(start, tail)
        tracee.write(self._start, bytes(self._code))

    @property
    def _here(self) -> int:
        return self._start + len(self._code)

    def _emit_relative(self, opcode: bytes, target: int) -> None:
        self._code += opcode + struct.pack("<i", target - (self._here + len(opcode) + 4))

    def _emit_edge(self, block: int, target: int) -> None:
        self._edges.append((block, target))
        saved_rax, counter = self._data, self._data + 8 * len(self._edges)
        self._emit_relative(_STORE_RAX, saved_rax)
        self._emit_relative(_LOAD_RAX, counter)
        self._code += _INCREMENT_RAX
        self._emit_relative(_STORE_RAX, counter)
        self._emit_relative(_LOAD_RAX, saved_rax)
        self._emit_relative(_JUMP, self._base + target)

    def _divert(self, block: int, tail: list[Instruction]) -> None:
        site, last = self._base + tail[0].address, tail[-1]
        self._tracee.write(site, _JUMP + struct.pack("<i", self._here - site - _JUMP_BYTES))
        encoder = iced.Encoder(64)
        for one in tail:
            if not one.is_jump:  # encoded anew, for addresses relative to the instruction
                loaded = iced.Decoder(64, one.code, ip=self._base + one.address).decode()
                encoder.encode(loaded, self._here)
                self._code += encoder.take_buffer()
        if last.is_conditional:
            condition = last.code[-2 if last.raw.is_jcc_short else -5] & 0xF
            self._code += bytes([0x0F, 0x80 | condition]) + struct.pack("<i", _EDGE_BYTES)
        if last.falls_through:
            self._emit_edge(block, last.end)
        if last.is_jump:
            self._emit_edge(block, last.raw.near_branch_target)

    def read(self) -> dict[tuple[int, int], int]:
        data = self._tracee.read(self._data + 8, 8 * len(self._edges))
        counts = dict.fromkeys(self._edges, 0)
        for edge, (count,) in zip(self._edges, struct.iter_unpack("<Q", data), strict=True):
            counts[edge] += count
        return counts


@dataclass
class Trips:
    iterations: int
    entries: int | None
    edges: EdgeCounts


def trips_of(loop: Loop, counted: EdgeCounts) -> Trips | None:
    """None if blocks that are too short to patch hide the count."""
    edges = {edge: count for edge, count in counted.items() if edge[0] in loop.blocks}
    known = {source for source, _ in edges}
    # What enters an uncounted block with one way out, leaves by it.
    for block in 2 * list(loop.blocks):
        sources = [b for b, after in loop.successors.items() if block in after]
        is_open = block not in known and block != loop.header and known.issuperset(sources)
        if is_open and not loop.blocks[block][-1].is_conditional:
            (after, *others) = loop.successors[block]
            if not others:
                edges[block, after] = sum(edges.get((source, block), 0) for source in sources)
                known.add(block)
    latches = [block for block, after in loop.successors.items() if loop.header in after]
    repeats = None
    if known.issuperset(latches):
        repeats = sum(edges.get((latch, loop.header), 0) for latch in latches)
    if loop.header in known:
        iterations = sum(count for (source, _), count in edges.items() if source == loop.header)
        entries = None if repeats is None or repeats >= iterations else iterations - repeats
        # Unoptimized code tests first, and its last test starts no iteration.
        if 2 * len(loop.blocks[loop.header]) < len(loop.instructions):
            iterations = sum(edges.get((loop.header, to), 0) for to in loop.successors[loop.header])
        return Trips(iterations, entries, edges)
    if repeats is None:
        return None
    exits = sum(count for (_, target), count in edges.items() if target not in loop.blocks)
    return Trips(repeats + exits, None, edges)

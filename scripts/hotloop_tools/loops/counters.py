"""Exact counts of the edges that loops take, by patching the code of a traced process.

The end of each block becomes a jump to a copy of it, which goes on to add one to a counter for the
edge that it takes. The library's file is not changed.
"""

import mmap
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hotloop_tools.loops.flow import EdgeCounts, Loop
from hotloop_tools.loops.tracee import Tracee
from hotloop_tools.loops.tracing import Detour

_BYTES_PER_BLOCK = 256


class Counters:
    """`base` is what the process adds to the library's addresses."""

    def __init__(self, tracee: Tracee, base: int, loops: Sequence[Loop]) -> None:
        self._tracee = tracee
        self._edges: list[tuple[int, int]] = []
        blocks = {start: block for loop in loops for start, block in loop.blocks.items()}
        size = (len(blocks) * _BYTES_PER_BLOCK // mmap.PAGESIZE + 1) * mmap.PAGESIZE
        # Apart, because a store near running code empties the pipeline.
        self._data = tracee.allocate(size, mmap.PROT_READ | mmap.PROT_WRITE, base)
        start = tracee.allocate(size, mmap.PROT_READ | mmap.PROT_EXEC, base)
        code = b""
        for first, block in blocks.items():
            detour = Detour(base, start + len(code), self._data, partial(self._new_counter, first))
            if diversion := tracee.tracing.divert(block, detour):
                tracee.write(diversion.site, diversion.jump)
                code += diversion.code
        tracee.write(start, code)

    def _new_counter(self, block: int, target: int) -> int:
        self._edges.append((block, target))
        return self._data + 8 * len(self._edges)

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
    """None if blocks that cannot be patched hide the count."""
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

"""Inner loops, from a function's control-flow graph.

A loop is a strongly connected set of blocks. Without the edges to its first block, the cycles that
remain are the loops inside it. That also finds loops with several entries.
"""

import graphlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hotloop_tools.loops.binary import Function
from hotloop_tools.loops.instructions import Flow, Instruction

Graph = dict[int, list[int]]  # the successors of each block, by address
EdgeCounts = Mapping[tuple[int, int], int]


@dataclass(eq=False)
class Loop:
    function: Function
    header: int
    blocks: dict[int, list[Instruction]]
    successors: Graph  # inside the loop
    depth: int = 1
    edge_counts: EdgeCounts = field(default_factory=dict)  # set before the path is asked for

    @cached_property
    def instructions(self) -> list[Instruction]:
        return [one for start in sorted(self.blocks) for one in self.blocks[start]]

    @cached_property
    def _backwards(self) -> list[int]:
        """The blocks, each after all that can follow it in one iteration."""
        forward = {b: set(after) - {self.header} for b, after in self.successors.items()}
        return list(graphlib.TopologicalSorter(forward).static_order())

    @property
    def path_count(self) -> int:
        paths: dict[int, int] = {}
        for block in self._backwards:
            paths[block] = sum(1 if s == self.header else paths[s] for s in self.successors[block])
        return paths[self.header]

    @cached_property
    def body(self) -> list[Instruction]:
        """One iteration: along the edges most often taken, or else along the longest path."""
        rest: dict[int, list[Instruction]] = {}
        work: dict[int, int] = {}  # instructions, but for padding
        for block in self._backwards:
            after = max(
                self.successors[block],
                key=lambda one: (self.edge_counts.get((block, one), 0), work.get(one, 0)),
            )
            rest[block] = self.blocks[block] + rest.get(after, [])
            work[block] = sum(not one.is_padding for one in self.blocks[block]) + work.get(after, 0)
        return rest[self.header]


def _basic_blocks(instructions: list[Instruction]) -> dict[int, list[Instruction]]:
    leaders = {one.target for one in instructions if one.is_jump}
    leaders |= {one.end for one in instructions if one.is_jump or not one.falls_through}
    blocks: dict[int, list[Instruction]] = {}
    current: list[Instruction] = []
    is_in_gap = False  # the padding after a jump, which is no part of the case that follows it
    for one in instructions:
        if one.address in leaders or not blocks or (is_in_gap and not one.is_padding):
            current = blocks[one.address] = []
        current.append(one)
        is_in_gap = not one.falls_through or (is_in_gap and one.is_padding)
    return blocks


def _is_padding(block: list[Instruction]) -> bool:
    return all(one.is_padding for one in block)


def _graph_of(blocks: dict[int, list[Instruction]]) -> Graph:
    graph: Graph = {}
    for start, (*_, last) in blocks.items():
        after = [last.target if last.is_jump else None, last.end if last.falls_through else None]
        graph[start] = [one for one in dict.fromkeys(after) if one is not None and one in blocks]
    # A switch's cases are the blocks that nothing leads to, but for landing pads and entries. A
    # stripped file's listing runs functions together, so only those that are joined to it count.
    edges = {b: [] if _is_padding(blocks[b]) else after for b, after in graph.items()}
    before = _reversed(edges)
    joined = {b: edges[b] + before[b] for b in graph}
    for start, (*_, last) in blocks.items():
        if last.flow is Flow.INDIRECT_JUMP:
            near = sorted(_postorder(joined, start, set()))
            cases = [b for b in near if not before[b] and b != next(iter(blocks))]
            cases = [b for b in cases if not blocks[b][0].is_prologue]
            # Alone, it is a tail call, unless it looks up the next step of a threaded interpreter.
            has_table = any(used.index for one in blocks[start] for used in one.memory)
            graph[start] = [b for b in cases if b != near[0]] or cases * has_table
    return graph


def _postorder(graph: Graph, start: int, seen: set[int]) -> list[int]:
    order, stack = [], [(start, iter(graph[start]))]
    seen.add(start)
    while stack:
        after = next((one for one in stack[-1][1] if one not in seen), None)
        if after is None:
            order.append(stack.pop()[0])
        else:
            seen.add(after)
            stack.append((after, iter(graph[after])))
    return order


def _reversed(graph: Graph) -> Graph:
    before: Graph = {block: [] for block in graph}
    for block, successors in graph.items():
        for after in successors:
            before[after].append(block)
    return before


def _cycles(graph: Graph) -> Iterator[list[int]]:
    """Kosaraju's algorithm. Each set ends with the block by which the search entered it."""
    seen: set[int] = set()
    order = [b for start in graph if start not in seen for b in _postorder(graph, start, seen)]
    before, seen = _reversed(graph), set()
    for start in reversed(order):
        if start not in seen:
            members = _postorder(before, start, seen)
            if len(members) > 1 or start in graph[start]:
                yield members


def _innermost(graph: Graph, depth: int) -> Iterator[tuple[int, Graph, int]]:
    for members in _cycles(graph):
        header, among = members[-1], set(members)
        inside = {b: [one for one in graph[b] if one in among] for b in reversed(members)}
        opened = {b: [one for one in after if one != header] for b, after in inside.items()}
        nested = list(_innermost(opened, depth + 1))
        yield from nested
        # A block that repeats itself is a loop, even if an outer loop also returns to it.
        if header in inside[header] and len(members) > 1:
            yield header, {header: [header]}, depth + 1
        elif not nested:
            yield header, inside, depth


def inner_loops(function: Function) -> list[Loop]:
    blocks = _basic_blocks(function.instructions)
    loops = [
        Loop(function, header, {start: blocks[start] for start in graph}, graph, depth)
        for header, graph, depth in _innermost(_graph_of(blocks), 1)
    ]
    return sorted(loops, key=lambda loop: loop.header)


def as_loop_body(function: Function) -> Loop | None:
    """Code with no branch, or with only a last one whose label was left behind."""
    *others, last = function.instructions
    if any(one.is_jump or not one.falls_through for one in others):
        return None
    if not last.falls_through or last.is_jump and last.target is not None:
        return None
    start = function.address
    return Loop(function, start, {start: function.instructions}, {start: [start]})

"""Which hot loops of two builds come from the same loop of the source."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Record = Mapping[str, Any]

NEARLY_ALL = 0.85  # of the time


def share_of(loop: Record) -> float:
    return float(loop["measured"]["share"]) if loop["measured"] else 0


@dataclass(frozen=True)
class Copies:
    """What one build has made of a loop: unrolled, peeled, inlined, or with a remainder."""

    loops: Sequence[Record]  # hottest first

    @property
    def main(self) -> list[Record]:
        """Those of the width that takes the most time."""
        by_width = defaultdict(list)
        for loop in self.loops:
            by_width[loop["vector_bits"]].append(loop)
        return max(by_width.values(), key=lambda alike: sum(map(share_of, alike)))

    @property
    def typical(self) -> Record:
        return self.main[0]

    @property
    def share(self) -> float:
        return sum(map(share_of, self.loops))


@dataclass(frozen=True)
class Pair:
    a: Copies
    b: Copies

    @property
    def place(self) -> str | None:
        """Its first line, as one compiler or the other has it."""
        places = [one["source"] for one in (self.a.typical, self.b.typical) if one["source"]]
        return min(places, key=lambda place: (len(place), place), default=None)


def _has_line(loop: Record, place: str) -> bool:
    return place == loop["source"] or any(line["source"] == place for line in loop["listing"])


def _by_source(a: Sequence[Record], b: Sequence[Record]) -> list[Pair]:
    """One compiler puts a loop at its `for`, and another at its body."""
    loops, groups = [*a, *b], list[set[int]]()
    for i, one in enumerate(loops):
        related = {
            j
            for j, other in enumerate(loops[:i])
            if one["source"] and other["source"]
            if _has_line(one, other["source"]) or _has_line(other, one["source"])
        }
        joined = [group for group in groups if group & related]
        groups = [group for group in groups if group not in joined] + [{i}.union(*joined)]
    sides = (
        ([a[i] for i in group if i < len(a)], [loops[i] for i in group if i >= len(a)])
        for group in sorted(map(sorted, groups))
    )
    return [Pair(Copies(ours), Copies(theirs)) for ours, theirs in sides if ours and theirs]


def _by_function(a: Sequence[Record], b: Sequence[Record]) -> list[Pair]:
    """Without line tables, only each function's hottest loop has a counterpart."""
    if a and b and min(share_of(a[0]), share_of(b[0])) >= NEARLY_ALL:  # even if it has no name
        return [Pair(Copies(a[:1]), Copies(b[:1]))]
    ours, theirs = ({one["function"]: one for one in side[::-1]} for side in (a, b))
    names = dict.fromkeys(one["function"] for one in a)
    return [Pair(Copies([ours[name]]), Copies([theirs[name]])) for name in names if name in theirs]


def like_loops(analysis_a: Record, analysis_b: Record) -> list[Pair]:
    """First the pair that makes the most difference to the time of a call."""
    sides = analysis_a["loops"], analysis_b["loops"]
    has_lines = all(any(loop["source"] for loop in side) for side in sides)
    pairs = (_by_source if has_lines else _by_function)(*sides)
    timings = [one.get("measurement") for one in (analysis_a, analysis_b)]
    x, y = (timing["seconds_per_call"] if timing else 0 for timing in timings)
    # A pair that is slow in both still counts for a little, or noise would choose among equals.
    return sorted(
        pairs,
        key=lambda one: -abs(x * one.a.share - y * one.b.share)
        - (x * one.a.share + y * one.b.share) / 20,
    )

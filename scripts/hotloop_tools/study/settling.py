"""Which toolchains need another round of which benchmarks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hotloop_tools.compare.paired import Strata, Timed, log_speedups, rounds_of
from hotloop_tools.compare.statistics import CONFIDENCE, judge
from hotloop_tools.study.rounds import Round

# In cycles through the placements. Two tell placement from noise, and more may confirm a hint.
_FEWEST_CYCLES, _MOST_CYCLES_FOR_A_HINT = 2, 4
# A large difference is sure long before its size is. Either of these margins is near enough.
_RESOLUTIONS, _SHARE_OF_A_DIFFERENCE = 2.5, 0.25


@dataclass
class Evidence:
    """What the rounds so far hold on one benchmark under one toolchain."""

    code_offsets: int
    has_failed: bool = False
    rounds: dict[str, Timed] = field(default_factory=dict)
    # By the anchor's name: each round's number, with the logarithm of its time over the anchor's.
    anchored: dict[str, list[tuple[int, float]]] = field(default_factory=dict)

    def add(self, benchmark: str, one: Round) -> None:
        rows = one.rows_of(benchmark)
        self.has_failed |= one.ends_toolchain or any(row.get("error_occurred") for row in rows)
        if self.has_failed:
            return
        for turns, timed in rounds_of(rows).items():
            self.rounds[turns] = timed
            if timed.seconds and (anchor := one.anchor_seconds.get(benchmark)):
                value = math.log(timed.seconds / anchor)
                self.anchored.setdefault(one.anchor, []).append((one.number, value))

    @staticmethod
    def of(benchmark: str, code_offsets: int, rounds: Sequence[Round]) -> "Evidence":
        evidence = Evidence(code_offsets)
        for one in rounds:
            evidence.add(benchmark, one)
        return evidence

    @property
    def placements(self) -> Strata:
        """Its own times by placement, against code that stayed where it was."""
        longest = sorted([[], *self.anchored.values()], key=len)[-1]
        return Strata.of(longest, self.code_offsets)

    def placement_effect(self, resolution: float) -> float | None:
        """The share by which placement alone moves its time, if that is sure and counts."""
        strata = self.placements
        if not strata.range_is_real(1 - CONFIDENCE) or strata.range <= math.log1p(resolution):
            return None
        return math.expm1(strata.range)

    def placement_is_open(self, resolution: float) -> bool:
        strata = self.placements
        if strata.count == 1 or strata.size >= _MOST_CYCLES_FOR_A_HINT * strata.count:
            return False
        if strata.size < _FEWEST_CYCLES * strata.count:
            return True
        return strata.range > math.log1p(resolution) and not self.placement_effect(resolution)


@dataclass(frozen=True)
class Aim:
    least_rounds: int
    resolution: float  # as a share, as is the next
    allowed: float | None  # by --fail-on-regression
    risk: float  # of one comparison

    def is_met_by(self, strata: Strata | None) -> bool:
        if strata is None or math.isinf(margin := strata.margin(self.risk)):
            return False
        difference = strata.mean
        if self.allowed is not None and abs(difference + math.log1p(self.allowed)) < margin:
            return False
        widest = max(_RESOLUTIONS * self.resolution, _SHARE_OF_A_DIFFERENCE * abs(difference))
        verdict = judge(difference, margin, self.resolution).verdict
        return margin <= widest and verdict != "inconclusive"


def choose_baseline(timed_cells: Mapping[str, int], named: str | None) -> str:
    """The named one, or else the first, unless another has more timed cells."""
    return named or max(timed_cells, key=timed_cells.__getitem__)


@dataclass(frozen=True)
class Entries:
    """Of one benchmark in the next round."""

    toolchains: list[str]
    with_anchor: bool


def next_entries(
    cells: Mapping[str, Evidence],
    baseline: str,
    twins: Sequence[str],
    aim: Aim,
    has_budget: bool,
) -> Entries:
    """`cells` are by toolchain, and `twins` have the baseline's machine code."""
    alive = {name: cell for name, cell in cells.items() if not cell.has_failed}
    base = alive.get(baseline)

    def has_open_placement(name: str) -> bool:
        is_own_code = name not in twins
        return has_budget and is_own_code and alive[name].placement_is_open(aim.resolution)

    def needs_more(name: str) -> bool:
        own = alive[name].rounds
        if len(own.keys() & (base or alive[name]).rounds.keys()) < aim.least_rounds:
            return True
        if base is None or name == baseline or name in twins or not has_budget:
            return False
        return not aim.is_met_by(log_speedups(base.rounds, own))

    if base is None:
        return Entries(list(filter(needs_more, alive)), with_anchor=False)
    wanted = [name for name in alive if needs_more(name) or has_open_placement(name)]
    present = [name for name in alive if name in wanted or (wanted and name == baseline)]
    return Entries(present, any(map(has_open_placement, present)))

"""Speed-ups from the rounds in which two toolchains took turns. docs/studies.md has the method."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from hotloop_tools.results.documents import Json
from hotloop_tools.results.rows import seconds_of

# Code that can lie at more offsets than this is sampled in as many equal ranges of them.
MOST_STRATA = 8
# How many rounds' worth of knowledge the intervals' mixture has. With so little, they are finite
# from three rounds on, and near their narrowest from ten to a thousand.
_PRIOR_ROUNDS = 0.05


@dataclass(frozen=True)
class Timed:
    """One benchmark in one round."""

    number: int
    code_offsets: int  # through which its code moves, one a round
    seconds: float | None  # of a call; None if it was disturbed


def undisturbed_seconds(rows: Sequence[Json]) -> float | None:
    """Of a call, over the repetitions of one round."""
    return None if any(row.get("disturbed") for row in rows) else fmean(map(seconds_of, rows))


def rounds_of(rows: Iterable[Json]) -> dict[str, Timed]:
    """By the mark that the rows of the same turns share."""
    by_turns = defaultdict(list)
    for row in rows:
        if "turns" in row:
            by_turns[row["turns"]].append(row)
    return {
        turns: Timed(int(own[0]["round"]), int(own[0]["code_offsets"]), undisturbed_seconds(own))
        for turns, own in by_turns.items()
    }


def standard_errors(worth: float, freedom: int, risk: float) -> float:
    """The half-width of an interval that holds however often one looks, and whenever one stops.

    It keeps every mean against which the t test's Bayes factor, a martingale, is below 1 / `risk`.
    `worth` is the variance of one value over that of the estimate.
    """
    shrinkage = _PRIOR_ROUNDS / (_PRIOR_ROUNDS + worth)
    bound = (risk**2 * shrinkage) ** (1 / (freedom + 1))
    return math.sqrt(freedom * (1 - bound) / (bound - shrinkage)) if bound > shrinkage else math.inf


@dataclass(frozen=True)
class Strata:
    """Logarithms of ratios, grouped by where the code lay."""

    count: int
    groups: Mapping[int, Sequence[float]]

    @staticmethod
    def of(values: Iterable[tuple[int, float]], code_offsets: int) -> Strata:
        """Each value comes with the number of its round."""
        count, groups = min(code_offsets, MOST_STRATA), defaultdict(list)
        for number, value in values:
            groups[number % count].append(value)
        return Strata(count, groups)

    @property
    def size(self) -> int:
        return sum(map(len, self.groups.values()))

    @property
    def means(self) -> dict[int, float]:
        return {key: fmean(values) for key, values in self.groups.items()}

    @property
    def mean(self) -> float:
        return fmean(self.means.values())

    def _variance_within(self) -> float:
        means = self.means
        squares = (
            (value - means[key]) ** 2 for key, values in self.groups.items() for value in values
        )
        return math.fsum(squares) / (self.size - len(self.groups))

    def margin(self, risk: float) -> float:
        """Infinite until every placement has been seen."""
        if len(self.groups) < self.count or self.size < 2:
            return math.inf
        worth = self.count**2 / math.fsum(1 / len(values) for values in self.groups.values())
        # With too few repeats to tell noise from placement, all of the scatter counts as noise.
        pooled = self
        if self.size < 2 * self.count:
            pooled = Strata(1, {0: [value for values in self.groups.values() for value in values]})
        errors = standard_errors(worth, pooled.size - pooled.count, risk)
        return (
            errors if math.isinf(errors) else errors * math.sqrt(pooled._variance_within() / worth)
        )

    @property
    def range(self) -> float:
        """Between the means of the fastest and the slowest placement."""
        return max(self.means.values()) - min(self.means.values())

    def range_is_real(self, risk: float) -> bool:
        """Whether noise alone would not have set them that far apart."""
        means, freedom = self.means, self.size - len(self.groups)
        if len(means) < 2 or freedom < 1:
            return False
        ends = (pick(means, key=means.__getitem__) for pick in (min, max))
        worth = 1 / sum(1 / len(self.groups[end]) for end in ends)
        errors = standard_errors(worth, freedom, risk / math.comb(len(means), 2))
        return self.range > errors * math.sqrt(self._variance_within() / worth)


def log_speedups(base: Mapping[str, Timed], other: Mapping[str, Timed]) -> Strata | None:
    """Of the undisturbed rounds that the two share. None if they never took turns."""
    pairs = [(base[turns], other[turns]) for turns in base if turns in other]
    if not pairs:
        return None
    values = (
        (one.number, math.log(one.seconds / two.seconds))
        for one, two in pairs
        if one.seconds and two.seconds
    )
    return Strata.of(values, max(timed.code_offsets for timed in pairs[0]))

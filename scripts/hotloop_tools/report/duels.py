"""One of our variants against its fastest rival, case by case."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from hotloop_tools.report.points import OUR_VARIANTS, Case, Point, grouped, variant_order


@dataclass(frozen=True)
class Duel:
    ours: Point
    rival: Point

    @property
    def case(self) -> Case:
        return self.ours.case

    @property
    def lead(self) -> float:
        """Below 1 where we lose."""
        return self.rival.seconds / self.ours.seconds


def widest_variant(points: Iterable[Point]) -> str | None:
    """Of the tuned ones."""
    tuned = {point.variant for point in points} & set(OUR_VARIANTS[1:])
    return max(tuned, key=variant_order, default=None)


def duels_of(points: Iterable[Point], variant: str, rivals: Container[str]) -> list[Duel]:
    duels = []
    for contenders in grouped(points, lambda point: point.case).values():
        ours = [point for point in contenders if point.variant == variant]
        theirs = [point for point in contenders if point.variant in rivals]
        if ours and theirs:
            duels.append(Duel(ours[0], min(theirs, key=lambda point: point.seconds)))
    return duels

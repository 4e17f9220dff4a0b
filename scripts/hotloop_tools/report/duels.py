"""One of our variants against its fastest rival, case by case."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from hotloop_tools.report.points import (
    OUR_VARIANTS,
    REFERENCES,
    Case,
    Point,
    grouped,
    variant_order,
)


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
        paired = f"/{self.rival.variant}/{self.case.precision}/", f"/threads:{self.case.threads}/"
        if self.ours.lead and all(part in (self.ours.rival or "") for part in paired):
            return self.ours.lead
        return self.rival.seconds / self.ours.seconds


def widest_variant(points: Iterable[Point]) -> str | None:
    """Of the tuned ones."""
    tuned = {point.variant for point in points} & set(OUR_VARIANTS) - set(REFERENCES)
    return max(tuned, key=variant_order, default=None)


def duels_of(points: Iterable[Point], variant: str, rivals: Container[str]) -> list[Duel]:
    duels = []
    for contenders in grouped(points, lambda point: point.case).values():
        ours = [point for point in contenders if point.variant == variant]
        theirs = [point for point in contenders if point.variant in rivals]
        # A disturbed rival might have been the fastest.
        if ours and theirs and not any(point.is_disturbed for point in ours + theirs):
            duels.append(Duel(ours[0], min(theirs, key=lambda point: point.seconds)))
    return duels

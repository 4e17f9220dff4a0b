"""What a processor's stored runs give for a target."""

from dataclasses import dataclass
from itertools import product
from statistics import geometric_mean

from hotloop_tools.publishing.survey import Survey
from hotloop_tools.publishing.targets import Target
from hotloop_tools.report.duels import duels_of
from hotloop_tools.report.points import grouped

Place = tuple[int, str]  # a size, and the other parts of a benchmark's name


@dataclass(frozen=True)
class Score:
    target: Target
    precision: str
    figures: dict[Place, float]  # at each stored size within the band

    @property
    def mean(self) -> float:
        return geometric_mean(self.figures.values())

    @property
    def worst(self) -> Place:
        return min(self.figures, key=self.figures.__getitem__)

    @property
    def is_complete(self) -> bool:
        return self.figures.keys() >= set(product(self.target.band.sizes, self.target.extras))

    @property
    def is_met(self) -> bool:
        return (
            self.is_complete
            and self.mean >= self.target.mean_in(self.precision)
            and self.figures[self.worst] >= self.target.least
        )


def score_of(survey: Survey, target: Target, precision: str) -> Score:
    threads = survey.machine["threads"] if target.all_threads else 1
    ours = [p for p in survey.points if p.variant == survey.variant and not p.is_disturbed]
    alike = [one for one in ours if (one.case.precision, one.case.threads) == (precision, threads)]
    low, high = target.band.sizes[0], target.band.sizes[-1]
    in_band = [p for p in alike if p.case.extra in target.extras and low <= p.case.size <= high]

    # For each of our points, the time in which the target's rival does the same.
    if target.over == "peak":
        # The highest of any run, since one that was taken in a slow spell would flatter us.
        peak = max((point.peak or 0 for point in alike), default=0)
        theirs = {point: point.flops / peak / 1e9 for point in in_band if peak}
    elif target.over == "lu":
        lu = {point.case.size: point.seconds for point in in_band if point.case.kernel == "lu"}
        theirs = {point: lu[point.case.size] for point in in_band if point.case.size in lu}
    else:
        is_native = target.over == "native"
        duels = duels_of(survey.points, survey.variant, {"native"}) if is_native else survey.duels
        theirs = {duel.ours: duel.lead * duel.ours.seconds for duel in duels}

    kernels = target.kernels.split(",")
    timed = (point for point in in_band if point.case.kernel in kernels and point in theirs)
    figures = {
        place: sum(theirs[point] for point in points) / sum(point.seconds for point in points)
        for place, points in grouped(timed, lambda p: (p.case.size, p.case.extra)).items()
        if len(points) == len(kernels)
    }
    return Score(target, precision, figures)

"""One processor's or GPU's published runs, taken together."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.report.duels import Duel, duels_of, widest_variant
from hotloop_tools.report.points import OUR_VARIANTS, Case, Point, points_of
from hotloop_tools.results.documents import Json, reading
from hotloop_tools.results.runs import Run, load_run
from hotloop_tools.support.errors import Refusal


class WrongAnswer(Refusal):
    """A finding of the run, and not a mistake of its user."""


def load_sound_run(path: Path) -> Run:
    run = load_run(path)
    if not run.ours or not run.complete:
        raise Refusal(f"{path} is not a finished run of hotloop bench, so nothing is published")
    for name, benchmark in run.benchmarks.items():
        if benchmark.error:
            raise WrongAnswer(f"nothing is published: in {path}, {name} failed: {benchmark.error}")
    return run


def processor_of(machine: Json) -> str:
    """A virtual machine often gives a whole product line one name."""
    processor = machine["processor"]
    numbers = ", ".join(f"{key} {processor[key]}" for key in ("family", "model") if processor[key])
    return f"{processor['name']} ({numbers})" if numbers else str(processor["name"])


def work_of(case: Case) -> str:
    return ", ".join(filter(None, [case.kernel, case.extra]))


def setting_of(case: Case) -> str:
    return f"{case.precision}, {case.team}"


@dataclass(frozen=True)
class Survey:
    runs: list[Run]  # in the order in which they were made
    points: list[Point]
    variant: str  # the one that the library chooses
    duels: list[Duel]  # of that variant, against the fastest peer

    @staticmethod
    def load(folder: Path) -> Survey:
        runs = [load_sound_run(path) for path in sorted(folder.glob("*.json"))]
        with reading(folder):
            runs.sort(key=lambda run: str(run.context["date"]))
            points = points_of(one for run in runs for one in run.benchmarks.values())
        variant = widest_variant(points)
        peers = {point.variant for point in points} - set(OUR_VARIANTS)
        if not variant or not (duels := duels_of(points, variant, peers)):
            raise Refusal(f"{folder} has no run of a tuned variant beside a peer")
        return Survey(runs, points, variant, duels)

    @property
    def machine(self) -> Json:
        return dict(self.runs[0].ours["machine"])

    @property
    def is_of_gpu(self) -> bool:
        return "gpu" in self.runs[0].ours

    @property
    def device(self) -> str:
        return self.runs[0].ours["gpu"]["name"] if self.is_of_gpu else processor_of(self.machine)

    @property
    def date(self) -> str:
        return str(self.runs[0].context["date"])[:10]

    @property
    def losses(self) -> list[Duel]:
        """The worst first."""
        return sorted((duel for duel in self.duels if duel.lead < 1), key=lambda duel: duel.lead)

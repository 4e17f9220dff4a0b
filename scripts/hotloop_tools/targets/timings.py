"""The timings in a file that `hotloop bench --out` wrote."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hotloop_tools.results.documents import reading
from hotloop_tools.results.runs import load_run, seconds_of
from hotloop_tools.support.errors import Refusal


@dataclass(frozen=True)
class Case:
    """What a benchmark computes, whoever computes it."""

    kernel: str
    precision: str
    size: int
    threads: int
    extra: str  # the rest of its name, such as "nrhs:16"


@dataclass
class Timings:
    context: dict[str, Any]
    medians: dict[Case, dict[str, dict[str, Any]]]  # the median row of each variant

    @property
    def ours(self) -> str:
        return str(self.context["variants"][0])

    def seconds(self, case: Case, variant: str) -> float:
        return seconds_of(self.medians[case][variant])

    def peak(self, precision: str) -> float:
        """Our variant's GFLOP/s on one thread."""
        ceilings = next(each for each in self.context["ceilings"] if each["threads"] == 1)
        return float(ceilings["peak_gflop_per_second"][self.ours][precision])

    def peers(self, case: Case) -> list[str]:
        return [variant for variant in self.medians[case] if variant != self.ours]


def load(path: Path) -> Timings:
    """Refuses an unfinished run, and one with a wrong answer."""
    run = load_run(path)
    if not run.ours:
        raise Refusal(f"{path} is not a result of hotloop bench")
    if not run.complete:
        raise Refusal(f"{path} is from a run that did not finish")
    medians: dict[Case, dict[str, dict[str, Any]]] = defaultdict(dict)
    with reading(path):
        for name, benchmark in run.benchmarks.items():
            if benchmark.error:
                raise Refusal(f"{path}: {name} failed: {benchmark.error}")
            for row in benchmark.aggregate("median"):
                extra = "/".join(row["case"].split("/")[3:])
                size = row.get("n") or row["cells"]
                case = Case(row["kernel"], row["precision"], size, row["threads"], extra)
                medians[case][row["variant"]] = row
    return Timings(run.ours, dict(medians))

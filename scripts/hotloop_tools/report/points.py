"""Our benchmarks, each reduced to what the figures plot."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from statistics import median
from typing import TypeVar

from hotloop_tools.results.documents import positive
from hotloop_tools.results.runs import Benchmark, seconds_of
from hotloop_tools.support.installation import instruction_sets

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

REFERENCES = ("reference", "cuda_reference")
OUR_VARIANTS = (*REFERENCES, *instruction_sets(), "cuda")


@dataclass(frozen=True, order=True)
class Case:
    """What is computed, and on which threads."""

    kernel: str
    precision: str
    extra: str  # the other parts of its name
    placement: str
    threads: int
    size: int
    size_name: str

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.kernel, self.precision, self.extra, self.scale]))

    @property
    def team(self) -> str:
        placement = "" if self.placement == "compact" else f" {self.placement}"
        return f"{self.threads} thread{'s' * (self.threads != 1)}{placement}"

    @property
    def extent(self) -> str:
        """A letter is a symbol, and a word a unit."""
        name = self.size_name
        return f"{name} = {self.size}" if len(name) == 1 else f"{self.size} {name}"

    @property
    def scale(self) -> str:
        return f"{self.extent}, {self.team}"


@dataclass(frozen=True)
class Point:
    case: Case
    variant: str
    toolchain: str
    seconds: float  # the median
    least_seconds: float
    most_seconds: float
    spread: float | None  # as the rows have it
    flops: float
    bytes: float
    threads_granted: int
    ceiling: float | None  # GFLOP/s that the roofline allows
    peak: float | None  # GFLOP/s of multiply-adds alone
    error_share: float | None  # of the limit
    is_disturbed: bool = False
    clock_ghz: float | None = None
    rival: str | None = None  # the benchmark that it has `lead` over, by paired turns
    lead: float | None = None
    transfer_seconds: float | None = None  # to and from a GPU

    @property
    def is_on_gpu(self) -> bool:
        return self.transfer_seconds is not None

    @property
    def series(self) -> str:
        """What gets a colour."""
        return self.toolchain or self.variant

    @property
    def build_variant(self) -> str:
        """In a study, where the series are toolchains, each variant has a panel of its own."""
        return self.variant if self.toolchain else ""

    @property
    def rate(self) -> float:
        return self.flops / self.seconds / 1e9

    @property
    def rate_range(self) -> tuple[float, float]:
        return self.flops / self.most_seconds / 1e9, self.flops / self.least_seconds / 1e9


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def variant_order(variant: str) -> tuple[int, str]:
    return OUR_VARIANTS.index(variant) if variant in OUR_VARIANTS else len(OUR_VARIANTS), variant


def case_of(benchmark: Benchmark) -> Case:
    facts = benchmark.facts
    _, size, _, *parts = str(facts["case"]).split("/")
    placements = [part for part in parts if part.startswith("placement:")]
    size_name = size.partition(":")[0]
    return Case(
        kernel=str(facts["kernel"]),
        precision=str(facts["precision"]),
        extra=", ".join(part for part in parts if part not in placements),
        placement=placements[0].partition(":")[2] if placements else "compact",
        threads=int(facts["threads"]),
        size=int(facts[size_name]),
        size_name=size_name,
    )


def _ceiling(benchmark: Benchmark, share: str) -> float | None:
    """In GFLOP/s. Each repetition's share is of what a probe reached in the same turns."""
    rates = [
        row["flops"] / seconds_of(row) / 1e9 / part
        for row in benchmark.timed_rows
        if (part := positive(row.get(share)))
    ]
    return median(rates) if rates else None


def _point_of(benchmark: Benchmark, toolchain: str, unit: str) -> Point:
    typical = (benchmark.aggregate("median") or benchmark.timed_rows)[0]
    if not (is_disturbed := benchmark.is_disturbed):
        benchmark = benchmark.undisturbed()
    row = benchmark.timed_rows[0]
    parts = benchmark.timed_parts(unit)
    seconds = [part.median_seconds for part in parts] if len(parts) > 1 else benchmark.seconds
    flops = float(row["flops"])
    ceiling, peak = (_ceiling(benchmark, key) for key in ("roofline_share", "peak_share"))
    errors = [each["error_ratio"] for each in benchmark.timed_rows if "error_ratio" in each]
    limit = positive(row.get("error_limit"))
    return Point(
        case=case_of(benchmark),
        variant=str(row["variant"]),
        toolchain=toolchain,
        seconds=median(seconds),
        least_seconds=min(seconds),
        most_seconds=max(seconds),
        spread=positive(row.get("spread")),
        flops=flops,
        bytes=float(row["bytes"]),
        threads_granted=int(row.get("threads_granted") or row["threads"]),
        ceiling=ceiling,
        peak=peak,
        error_share=max(errors) / limit if errors and limit and None not in errors else None,
        is_disturbed=is_disturbed,
        clock_ghz=positive(typical.get("clock_ghz")),
        rival=typical.get("rival"),
        lead=positive(typical.get("lead")),
        transfer_seconds=positive(typical.get("transfer_seconds")),
    )


def points_of(
    benchmarks: Iterable[Benchmark], toolchain: str = "", unit: str = "round"
) -> list[Point]:
    """Of those that did not fail. The range is over rounds or ranks, or else over repetitions."""
    points = [_point_of(each, toolchain, unit) for each in benchmarks if not each.errors]
    return sorted(points, key=lambda point: (point.case, variant_order(point.variant)))


@dataclass(frozen=True)
class Step:
    """A point of a thread sweep, against the sweep's fewest threads."""

    point: Point
    base: Point

    @property
    def speedup(self) -> float:
        return self.base.seconds / self.point.seconds

    @property
    def efficiency(self) -> float:
        return self.speedup * self.base.threads_granted / self.point.threads_granted


def sweeps_of(points: Iterable[Point]) -> list[list[Step]]:
    """Each set of points that differ only in their threads."""
    sweeps = []
    everything = grouped(
        (point for point in points if not point.is_disturbed),
        lambda p: (p.variant, p.toolchain, replace(p.case, threads=0, placement="")),
    )
    for alike in everything.values():
        serial = [point for point in alike if point.case.threads == 1][:1]
        for placed in grouped(alike, lambda point: point.case.placement).values():
            # One thread has no placement to speak of, so it can start any sweep.
            sweep = placed if placed[0].case.threads == 1 else serial + placed
            if len(sweep) > 1:
                sweeps.append([Step(point, sweep[0]) for point in sweep])
    return sweeps

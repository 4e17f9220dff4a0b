"""Results of one problem on any number of ranks, and the series that they form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hotloop_tools.results.documents import Json, positive

# Whole cells and whole blocks cannot keep a rank's share exactly the same.
_SAME_SHARE = 1.1

_COMD_SETTINGS = ("steps", "print_rate", "temperature", "dt", "displacement")

Scaling = Literal["strong", "weak"]


def is_spread(document: Json) -> bool:
    return document.get("command") in ("comd", "solve")


@dataclass(frozen=True)
class SpreadRun:
    """A right run of comd or solve. A comd's seconds and work are those of one step."""

    title: str
    setting: tuple[tuple[str, str], ...]  # all that must agree within a series
    size: str
    data: float  # atoms, or entries of the matrix
    work: float
    unit: str  # of a rate
    ranks: int
    nodes: int
    is_crowded: bool
    seconds: float
    communicating: float

    @property
    def rate(self) -> float:
        return self.work / self.seconds


def _setting_of(document: Json) -> dict[str, object]:
    if document["command"] == "solve":
        problem = f"solve by {document['method']}"
        own = {"block": document["block"], "peer": document.get("peer", {}).get("version")}
    else:
        problem = f"comd with {document['potential'].get('file') or document['potential']['type']}"
        own = {key: document[key] for key in _COMD_SETTINGS}
        own |= {"lattice": document["lattice_constant"], "cutoff": document["potential"]["cutoff"]}
    build = document["machine"]["build"]
    return {
        "problem": problem,
        "variant": document["variant"],
        "threads": document["threads"],
        **own,
        "processor": document["machine"]["processor"]["name"],
        "compiler": build["compiler"],
        "flags": build["flags"],
        "commit": build["commit"][:12],
    }


def parse_spread(title: str, document: Json) -> SpreadRun | None:
    """None if it failed, or took no step."""
    if document["status"] != "ok" or document.get("steps") == 0:
        return None

    def number(key: str) -> float:
        if (value := positive(document[key])) is None:
            raise ValueError(f"'{key}' must be a number above 0")
        return value

    if document["command"] == "solve":
        size, data, steps = f"n = {document['n']}", number("n") ** 2, 1.0
        work, unit = 1e-9 * number("flops"), "GFLOP/s"
    else:
        size, data, steps = (
            " × ".join(map(str, document["cells"])),
            number("atoms"),
            number("steps"),
        )
        work, unit = 1e-6 * data, "atoms/µs"
    return SpreadRun(
        title=title,
        setting=tuple((key, str(value)) for key, value in _setting_of(document).items()),
        size=size,
        data=data,
        work=work,
        unit=unit,
        ranks=int(number("ranks")),
        nodes=int(number("nodes")),
        is_crowded=bool(document["crowded"]),
        seconds=number("seconds") / steps,
        communicating=float(document["communicating_seconds"]) / steps,
    )


@dataclass(frozen=True)
class Stage:
    """The runs of a series on one number of ranks, the slowest first."""

    runs: Sequence[SpreadRun]

    @property
    def typical(self) -> SpreadRun:
        return self.runs[(len(self.runs) - 1) // 2]


@dataclass(frozen=True)
class Series:
    scaling: Scaling
    name: str
    stages: Sequence[Stage]

    def speedup(self, run: SpreadRun) -> float:
        return run.rate / self.stages[0].typical.rate

    def efficiency(self, run: SpreadRun) -> float:
        return self.speedup(run) * self.stages[0].typical.ranks / run.ranks


def _stages_of(runs: Iterable[SpreadRun]) -> list[Stage]:
    by_ranks = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.ranks, run.rate)):
        by_ranks[run.ranks].append(run)
    return [Stage(alike) for alike in by_ranks.values()]


def _by_share(runs: Iterable[SpreadRun]) -> list[list[SpreadRun]]:
    groups: list[list[SpreadRun]] = []
    for run in sorted(runs, key=lambda run: run.data / run.ranks):
        first = groups[-1][0] if groups else None
        if first is None or run.data / run.ranks > _SAME_SHARE * first.data / first.ranks:
            groups.append([])
        groups[-1].append(run)
    return groups


def find_series(runs: Sequence[SpreadRun]) -> Iterator[Series]:
    """Strong ones keep the size, and weak ones each rank's share of the data."""
    values = defaultdict(set)
    for key, value in (part for run in runs for part in run.setting):
        values[key].add(value)
    for setting in dict.fromkeys(run.setting for run in runs):
        alike = [run for run in runs if run.setting == setting]
        name = ", ".join(
            value if key in ("problem", "variant") else f"{key} {value}"
            for key, value in setting
            if key in ("problem", "variant") or (len(values[key]) > 1 and value != "None")
        )
        for size in dict.fromkeys(run.size for run in alike):
            if len(stages := _stages_of(run for run in alike if run.size == size)) > 1:
                yield Series("strong", f"{name}, {size}", stages)
        for group in _by_share(alike):
            if len(stages := _stages_of(group)) > 1 and len({run.size for run in group}) > 1:
                yield Series("weak", f"{name}, from {stages[0].typical.size}", stages)

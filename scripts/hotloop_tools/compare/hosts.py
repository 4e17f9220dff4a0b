"""--by host: each node beside its own past, and what has changed on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hotloop_tools.compare.comparison import Side
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Run


@dataclass(frozen=True)
class Change:
    host: str
    result: str  # the first that shows it
    what: str
    before: object
    after: object


def _circumstances(machine: object) -> Json:
    facts = {
        "processor": lookup(machine, "processor", "name"),
        "cores": lookup(machine, "topology", "cores"),
        "compiler": lookup(machine, "build", "compiler"),
        "hotloop": lookup(machine, "build", "version"),
    }
    return {what: value for what, value in facts.items() if value is not None}


def _circumstances_by_host(run: Run) -> dict[str, Json]:
    if "ranks" not in run.ours:
        machine = run.ours.get("machine")
        settings = lookup(machine, "settings") or {}
        return {str(run.context.get("host_name")): _circumstances(machine) | settings}
    found: dict[str, Json] = {}
    for rank in run.ours["ranks"]:
        machine = None if rank.get("kind") is None else run.ours["kinds"][rank["kind"]]["machine"]
        # A kind's ranks may differ in their cores.
        shared = {what: value for what, value in _circumstances(machine).items() if what != "cores"}
        found.setdefault(rank["host"], shared | rank.get("settings", {}))
    return found


def _split_run(run: Run) -> dict[str, Run]:
    """A host's ranks are numbered from 0, since it may have other numbers in another job."""
    runs: dict[str, Run] = {}
    numbers: dict[str, dict[object, int]] = defaultdict(dict)
    for key, benchmark in run.benchmarks.items():
        for name, part in benchmark.split_by("host").items():
            host = str(name or run.context.get("host_name"))
            runs.setdefault(host, replace(run, benchmarks={})).benchmarks[key] = part
            for row in (*part.errors, *part.repetitions, *part.aggregates):
                if "rank" in row:
                    row["rank"] = numbers[host].setdefault(row["rank"], len(numbers[host]))
    return runs


def sides_by_host(sides: Sequence[Side]) -> dict[str, list[Side]]:
    """For each host, its part of those results that have it. This uses up their rows."""
    found = defaultdict(list)
    for side in sides:
        runs = defaultdict(list)
        for run in side.runs:
            for host, part in _split_run(run).items():
                runs[host].append(part)
        for host, parts in runs.items():
            found[host].append(Side(side.label, parts))
    return dict(found)


def changes_in(sides: Sequence[Side]) -> Iterator[Change]:
    """Each since the last result that has the host."""
    history = defaultdict(list)
    for side in sides:
        for host, facts in _circumstances_by_host(side.runs[0]).items():
            history[host].append((side.label, facts))
    for host, steps in history.items():
        for (_, before), (label, after) in pairwise(steps):
            for what in before:
                if what in after and before[what] != after[what]:
                    yield Change(host, label, what, before[what], after[what])

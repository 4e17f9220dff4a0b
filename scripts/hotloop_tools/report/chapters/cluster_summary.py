"""A cluster run's summary, made from its rows, since people merge and filter such files.

The hotloop program makes it, with the code that `hotloop-mpi` runs.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Benchmark, Run
from hotloop_tools.support.rules import ask

_FINDINGS = ("slow_ranks", "wrong_ranks", "failed_ranks")


def _roster(run: Run) -> list[Json]:
    """The listed ranks, and those that only rows have, which get their host's kind or the first."""
    listed = run.ours.get("ranks") or []
    by_place = {(entry["rank"], entry["host"]): entry for entry in listed}
    kind_of_host = {entry["host"]: entry["kind"] for entry in listed}
    roster = {entry["rank"]: entry for entry in listed}
    hosts = {
        row["rank"]: row["host"]
        for benchmark in run.benchmarks.values()
        for row in (*benchmark.errors, *benchmark.timed_rows)
    }
    for rank, host in hosts.items():
        guess = {"cpus": None, "kind": kind_of_host.get(host), "guessed": host not in kind_of_host}
        entry = by_place.get((run.renumbered.get(rank, rank), host), guess)
        roster[rank] = entry | {"rank": rank, "host": host}
    timed = {row["rank"] for benchmark in run.benchmarks.values() for row in benchmark.timed_rows}
    for rank in timed:
        roster[rank]["kind"] = roster[rank]["kind"] or 0
    return [roster[rank] for rank in sorted(roster)]


def outcome_of(of_rank: Benchmark, rank: int) -> Json:
    facts = of_rank.facts
    if of_rank.errors:
        failure = facts.get("failure", "wrong_answer")
        return {"rank": rank, "failure": failure, "message": of_rank.error}
    measured = {"seconds": of_rank.seconds, "disturbed": of_rank.is_disturbed}
    return {"rank": rank, "flops": facts["flops"], "bytes": facts["bytes"], **measured}


def _item(benchmark: Benchmark) -> Json:
    parts = benchmark.split_by("rank").values()
    return {
        "benchmark": {"name": benchmark.name, "variant": benchmark.facts["variant"]},
        "outcomes": [
            outcome_of(part, part.facts["rank"]) for part in parts if part.errors or part.timed_rows
        ],
    }


def _lacking(ranks: Sequence[Json], summary: Json) -> list[Json]:
    """The ranks whose rows were taken out, of which a summary would otherwise claim too much."""
    answers: Counter[int] = Counter()
    of_kind = defaultdict(set)
    for entry in summary["benchmarks"]:
        answers.update([*entry["rates"], *(each["rank"] for each in entry["wrong_ranks"])])
        for kind in entry["kinds"]:
            of_kind[kind["kind"]].add(entry["name"])
    excused = {each["rank"] for each in summary["failed_ranks"]}
    return [
        rank
        for rank in (ranks if summary["benchmarks"] else [])
        if answers[rank["rank"]] < (len(of_kind[rank["kind"]]) or 1) and rank["rank"] not in excused
    ]


def summarize(run: Run, recorded: Json | None) -> tuple[Run, Json]:
    """The run with its true roster, and its summary. `recorded` adds only what no row holds."""
    ranks = _roster(run)
    numbers = {entry["rank"] for entry in ranks}
    # A rank that could not run what it was asked for has no row if no other rank ran that.
    obstacles = [
        each
        for each in lookup(recorded, "failed_ranks") or []
        if each.get("benchmarks") == 0 and each["rank"] in numbers
    ]
    settings: Json = {"ranks": ranks, "obstacles": obstacles}
    if (threshold := lookup(recorded, "slow_threshold")) is not None:
        if not 0 <= threshold <= 1:
            raise ValueError(f"its slow_threshold is {threshold}, not a share from 0 to 1")
        settings["slow_threshold"] = threshold
    summary = ask("summarize-ranks", settings, map(_item, run.benchmarks.values()))
    for entry in summary["benchmarks"]:
        entry["rates"] = dict(entry["rates"])
    for key in ("wrong_ranks", "failed_ranks"):
        summary[key].sort(key=lambda each: -each["benchmarks"])
    summary["lacking_ranks"] = _lacking(ranks, summary)

    members = Counter(entry["kind"] for entry in ranks)
    described = run.ours.get("kinds") or [{"processor": "", "ranks_per_node": None}]
    kinds = [kind | {"ranks": members[number]} for number, kind in enumerate(described)]
    ours = run.ours | {"ranks": ranks, "kinds": kinds}
    return replace(run, context=run.context | {"hotloop": ours}), summary


def says_the_same(summary: Json, recorded: Json | None) -> bool:
    def gist(of: Json | None) -> list[set[object]]:
        counts = {(entry["name"], entry["ranks"]) for entry in lookup(of, "benchmarks") or []}
        return [{*counts}, *({each["rank"] for each in lookup(of, key) or []} for key in _FINDINGS)]

    return gist(summary) == gist(recorded)

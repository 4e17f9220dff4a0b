"""A cluster run's summary, made from its rows, since people merge and filter such files.

docs/clusters.md gives the rule for slow ranks, which `hotloop-mpi` applies as it runs.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median, median_high

from hotloop_tools.report.points import grouped
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Benchmark, Run

_SLOW_THRESHOLD = 0.15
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


def _summarize(benchmark: Benchmark, kind_of: dict[int, int], threshold: float) -> Json:
    entry: Json = {"name": benchmark.name, "variant": benchmark.facts["variant"], "kinds": []}
    entry |= {"slow_ranks": [], "wrong_ranks": [], "failed_ranks": []}
    timed = []
    for part in benchmark.split_by("rank").values():
        who = {key: part.facts[key] for key in ("rank", "host")}
        if part.errors:
            failure = part.facts.get("failure", "wrong_answer")
            findings = entry["wrong_ranks" if failure == "wrong_answer" else "failed_ranks"]
            findings.append(who | {"failure": failure, "message": part.error})
        elif part.timed_rows:
            work = part.facts["flops"] / 1e9
            timed.append((who, work / part.median_seconds, work / min(part.seconds)))
    for kind, alike in grouped(timed, lambda each: kind_of[each[0]["rank"]]).items():
        typical = median_high(rate for _, rate, _ in alike)
        entry["kinds"].append(
            {"kind": kind, "ranks": len(alike), "typical_gflop_per_second": typical}
        )
        entry["slow_ranks"] += [
            who | {"relative_rate": rate / typical}
            for who, rate, best in alike
            if best < (1 - threshold) * typical
        ]
    entry["rates"] = {who["rank"]: rate for who, rate, _ in timed}
    rates = list(entry["rates"].values())
    totals = rates and {
        "total": sum(rates),
        "minimum": min(rates),
        "median": median(rates),
        "maximum": max(rates),
    }
    return entry | {"ranks": len(rates), "gflop_per_second": totals}


def _tallied(entries: Sequence[Json], key: str) -> list[Json]:
    """Each rank's worst finding, with the most often found first."""
    by_rank = grouped((each for entry in entries for each in entry[key]), lambda each: each["rank"])
    found = [
        min(alike, key=lambda each: each.get("relative_rate", 0)) | {"benchmarks": len(alike)}
        for alike in by_rank.values()
    ]
    return sorted(found, key=lambda each: (-each["benchmarks"], each.get("relative_rate", 0)))


def _gaps(ranks: Sequence[Json], entries: Sequence[Json], failed: Sequence[Json]) -> Json:
    """The ranks of which a summary without findings would claim too much."""
    answers: Counter[int] = Counter()
    compared, of_kind = set(), defaultdict(set)
    kind_of = {rank["rank"]: rank["kind"] for rank in ranks}
    for entry in entries:
        answers.update([*entry["rates"], *(each["rank"] for each in entry["wrong_ranks"])])
        sizes = {kind["kind"]: kind["ranks"] for kind in entry["kinds"]}
        compared |= {rank for rank in entry["rates"] if sizes[kind_of[rank]] > 1}
        for kind in sizes:
            of_kind[kind].add(entry["name"])
    alone = {rank for entry in entries for rank in entry["rates"]} - compared
    excused = {each["rank"] for each in failed}
    return {
        "uncompared_ranks": [rank for rank in ranks if rank["rank"] in alone],
        "lacking_ranks": [
            rank
            for rank in (ranks if entries else [])
            if answers[rank["rank"]] < (len(of_kind[rank["kind"]]) or 1)
            and rank["rank"] not in excused
        ],
    }


def summarize(run: Run, recorded: Json | None) -> tuple[Run, Json]:
    """The run with its true roster, and its summary. `recorded` adds only what no row holds."""
    ranks = _roster(run)
    kind_of = {entry["rank"]: entry["kind"] for entry in ranks}
    members = Counter(kind_of.values())
    described = run.ours.get("kinds") or [{"processor": "", "ranks_per_node": None}]
    kinds = [kind | {"ranks": members[number]} for number, kind in enumerate(described)]
    threshold = (recorded or {}).get("slow_threshold", _SLOW_THRESHOLD)
    if not 0 <= threshold <= 1:
        raise ValueError(f"its slow_threshold is {threshold}, not a share from 0 to 1")
    entries = [_summarize(benchmark, kind_of, threshold) for benchmark in run.benchmarks.values()]
    summary: Json = {"benchmarks": entries, "slow_threshold": threshold}
    summary |= {key: _tallied(entries, key) for key in _FINDINGS}
    # A rank that could not run what it was asked for has no row if no other rank ran that.
    failed = {each["rank"] for each in summary["failed_ranks"]}
    summary["failed_ranks"] += [
        each
        for each in lookup(recorded, "failed_ranks") or []
        if each.get("benchmarks") == 0 and each["rank"] in kind_of and each["rank"] not in failed
    ]
    summary |= _gaps(ranks, entries, summary["failed_ranks"])
    summary["passed"] = not summary["wrong_ranks"] and not summary["failed_ranks"]
    ours = run.ours | {"ranks": ranks, "kinds": kinds}
    return replace(run, context=run.context | {"hotloop": ours}), summary


def says_the_same(summary: Json, recorded: Json | None) -> bool:
    def gist(of: Json | None) -> list[set[object]]:
        counts = {(entry["name"], entry["ranks"]) for entry in lookup(of, "benchmarks") or []}
        return [{*counts}, *({each["rank"] for each in lookup(of, key) or []} for key in _FINDINGS)]

    return gist(summary) == gist(recorded)

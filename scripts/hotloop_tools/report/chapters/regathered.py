"""For a cluster file that was merged or filtered, and whose summary no longer fits its rows.

The summary is made again, by the rule of `hotloop-mpi` that docs/clusters.md gives.
"""

from dataclasses import replace
from statistics import median, median_high

from hotloop_tools.report.points import grouped
from hotloop_tools.results.documents import Json
from hotloop_tools.results.runs import Benchmark, Run

_SLOW_THRESHOLD = 0.15


def _hosts(run: Run) -> dict[int, str]:
    return {
        row["rank"]: row["host"]
        for benchmark in run.benchmarks.values()
        for row in (*benchmark.errors, *benchmark.timed_rows)
    }


def summary_fits(run: Run, summary: Json | None) -> bool:
    if not summary or "ranks" not in run.ours:
        return False
    listed_hosts = {entry["rank"]: entry["host"] for entry in run.ours["ranks"]}
    names = {benchmark.name for benchmark in run.benchmarks.values()}
    summed_up = {entry["name"] for entry in summary["benchmarks"]}
    return names == summed_up and _hosts(run).items() <= listed_hosts.items()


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
        else:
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
    rates = [rate for _, rate, _ in timed]
    totals = rates and {
        "total": sum(rates),
        "minimum": min(rates),
        "median": median(rates),
        "maximum": max(rates),
    }
    return entry | {"ranks": len(rates), "gflop_per_second": totals}


def regather(run: Run, old_summary: Json | None) -> tuple[Run, Json]:
    """Ranks that the file does not describe are taken to be of its first kind."""
    known = {entry["rank"]: entry for entry in run.ours.get("ranks", [])}
    ranks = [
        {"cpus": None, **known.get(rank, {"kind": 0}), "rank": rank, "host": host}
        for rank, host in sorted(_hosts(run).items())
    ]
    kind_of = {entry["rank"]: entry["kind"] for entry in ranks}
    kinds = [
        kind | {"ranks": list(kind_of.values()).count(number)}
        for number, kind in enumerate(
            run.ours.get("kinds") or [{"processor": "", "ranks_per_node": None}]
        )
    ]
    threshold = (old_summary or {}).get("slow_threshold", _SLOW_THRESHOLD)
    entries = [_summarize(benchmark, kind_of, threshold) for benchmark in run.benchmarks.values()]
    summary: Json = {"benchmarks": entries, "slow_threshold": threshold}
    for key in ("slow_ranks", "wrong_ranks", "failed_ranks"):
        by_rank = grouped(
            (each for entry in entries for each in entry[key]), lambda each: each["rank"]
        )
        found = [
            min(alike, key=lambda each: each.get("relative_rate", 0)) | {"benchmarks": len(alike)}
            for alike in by_rank.values()
        ]
        summary[key] = sorted(
            found, key=lambda each: (-each["benchmarks"], each.get("relative_rate", 0))
        )
    summary["passed"] = not summary["wrong_ranks"] and not summary["failed_ranks"]
    ours = run.ours | {"ranks": ranks, "kinds": kinds}
    return replace(run, context=run.context | {"hotloop": ours}), summary

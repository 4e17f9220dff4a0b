"""A result of `check`, which has a record for each host instead of rows."""

from bisect import bisect_left
from collections.abc import Iterator

from hotloop_tools.results.documents import Json

MEMORY = "memory"
_STEPS = 12


def is_check(document: Json) -> bool:
    return "hosts" in document and "benchmarks" not in document


def kinds_found(host: Json) -> set[str]:
    return {finding["kind"] for finding in host["findings"]}


def circumstances(host: Json) -> Json:
    """All that may explain a change in its rates."""
    variants = sorted({rate["variant"] for rate in host["rates"]})
    return dict(host["inventory"] | host["settings"] | {"variants": ", ".join(variants)})


def _evenly(host: Json, rates: list[float]) -> list[float]:
    """At equal steps, since periods grow. A node that throttles counts at the rate it ends with."""
    times = host["times"]
    start = 2 / 3 if "throttling" in kinds_found(host) else 0
    shares = (start + (1 - start) * (step + 0.5) / _STEPS for step in range(_STEPS))
    return [rates[bisect_left(times, share * times[-1])] for share in shares] if rates else []


def _rows(host: Json, rank: int, names: list[str]) -> Iterator[Json]:
    faults = (one["message"] for one in host["findings"] if one["kind"] in ("wrong", "crash"))
    fault = next(faults, None)
    is_disturbed = "not_checked" in kinds_found(host)
    rates = {rate["name"]: rate["over_time"] for rate in host["rates"]}
    for name in names:
        row = {"name": name, "run_type": "iteration", "host": host["host"], "rank": rank}
        measured = [rate for rate in _evenly(host, rates.get(name, [])) if rate]
        if fault:
            yield row | {"error_occurred": True, "error_message": fault}
        elif measured:
            yield from (row | {"real_time": 1e9 / x, "disturbed": is_disturbed} for x in measured)
        elif is_disturbed:
            yield row | {"real_time": 1.0, "disturbed": True}  # a time that feeds no verdict


def as_benchmarks(check: Json) -> Json:
    """As a cluster's benchmarks. A repetition has the time of one GFLOP or GB."""
    hosts = check["hosts"]
    names = list(dict.fromkeys(rate["name"] for host in hosts for rate in host["rates"]))
    ranks = []
    for host in hosts:
        findings = ", ".join(sorted(kinds_found(host))) or "none"
        settings = circumstances(host) | {"findings": findings}
        ranks.append({"host": host["host"], "settings": settings})
    ours = {"complete": check["complete"], "ranks": ranks}
    rows = [row for rank, host in enumerate(hosts) for row in _rows(host, rank, names)]
    return {"context": {"hotloop": ours}, "benchmarks": rows}

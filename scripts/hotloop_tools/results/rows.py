"""One row of Google Benchmark's JSON: which fields are believed, and what old versions lack."""

import re

from hotloop_tools.results.documents import Json, positive

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
COMPLEXITY_FITS = ("BigO", "RMS")

_AGGREGATE_SUFFIX = re.compile(r"_(mean|median|stddev|cv|BigO|RMS)$")
# A user counter can have any name. It is written as a float, though `jq` may make that an int.
_FIELDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys("name run_name run_type aggregate_name time_unit".split(), (int, float)),
    **dict.fromkeys("error_occurred error_message skipped skip_message".split(), (int, float)),
    **dict.fromkeys("real_time repetitions threads".split(), ()),
    **dict.fromkeys("family_index per_family_instance_index".split(), ()),
    "round": (float,),
}  # with the types that show a counter in its place


def seconds_of(row: Json) -> float:
    return float(row["real_time"]) * SECONDS[row.get("time_unit", "ns")]


def is_ours(row: Json) -> bool:
    return isinstance(row.get("kernel") or row.get("host"), str)


def without_counters(row: Json) -> Json:
    """Another program's `rank`, `spread` and so on do not mean what ours do."""
    kept = {k: value for k, value in row.items() if k in _FIELDS and type(value) not in _FIELDS[k]}
    if "round" in kept and kept.get("run_type") == "aggregate":
        del kept["round"]  # only a counter is aggregated
    return kept


def complete_row(row: Json) -> str:
    """Fills in what old versions leave out, marks an unusable time, and returns the run's name."""
    name = row["name"]
    if row.get("run_type") != "iteration" and (suffix := _AGGREGATE_SUFFIX.search(name)):
        row.setdefault("aggregate_name", suffix[1])
        name = name[: suffix.start()]
    for flag in ("error_occurred", "skipped"):
        if isinstance(row.get(flag), str):
            raise ValueError(f"the {flag} of {name} is {row[flag]!r}, not true or false")
    aggregate = row.get("aggregate_name") or None
    if row.get("error_occurred"):
        row["error_message"] = row.get("error_message") or "no message"
    elif not row.get("skipped") and aggregate not in COMPLEXITY_FITS:
        if row.get("time_unit", "ns") not in SECONDS:
            raise ValueError(f"{name} has the unknown time unit {row['time_unit']!r}")
        if not isinstance(row["real_time"], int | float | None):
            raise ValueError(f"the real_time of {name} is {row['real_time']!r}, not a number")
        if aggregate in (None, "mean", "median") and (fault := _fault_of(row)):
            row.update(error_occurred=True, error_message=fault)
    if not isinstance(row.get("round"), int | float | str | None):
        raise ValueError(f"the round of {name} is not a number")
    return str(row.get("run_name", name))


def _fault_of(row: Json) -> str | None:
    if not positive(row["real_time"]) or seconds_of(row) == 0:  # which may underflow
        return f"its time is {row['real_time']}"
    ratio, limit = row.get("error_ratio"), row.get("error_limit")
    if ratio and limit and not ratio <= limit:
        return f"its error ratio is {ratio:.3g} (limit {limit:g})"
    return None

"""One row of Google Benchmark's JSON: which fields are believed, and what old versions lack."""

import re

from hotloop_tools.results.documents import Json, positive

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
COMPLEXITY_FITS = ("BigO", "RMS")

_AGGREGATE_SUFFIX = re.compile(r"_(mean|median|stddev|cv|BigO|RMS)$")
# A user counter can have any name, and its value is a number.
_NEVER_NUMBERS = (
    "name run_name run_type aggregate_name time_unit"
    " error_occurred error_message skipped skip_message"
).split()
_NUMBERS = "real_time repetitions threads family_index per_family_instance_index".split()


def seconds_of(row: Json) -> float:
    return float(row["real_time"]) * SECONDS[row.get("time_unit", "ns")]


def is_ours(row: Json) -> bool:
    return isinstance(row.get("kernel") or row.get("host"), str)


def without_counters(row: Json) -> Json:
    """Another program's `rank`, `spread` and so on do not mean what ours do."""
    kept = [key for key in _NEVER_NUMBERS if type(row.get(key)) not in (int, float)] + _NUMBERS
    if type(row.get("round")) is int and row.get("run_type") != "aggregate":
        kept.append("round")  # a counter is written with a decimal point, and is aggregated
    return {key: row[key] for key in kept if key in row}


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
    if ratio and limit and ratio > limit:
        return f"its error ratio is {ratio:.3g} (limit {limit:g})"
    return None

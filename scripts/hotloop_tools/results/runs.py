"""A file of Google Benchmark's JSON, as benchmarks and their rows."""

from __future__ import annotations

import json
import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from hotloop_tools.results.documents import (
    Json,
    check_format_version,
    lookup,
    positive,
    read_document,
    reading,
)
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import to_json

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}

# Parts of a name that say how it was timed, not what.
_TIMING_PARTS = re.compile(
    r"/((min_time|min_warmup_time|iterations|repeats):[^/]*|(manual|real|process)_time)(?=/|$)"
)
_AGGREGATE_SUFFIX = re.compile(r"_(mean|median|stddev|cv|BigO|RMS)$")
_COMPLEXITY_FITS = ("BigO", "RMS")


def seconds_of(row: Json) -> float:
    return float(row["real_time"]) * SECONDS[row.get("time_unit", "ns")]


@dataclass
class Benchmark:
    """The rows of one name, from every round and rank in a file."""

    name: str  # as in the file, without an aggregate's suffix
    repetitions: list[Json] = field(default_factory=list)
    aggregates: list[Json] = field(default_factory=list)  # each has an `aggregate_name`
    errors: list[Json] = field(default_factory=list)  # each has an `error_message`

    def add(self, row: Json) -> None:
        if row.get("error_occurred"):
            self.errors.append(row)
        elif row.get("aggregate_name"):
            self.aggregates.append(row)
        else:
            self.repetitions.append(row)

    @property
    def short_name(self) -> str:
        return _TIMING_PARTS.sub("", self.name)

    @property
    def error(self) -> str | None:
        """One failed row fails the benchmark."""
        return str(self.errors[0]["error_message"]) if self.errors else None

    @property
    def facts(self) -> Json:
        """A row, for the fields that all of them share."""
        return (self.errors or self.repetitions or self.aggregates)[0]

    def aggregate(self, name: str) -> list[Json]:
        return [row for row in self.aggregates if row["aggregate_name"] == name]

    @property
    def timed_rows(self) -> list[Json]:
        """The repetitions, or what stands for them in a file of aggregates only."""
        return self.repetitions or self.aggregate("median") or self.aggregate("mean")

    @property
    def seconds(self) -> list[float]:
        return [seconds_of(row) for row in self.timed_rows]

    @property
    def median_seconds(self) -> float:
        return median(self.seconds)

    def split_by(self, key: str) -> dict[object, Benchmark]:
        """One part per value of a field, such as `round` or `rank`; None where it is absent."""
        parts: dict[object, Benchmark] = defaultdict(lambda: Benchmark(self.name))
        for row in (*self.errors, *self.repetitions, *self.aggregates):
            parts[row.get(key)].add(row)
        return dict(parts)

    def timed_parts(self, key: str) -> list[Benchmark]:
        """Without the aggregates over all of them, which a study adds to its rounds."""
        parts = self.split_by(key).values()
        return [
            part for part in parts if (part.repetitions if self.repetitions else part.timed_rows)
        ]


@dataclass
class Run:
    path: Path
    context: Json
    benchmarks: dict[str, Benchmark]  # by short name, unless two have the same
    skipped: dict[str, str]  # the message of each benchmark that skipped itself

    @property
    def ours(self) -> Json:
        """`context.hotloop`, which is empty in another program's file."""
        return dict(self.context.get("hotloop") or {})

    @property
    def complete(self) -> bool:
        return lookup(self.context, "hotloop", "complete") is not False


def result_text(result: Json) -> str:
    """One row a line, as `bench` writes it."""
    context = textwrap.indent(to_json(result["context"]), "  ").strip()
    rows = ",".join(
        f"\n    {json.dumps(row, separators=(',', ':'), allow_nan=False)}"
        for row in result["benchmarks"]
    )
    return f'{{\n  "context": {context},\n  "benchmarks": [{rows}\n  ]\n}}\n'


def load_run(path: Path) -> Run:
    return parse_run(path, read_document(path))


def parse_run(path: Path, document: Json) -> Run:
    """Takes over the document's rows. `path` names it in errors."""
    check_format_version(path, document)
    if not isinstance(document.get("benchmarks"), list):
        hint = ": name the toolchains' files beside it" if "toolchains" in document else ""
        raise Refusal(f"{path} is not a benchmark result, for it has no list 'benchmarks'{hint}")
    with reading(path):
        run = Run(path, dict(document.get("context") or {}), {}, {})
        if not isinstance(run.context.get("hotloop") or {}, dict):
            raise ValueError("its context.hotloop is not an object")
        by_name: dict[str, Benchmark] = {}
        for number, row in enumerate(document["benchmarks"], start=1):
            if not isinstance(row, dict) or not isinstance(row.get("name"), str):
                raise ValueError(f"row {number} has no name")
            name = _complete_row(row)
            if row.get("skipped"):
                run.skipped[name] = str(row.get("skip_message", ""))
            elif row.get("aggregate_name") not in _COMPLEXITY_FITS:
                if name not in by_name:
                    by_name[name] = Benchmark(name)
                by_name[name].add(row)
        run.benchmarks = _by_short_name(list(by_name.values()))
    return run


def _complete_row(row: Json) -> str:
    """Fills in what old versions leave out, marks an unusable time, and returns the run's name."""
    name = row["name"]
    if row.get("run_type") != "iteration" and (suffix := _AGGREGATE_SUFFIX.search(name)):
        row.setdefault("aggregate_name", suffix[1])
        name = name[: suffix.start()]
    aggregate = row.get("aggregate_name") or None
    if row.get("error_occurred"):
        row["error_message"] = row.get("error_message") or "no message"
    elif not row.get("skipped") and aggregate not in _COMPLEXITY_FITS:
        if row.get("time_unit", "ns") not in SECONDS:
            raise ValueError(f"{name} has the unknown time unit {row['time_unit']!r}")
        if not isinstance(row["real_time"], int | float | None):
            raise ValueError(f"the real_time of {name} is {row['real_time']!r}, not a number")
        is_usable = positive(row["real_time"]) and seconds_of(row) > 0  # which may underflow
        if aggregate in (None, "mean", "median") and not is_usable:
            row.update(error_occurred=True, error_message=f"its time is {row['real_time']}")
    if not isinstance(row.get("round"), int | float | str | None):
        raise ValueError(f"the round of {name} is not a number")
    return str(row.get("run_name", name))


def _by_short_name(benchmarks: list[Benchmark]) -> dict[str, Benchmark]:
    namesakes = defaultdict(list)
    for benchmark in benchmarks:
        if not benchmark.errors and not benchmark.timed_rows:
            raise ValueError(f"{benchmark.name} has no repetition, mean or median")
        namesakes[benchmark.short_name].append(benchmark)
    return {
        short_name if len(group) == 1 else benchmark.name: benchmark
        for short_name, group in namesakes.items()
        for benchmark in group
    }

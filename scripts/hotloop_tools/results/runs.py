"""A file of Google Benchmark's JSON, as benchmarks and their rows."""

from __future__ import annotations

import json
import re
import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from hotloop_tools.results.checks import as_benchmarks, is_check
from hotloop_tools.results.documents import (
    Json,
    check_format_version,
    lookup,
    read_document,
    reading,
)
from hotloop_tools.results.ranks import separate_jobs
from hotloop_tools.results.rows import COMPLEXITY_FITS, complete_row, is_ours, without_counters
from hotloop_tools.results.rows import seconds_of as seconds_of
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import to_json

# Parts of a name that say how it was timed, not what.
_TIMING_PARTS = re.compile(
    r"/((min_time|min_warmup_time|iterations|repeats):[^/]*|(manual|real|process)_time)(?=/|$)"
)


@dataclass
class Benchmark:
    """The rows of one name, from every round and rank in a file."""

    name: str  # as in the file, without an aggregate's suffix; namesakes end in /#1, /#2...
    repetitions: list[Json] = field(default_factory=list)
    aggregates: list[Json] = field(default_factory=list)  # each has an `aggregate_name`
    errors: list[Json] = field(default_factory=list)  # each has an `error_message`
    skips: list[Json] = field(default_factory=list)

    def add(self, row: Json) -> None:
        if row.get("error_occurred"):
            self.errors.append(row)
        elif row.get("skipped"):
            self.skips.append(row)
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
    def is_disturbed(self) -> bool:
        """Whether other work spoilt half of its times or more."""
        rows = self.timed_rows
        return 2 * sum(bool(row.get("disturbed")) for row in rows) >= len(rows) > 0

    def undisturbed(self) -> Benchmark:
        """Without the rows that may feed no verdict."""
        repetitions, aggregates = (
            [row for row in rows if not row.get("disturbed")]
            for rows in (self.repetitions, self.aggregates)
        )
        are_all_there = len(repetitions) == len(self.repetitions)
        return replace(self, repetitions=repetitions, aggregates=aggregates * are_all_there)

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
    skipped: dict[str, str]  # by the same keys, the message of each that skipped itself
    renumbered: dict[int, int] = field(default_factory=dict)  # as `separate_jobs` returns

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
    document = read_document(path)
    if is_check(document):
        check_format_version(path, document)
        with reading(path):
            document = as_benchmarks(document)
    return parse_run(path, document)


def parse_run(path: Path, document: Json) -> Run:
    """Takes over the document's rows. `path` names it in errors."""
    check_format_version(path, document)
    if not isinstance(document.get("benchmarks"), list):
        hint = ": name its folder, or the toolchains' files" if "toolchains" in document else ""
        raise Refusal(f"{path} is not a benchmark result, for it has no list 'benchmarks'{hint}")
    with reading(path):
        run = Run(path, dict(document.get("context") or {}), {}, {})
        if not isinstance(run.context.get("hotloop") or {}, dict):
            raise ValueError("its context.hotloop is not an object")
        rows = document["benchmarks"]
        for key, benchmark in _by_short_name(_gather(rows, bool(run.ours))).items():
            if benchmark.skips:
                run.skipped[key] = str(benchmark.skips[0].get("skip_message", ""))
            if benchmark.errors or benchmark.timed_rows:
                run.benchmarks[key] = benchmark
            elif not benchmark.skips:
                raise ValueError(f"{benchmark.name} has no repetition, mean or median")
        run.renumbered = separate_jobs([row for row in rows if run.ours or is_ours(row)])
    return run


def _gather(rows: list[Json], are_ours: bool) -> list[Benchmark]:
    """Another program may register several benchmarks under one name, which ours never does."""
    families: dict[str, dict[tuple[int, int], Benchmark]] = defaultdict(dict)
    for number, row in enumerate(rows, start=1):
        if not isinstance(row, dict) or not isinstance(row.get("name"), str):
            raise ValueError(f"row {number} has no name")
        place = (0, 0)
        if not are_ours and not is_ours(row):
            row = without_counters(row)
            place = (row.get("family_index", 0), row.get("per_family_instance_index", 0))
        name = complete_row(row)
        if row.get("aggregate_name") not in COMPLEXITY_FITS:
            if place not in families[name]:
                families[name][place] = Benchmark(name)
            families[name][place].add(row)
    return [
        replace(one, name=f"{name}/#{number}") if len(namesakes) > 1 else one
        for name, namesakes in families.items()
        for number, (_, one) in enumerate(sorted(namesakes.items()), start=1)
    ]


def _by_short_name(benchmarks: list[Benchmark]) -> dict[str, Benchmark]:
    names = [benchmark.short_name for benchmark in benchmarks]
    counts = Counter(names)
    return {
        name if counts[name] == 1 else benchmark.name: benchmark
        for name, benchmark in zip(names, benchmarks, strict=True)
    }

"""Finds the results that the command line names, and tells their kinds apart."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hotloop_tools.results.checks import is_check
from hotloop_tools.results.documents import (
    Json,
    check_format_version,
    lookup,
    read_document,
    reading,
)
from hotloop_tools.results.runs import Run, parse_run
from hotloop_tools.results.spread import is_spread
from hotloop_tools.support.errors import Refusal

Kind = Literal["study", "cluster", "bench", "foreign", "validation", "check", "spread"]
STUDY_FILE = "study.json"
_STUDY_FOLDERS = ("code", "crashes", "logs", "work")


@dataclass
class Input:
    """What becomes one chapter."""

    title: str
    kind: Kind
    path: Path
    document: Json
    runs: list[Run] = field(default_factory=list)
    parts: list[Input] = field(default_factory=list)  # of a series, each a file


@dataclass
class Inputs:
    results: list[Input]
    left_out: list[Path]  # what the folders hold that might be taken for a result


def _kind_of(document: Json) -> Kind | None:
    """By any mark of one, so that a damaged result is refused and not passed over."""
    if "toolchains" in document:
        return "study"
    if is_spread(document):
        return "spread"
    if is_check(document):
        return "check"
    if "benchmarks" in document or "context" in document:
        if lookup(document, "context", "hotloop", "ranks") is not None:
            return "cluster"
        return "bench" if lookup(document, "context", "hotloop") else "foreign"
    return "validation" if len({"passed", "results", "failures"} & document.keys()) > 1 else None


def _read(path: Path) -> Input | None:
    document = read_document(path)
    check_format_version(path, document)
    if (kind := _kind_of(document)) is None:
        return None
    runs = [parse_run(path, document)] if kind in ("bench", "cluster", "foreign") else []
    rows = (benchmark.facts for run in runs for benchmark in run.benchmarks.values())
    if any({"rank", "host", "kernel"} <= row.keys() for row in rows):
        kind = "cluster"  # even if the context has lost its list of ranks
    return Input("", kind, path, document, runs)


def _read_folder(folder: Path, left_out: list[Path]) -> Iterator[Input]:
    """Its results, and those in the folders of its studies."""
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    if folder / STUDY_FILE in paths and (study := _read(folder / STUDY_FILE)):
        yield study
        with reading(study.path):
            toolchains = study.document.get("toolchains", [])
            own = {each.get("results") or f"{each['name']}.json" for each in toolchains}
        paths = [path for path in paths if path.name not in {STUDY_FILE, *own, *_STUDY_FOLDERS}]
    for path in paths:
        if path.is_dir() and (path / STUDY_FILE).exists() and not path.samefile(folder):
            yield from _read_folder(path, left_out)
        elif path.is_dir():
            left_out += [path] if any(path.glob("*.json")) else []
        elif path.suffix.lower() == ".json" and (result := _read(path)):
            yield result
        elif ".json" in path.name.lower():  # also run.json.gz
            left_out.append(path)


def _read_argument(argument: Path, left_out: list[Path]) -> list[Input]:
    if argument.is_dir():
        if results := list(_read_folder(argument, left_out)):
            return results
        raise Refusal(f"{argument} holds no result")
    if result := _read(argument):
        return [result]
    raise Refusal(
        f"{argument} is not a result of bench, check, comd, study, validate, hotloop-mpi solve or"
        " Google Benchmark"
    )


def _give_titles(inputs: Sequence[Input]) -> None:
    """The end of each path, as short as tells them apart."""
    paths = [Path(os.path.abspath(each.path)) for each in inputs]
    parts = [(path.parent if path.name == STUDY_FILE else path).parts for path in paths]
    for each, own in zip(inputs, parts, strict=True):
        length = 1
        while any(other != own and other[-length:] == own[-length:] for other in parts):
            length += 1
        each.title = os.path.join(*own[-length:])


def _continues(first: Input, later: Input) -> bool:
    """Whether the two are parts of one survey, such as a file for each size."""
    if first.kind != "bench" or later.kind != "bench":
        return False
    run = later.runs[0]
    alike = all(
        lookup(first.runs[0].context, *keys) == lookup(run.context, *keys)
        for keys in (
            ("host_name",),
            ("hotloop", "toolchain"),
            ("hotloop", "machine", "processor"),
            ("hotloop", "machine", "build"),
            ("hotloop", "machine", "environment"),
            ("hotloop", "machine", "flush_to_zero"),
            ("hotloop", "machine", "topology", "cpus"),
        )
    )
    return alike and all(
        earlier.benchmarks.keys().isdisjoint(run.benchmarks) for earlier in first.runs
    )


def load_inputs(arguments: Sequence[Path]) -> Inputs:
    left_out: list[Path] = []
    found = {
        each.path.resolve(): each
        for argument in arguments
        for each in _read_argument(argument, left_out)
    }
    _give_titles(list(found.values()))
    inputs: list[Input] = []
    for each in found.values():
        with reading(each.path):
            first = next((earlier for earlier in inputs if _continues(earlier, each)), None)
        if first:
            first.runs += each.runs
            first.title = f"{first.title.partition(' and ')[0]} and {len(first.runs) - 1} more"
        else:
            inputs.append(each)
    named = {argument.resolve() for argument in arguments}
    return Inputs(inputs, [path for path in dict.fromkeys(left_out) if path.resolve() not in named])

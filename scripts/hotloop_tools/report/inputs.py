"""Finds the results that the command line names, and tells their kinds apart."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hotloop_tools.results.documents import (
    Json,
    check_format_version,
    lookup,
    read_document,
    reading,
)
from hotloop_tools.results.runs import Run, parse_run
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.text import warn

Kind = Literal["study", "cluster", "bench", "foreign", "validation"]
STUDY_FILE = "study.json"


@dataclass
class Input:
    """What becomes one chapter."""

    title: str
    kind: Kind
    path: Path
    document: Json
    runs: list[Run] = field(default_factory=list)


def _kind_of(document: Json) -> Kind | None:
    if "toolchains" in document:
        return "study"
    if "benchmarks" in document:
        if lookup(document, "context", "hotloop", "ranks") is not None:
            return "cluster"
        return "bench" if lookup(document, "context", "hotloop") else "foreign"
    return "validation" if {"passed", "results", "failures"} <= document.keys() else None


def _files_in(folder: Path) -> list[Path]:
    if (folder / STUDY_FILE).exists():
        return [folder / STUDY_FILE]
    return sorted([*folder.glob("[!.]*.json"), *folder.glob(f"*/{STUDY_FILE}")])


def _read(path: Path) -> Input | None:
    document = read_document(path)
    check_format_version(path, document)
    if (kind := _kind_of(document)) is None:
        return None
    runs = [parse_run(path, document)] if "benchmarks" in document else []
    if runs and runs[0].benchmarks:
        rows = (benchmark.facts for benchmark in runs[0].benchmarks.values())
        if all({"rank", "host", "kernel"} <= row.keys() for row in rows):
            kind = "cluster"  # even if the context has lost its list of ranks
    return Input("", kind, path, document, runs)


def _read_all(argument: Path) -> Iterator[Input]:
    foreign = "is not a result of bench, study, validate, hotloop-mpi or Google Benchmark"
    is_folder, found = argument.is_dir(), False
    for path in _files_in(argument) if is_folder else [argument]:
        if result := _read(path):
            found = True
            yield result
        elif is_folder:
            warn(f"left out {path}, which {foreign}")
    if not found:
        raise Refusal(f"{argument} holds no result" if is_folder else f"{argument} {foreign}")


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
        )
    )
    return alike and all(
        earlier.benchmarks.keys().isdisjoint(run.benchmarks) for earlier in first.runs
    )


def load_inputs(arguments: Sequence[Path]) -> list[Input]:
    found = {each.path.resolve(): each for argument in arguments for each in _read_all(argument)}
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
    return inputs

"""Copies of results that are small enough for a repository, and that every command still opens."""

import json
import shutil
from collections.abc import Collection, Iterable
from itertools import filterfalse
from pathlib import Path

from hotloop_tools.report.chapters.study_cells import StudyFiles
from hotloop_tools.report.points import OUR_VARIANTS, case_of, grouped
from hotloop_tools.results.documents import Json, check_format_version, read_document, reading
from hotloop_tools.results.runs import Benchmark, Run, load_run, result_text
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import to_json, write_file

_EXACT = ("flops", "bytes")


def _write_rows(path: Path, run: Run, rows: list[Json]) -> None:
    """Five digits are far more than a time is good for."""

    def rounded(key: str, value: object) -> object:
        return float(f"{value:.5g}") if isinstance(value, float) and key not in _EXACT else value

    short = [{key: rounded(key, value) for key, value in row.items()} for row in rows]
    write_file(path, result_text({"context": run.context, "benchmarks": short}))


def _without_constants(row: Json) -> Json:
    silent = ["per_family_instance_index"]
    if row.get("baseline_threads") == row["threads"]:
        silent += ["baseline_threads", "speedup", "efficiency"]
    return {key: value for key, value in row.items() if key not in silent}


def _without_slower_peers(benchmarks: list[Benchmark], spared: Collection[str]) -> list[Benchmark]:
    """`spared` are the precisions that keep every peer."""

    def is_kept(one: Benchmark) -> bool:
        return one.facts["variant"] in OUR_VARIANTS or one.facts["precision"] in spared

    peers = grouped(filterfalse(is_kept, benchmarks), case_of).values()
    fastest = [min(alike, key=lambda one: one.median_seconds) for alike in peers]
    return [*filter(is_kept, benchmarks), *fastest]


def copy_medians(runs: Iterable[tuple[Run, Collection[str]]], folder: Path) -> None:
    """A median's row also has the spread and the worst error of all repetitions.

    Only the first run of a benchmark is kept, so that `hotloop report` joins the files. Each
    run comes with the precisions in which it keeps every peer.
    """
    seen: set[str] = set()
    for run, spared in runs:
        new = [one for name, one in run.benchmarks.items() if name not in seen]
        seen.update(run.benchmarks)
        if kept := _without_slower_peers(new, spared):
            rows = [(one.aggregate("median") or one.repetitions)[0] for one in kept]
            _write_rows(folder / run.path.name, run, list(map(_without_constants, rows)))


def _copy_toolchain(toolchain: Json, explained: set[str], old: StudyFiles, new: StudyFiles) -> None:
    def ends_of(relative: str) -> tuple[Path, Path]:
        source, target = old.find(relative), new.find(relative)
        if not source or not target:
            raise ValueError(f"{toolchain['name']} lacks the path of a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        return source, target

    for relative in filter(None, [toolchain["log"], *(toolchain["crash"] or {}).values()]):
        shutil.copyfile(*ends_of(relative))
    source, target = ends_of(toolchain["results"])
    run = load_run(source)
    rows = [row for one in run.benchmarks.values() for row in one.errors + one.repetitions]
    _write_rows(target, run, rows)
    for benchmark in toolchain["benchmarks"]:
        benchmark.update(assembly=None, llvm_ir=None)
        if benchmark["analysis"] and benchmark["name"] in explained:
            source, target = ends_of(benchmark["analysis"])
            analysis = read_document(source)
            del analysis["loops"][1:]
            write_file(target, json.dumps(analysis, separators=(",", ":")))
        else:
            benchmark["analysis"] = None


def _clear_differences(toolchains: list[Json]) -> set[str]:
    benchmarks = [benchmark for toolchain in toolchains for benchmark in toolchain["benchmarks"]]
    return {one["name"] for one in benchmarks if one["verdict"] in ("faster", "slower")}


def copy_study(source: Path, target: Path) -> None:
    """Keeps every repetition and log. Of the code, only the hot loops of clear differences."""
    path = source / "study.json"
    study = read_document(path)
    check_format_version(path, study)
    with reading(path):
        if not study["complete"]:
            raise Refusal(f"the study in {source} did not finish: run it again to resume")
        if "--host-label" not in study["command"]:
            raise Refusal(
                f"the study in {source} has private paths: run it again with --host-label"
            )
        explained = _clear_differences(study["toolchains"])
        for toolchain in study["toolchains"]:
            _copy_toolchain(toolchain, explained, StudyFiles(source), StudyFiles(target))
    write_file(target / "study.json", to_json(study))

"""Joins a toolchain's rounds into one result, as if one `bench` had run them all."""

import copy
import shlex
import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.runs import seconds_of
from hotloop_tools.results.units import counted
from hotloop_tools.study.builder import Build
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Status
from hotloop_tools.study.harness import Session, bench_arguments, parts_of
from hotloop_tools.study.rounds import Round, are_all_rounds

_RATES = {"gflop_per_second": "flops", "gbyte_per_second": "bytes"}
_OF_ONE_REPETITION = ("round", "repetition_index", "spread", *_RATES)


@dataclass(frozen=True)
class Cell:
    """One benchmark under one toolchain. It has rows with times only if it is `ok`."""

    status: Status
    message: str | None
    rows: list[Json]


def _voided(benchmark: str, rows: Sequence[Json], message: str | None) -> list[Json]:
    name = f"{benchmark}/manual_time"
    unrun = {"name": name, "run_name": name, "run_type": "iteration", "iterations": 0}
    unrun_row = {
        **unrun,
        "time_unit": "ns",
        **parts_of(benchmark),
        "case": benchmark.split("/", 2)[2],
    }
    error = {"real_time": 0, "cpu_time": 0, "error_occurred": True, "error_message": message}
    return [
        {key: value for key, value in row.items() if key not in (*_RATES, "spread")} | error
        for row in rows or [unrun_row]
    ]


def gather_cell(benchmark: str, build: Build, rounds: Sequence[Round]) -> Cell:
    if build.status != "ok":
        message = f"{build.status}: {build.message}"
        return Cell(build.status, build.message, _voided(benchmark, [], message))
    rows: list[Json] = []
    for one in rounds:
        own = [
            {**row, "round": one.number}
            for row in (one.result or {}).get("benchmarks", [])
            if row["name"] == f"{benchmark}/manual_time"
        ]
        rows += own
        if not own:
            message = f"{one.status}: {one.message}"
            return Cell(one.status, one.message, _voided(benchmark, rows, message))
    if wrong := next((row["error_message"] for row in rows if row.get("error_occurred")), None):
        return Cell("wrong_answer", wrong, _voided(benchmark, rows, wrong))
    return Cell("ok" if rows else "pending", None, rows)


def void_idle_teams(cells: Sequence[Mapping[str, Cell]]) -> list[dict[str, Cell]]:
    """Given each toolchain's cells. A kernel may leave threads idle, but all builds must agree."""

    def judged(benchmark: str, cell: Cell) -> Cell:
        given = parts_of(benchmark)["threads"]
        timed = [one[benchmark] for one in cells if one[benchmark].status == "ok"]
        team = min(given, max(row["threads_used"] for one in timed for row in one.rows))
        for used in {row["threads_used"] for row in cell.rows} - {team}:
            why = f"it ran on {counted(used, 'thread')}, not on {team}: check its OpenMP settings"
            return Cell("unsupported", why, _voided(benchmark, cell.rows, f"unsupported: {why}"))
        return cell

    return [
        {name: judged(name, cell) if cell.status == "ok" else cell for name, cell in own.items()}
        for own in cells
    ]


def _variation(values: Sequence[float]) -> float:
    return statistics.stdev(values) / (statistics.mean(values) or 1)


def _aggregates(rows: Sequence[Json]) -> list[Json]:
    shared = {key: value for key, value in rows[0].items() if key not in _OF_ONE_REPETITION}
    aggregates = []
    for name, measure in (
        ("mean", statistics.mean),
        ("median", statistics.median),
        ("stddev", statistics.stdev),
        ("cv", _variation),
    ):
        aggregate = shared | {
            "name": f"{shared['name']}_{name}",
            "run_type": "aggregate",
            "aggregate_name": name,
            "aggregate_unit": "percentage" if name == "cv" else "time",
            "iterations": len(rows),
            **{key: measure([row[key] for row in rows]) for key in ("real_time", "cpu_time")},
        }
        if name in ("mean", "median"):
            seconds = seconds_of(aggregate)
            aggregate |= {rate: shared[work] / seconds / 1e9 for rate, work in _RATES.items()}
            aggregate["spread"] = rows[0]["spread"]
        aggregates.append(aggregate)
    return aggregates


def _numbered(family: int, cell: Cell) -> list[Json]:
    shared: Json = {"family_index": family, "repetitions": len(cell.rows)}
    has_aggregates = cell.status == "ok" and len(cell.rows) > 1
    if has_aggregates:
        shared["spread"] = _variation([row["real_time"] for row in cell.rows])
    rows = [row | shared | {"repetition_index": index} for index, row in enumerate(cell.rows)]
    return rows + _aggregates(rows) if has_aggregates else rows


def _context(
    study: Study, toolchain: Toolchain, session: Session, build: Build, rounds: Sequence[Round]
) -> Json:
    contexts = [one.result["context"] for one in rounds if one.result]
    context: Json = copy.deepcopy(contexts[0]) if contexts else {"executable": "hotloop"}
    context["host_name"] = session.node
    if not contexts:
        machine = copy.deepcopy(session.machine)
        machine["build"] |= {
            "compiler": build.compiler or "unknown",
            "build_type": "study",
            "flags": f"{toolchain.openmp} {toolchain.flags}".strip(),
        }
        context["hotloop"] = {"format_version": FORMAT_VERSION, "machine": machine}
        context["hotloop"] |= {
            "variants": session.variants,
            "peers": [],
            "skipped": [],
            "ceilings": [],
        }
    ours = context["hotloop"]
    ours["command"] = shlex.join(["hotloop", *bench_arguments(study.settings)])
    ours["complete"] = are_all_rounds(study, rounds) and not rounds[-1].ends_toolchain
    ours["machine"]["environment"].pop("LD_PRELOAD", None)
    # The advice to use the release preset is not for a study. Figures in a warning vary by round.
    warnings = [text for one in contexts for text in one["hotloop"]["machine"]["warnings"]]
    kinds = {"".join(filter(str.isalpha, text)): text for text in warnings}
    ours["machine"]["warnings"] = [text for text in kinds.values() if "release preset" not in text]
    return context


def joined_result(
    study: Study,
    toolchain: Toolchain,
    session: Session,
    build: Build,
    rounds: Sequence[Round],
    cells: Iterable[Cell],
) -> Json:
    rows = [row for family, cell in enumerate(cells) for row in _numbered(family, cell)]
    return {"context": _context(study, toolchain, session, build, rounds), "benchmarks": rows}

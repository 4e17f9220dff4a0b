"""Joins a toolchain's rounds into one result, as if one `bench` had run them all."""

import copy
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hotloop_tools.results.documents import FORMAT_VERSION, Json
from hotloop_tools.results.units import counted
from hotloop_tools.study.built import Build
from hotloop_tools.study.checks import Checks, obstacles
from hotloop_tools.study.definition import Study, Toolchain
from hotloop_tools.study.failures import Status
from hotloop_tools.study.folder import digest
from hotloop_tools.study.harness import Session, bench_arguments, parts_of
from hotloop_tools.study.rounds import Round, status_of_failure
from hotloop_tools.support.rules import ask


@dataclass(frozen=True)
class Cell:
    """One benchmark under one toolchain. Its times count only if it is `ok`."""

    status: Status
    message: str | None
    rows: list[Json]  # the repetitions of every round
    lacks_rounds: bool = False

    @property
    def failure(self) -> str | None:
        if self.status == "wrong_answer" or self.message is None:
            return self.message
        return f"{self.status}: {self.message}"


def gather_cells(
    study: Study, session: Session, build: Build, rounds: Sequence[Round], checks: Checks
) -> dict[str, Cell]:
    barred = obstacles(session, build, checks)
    return {
        name: Cell(barred[name].status, barred[name].message, [])
        if name in barred
        else _gather_cell(study, name, rounds)
        for name in session.benchmarks
    }


def _gather_cell(study: Study, benchmark: str, rounds: Sequence[Round]) -> Cell:
    rows: list[Json] = []
    for one in rounds:
        rows += (own := one.rows_of(benchmark))
        if one.ends_toolchain and not own:
            return Cell(one.status, one.message, rows)
    if failed := next((row for row in rows if row.get("error_occurred")), None):
        return Cell(status_of_failure(failed.get("failure")), failed["error_message"], rows)
    done = len({row["round"] for row in rows})
    return Cell("ok" if rows else "pending", None, rows, done < study.settings.rounds)


def void_idle_teams(cells: Sequence[Mapping[str, Cell]]) -> list[dict[str, Cell]]:
    """Given each toolchain's cells. A kernel may leave threads idle, but all builds must agree."""

    def judged(benchmark: str, cell: Cell) -> Cell:
        given = parts_of(benchmark)["threads"]
        timed = [one[benchmark] for one in cells if one[benchmark].status == "ok"]
        team = min(given, max(row["threads_used"] for one in timed for row in one.rows))
        for used in {row["threads_used"] for row in cell.rows} - {team}:
            why = f"it ran on {counted(used, 'thread')}, not on {team}: check its OpenMP settings"
            return Cell("unsupported", why, cell.rows)
        return cell

    return [
        {name: judged(name, cell) if cell.status == "ok" else cell for name, cell in own.items()}
        for own in cells
    ]


def joined_rows(cells: Mapping[str, Cell]) -> dict[str, list[Json]]:
    """By benchmark: its rows with their aggregates, rates and speed-ups, or else voided."""

    def item(name: str, cell: Cell) -> Json:
        benchmark = {"name": f"{name}/manual_time", **parts_of(name), "case": name.split("/", 2)[2]}
        return {"benchmark": benchmark, "rows": cell.rows, "failure": cell.failure}

    joined = ask("join-rounds", {}, map(item, cells, cells.values()))
    return dict(zip(cells, joined, strict=True))


def joined_context(
    study: Study,
    toolchain: Toolchain,
    session: Session,
    build: Build,
    rounds: Sequence[Round],
    cells: Mapping[str, Cell],
) -> Json:
    contexts = [one.result["context"] for one in rounds if one.result]
    context: Json = copy.deepcopy(contexts[0]) if contexts else {"executable": "hotloop"}
    context["host_name"] = session.node
    if not contexts:
        machine = copy.deepcopy(session.machine)
        context["hotloop"] = {"format_version": FORMAT_VERSION, "machine": machine}
        context["hotloop"] |= {"peers": [], "skipped": [], "ceilings": []}
    ours = context["hotloop"]
    ours["variants"] = list(dict.fromkeys(parts_of(name)["variant"] for name in session.benchmarks))
    if ours["machine"]["build"]["build_type"] != "study":  # no library of its own has said so
        ours["machine"]["build"] |= {
            "compiler": build.compiler or "unknown",
            "build_type": "study",
            "flags": f"{toolchain.openmp} {toolchain.flags}".strip(),
        }
    command = ["study", study.path.name] if study.user_code else bench_arguments(study.settings)
    ours["command"] = shlex.join(["hotloop", *command])
    lacks_rounds = any(cell.lacks_rounds for cell in cells.values())
    ours["complete"] = bool(rounds) and not rounds[-1].ends_toolchain and not lacks_rounds
    if rounds:
        ours["study"] = {
            "resolution": 100 * study.settings.resolution_share,
            "identity": digest(build.machine_code, rounds[0].conditions),
        }
    ours["machine"]["environment"].pop("LD_PRELOAD", None)
    # The advice to use the release preset is not for a study. Figures in a warning vary by round.
    warnings = [text for one in contexts for text in one["hotloop"]["machine"]["warnings"]]
    kinds = {"".join(filter(str.isalpha, text)): text for text in warnings}
    ours["machine"]["warnings"] = [text for text in kinds.values() if "release preset" not in text]
    return context

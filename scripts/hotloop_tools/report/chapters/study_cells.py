"""A study's heat map, and the hot loop or log behind each cell."""

import os
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.compare.comparison import DISTURBED
from hotloop_tools.compare.statistics import Estimate
from hotloop_tools.report.chapters.comparison import cell_of, describe_estimate
from hotloop_tools.report.chapters.hot_loops import hottest_loop, side_by_side
from hotloop_tools.report.chapters.machine import facts
from hotloop_tools.report.page import Block, Cell, Code, Detail, Grid, percent, times
from hotloop_tools.results.documents import Json, check_format_version, read_document, reading
from hotloop_tools.results.units import format_number, format_seconds, format_ulps
from hotloop_tools.support.errors import Refusal

_LOG_HEAD, _LOG_TAIL = 4_000, 16_000  # bytes


@dataclass
class StudyFiles:
    folder: Path

    def find(self, relative: str | None) -> Path | None:
        """A page gets sent on, so it must not take in a file from outside the study."""
        if not relative:
            return None
        path = self.folder / relative
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise Refusal(f"the study in {self.folder} refers to {relative}, which is outside it")
        return path

    def log(self, relative: str | None) -> Block:
        path = self.find(relative)
        if not path or not path.is_file():
            return "The log is not in the study's folder."
        with open(path, "rb") as file:
            data = file.read(_LOG_HEAD)
            if (skipped := os.path.getsize(path) - _LOG_HEAD - _LOG_TAIL) > 0:
                file.seek(skipped, os.SEEK_CUR)
                data += f"\n\n[{skipped:,} bytes are left out here]\n\n".encode()
            data += file.read()
        return Code(f"Log ({relative})", data.decode(errors="replace").replace("\r\n", "\n"))

    def analysis(self, relative: str | None) -> Json | None:
        path = self.find(relative)
        if not path or not path.is_file():
            return None
        check_format_version(path, analysis := read_document(path))
        return analysis

    def hot_loops(self, own: tuple[str, Json], base: tuple[str, Json] | None) -> list[Block]:
        """Each is a toolchain's name and its cell."""
        relative = own[1].get("analysis")
        if not (analysis := self.analysis(relative)):
            return ["The study has no loop analysis of this cell."]
        other = base and self.analysis(base[1].get("analysis"))
        with reading(self.folder / str(relative)):
            both = side_by_side({base[0]: other, own[0]: analysis}) if base and other else []
            return [*both, hottest_loop(analysis, str(relative))]


def _failure_detail(toolchain: Json, message: str | None, files: StudyFiles, anchor: str) -> Detail:
    crash = toolchain.get("crash") or {}
    values = [
        ("Status", toolchain["status"]),
        ("Message", toolchain.get("message")),
        ("This benchmark", message != toolchain.get("message") and message),
        ("Compiler", toolchain.get("compiler") or toolchain.get("cxx")),
        ("Flags", toolchain.get("flags")),
        ("For a bug report", ", ".join(filter(None, crash.values()))),
    ]
    blocks = [facts("", "Failure", values), files.log(toolchain.get("log"))]
    return Detail(anchor, str(toolchain["name"]), blocks)


def describe_placement(placement: Json) -> str:
    return f"alone moves its time by {percent(placement['effect'])}, through {placement['loop']}"


def describe_ulps(ulps: int | None) -> str:
    return format_ulps(ulps) + {None: "", 0: " bits"}.get(ulps, " units in the last place")


def _timed_cell(
    toolchain: Json, cell: Json, base: tuple[str, Json] | None, files: StudyFiles, anchor: str
) -> Cell:
    speedup, error = cell.get("speedup"), cell.get("error_ratio")
    time, rate = format_seconds(cell["seconds"]), cell["gflop_per_second"]
    rate = rate and f"{format_number(rate)} GFLOP/s"
    beside = [
        f"{times(one['speedup'])} over {one['variant']} ({one['verdict']})"
        for one in cell.get("beside") or []
        if one["speedup"]
    ]
    if speedup and cell.get("verdict"):
        estimate = Estimate(cell["verdict"], speedup, cell.get("low"), cell.get("high"))
        shown, judged = cell_of(estimate), f"{times(speedup)} ({describe_estimate(estimate)})"
    elif cell.get("disturbed"):
        shown, judged = cell_of(Estimate("inconclusive", note=DISTURBED)), None
    else:  # the baseline's cell, or one for which the baseline has no time
        shown, judged = Cell(rate or time, hint=time), None
    values = [
        ("Time", ", ".join(filter(None, [time, rate]))),
        ("Speed-up", judged),
        ("Beside ours", ", ".join(beside)),
        ("From the baseline's answer", describe_ulps(cell.get("ulps"))),
        ("Rounds", cell.get("rounds")),
        ("Disturbed", "in most rounds, which feed no verdict" * bool(cell.get("disturbed"))),
        ("Placement", cell.get("placement") and describe_placement(cell["placement"])),
        ("Difference", cell.get("difference")),
        (
            "Error ratio",
            error is not None
            and f"{format_number(error)}, with a limit of {cell['error_limit']:g}",
        ),
        ("Compiler", toolchain.get("compiler")),
        ("Flags", toolchain.get("flags")),
        ("Assembly", cell.get("assembly")),
        ("LLVM IR", cell.get("llvm_ir")),
        ("No analysis, because", cell.get("analysis_error")),
    ]
    blocks = [facts("", "Result", values), *files.hot_loops((toolchain["name"], cell), base)]
    shown.detail = Detail(anchor, f"{toolchain['name']}: {cell['name']}", blocks)
    return shown


def study_grid(study: Json, files: StudyFiles, anchor: str) -> Grid:
    toolchains = study["toolchains"]
    names = dict.fromkeys(
        cell["name"] for each in toolchains for cell in each.get("benchmarks") or []
    )
    grid = Grid([str(each["name"]) for each in toolchains], {str(name): [] for name in names})
    bases = {
        cell["name"]: (each["name"], cell)
        for each in toolchains
        for cell in each.get("benchmarks") or []
        if each["name"] == study.get("baseline")
    }
    for column, toolchain in enumerate(toolchains, start=1):
        cells = {cell["name"]: cell for cell in toolchain.get("benchmarks") or []}
        failures: dict[str | None, Detail] = {}
        for row, name in enumerate(names, start=1):
            cell = cells.get(name, {"status": "pending"})
            if cell["status"] == "ok":
                base = bases.get(name) if toolchain["name"] != study.get("baseline") else None
                shown = _timed_cell(toolchain, cell, base, files, f"{anchor}-loop-{column}-{row}")
            else:
                if (message := cell.get("message")) not in failures:
                    link = f"{anchor}-log-{column}" + f"-{row}" * bool(failures)
                    failures[message] = _failure_detail(toolchain, message, files, link)
                failure = failures[message]
                text, hint = cell["status"].replace("_", " "), cell.get("message") or ""
                shown = Cell(text, failed=cell["status"] != "pending", hint=hint, detail=failure)
            grid.rows[str(name)].append(shown)
    return grid

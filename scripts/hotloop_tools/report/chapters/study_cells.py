"""A study's heat map, and the hot loop or log behind each cell."""

import os
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.compare.comparison import DISTURBED
from hotloop_tools.compare.statistics import Estimate
from hotloop_tools.loops.render import render as render_analysis
from hotloop_tools.report.chapters.comparison import cell_of, describe_estimate
from hotloop_tools.report.chapters.machine import facts
from hotloop_tools.report.page import Block, Cell, Code, Detail, Grid, percent, times
from hotloop_tools.results.documents import Json, check_format_version, read_document, reading
from hotloop_tools.results.units import format_number, format_seconds
from hotloop_tools.support.errors import Refusal

_LOG_HEAD, _LOG_TAIL = 4_000, 16_000  # bytes
_MOST_INSTRUCTIONS = 100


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

    def hot_loop(self, relative: str | None) -> Block:
        path = self.find(relative)
        if not path or not path.is_file():
            return "The study has no loop analysis of this cell."
        analysis = read_document(path)
        check_format_version(path, analysis)
        caption = "Hot loop"
        with reading(path):
            del analysis["loops"][1:]
            for loop in analysis["loops"]:
                if len(loop["listing"]) > _MOST_INSTRUCTIONS:
                    caption += f": the first {_MOST_INSTRUCTIONS} of {len(loop['listing'])} lines"
                    del loop["listing"][_MOST_INSTRUCTIONS:]
            _, _, untitled = render_analysis(analysis).partition("\n")
            caption += f" ({relative}, modelled for {analysis['cpu']})"
        return Code(caption, untitled.strip() or "No hot inner loop was found.", wraps=False)


def _failure_detail(toolchain: Json, files: StudyFiles, anchor: str) -> Detail:
    crash = toolchain.get("crash") or {}
    values = [
        ("Status", toolchain["status"]),
        ("Message", toolchain.get("message")),
        ("Compiler", toolchain.get("compiler") or toolchain.get("cxx")),
        ("Flags", toolchain.get("flags")),
        ("For a bug report", ", ".join(filter(None, crash.values()))),
    ]
    blocks = [facts("", "Failure", values), files.log(toolchain.get("log"))]
    return Detail(anchor, str(toolchain["name"]), blocks)


def describe_placement(placement: Json) -> str:
    return f"alone moves its time by {percent(placement['effect'])}, through {placement['loop']}"


def _timed_cell(toolchain: Json, cell: Json, files: StudyFiles, anchor: str) -> Cell:
    speedup, error = cell.get("speedup"), cell.get("error_ratio")
    rate = f"{format_number(cell['gflop_per_second'])} GFLOP/s"
    if speedup and cell.get("verdict"):
        estimate = Estimate(cell["verdict"], speedup, cell.get("low"), cell.get("high"))
        shown, judged = cell_of(estimate), f"{times(speedup)} ({describe_estimate(estimate)})"
    elif cell.get("disturbed"):
        shown, judged = cell_of(Estimate("inconclusive", note=DISTURBED)), None
    else:  # the baseline's cell, or one for which the baseline has no time
        shown, judged = Cell(rate, hint=format_seconds(cell["seconds"])), None
    values = [
        ("Time", f"{format_seconds(cell['seconds'])}, {rate}"),
        ("Speed-up", judged),
        ("Rounds", cell.get("rounds")),
        ("Disturbed", "in most rounds, which feed no verdict" * bool(cell.get("disturbed"))),
        ("Placement", cell.get("placement") and describe_placement(cell["placement"])),
        ("Difference", cell.get("difference")),
        (
            "Error ratio",
            error and f"{format_number(error)}, with a limit of {cell['error_limit']:g}",
        ),
        ("Compiler", toolchain.get("compiler")),
        ("Flags", toolchain.get("flags")),
        ("Assembly", cell.get("assembly")),
        ("LLVM IR", cell.get("llvm_ir")),
        ("No analysis, because", cell.get("analysis_error")),
    ]
    blocks = [facts("", "Result", values), files.hot_loop(cell.get("analysis"))]
    shown.detail = Detail(anchor, f"{toolchain['name']}: {cell['name']}", blocks)
    return shown


def study_grid(study: Json, files: StudyFiles, anchor: str) -> Grid:
    toolchains = study["toolchains"]
    names = dict.fromkeys(
        cell["name"] for each in toolchains for cell in each.get("benchmarks") or []
    )
    grid = Grid([str(each["name"]) for each in toolchains], {str(name): [] for name in names})
    for column, toolchain in enumerate(toolchains, start=1):
        cells = {cell["name"]: cell for cell in toolchain.get("benchmarks") or []}
        failure = None
        for row, name in enumerate(names, start=1):
            cell = cells.get(name, {"status": "pending"})
            if cell["status"] == "ok":
                shown = _timed_cell(toolchain, cell, files, f"{anchor}-loop-{column}-{row}")
            else:
                failure = failure or _failure_detail(toolchain, files, f"{anchor}-log-{column}")
                text, hint = cell["status"].replace("_", " "), cell.get("message") or ""
                shown = Cell(text, failed=cell["status"] != "pending", hint=hint, detail=failure)
            grid.rows[str(name)].append(shown)
    return grid

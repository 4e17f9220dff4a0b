"""A study's findings for the terminal."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import format_number, format_seconds
from hotloop_tools.support.text import format_table, printable

_WIDTH = 100
_MARKS = {"same": "=", "inconclusive": "?"}


def _figure(value: float | None) -> str:
    return "" if value is None else format_number(value)


def _toolchains(summary: Json) -> str:
    rows = [["Toolchain", "Status", "Target", "Build s", "Code KiB", "Threads", "Speed-up"]]
    for one in summary["toolchains"]:
        kibibytes = one["code_bytes"] and one["code_bytes"] / 1024
        rows.append(
            [
                *(one[key] or "" for key in ("name", "status", "target_cpu")),
                *map(_figure, (one["build_seconds"], kibibytes)),
                str(one["threads_used"] or ""),
                _figure(one["geometric_mean"]),
            ]
        )
    return format_table(rows, left_aligned=3)


def _cell_text(cell: Json, is_baseline: bool) -> str:
    if cell["status"] != "ok":
        return str(cell["status"])
    if is_baseline or cell["speedup"] is None:
        return format_seconds(cell["seconds"])
    return f"{_MARKS.get(cell['verdict'], '')}{format_number(cell['speedup'])}"


def _speedups(summary: Json) -> list[str]:
    """As many tables as it takes to fit the toolchains into the width."""
    timed = [one for one in summary["toolchains"] if any(c["seconds"] for c in one["benchmarks"])]
    if not timed:
        return []
    names = ["Benchmark", *(cell["name"] for cell in timed[0]["benchmarks"])]
    groups = [[names]]
    for one in sorted(timed, key=lambda one: one["name"] != summary["baseline"]):
        is_baseline = one["name"] == summary["baseline"]
        column = [one["name"], *(_cell_text(cell, is_baseline) for cell in one["benchmarks"])]
        width = sum(max(map(len, texts)) + 2 for texts in [*groups[-1], column]) - 2
        if width > _WIDTH and len(groups[-1]) > 1:
            groups.append([names])
        groups[-1].append(column)
    legend = f"Speed-up over {summary['baseline']} (= same, ? inconclusive)\n"
    tables = [format_table(list(zip(*group, strict=True)), left_aligned=1) for group in groups]
    return [legend + tables[0], *tables[1:]] if len(timed) > 1 else tables


def _explanations(summary: Json) -> list[str]:
    """Of the largest sure difference in each kernel and variant."""
    differing = defaultdict(list)
    for one in summary["toolchains"]:
        for cell in one["benchmarks"]:
            if cell["difference"] and cell["verdict"] in ("faster", "slower"):
                differing[cell["kernel"], cell["variant"]].append(cell)
    paragraphs = []
    for cells in differing.values():
        cell = max(cells, key=lambda cell: abs(math.log(cell["speedup"])))
        text = f"{cell['name']}, speed-up {format_number(cell['speedup'])}: {cell['difference']}"
        paragraphs.append(textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False) + "\n")
    return paragraphs


def _notes(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    lines = []
    warned = defaultdict(list)
    for one in summary["toolchains"]:
        if one["status"] != "ok":
            lines += [f"{one['name']}: {one['message']}", f"  see {folder / one['log']}"]
            if commands := checks.get(one["name"]):
                lines += ["  and to find the cases that it gets wrong, run"]
                lines += [f"    {command}" for command in commands]
        unanalysed = [
            cell["analysis_error"] for cell in one["benchmarks"] if cell["analysis_error"]
        ]
        for text in one["warnings"] + [f"no loop analysis: {why}" for why in unanalysed[:1]]:
            warned[text].append(one["name"])
    lines += [f"warning for {', '.join(names)}: {text}" for text, names in warned.items()]
    cells = (cell for one in summary["toolchains"] for cell in one["benchmarks"])
    if any(cell["verdict"] == "inconclusive" for cell in cells):
        lines.append("To settle a ?, raise `rounds` in the file and run this again.")
    return "".join(f"{printable(line)}\n" for line in lines)


def format_summary(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    """`checks` has the commands that validate a toolchain's library."""
    parts = [_toolchains(summary), *_speedups(summary), *_explanations(summary)]
    return "\n".join(filter(None, [*parts, _notes(summary, folder, checks)]))

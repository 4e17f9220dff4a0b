"""A study's findings for the terminal."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import counted, format_number, format_seconds
from hotloop_tools.support.text import format_table, printable

_WIDTH = 100
_MARKS = {"same": "=", "inconclusive": "?"}


def _figure(value: float | None) -> str:
    return "" if value is None else format_number(value)


def _percent(share: float) -> str:
    return f"{100 * min(share, 9.99):.{1 if share < 0.0995 else 0}f}%"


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
    if cell["disturbed"] and (is_baseline or not cell["low"]):
        return "disturbed"
    if is_baseline or cell["speedup"] is None:
        return format_seconds(cell["seconds"])
    margin = f" +-{_percent(cell['high'] / cell['speedup'] - 1)}" if cell["high"] else ""
    return f"{_MARKS.get(cell['verdict'], '')}{format_number(cell['speedup'])}{margin}"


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
    resolution = f"{summary['settings']['resolution']:g} %"
    legend = f"Speed-up over {summary['baseline']} (= same within {resolution}, ? inconclusive)\n"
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


def _placements(summary: Json) -> str:
    """For each benchmark, the toolchain that placement moves most."""
    moved = defaultdict(list)
    for one in summary["toolchains"]:
        for cell in filter(lambda cell: cell["placement"], one["benchmarks"]):
            moved[cell["name"]].append((one["name"], cell["placement"]))
    text = ""
    for benchmark, found in moved.items():
        name, worst = max(found, key=lambda pair: pair[1]["effect"])
        others = f" It moves {counted(len(found) - 1, 'other toolchain')} too." * (len(found) > 1)
        sentence = (
            f"{benchmark}: placement alone moves {name} by {_percent(worst['effect'])}, through"
            f" {worst['loop']}.{others} Its speed-ups are means over the placements."
        )
        text += textwrap.fill(printable(sentence), _WIDTH, break_on_hyphens=False) + "\n"
    return text


def _notes(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    lines = []
    warned = defaultdict(list)
    for one in summary["toolchains"]:
        if one["status"] != "ok":
            lines += [f"{one['name']}: {one['message']}", f"  see {folder / one['log']}"]
            if commands := checks.get(one["name"]):
                lines += ["  and to find the cases that it gets wrong, run"]
                lines += [f"    {command}" for command in commands]
        if one["identical_to"]:
            lines.append(f"{one['name']} has machine code identical to {one['identical_to']}'s.")
        if disturbed := sum(cell["disturbed"] for cell in one["benchmarks"]):
            text = f"other work disturbed most rounds of {counted(disturbed, 'benchmark')}"
            warned[f"{text}, and those feed no verdict"].append(one["name"])
        unanalysed = [
            cell["analysis_error"] for cell in one["benchmarks"] if cell["analysis_error"]
        ]
        for text in one["warnings"] + [f"no loop analysis: {why}" for why in unanalysed[:1]]:
            warned[text].append(one["name"])
    lines += [f"warning for {', '.join(names)}: {text}" for text, names in warned.items()]
    cells = (cell for one in summary["toolchains"] for cell in one["benchmarks"])
    if any(cell["verdict"] == "inconclusive" for cell in cells):
        lines.append(
            f"To settle a ?, raise `budget` in the file above {summary['settings']['budget']:g}"
            " seconds, and run this again."
        )
    return "".join(f"{printable(line)}\n" for line in lines)


def format_summary(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    """`checks` has the commands that validate a toolchain's library."""
    parts = [
        _toolchains(summary),
        *_speedups(summary),
        *_explanations(summary),
        _placements(summary),
    ]
    return "\n".join(filter(None, [*parts, _notes(summary, folder, checks)]))

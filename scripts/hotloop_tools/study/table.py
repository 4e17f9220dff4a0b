"""A study's findings for the terminal."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.results.units import counted, format_number, format_seconds, format_ulps
from hotloop_tools.study.user_tables import SOURCE
from hotloop_tools.support.text import format_table, printable

_WIDTH = 100
_MOST_CAUSES = 8
_MARKS = {"same": "=", "inconclusive": "?"}


def _figure(value: float | None) -> str:
    return "" if value is None else format_number(value)


def _percent(share: float) -> str:
    return f"{100 * min(share, 9.99):.{1 if share < 0.0995 else 0}f}%"


def _toolchains(summary: Json) -> str:
    rows = [
        ["Toolchain", "Status", "Target", "Build s", "Code KiB", "Threads", "Valid", "Speed-up"]
    ]
    for one in summary["toolchains"]:
        kibibytes = one["code_bytes"] and one["code_bytes"] / 1024
        cases = one["validation"]["passed"] + one["validation"]["failed"]
        rows.append(
            [
                *(one[key] or "" for key in ("name", "status", "target_cpu")),
                *map(_figure, (one["build_seconds"], kibibytes)),
                str(one["threads_used"] or ""),
                "{passed}/{}".format(cases, **one["validation"]) if cases else "",
                _figure(one["geometric_mean"]),
            ]
        )
    return format_table(rows, left_aligned=3)


def _paragraph(text: str) -> str:
    return textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False) + "\n"


def _speedup_text(estimate: Json) -> str:
    speedup, high = estimate["speedup"], estimate["high"]
    margin = f" +-{_percent(high / speedup - 1)}" if high else ""
    return f"{_MARKS.get(estimate['verdict'], '')}{format_number(speedup)}{margin}"


def _cell_text(cell: Json, is_baseline: bool) -> str:
    if cell["status"] != "ok":
        return str(cell["status"])
    if cell["disturbed"] and (is_baseline or not cell["low"]):
        return "disturbed"
    if is_baseline or cell["speedup"] is None:
        return format_seconds(cell["seconds"])
    return _speedup_text(cell)


def _grid(summary: Json, columns: Sequence[Sequence[str]]) -> str:
    """As many tables as it takes to fit the columns into the width."""
    names = ["Benchmark", *(cell["name"] for cell in summary["toolchains"][0]["benchmarks"])]
    groups: list[list[Sequence[str]]] = [[names]]
    for column in columns:
        width = sum(max(map(len, texts)) + 2 for texts in [*groups[-1], column]) - 2
        if width > _WIDTH and len(groups[-1]) > 1:
            groups.append([names])
        groups[-1].append(column)
    return "\n".join(format_table(list(zip(*one, strict=True)), left_aligned=1) for one in groups)


def _speedups(summary: Json) -> str:
    baseline, resolution = summary["baseline"], summary["settings"]["resolution"]
    timed = [one for one in summary["toolchains"] if any(c["seconds"] for c in one["benchmarks"])]
    columns = [
        [one["name"], *(_cell_text(cell, one["name"] == baseline) for cell in one["benchmarks"])]
        for one in sorted(timed, key=lambda one: one["name"] != baseline)
    ]
    legend = f"Speed-up over {baseline} (= same within {resolution:g} %, ? inconclusive)\n"
    return legend * (len(timed) > 1) + _grid(summary, columns) if timed else ""


def _distances(summary: Json) -> str:
    found = {one["name"]: [c["ulps"] for c in one["benchmarks"]] for one in summary["toolchains"]}
    columns = [
        [name, *map(format_ulps, ulps)] for name, ulps in found.items() if set(ulps) != {None}
    ]
    legend = f"Distance from the answer of {summary['baseline']}, in units in the last place\n"
    return legend + _grid(summary, columns) if columns else ""


def _beside(summary: Json) -> str:
    rows = [
        [cell["name"], one["name"], rival["variant"], _speedup_text(rival)]
        for one in summary["toolchains"]
        for cell in one["benchmarks"]
        for rival in cell["beside"]
        if rival["speedup"]
    ]
    heading = ["Your variant", "Toolchain", "Beside our", "Speed-up"]
    return format_table([heading, *sorted(rows, key=lambda row: row[0])], 3) if rows else ""


def _conclusion(summary: Json) -> str:
    """Of a study that has only one verdict."""
    base, *others = sorted(summary["toolchains"], key=lambda t: t["name"] != summary["baseline"])
    if len(others) != 1 or len(base["benchmarks"]) != 1:
        return ""
    other, (cell,) = others[0], others[0]["benchmarks"]
    both = f"{other['name']} and {base['name']}"
    if failed := [
        f"{one['name']} is {one['status']}" for one in (base, other) if one["status"] != "ok"
    ]:
        return _paragraph(f"There is no winner: {' and '.join(failed)}.")
    text = f"It is not settled which of {both} is faster."
    if cell["verdict"] == "same":
        text = f"{both} are equally fast, within {summary['settings']['resolution']:g} %."
    elif cell["verdict"] in ("faster", "slower"):
        winner, loser, sign = (other, base, 1) if cell["speedup"] > 1 else (base, other, -1)
        low, ratio, high = map(
            format_number, sorted(cell[k] ** sign for k in ("low", "speedup", "high"))
        )
        text = f"{winner['name']} is {ratio} times as fast as {loser['name']} ({low} to {high})."
    return _paragraph(f"{text} Both are right.")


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
        paragraphs.append(_paragraph(text))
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
        text += _paragraph(sentence)
    return text


def _other_failures(toolchain: Json) -> list[str]:
    """Than the one that its message tells of: each cause once, and the families of failed cases."""
    causes = {
        cell["message"]: cell["name"] for cell in toolchain["benchmarks"][::-1] if cell["message"]
    }
    lines = [f"  {name}: {why}" for why, name in causes.items() if why not in toolchain["message"]][
        ::-1
    ]
    families = defaultdict(list)
    for one in toolchain["validation"]["failures"]:
        if one["variant"] != SOURCE:
            families["{kernel}/{variant}/{precision}".format_map(one)].append(
                one["case"].split("/")[0]
            )
    lines = lines[:_MOST_CAUSES]
    for subject, names in families.items():
        lines.append(f"  {subject} fails the cases {', '.join(dict.fromkeys(names))}")
    return lines


def _notes(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    lines = []
    warned = defaultdict(list)
    for one in summary["toolchains"]:
        if one["status"] != "ok":
            lines += [f"{one['name']}: {one['message']}", *_other_failures(one)]
            lines.append(f"  see {folder / one['log']}")
            files = [str(folder / file) for file in (one["crash"] or {}).values() if file]
            lines += [f"  a bug report needs {', '.join(files)}"] * bool(files)
            if commands := checks.get(one["name"]):
                lines += ["  and to find the cases that it gets wrong, run"]
                lines += [f"    {command}" for command in commands]
        elif not one["validation"]["passed"]:
            warned["it was timed by a release that did not validate its builds"].append(one["name"])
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
            f"To settle a ?, run this again with a budget of over {summary['settings']['budget']:g}"
            " s: --budget beside --with, or else `budget` in the file."
        )
    return "".join(f"{printable(line)}\n" for line in lines)


def format_summary(summary: Json, folder: Path, checks: Mapping[str, list[str]]) -> str:
    """`checks` has the commands that validate a toolchain's library."""
    parts = [
        _conclusion(summary),
        _toolchains(summary),
        _speedups(summary),
        _distances(summary),
        _beside(summary),
        *_explanations(summary),
        _placements(summary),
    ]
    return "\n".join(filter(None, [*parts, _notes(summary, folder, checks)]))

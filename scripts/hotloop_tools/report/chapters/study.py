"""A compiler study: schemas/study.schema.json has its fields."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.chapters.study_cells import StudyFiles, describe_placement, study_grid
from hotloop_tools.report.chapters.study_check import ALTERED, check_study
from hotloop_tools.report.chapters.timings import add_timings
from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.heat_map import heat_map_charts
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import (
    Block,
    Chapter,
    Code,
    HeatMap,
    Level,
    Table,
    listed,
    shortened,
    times,
)
from hotloop_tools.report.points import grouped, points_of
from hotloop_tools.results.documents import Json
from hotloop_tools.results.runs import Run, load_run
from hotloop_tools.results.units import counted, format_number

_SWITCH = {True: "on", False: "off", None: None}
_FAILURE_WORDS = {
    "wrong_answer": "gave a wrong answer",
    "missing": "could not be found",
    "unsupported": "cannot be used as asked",
    "build_error": "did not build",
    "compiler_crash": "crashed the compiler",
    "run_crash": "crashed while running",
    "timeout": "ran out of time",
    "pending": "did not get to run",
    ALTERED: "had other results than study.json says",
}


def _failures(study: Json) -> Iterator[str]:
    failed = [toolchain for toolchain in study["toolchains"] if toolchain["status"] != "ok"]
    for status, alike in grouped(failed, lambda toolchain: str(toolchain["status"])).items():
        text = f"{listed(each['name'] for each in alike)} {_FAILURE_WORDS.get(status, status)}"
        if message := alike[0].get("message"):
            text += f"{'. The first' if alike[1:] else ''}: {shortened(message, 240)}"
        yield text
    if study.get("complete") is False:
        yield "The study was interrupted. Running it again resumes it."


def _cells(study: Json) -> list[tuple[Json, Json]]:
    return [(each, cell) for each in study["toolchains"] for cell in each.get("benchmarks") or []]


def _clear_cells(study: Json) -> list[tuple[Json, Json]]:
    """Each toolchain and cell that differs from the baseline, by the most first."""
    found = [pair for pair in _cells(study) if pair[1].get("verdict") in ("faster", "slower")]
    return sorted(found, key=lambda pair: min(pair[1]["speedup"], 1 / pair[1]["speedup"]))


def _results(study: Json) -> Iterator[str]:
    baseline = study.get("baseline")
    passed = [toolchain for toolchain in study["toolchains"] if toolchain["status"] == "ok"]
    toolchains = counted(len(study["toolchains"]), "toolchain")
    yield f"{len(passed)} of {toolchains} built and gave right answers."
    # A toolchain that failed anywhere is never the winner.
    rivals = [each for each in passed if each["name"] != baseline and each.get("geometric_mean")]
    if not rivals:
        return
    rivals.sort(key=lambda toolchain: -toolchain["geometric_mean"])
    best, worst = (
        f"{times(each['geometric_mean'])} for {each['name']}" for each in (rivals[0], rivals[-1])
    )
    span = f"ranges from {worst} to {best}" if rivals[1:] else f"is {best}"
    yield f"The geometric mean of the speed-ups over {baseline} {span}."
    verdicts = Counter(cell.get("verdict") for _, cell in _cells(study) if cell.get("verdict"))
    tally = listed((f"{count} {verdict}" for verdict, count in verdicts.most_common()), most=5)
    yield f"Of {counted(verdicts.total(), 'comparison')}: {tally}."
    clear = [pair for pair in _clear_cells(study) if pair[0]["status"] == "ok"]
    if not clear:
        yield f"None of them is clearly faster or slower than {baseline} in any benchmark."
    for verdict, noun in (("faster", "gain"), ("slower", "loss")):
        for toolchain, cell in [pair for pair in clear if pair[1]["verdict"] == verdict][:1]:
            low, high = (format_number(cell[end]) for end in ("low", "high"))
            yield (
                f"The largest clear {noun} is {times(cell['speedup'])} ({low} to {high}), by"
                f" {toolchain['name']} on {cell['name']}. {cell.get('difference') or ''}"
            )


def _cautions(study: Json) -> Iterator[str]:
    toolchains = study["toolchains"]
    for each in toolchains:
        if each.get("identical_to"):
            yield f"{each['name']} has machine code identical to {each['identical_to']}'s"
    if moved := [pair for pair in _cells(study) if pair[1].get("placement")]:
        toolchain, cell = max(moved, key=lambda pair: pair[1]["placement"]["effect"])
        yield (
            f"Where the code lies matters in {counted(len(moved), 'cell')}, whose speed-ups are"
            f" means over the placements. Most in {cell['name']} of {toolchain['name']}: placement"
            f" {describe_placement(cell['placement'])}"
        )
    warnings = [(text, each["name"]) for each in toolchains for text in each.get("warnings") or []]
    for text, pairs in grouped(warnings, lambda pair: pair[0]).items():
        yield f"{listed(name for _, name in pairs)}: {text}"


def _toolchains_table(toolchains: Sequence[Json]) -> Table:
    records = [
        {
            "Toolchain": each["name"],
            "Status": each["status"],
            "Cases passed": (each.get("validation") or {}).get("passed"),
            "Cases failed": (each.get("validation") or {}).get("failed"),
            "Compiler": each.get("compiler") or each.get("cxx"),
            "Flags": each.get("flags", "") + " (with a profile)" * bool(each.get("pgo")),
            "Target": each.get("target_cpu"),
            "Speed-up (×)": each.get("geometric_mean") and float(each["geometric_mean"]),
            "Build (s)": each.get("build_seconds"),
            "Code (KiB)": each.get("code_bytes") and each["code_bytes"] / 1024,
            "Threads used": each.get("threads_used"),
            "Flush to zero": _SWITCH[each.get("flush_to_zero")],
        }
        for each in toolchains
    ]
    return Table.of("toolchains", "How each was built", records)


def _failed_cases_table(toolchains: Sequence[Json]) -> Table:
    records = [
        {"toolchain": each["name"], **failure}
        for each in toolchains
        for failure in (each.get("validation") or {}).get("failures", [])
    ]
    fields = ("toolchain", "kernel", "variant", "precision", "case", "message")
    return Table.of("failed-cases", "Failed cases, a few of each kind", records, fields)


def _beside_table(study: Json) -> Table:
    rows = [
        [
            toolchain["name"],
            cell["name"],
            *(one[key] for key in ("variant", "verdict", "speedup", "low", "high")),
        ]
        for toolchain, cell in _cells(study)
        for one in cell.get("beside") or []
    ]
    columns = (
        "Toolchain",
        "Benchmark",
        "Beside our",
        "Verdict",
        "Speed-up (×)",
        "Low (×)",
        "High (×)",
    )
    return Table("variants", "Your variants beside ours", columns, rows)


def _cells_table(toolchains: Sequence[Json]) -> Table:
    records = [
        {
            "Toolchain": toolchain["name"],
            "Benchmark": cell["name"],
            "Status": cell["status"],
            "Verdict": cell.get("verdict"),
            "Speed-up (×)": cell.get("speedup") and float(cell["speedup"]),
            "Low (×)": cell.get("low"),
            "High (×)": cell.get("high"),
            "From the baseline (ulp)": cell.get("ulps"),
            "Remark": cell.get("message") or cell.get("difference"),
        }
        for toolchain in toolchains
        for cell in toolchain.get("benchmarks") or []
    ]
    return Table.of("speed-ups", "Every cell, with its interval", records).fold()


def _differences_table(study: Json) -> Table:
    rows = [
        [toolchain["name"], cell["name"], float(cell["speedup"]), cell["difference"]]
        for toolchain, cell in _clear_cells(study)
        if cell.get("difference")
    ]
    columns = ("Toolchain", "Benchmark", "Speed-up (×)", "Hot loops")
    return Table("differences", "The largest clear differences", columns, rows, most_shown=8)


def _load_runs(files: StudyFiles, toolchains: Sequence[Json]) -> dict[str, Run]:
    """A toolchain that passed must have its results."""
    paths = {each["name"]: (files.find(each.get("results")), each["status"]) for each in toolchains}
    return {
        name: load_run(path)
        for name, (path, status) in paths.items()
        if path and (status == "ok" or path.exists())
    }


def _provenance(study: Json, harness: Run) -> list[Block]:
    blocks = machine.describe_machine(harness, build_caption="Build of the harness")
    if definition := study.get("definition"):
        blocks.append(Code("The study's file", str(definition)))
    return blocks + machine.repeat_with([study.get("command")])


def study_chapter(source: Input, anchor: str, styles: Styles) -> Chapter:
    study, files = source.document, StudyFiles(source.path.parent)
    toolchains, baseline = study["toolchains"], str(study.get("baseline"))
    runs = _load_runs(files, toolchains)
    check_study(study, runs)
    context = {
        "host_name": study.get("host_name"),
        "date": next((run.context["date"] for run in runs.values() if "date" in run.context), None),
        "hotloop": {"machine": study.get("machine")},
    }
    harness = Run(Path(), context, {}, {})
    chapter = Chapter(source.title, machine.origin_of(harness))
    chapter.find(Level.FAILURE, *_failures(study))
    if disturbed := [f"{t['name']} on {c['name']}" for t, c in _cells(study) if c.get("disturbed")]:
        text = f"Other work disturbed most rounds of {counted(len(disturbed), 'cell')}"
        chapter.find(Level.OUTLIER, f"{text}, and those feed no verdict: {listed(disturbed, 2)}")
    chapter.find(Level.RESULT, *_results(study))
    chapter.find(Level.CAUTION, *_cautions(study))

    if (grid := study_grid(study, files, anchor)).rows:
        caption = f"Speed-up over {baseline}. A cell leads to its hot loop, or else to its log."
        heat_map = HeatMap(caption, grid, heat_map_charts(grid, baseline))
        chapter.add(
            "Compilers by kernels",
            [heat_map, _differences_table(study), _beside_table(study), _cells_table(toolchains)],
        )
    chapter.add("Toolchains", [_toolchains_table(toolchains), _failed_cases_table(toolchains)])
    points = [
        point for name, run in runs.items() for point in points_of(run.benchmarks.values(), name)
    ]
    points.sort(key=lambda point: point.case)
    note = "A point is the median of a toolchain's rounds, and a vertical line their range."
    add_timings(chapter, points, [], styles, note)
    chapter.add("Machine and build", _provenance(study, harness))
    return chapter

"""The runs that scripts/check-gpu makes, and their page."""

from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from hotloop_tools.publishing.pages import method, page, paragraph, table
from hotloop_tools.publishing.survey import Survey, WrongAnswer, load_sound_run
from hotloop_tools.publishing.tables import format_lead
from hotloop_tools.report.points import Case, case_of, grouped
from hotloop_tools.results.documents import Json, read_document
from hotloop_tools.results.markdown import escaped
from hotloop_tools.results.runs import Run, seconds_of
from hotloop_tools.results.units import counted, format_number, format_seconds
from hotloop_tools.support.errors import Refusal


@dataclass(frozen=True)
class Target:
    kernel: str
    figure: str  # a key of the rows
    over: str
    least: float


_TARGETS = (
    Target("cholesky_batch", "lead", "cuSOLVER's potrfBatched", 1.5),
    Target("lu_batch", "lead", "cuBLAS's getrfBatched", 1.5),
    Target("gaussian", "lead", "cuSOLVER's unpivoted getrf", 0.8),
    Target("gaussian", "over_reference", "Rodinia's kernels", 10),
    Target("advance_position_packed", "copy_share", "A copy within the device", 0.85),
)
_FIGURES = {"lead": "Over the peer", "over_reference": "Over Rodinia", "copy_share": "Of a copy"}


def load_gpu_runs(folder: Path) -> list[Run]:
    validation = folder / "validation.json"
    if read_document(validation).get("passed") is not True:
        raise WrongAnswer(f"nothing is published: {validation} did not pass")
    runs = [load_sound_run(path) for path in sorted(set(folder.glob("*.json")) - {validation})]
    if len({repr(run.ours.get("gpu")) for run in runs}) != 1 or "gpu" not in runs[0].ours:
        raise Refusal(f"{folder} must hold the runs of one GPU, as scripts/check-gpu leaves them")
    return runs


def _targets_table(rows: dict[Case, Json]) -> str:
    lines = [["Kernel", "Our speed over", "Precision", "Sizes", "Target", "Least", "Mean"]]
    for target in _TARGETS:
        cases = [c for c in rows if c.kernel == target.kernel and target.figure in rows[c]]
        for precision, alike in grouped(cases, lambda case: case.precision).items():
            figures = [rows[case][target.figure] for case in alike]
            sizes = " to ".join(dict.fromkeys([alike[0].extent, alike[-1].extent]))
            least = format_lead(min(figures), target.least)
            verdict = least + " (missed)" * (min(figures) < target.least)
            mean = format_number(geometric_mean(figures))
            lines.append(
                [target.kernel, target.over, precision, sizes, f"{target.least:g}", verdict, mean]
            )
    return table(lines, left_aligned=4)


def _cases_table(rows: dict[Case, Json]) -> str:
    lines = [["Kernel", "Precision", "Size", "Time", "Transfers", "GFLOP/s", *_FIGURES.values()]]
    for case, row in rows.items():
        times = map(format_seconds, (seconds_of(row), row["transfer_seconds"]))
        numbers = (row.get(key) for key in ("gflop_per_second", *_FIGURES))
        figures = (format_number(one) if one else "" for one in numbers)
        lines.append([case.kernel, case.precision, case.extent, *times, *figures])
    return table(lines, left_aligned=3)


def gpu_page(survey: Survey) -> str:
    rows: dict[Case, Json] = {}
    for one in (one for run in survey.runs for one in run.benchmarks.values()):
        if one.facts["variant"] == survey.variant:  # Rodinia's kernels come in a later run
            rows[case_of(one)] = one.facts | rows.get(case_of(one), {})
    rows = dict(sorted(rows.items()))
    opening = (
        f"Measured on {survey.date}. All {counted(len(survey.points), 'benchmark')} gave right"
        " answers, and `cuda` passed the whole validation. The times are the kernels' alone, as"
        " [the manual](../../docs/gpu.md#what-is-timed) describes. A mean is geometric."
    )
    return page(
        [
            f"# {escaped(survey.device)}",
            paragraph(opening),
            _targets_table(rows),
            "## Every case",
            _cases_table(rows),
            "## Method and machine",
            *method(survey),
        ]
    )

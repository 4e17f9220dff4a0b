"""The Markdown of one processor's page, and of the index."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

from hotloop_tools.publishing.survey import Survey, processor_of, setting_of, work_of
from hotloop_tools.publishing.tables import format_lead
from hotloop_tools.report.chapters.machine import build_values, machine_values
from hotloop_tools.report.duels import Duel, duels_of
from hotloop_tools.report.page import Chart
from hotloop_tools.report.points import Point, grouped
from hotloop_tools.results.documents import check_format_version, read_document, reading
from hotloop_tools.results.markdown import escaped, table_lines
from hotloop_tools.results.units import counted, format_seconds

_NOTICE = "<!-- scripts/publish-results writes this page. -->"


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def table(rows: Sequence[Sequence[str]], left_aligned: int) -> str:
    return "\n".join(table_lines([list(map(escaped, row)) for row in rows], left_aligned))


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join([_NOTICE, *blocks]) + "\n"


def _image(chart: Chart) -> str:
    return f"![{escaped(chart.caption)}]({chart.name}.svg)"


def _standing(survey: Survey) -> str:
    losses = survey.losses
    text = f"behind the fastest peer in {len(losses)} of {counted(len(survey.duels), 'case')}"
    return f"{text}, at worst {format_lead(losses[0].lead)} of its speed" if losses else text


def _leads_table(duels: Sequence[Duel]) -> str:
    settings = sorted({setting_of(duel.case) for duel in duels})
    rows = [["Kernel", *settings]]
    for work, of_work in grouped(duels, lambda duel: work_of(duel.case)).items():
        rows.append([work])
        for setting in settings:
            leads = [duel.lead for duel in of_work if setting_of(duel.case) == setting]
            picks = (geometric_mean, min, max)
            rows[-1].append(
                "{} ({} to {})".format(*(format_lead(pick(leads)) for pick in picks))
                if leads
                else ""
            )
    return table(rows, left_aligned=1)


def _losses(survey: Survey) -> list[str]:
    def time(point: Point) -> str:
        spread = f" ± {100 * point.spread:.0f} %" if point.spread is not None else ""
        return format_seconds(point.seconds) + spread

    if not survey.losses:
        return ["In this run, no peer was faster in any case."]
    rows = [["Case", "Fastest peer", "Our speed", "Our time", "Its time"]]
    rows += [
        [
            str(duel.case),
            duel.rival.variant,
            format_lead(duel.lead),
            time(duel.ours),
            time(duel.rival),
        ]
        for duel in survey.losses
    ]
    note = (
        "These are all the cases in which a peer was faster, the worst first. After ± is the"
        " repetitions' standard deviation: a lead or a loss smaller than that may be noise."
    )
    return [paragraph(note), table(rows, left_aligned=2)]


def _warnings(survey: Survey) -> list[str]:
    warned = [
        (text, run.path.stem) for run in survey.runs for text in run.ours["machine"]["warnings"]
    ]
    lines = [
        f"- {escaped(text)} ({escaped(', '.join(name for _, name in pairs))})"
        for text, pairs in grouped(warned, lambda pair: pair[0]).items()
    ]
    return ["\n".join(lines) or "The runs gave none."]


def method(survey: Survey) -> list[str]:
    # Which variants and peers there are differs from run to run, and what is said of each does not.
    values = dict(machine_values(survey.machine))
    for run in sorted(survey.runs, key=lambda run: -len(run.ours["variants"])):
        values |= {what: value for what, value in build_values(run.ours) if "Skipped" not in what}
    facts = [[what, str(value)] for what, value in values.items() if value]
    files = [["File", "Repetitions", "Command"]]
    for run in survey.runs:
        repetitions = next(iter(run.benchmarks.values())).facts["repetitions"]
        command = run.ours["command"].partition(" --host-label")[0]
        files.append(
            [f"[{escaped(run.path.name)}]({run.path.name})", str(repetitions), f"`{command}`"]
        )
    text = (
        f"A time is the median {'device' if survey.is_of_gpu else 'wall'} time of one call."
        " Our variants and the peers take turns on the"
        " same input, and every answer is checked; [Measuring](../../docs/measuring.md) has the"
        " whole method, and what each peer is. The files keep median rows, to five digits. Of the"
        " peers, some keep only the fastest. `hotloop report` and `hotloop compare` open them."
    )
    return [
        paragraph(text),
        "\n".join(table_lines(files, left_aligned=3)),
        table([["What", "Value"], *facts], left_aligned=2),
    ]


def _leads(survey: Survey, chart: Chart) -> list[str]:
    notes = ["Our speed over the fastest peer's: the geometric mean over the sizes, and the range."]
    rivals = {point.variant for point in survey.points}
    kernels = {point.case.kernel for point in survey.points}
    if "native" in rivals:
        notes.append("The peer `native` is no library, but a plain loop built for this processor.")
    if "mkl_vector" in rivals:
        notes.append("`mkl_vector` is MKL on the vector path that it keeps for Intel's processors.")
    elif "mkl" in rivals and survey.machine["processor"]["vendor"] != "GenuineIntel":
        notes.append("MKL is tuned for Intel's processors, and this says nothing of it there.")
    if alone := sorted(kernels - {duel.case.kernel for duel in survey.duels}):
        notes.append(f"No peer has {escaped(' or '.join(alone))}.")
    blocks = [paragraph(" ".join(notes)), _leads_table(survey.duels), _image(chart)]
    if duels := duels_of(survey.points, survey.variant, {"reference"}):
        blocks += ["The same over `reference`, the originals' loops:", _leads_table(duels)]
    return blocks


def processor_page(survey: Survey, charts: Sequence[Chart]) -> str:
    leads, *rates = charts
    opening = (
        f"Measured on {survey.date}. All {counted(len(survey.points), 'benchmark')} gave right"
        f" answers. `{survey.variant}`, the variant that the library chooses here, is"
        f" {_standing(survey)}."
    )
    return page(
        [
            f"# {escaped(survey.device)}",
            paragraph(opening),
            *map(_image, rates),
            "## Leads",
            *_leads(survey, leads),
            "## Where we lose",
            *_losses(survey),
            "## Warnings",
            *_warnings(survey),
            "## Method and machine",
            *method(survey),
        ]
    )


def _index_row(folder: Path) -> list[str]:
    if not (path := folder / "study.json").exists():
        survey = Survey.load(folder)
        what = f"Every kernel beside its peers, on {survey.date}"
        return [survey.device, f"{what}. {survey.variant} is {_standing(survey)}"]
    study = read_document(path)
    check_format_version(path, study)
    with reading(path):
        toolchains = counted(len(study["toolchains"]), "toolchain")
        text = f"A study of {toolchains} on {', '.join(study['settings']['kernels'])}"
        return [processor_of(study["machine"]), text]


def index_page(folders: Mapping[str, Path]) -> str:
    rows = [
        [f"[{escaped(name)}]({name})", *map(escaped, _index_row(folder))]
        for name, folder in sorted(folders.items())
    ]
    closing = (
        "`./scripts/publish-results` adds or remakes the folder of the processor that it runs on,"
        " as [Reports](../docs/reports.md#published-results) describes."
        " [Performance](../docs/performance.md) sets the leads against their targets."
    )
    return page(
        [
            "# Results",
            "\n".join(table_lines([["Folder", "Processor", "Run"], *rows], left_aligned=3)),
            paragraph(closing),
        ]
    )

"""Runs of `hotloop bench`, and of other Google Benchmark programs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import geometric_mean, median

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.chapters.timings import add_timings
from hotloop_tools.report.duels import duels_of, widest_variant
from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.distributions import times_by_benchmark
from hotloop_tools.report.page import Chapter, Level, Table, listed, percent, shortened, times
from hotloop_tools.report.points import (
    OUR_VARIANTS,
    REFERENCES,
    Point,
    grouped,
    points_of,
    sweeps_of,
)
from hotloop_tools.results.runs import Benchmark, Run
from hotloop_tools.results.units import counted, format_number, format_seconds

_NOISY_RANGE = 0.1


def _add_failures(
    chapter: Chapter, runs: Sequence[Run], benchmarks: Mapping[str, Benchmark]
) -> None:
    failed = {
        name: benchmark.error or "" for name, benchmark in benchmarks.items() if benchmark.errors
    }
    if failed:
        first = "The first" if len(failed) > 1 else "It"
        message = shortened(next(iter(failed.values())), 200)
        chapter.find(
            Level.FAILURE,
            f"{len(failed):,} of {counted(len(benchmarks), 'benchmark')} failed:"
            f" {listed(failed, most=3)}. {first} reported: {message}",
        )
    for run in runs:
        if not run.complete:
            chapter.find(Level.FAILURE, f"The run in {run.path.name} did not finish.")
    if not benchmarks:
        chapter.find(Level.FAILURE, "No benchmark was timed.")
    if skipped := {name: why for run in runs for name, why in run.skipped.items()}:
        chapter.find(Level.CAUTION, f"Skipped: {listed(skipped)}.")
    columns = ("Benchmark", "Message")
    chapter.add("Failures", [Table("failures", "Failed benchmarks", columns, list(failed.items()))])
    chapter.add("Skipped", [Table("skipped", "Skipped benchmarks", columns, list(skipped.items()))])


def _leads(points: Sequence[Point]) -> Iterator[str]:
    if not (widest := widest_variant(points)):
        return
    peers = {point.variant for point in points} - set(OUR_VARIANTS)
    peers_name = listed(sorted(peers)) if len(peers) == 1 else "the fastest peer"
    for name, rivals in (("reference", REFERENCES), (peers_name, peers)):
        leads = {duel.case: duel.lead for duel in duels_of(points, widest, rivals)}
        if not leads:
            continue
        worst = min(leads, key=leads.__getitem__)
        text = f"{widest} runs at {times(geometric_mean(leads.values()))} the speed of {name}"
        if len(leads) == 1:
            yield f"{text} ({worst})."
        else:
            yield (
                f"{text}, as a geometric mean over {len(leads)} cases. Its worst is"
                f" {times(leads[worst])} ({worst})."
            )


def _scaling(points: Sequence[Point]) -> Iterator[str]:
    ends = [sweep[-1] for sweep in sweeps_of(points)]
    most = max((step.point.case.threads for step in ends), default=0)
    if ends := [step for step in ends if step.point.case.threads == most]:
        # Of the fastest code, since slow code scales most easily.
        kernels = grouped(ends, lambda step: step.point.case.kernel)
        fastest = [
            max(steps, key=lambda step: (step.base.case.size, step.base.rate))
            for steps in kernels.values()
        ]
        ordered = sorted(fastest, key=lambda step: step.efficiency)
        low, high = (
            f"{percent(s.efficiency)} ({s.point.case.kernel})" for s in (ordered[0], ordered[-1])
        )
        span = f"ranges from {low} to {high}" if len(ordered) > 1 else f"is {low}"
        yield f"On {most} threads, the parallel efficiency at the largest size {span}."


def _add_findings(chapter: Chapter, points: Sequence[Point], all_passed: bool) -> None:
    if not points:
        return
    errors = [point.error_share for point in points if point.error_share is not None]
    if all_passed and len(errors) == len(points):
        chapter.find(
            Level.RESULT,
            f"Every answer was right, in {counted(len(points), 'benchmark')}. The largest error is"
            f" {percent(max(errors))} of its limit.",
        )
    if disturbed := [f"{point.variant} ({point.case})" for point in points if point.is_disturbed]:
        chapter.find(
            Level.OUTLIER,
            f"Other work disturbed {counted(len(disturbed), 'benchmark')}, which no figure or"
            f" speed-up has: {listed(disturbed, most=3)}.",
        )
    if len(disturbed) == len(points):
        return
    top = max((point for point in points if not point.is_disturbed), key=lambda point: point.rate)
    share = f", {percent(top.rate / top.peak)} of the measured peak" if top.peak else ""
    chapter.find(
        Level.RESULT,
        f"The highest rate is {format_number(top.rate)} GFLOP/s{share}, by {top.variant}"
        f" ({top.case}).",
        # A GPU's times leave out the transfers, so they are set only beside each other.
        *(
            text
            for side in grouped(points, lambda p: p.is_on_gpu).values()
            for text in _leads(side)
        ),
        *_scaling(points),
    )
    noise = median(point.most_seconds / point.least_seconds - 1 for point in points)
    if noise > _NOISY_RANGE:
        chapter.find(
            Level.CAUTION,
            f"The timings are noisy: a typical benchmark's slowest repetition took {percent(noise)}"
            " longer than its fastest.",
        )


def _with_all_contenders(runs: Sequence[Run]) -> Run:
    """The first run, with the variants, peers and skips of all."""
    lists = {
        key: list({repr(one): one for run in runs for one in run.ours.get(key, [])}.values())
        for key in ("variants", "peers", "skipped")
    }
    gpu = {"gpu": next((run.ours["gpu"] for run in runs if "gpu" in run.ours), None)}
    return replace(runs[0], context=runs[0].context | {"hotloop": runs[0].ours | lists | gpu})


def bench_chapter(title: str, runs: Sequence[Run], styles: Styles) -> Chapter:
    """`runs` are from one machine and build, and share no benchmark."""
    chapter = Chapter(title, machine.origin_of(runs[0]))
    benchmarks = {name: each for run in runs for name, each in run.benchmarks.items()}
    points = points_of(benchmarks.values())
    _add_failures(chapter, runs, benchmarks)
    _add_findings(chapter, points, all_passed=len(points) == len(benchmarks))
    chapter.find(Level.CAUTION, *machine.recorded_warnings(runs))
    ceilings = [ceiling for run in runs for ceiling in run.ours.get("ceilings") or []]
    note = "A point is the median of its repetitions, and a vertical line their range."
    add_timings(chapter, points, ceilings, styles, note)
    chapter.add(
        "Machine and build",
        [
            *machine.describe_machine(_with_all_contenders(runs)),
            machine.ceilings_table(ceilings),
            *machine.repeat_with(run.ours.get("command") for run in runs),
        ],
    )
    return chapter


def foreign_chapter(title: str, run: Run) -> Chapter:
    chapter = Chapter(title, machine.origin_of(run))
    _add_failures(chapter, [run], run.benchmarks)
    timed = {name: each for name, each in run.benchmarks.items() if not each.errors}
    if timed:
        slowest = max(timed, key=lambda name: timed[name].median_seconds)
        chapter.find(
            Level.RESULT,
            f"Of {counted(len(timed), 'timed benchmark')}, {slowest} takes longest:"
            f" {format_seconds(timed[slowest].median_seconds)}.",
        )
    rows = [
        [name, *(1e6 * pick(each.seconds) for pick in (median, min, max)), len(each.seconds)]
        for name, each in timed.items()
    ]
    columns = ("Benchmark", "Median (µs)", "Least (µs)", "Most (µs)", "Values")
    chapter.add(
        "Times", [*times_by_benchmark(timed), Table("timings", "Every timing", columns, rows)]
    )
    chapter.add("Machine", machine.describe_machine(run))
    return chapter

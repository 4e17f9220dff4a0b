"""A run of `hotloop-mpi bench`: docs/clusters.md has its fields, and its rule for slow ranks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.chapters.cluster_summary import says_the_same, summarize
from hotloop_tools.report.chapters.ranks import (
    MOST_RANKS_SHOWN,
    failed_ranks_table,
    failure_sentences,
    name_ranks,
)
from hotloop_tools.report.chapters.timings import add_timings
from hotloop_tools.report.figures.canvas import Styles
from hotloop_tools.report.figures.distributions import (
    RankRates,
    ranks_by_benchmark,
    rates_by_rank,
)
from hotloop_tools.report.page import Block, Chapter, Level, Table, listed, percent
from hotloop_tools.report.points import points_of
from hotloop_tools.results.documents import Json, lookup
from hotloop_tools.results.runs import Benchmark, Run
from hotloop_tools.results.units import counted, format_number

_MOST_WARNINGS = 2
_STATISTICS = ("total", "minimum", "median", "maximum")


def _short_name(entry: Json) -> str:
    return Benchmark(str(entry["name"])).short_name


def _rank_rates(run: Run, summary: Json) -> Iterator[RankRates]:
    kind_of = {entry["rank"]: entry["kind"] for entry in run.ours["ranks"]}
    for entry in summary["benchmarks"]:
        slow = sorted(entry["slow_ranks"], key=lambda each: each["relative_rate"])
        for of_kind in entry["kinds"]:
            kind, typical = of_kind["kind"], of_kind["typical_gflop_per_second"]
            yield RankRates(
                _short_name(entry) + (f", kind {kind}" if len(run.ours["kinds"]) > 1 else ""),
                str(entry["variant"]),
                {
                    rank: 100 * rate / typical
                    for rank, rate in entry["rates"].items()
                    if kind_of[rank] == kind
                },
                [each["rank"] for each in slow if kind_of[each["rank"]] == kind],
            )


def _add_findings(chapter: Chapter, run: Run, summary: Json) -> None:
    ranks, entries = run.ours["ranks"], summary["benchmarks"]
    chapter.find(Level.FAILURE, *failure_sentences(summary, len(ranks)))
    if not run.complete:
        chapter.find(
            Level.FAILURE, f"The job ended early, after {counted(len(entries), 'benchmark')}."
        )
    elif not entries:
        chapter.find(Level.FAILURE, "No benchmark was timed.")
    threshold = percent(summary["slow_threshold"])
    if slow := summary["slow_ranks"]:
        worst = min(slow, key=lambda each: each["relative_rate"])
        chapter.find(
            Level.OUTLIER,
            f"{name_ranks(slow, len(ranks), 'ran slowly')}. Rank {worst['rank']} fell to"
            f" {percent(worst['relative_rate'])} of the typical rate, and was slow in"
            f" {worst['benchmarks']} of {counted(len(entries), 'benchmark')}.",
        )
    elif not summary["disturbed_ranks"] and any(
        kind["ranks"] > 1 for entry in entries for kind in entry["kinds"]
    ):
        chapter.find(Level.RESULT, f"No rank was steadily over {threshold} slower than its like.")
    if disturbed := summary["disturbed_ranks"]:
        deed = "had benchmarks that other work disturbed, which are not judged"
        chapter.find(Level.OUTLIER, name_ranks(disturbed, len(ranks), deed))
    if unlike := summary["unlike_ranks"]:
        text = name_ranks(unlike, len(ranks), "were unlike the others")
        chapter.find(Level.OUTLIER, f"{text}. The first has {unlike[0]['message']}")
    if entries and not summary["wrong_ranks"] and not summary["failed_ranks"]:
        chapter.find(
            Level.RESULT, f"Every answer was right, in {counted(len(entries), 'benchmark')}."
        )
    if timed := [entry for entry in entries if lookup(entry, "gflop_per_second", "total")]:
        top = max(timed, key=lambda entry: entry["gflop_per_second"]["total"])
        total, least, middle, most = (
            format_number(top["gflop_per_second"][key]) for key in _STATISTICS
        )
        chapter.find(
            Level.RESULT,
            f"The highest total is {total} GFLOP/s, by {counted(top['ranks'], 'rank')} on"
            f" {_short_name(top)}: from {least} to {most} per rank, with a median of {middle}.",
        )


def _cautions(run: Run, summary: Json, recorded: Json | None) -> Iterator[str]:
    ranks, warnings = run.ours["ranks"], run.ours.get("warnings", [])
    guessed = [rank for rank in ranks if rank.get("guessed")]
    for which, deed in (
        (summary["lacking_ranks"], "had no result in some or all of the benchmarks"),
        (summary["uncompared_ranks"], "had no like to be compared with"),
        (guessed, "had no description in the file, and counted as its first kind"),
    ):
        if which:
            yield name_ranks(which, len(ranks), deed)
    if run.renumbered:
        yield (
            f"The rows are from several jobs. To tell the ranks apart, {len(run.renumbered):,} of"
            f" them are numbered anew, from {min(run.renumbered)}"
        )
    if any(one.timed_rows and not one.repetitions for one in run.benchmarks.values()):
        yield "The file has medians without their repetitions, so ranks are judged by those"
    if not says_the_same(summary, recorded):
        yield "The file's summary does not fit its rows, and was made again"
    for warning in warnings[:_MOST_WARNINGS]:
        yield f"{counted(len(warning['ranks']), 'rank')} warned that {warning['message']}"
    if more := len(warnings[_MOST_WARNINGS:]):
        yield f"The table of the ranks' warnings has {more:,} more"


def _slow_ranks_table(summary: Json) -> Table:
    rows = [
        [each["rank"], each["host"], each["benchmarks"], 100.0 * each["relative_rate"]]
        for each in summary["slow_ranks"]
    ]
    columns = ("Rank", "Host", "Benchmarks in which slow", "Lowest rate (% of typical)")
    return Table("slow-ranks", "Slow ranks", columns, rows, most_shown=MOST_RANKS_SHOWN)


def _totals_table(summary: Json) -> Table:
    rows = [
        [
            _short_name(entry),
            entry["ranks"],
            *(float(lookup(entry, "gflop_per_second", key) or 0) or None for key in _STATISTICS),
            *(len(entry[key]) for key in ("slow_ranks", "wrong_ranks", "failed_ranks")),
        ]
        for entry in summary["benchmarks"]
    ]
    rates = (f"{key.capitalize()} (GFLOP/s)" for key in _STATISTICS)
    columns = ("Benchmark", "Ranks", *rates, "Slow ranks", "Wrong ranks", "Failed ranks")
    return Table("totals", "Rates over the ranks", columns, rows, folded=len(rows) > 20)


def _ranks_table(run: Run, rates: Sequence[RankRates]) -> Table:
    relative: dict[int, list[float]] = {entry["rank"]: [] for entry in run.ours["ranks"]}
    for row in rates:
        for rank, value in row.relative.items():
            relative[rank].append(value)
    rows = [
        [
            *(entry[key] for key in ("rank", "host", "cpus", "kind")),
            *(pick(relative[entry["rank"]], default=None) for pick in (min, max)),
        ]
        for entry in run.ours["ranks"]
    ]
    columns = ("Rank", "Host", "CPUs", "Kind", "Lowest (% of typical)", "Highest (% of typical)")
    return Table("every-rank", "Every rank", columns, rows, folded=True, most_shown=100)


def _distribution(run: Run, summary: Json, styles: Styles) -> list[Block]:
    rates = [row for row in _rank_rates(run, summary) if row.relative]
    if not rates:
        return []
    hosts = {entry["rank"]: str(entry["host"]) for entry in run.ours["ranks"]}
    threshold = summary["slow_threshold"]
    slow = {each["rank"]: 100 * each["relative_rate"] for each in summary["slow_ranks"]}
    broken = [each["rank"] for each in summary["wrong_ranks"] + summary["failed_ranks"]]
    return [
        "Ranks are of one kind if they have the same processor, variants and number of ranks on"
        f" their node. A rank is slow if every one of its repetitions is over {percent(threshold)}"
        " below the typical rank of its kind.",
        rates_by_rank(rates, hosts, slow, broken, threshold),
        _slow_ranks_table(summary),
        ranks_by_benchmark(rates, hosts, threshold, styles),
        _totals_table(summary),
        _ranks_table(run, rates),
    ]


def _on_ranks(benchmark: Benchmark, ranks: set[int]) -> Benchmark:
    """Without the errors of other ranks, or of these."""
    repetitions, aggregates = (
        [row for row in rows if row["rank"] in ranks]
        for rows in (benchmark.repetitions, benchmark.aggregates)
    )
    return Benchmark(benchmark.name, repetitions, aggregates)


def _kinds_table(run: Run) -> Table:
    rows = [
        [
            number,
            *(kind[key] for key in ("processor", "ranks_per_node", "ranks")),
            listed(each["host"] for each in run.ours["ranks"] if each["kind"] == number),
        ]
        for number, kind in enumerate(run.ours["kinds"])
    ]
    columns = ("Kind", "Processor", "Ranks per node", "Ranks", "Hosts")
    return Table("kinds", "Kinds of rank", columns, rows, most_shown=MOST_RANKS_SHOWN)


def _warnings_table(run: Run) -> Table:
    rows = [[each["message"], len(each["ranks"])] for each in run.ours.get("warnings", [])]
    columns = ("Warning", "Ranks")
    return Table("warnings", "The ranks' warnings", columns, rows, most_shown=MOST_RANKS_SHOWN)


def cluster_chapter(title: str, run: Run, recorded: Json | None, styles: Styles) -> Chapter:
    run, summary = summarize(run, recorded)
    ranks, kinds = run.ours["ranks"], run.ours["kinds"]
    hosts = {entry["host"] for entry in ranks}
    extent = f"{counted(len(ranks), 'rank')} on {counted(len(hosts), 'host')}"
    parts = [extent, listed(kind["processor"] for kind in kinds), run.context.get("date", "")[:10]]
    chapter = Chapter(title, " · ".join(filter(None, parts)))
    _add_findings(chapter, run, summary)
    chapter.find(Level.CAUTION, *_cautions(run, summary, recorded))
    chapter.add("Failures", [failed_ranks_table(summary)])
    chapter.add("Distribution over nodes", _distribution(run, summary, styles))

    blocks: list[Block] = [_kinds_table(run), _warnings_table(run)]
    if kinds:
        common = max(range(len(kinds)), key=lambda number: kinds[number]["ranks"])
        members = [entry for entry in ranks if entry["kind"] == common]
        numbers = {entry["rank"] for entry in members}
        own = (_on_ranks(benchmark, numbers) for benchmark in run.benchmarks.values())
        points = points_of((each for each in own if each.timed_rows), unit="rank")
        note = "A point is the rate of the median rank, and a vertical line their range."
        if len(kinds) > 1:
            note += f" From here on, the figures are of kind {common}, which has the most ranks."
        ceilings = kinds[common].get("ceilings") or []
        add_timings(chapter, points, ceilings, styles, note)
        context = {"host_name": members[0]["host"], "hotloop": run.ours | kinds[common]}
        blocks += machine.describe_machine(replace(run, context=run.context | context))
        blocks.append(machine.ceilings_table(ceilings))
    launch = f"Started on {extent}, under {run.ours.get('mpi') or 'MPI'}."
    command = run.ours.get("command")
    blocks += [*machine.repeat_with([command and f"mpirun -n {len(ranks)} {command}"]), launch]
    chapter.add("Machine and build", blocks)
    return chapter

"""Runs of `hotloop bench` on many nodes, in one chapter, judged as a cluster's ranks are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.chapters.cluster_summary import outcome_of
from hotloop_tools.report.figures.distributions import RankRates, rates_by_rank
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Chapter, Level, Table, listed, percent, shortened
from hotloop_tools.results.documents import Json, lookup, reading
from hotloop_tools.results.runs import Benchmark
from hotloop_tools.results.units import counted
from hotloop_tools.support.rules import ask

_STATISTICS = ("minimum", "median", "maximum")


@dataclass
class Node:
    source: Input
    name: str
    kind: int
    relative: dict[str, float] = field(default_factory=dict)  # to the typical rate, by benchmark

    @property
    def mean(self) -> float | None:
        return geometric_mean(self.relative.values()) if self.relative else None


def host_of(source: Input) -> str:
    return str(source.runs[0].context.get("host_name") or "")


def _nodes_of(sources: Sequence[Input]) -> list[Node]:
    """Called by their hosts, unless that does not tell them apart."""
    by_host = len({host_of(source) for source in sources} - {""}) == len(sources)
    kinds: dict[str, int] = {}
    nodes = []
    for source in sources:
        facts = lookup(source.runs[0].ours, "machine")
        traits = [lookup(facts, "processor", key) for key in ("name", "family", "model")]
        kind = kinds.setdefault(repr([traits, lookup(facts, "variants")]), len(kinds))
        nodes.append(Node(source, host_of(source) if by_host else source.title, kind))
    return nodes


def _summarize(nodes: Sequence[Node]) -> Json:
    outcomes = defaultdict(list)
    for number, node in enumerate(nodes):
        with reading(node.source.path):
            for run in node.source.runs:
                for key, benchmark in run.benchmarks.items():
                    outcomes[key].append(outcome_of(benchmark, number))
    ranks = [{"rank": i, "host": node.name, "kind": node.kind} for i, node in enumerate(nodes)]
    items = ({"benchmark": {"name": key}, "outcomes": own} for key, own in outcomes.items())
    summary: Json = ask("summarize-ranks", {"ranks": ranks, "obstacles": []}, items)
    for entry in summary["benchmarks"]:
        typical = {one["kind"]: one["typical_gflop_per_second"] for one in entry["kinds"]}
        disturbed = {one["rank"] for one in entry["disturbed_ranks"]}
        for number, rate in entry["rates"]:
            if number not in disturbed:
                nodes[number].relative[entry["name"]] = rate / typical[nodes[number].kind]
    return summary


def _named(entries: Sequence[Json], nodes: Sequence[Node], deed: str) -> str:
    names = listed(one["host"] for one in entries)
    return f"{len(entries):,} of {counted(len(nodes), 'node')} {deed}: {names}"


def _failures(nodes: Sequence[Node], summary: Json) -> Iterator[str]:
    for key, deed in (("wrong_ranks", "gave a wrong answer"), ("failed_ranks", "gave no answer")):
        if entries := summary[key]:
            message = shortened(entries[0]["message"], 200)
            yield f"{_named(entries, nodes, deed)}. The first reported: {message}"
    unfinished = [node for node in nodes if not all(run.complete for run in node.source.runs)]
    empty = [node for node in nodes if not any(run.benchmarks for run in node.source.runs)]
    for found, deed in ((unfinished, "did not finish"), (empty, "timed nothing")):
        if found:
            yield _named([{"host": node.name} for node in found], nodes, deed)


def _add_findings(chapter: Chapter, nodes: Sequence[Node], summary: Json) -> None:
    chapter.find(Level.FAILURE, *_failures(nodes, summary))
    benchmarks = counted(len(summary["benchmarks"]), "benchmark")
    if slow := summary["slow_ranks"]:
        chapter.find(
            Level.OUTLIER,
            f"{_named(slow, nodes, 'ran slowly')}. The first was slow in {slow[0]['benchmarks']} of"
            f" {benchmarks}, and fell to {percent(slow[0]['relative_rate'])} of the typical rate",
        )
    else:
        threshold = percent(summary["slow_threshold"])
        chapter.find(Level.RESULT, f"No node was steadily over {threshold} slower than its like")
    if disturbed := summary["disturbed_ranks"]:
        deed = "had benchmarks that other work disturbed, which are not judged"
        chapter.find(Level.OUTLIER, _named(disturbed, nodes, deed))
    if summary["passed"]:
        chapter.find(Level.RESULT, f"Every answer was right, in {benchmarks}")
    keys = [{key for run in node.source.runs for key in run.benchmarks} for node in nodes]
    of_kind: dict[int, set[str]] = defaultdict(set)
    for node, own in zip(nodes, keys, strict=True):
        of_kind[node.kind] |= own
    lacking = [
        {"host": n.name} for n, own in zip(nodes, keys, strict=True) if own < of_kind[n.kind]
    ]
    for entries, deed in (
        (lacking, "lacked benchmarks that others have"),
        (summary["uncompared_ranks"], "had no like to be compared with"),
    ):
        if entries:
            chapter.find(Level.CAUTION, _named(entries, nodes, deed))


def _nodes_table(nodes: Sequence[Node], summary: Json) -> Table:
    counts = {
        title: {one["rank"]: one["benchmarks"] for one in summary[f"{title.lower()}_ranks"]}
        for title in ("Slow", "Disturbed", "Wrong", "Failed")
    }
    records = [
        {
            "Number": number,
            "Node": node.name,
            "Processor": machine.processor_of(node.source.runs[0]),
            "Mean rate (% of typical)": node.mean and 100 * node.mean,
            "Lowest (% of typical)": node.mean and 100 * min(node.relative.values()),
            **{f"{title} benchmarks": found.get(number, 0) for title, found in counts.items()},
        }
        for number, node in sorted(enumerate(nodes), key=lambda pair: pair[1].mean or 0)
    ]
    return Table.of("nodes", "Every node, from the slowest", records)


def _benchmarks_table(summary: Json) -> Table:
    records = [
        {
            "Benchmark": Benchmark(entry["name"]).short_name,
            "Nodes": entry["ranks"],
            **{
                f"{key.capitalize()} (GFLOP/s)": lookup(entry, "gflop_per_second", key)
                for key in _STATISTICS
            },
            "Slow": listed(one["host"] for one in entry["slow_ranks"]),
        }
        for entry in summary["benchmarks"]
    ]
    return Table.of("benchmarks", "Rates over the nodes", records).fold()


def nodes_chapter(sources: Sequence[Input]) -> Chapter:
    nodes = _nodes_of(sources)
    summary = _summarize(nodes)
    processors = listed(machine.processor_of(source.runs[0]) for source in sources)
    chapter = Chapter(counted(len(nodes), "node"), processors)
    _add_findings(chapter, nodes, summary)
    means = {number: 100 * node.mean for number, node in enumerate(nodes) if node.mean}
    figure = rates_by_rank(
        [RankRates("", "", means, [])],
        dict(enumerate(node.name for node in nodes)),
        {one["rank"]: 100 * one["relative_rate"] for one in summary["slow_ranks"]},
        [one["rank"] for one in summary["wrong_ranks"] + summary["failed_ranks"]],
        summary["slow_threshold"],
    )
    note = (
        "Each file counts as a node, and as a rank with the number that the table gives it. A node"
        f" is slow in a benchmark if every repetition is over {percent(summary['slow_threshold'])}"
        " below the typical node with its processor. For a node's own chapter, name only its file."
    )
    chapter.add("Nodes", [note, figure, _nodes_table(nodes, summary), _benchmarks_table(summary)])
    typical = min(nodes, key=lambda node: abs((node.mean or 0) - 1)).source
    with reading(typical.path):
        chapter.add("The most typical node", machine.describe_machine(typical.runs[0]))
    return chapter

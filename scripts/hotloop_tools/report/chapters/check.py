"""Results of `check`: which nodes to drain, and why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hotloop_tools.report.chapters import machine
from hotloop_tools.report.figures.node_maps import Numbers, core_map, rates_over_time, shares_by_cpu
from hotloop_tools.report.inputs import Input
from hotloop_tools.report.page import Block, Chapter, Code, Level, Table, listed, shortened
from hotloop_tools.results.checks import MEMORY, circumstances, kinds_found
from hotloop_tools.results.documents import Json, reading
from hotloop_tools.results.units import counted
from hotloop_tools.support.rules import ask, host_lists

_MOST_FINDINGS = 8
_MOST_ROWS = 100


def _verdict(host: Json) -> str:
    kinds = kinds_found(host)
    return "failed" if kinds - {"not_checked"} else "not checked" if kinds else "passed"


def _add_findings(chapter: Chapter, hosts: Sequence[Json], groups: Sequence[Json]) -> None:
    for group in groups[:_MOST_FINDINGS]:
        text = ("not checked: " if group["kind"] == "not_checked" else "") + group["message"]
        if group["settings"]:
            text += f" ({'; '.join(group['settings'])})"
        chapter.find(Level.FAILURE, f"{shortened(group['hosts'], 100)}: {text}")
    if more := len(groups[_MOST_FINDINGS:]):
        chapter.find(Level.FAILURE, f"The table of findings has {more:,} more")
    passed = sum(_verdict(host) == "passed" for host in hosts)
    answers = sum(host["answers"] for host in hosts)
    extent = f"{passed:,} of {counted(len(hosts), 'node')}"
    chapter.find(Level.RESULT, f"{extent} passed, and {answers:,} answers were checked")
    if partial := sum(host["inventory"]["cpus"] < host["cpus_online"] for host in hosts):
        chapter.find(Level.CAUTION, f"On {counted(partial, 'node')}, it had only some of the CPUs")


def _failures(hosts: Sequence[Json], groups: Sequence[Json]) -> list[Block]:
    fields = ("host", "cpu", "socket", "count", "date", "exercise", "message", "rerun")
    incidents = [one | {"host": host["host"]} for host in hosts for one in host["incidents"]]
    tables = [
        Table.of("findings", "Findings", groups, ("hosts", "count", "kind", "message")),
        Table.of("wrong-answers", "Wrong answers and crashes", incidents, fields),
    ]
    blocks: list[Block] = [replace(table, most_shown=_MOST_ROWS) for table in tables]
    if failed := [host["host"] for host in hosts if _verdict(host) == "failed"]:
        blocks.append(Code("Nodes that have a fault", host_lists([failed])[0]))
    return blocks


def _nodes_table(hosts: Sequence[Json], shares: Numbers) -> Table:
    records = []
    for host, lowest in zip(hosts, np.fmin.reduce(shares, axis=1).tolist(), strict=True):
        record = {"Host": host["host"], "Verdict": _verdict(host)}
        record["Slowest CPU (% of typical)"] = None if np.isnan(lowest) else lowest
        for rate in host["rates"]:
            unit = "GB/s" if rate["name"] == MEMORY else "GFLOP/s"
            record[f"{rate['name']} ({unit})"] = float(rate["total"]) or None
        if links := host["links"]:
            record["Best link (GB/s)"] = float(max(link["gbyte_per_second"] for link in links))
            record["Best latency (µs)"] = 1e6 * min(link["latency"] for link in links)
        records.append(record)
    records.sort(key=lambda record: record["Verdict"])
    table = Table.of("nodes", "Every node", records)
    return table.fold(_MOST_ROWS) if len(records) > 20 else table


def _domains_table(hosts: Sequence[Json]) -> Table:
    rows = [
        [host["host"], one["domain"], len(one["cpus"]), float(one["gbyte_per_second"])]
        for host in hosts
        for one in host["domains"]
    ]
    columns = ("Host", "NUMA domain", "CPUs", "Bandwidth (GB/s)")
    return Table("domains", "Every NUMA domain", columns, rows).fold(_MOST_ROWS)


def _settings_table(hosts: Sequence[Json]) -> Table:
    alike = defaultdict(list)
    for host in hosts:
        for what, value in circumstances(host).items() if host["rates"] else ():
            shown = f"{value / 2**30:.0f} GiB" if what == "memory" else str(value)
            alike[what, shown].append(host["host"])
    keys = sorted(alike)
    lists = host_lists([alike[key] for key in keys])
    rows = [[*key, shortened(names, 200)] for key, names in zip(keys, lists, strict=True)]
    return Table("settings", "Inventory and settings", ("What", "Value", "Hosts"), rows)


def check_chapter(source: Input) -> Chapter:
    result = source.document
    hosts, groups = result["hosts"], result["findings"]
    processors = listed(filter(None, (host["inventory"]["processor"] for host in hosts)))
    parts = [f"A check of {counted(len(hosts), 'node')}", processors, result["date"][:10]]
    chapter = Chapter(source.title, " · ".join(filter(None, parts)))
    _add_findings(chapter, hosts, groups)
    chapter.add("Failures", _failures(hosts, groups))
    shares = shares_by_cpu(hosts)
    tables = [_nodes_table(hosts, shares), _domains_table(hosts)]
    chapter.add("Nodes and cores", [core_map(hosts, shares), *tables])
    chapter.add("Rates over time", rates_over_time(hosts))
    chapter.add("Machines", [_settings_table(hosts), *machine.repeat_with([result["command"]])])
    return chapter


def with_checks_joined(inputs: Sequence[Input]) -> Sequence[Input]:
    """The newest checks of different nodes become one, and are compared as one job's would be."""
    checks = [each for each in inputs if each.kind == "check"]
    hosts: dict[str, Json] = {}
    parts = []
    for check in sorted(checks, key=lambda each: str(each.document.get("date")), reverse=True):
        with reading(check.path):
            own = {str(host["host"]): host for host in check.document["hosts"]}
        if hosts.keys().isdisjoint(own):
            hosts |= own
            parts.append(check)
    if len(parts) < 2:
        return inputs
    first = parts[0]
    with reading(first.path):
        settings = {"slow_threshold": first.document["slow_threshold"]}
        in_order = (hosts[name] for name in sorted(hosts))
        document = first.document | ask("compare-hosts", settings, in_order)
    joined = replace(first, title=f"{len(parts):,} checks", document=document)
    taken = {part.path for part in parts}
    return [joined, *(each for each in inputs if each.path not in taken)]

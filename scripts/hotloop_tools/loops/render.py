"""An analysis, for the terminal."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from hotloop_tools.loops.difference import BOTTLENECK_WORDS
from hotloop_tools.results.units import counted
from hotloop_tools.support.text import format_table, printable

Record = Mapping[str, Any]

_WIDTH = 100
_WHAT_IFS = {
    "fully_vectorized": "fully vectorized",
    "arithmetic_vectorized": "with the arithmetic vectorized",
    "no_scalar_integer": "with no scalar integer work",
    "bottleneck_removed": "without the bottleneck",
}


def _paragraph(text: str, label: str = "") -> str:
    indent = " " * 14 if label else ""
    first = f"  {label}".ljust(len(indent)) if label else ""
    lines = textwrap.fill(
        printable(text),
        _WIDTH,
        break_on_hyphens=False,
        initial_indent=first,
        subsequent_indent=indent,
    )
    return f"{lines}\n"


def _words(name: str) -> str:
    return name.replace("_", " ")


def _title(analysis: Record) -> str:
    subject = analysis["subject"]
    if subject["kind"] == "kernel":
        fixed = ("kind", "kernel", "variant", "precision")
        what = "{kernel}/{variant}/{precision}".format_map(subject)
        what += "".join(f"/{key}:{value}" for key, value in subject.items() if key not in fixed)
    else:
        what = " in ".join(filter(None, [subject["function"], subject["file"]]))
    found, shown = analysis["loops_found"], len(analysis["loops"])
    count = counted(found, "hot inner loop" if analysis["measurement"] else "inner loop")
    count += f" (the first {shown} here; --top shows more)" if shown < found else ""
    return f"{what}: {count}, modelled for {analysis['cpu']} by llvm-mca {analysis['llvm_mca']}"


def _listing(loop: Record) -> str:
    rows = [["Address", "Instruction", "Notes", "Source", "Latency", "Samples"]]
    for line in loop["listing"]:
        notes = ", ".join(line["notes"] + ["not on this path"] * (not line["on_path"]))
        latency = "" if line["latency"] is None else str(line["latency"])
        samples = str(line["samples"] or "")
        rows.append([line["address"], line["text"], notes, line["source"] or "", latency, samples])
    used = [i for i in range(len(rows[0])) if any(row[i] for row in rows[1:])]
    return format_table([[row[i] for i in used] for row in rows], sum(i < 4 for i in used))


def _ratios(loop: Record) -> str:
    rows = [["", *loop["vectorization_ratio"]]]
    for title, key in (
        ("Vectorized %", "vectorization_ratio"),
        ("Efficiency %", "vector_efficiency"),
    ):
        rows.append([title, *("NA" if x is None else f"{x:.2f}" for x in loop[key].values())])
    return format_table(rows, 1)


def _stream(number: int, stream: Record) -> str:
    step = f" ({stream['stride_bytes']} B)" if stream["stride_bytes"] else ""
    return f"{number}: {_words(stream['kind'])}{step}"


def _measured(loop: Record) -> str:
    measured, text = loop["measured"], ""
    if measured["cycles"] is not None:
        text = (
            f"{measured['cycles']:.2f} +- {measured['cycles_error']:.2f} cycles per iteration, over"
            f" {measured['iterations']:,} iterations per call. "
        )
    reasons = "; ".join(measured["reasons"])
    if measured["verdict"] == "agrees":
        return f"{text}The model agrees."
    if measured["verdict"] == "inconclusive":
        return f"{text}This does not test the model: {reasons}."
    ratio = measured["cycles"] / loop["cycles"]
    return (
        f"{text}The model is wrong: the loop takes {ratio:.2f} times the predicted cycles."
        f" Possible reasons: {reasons}."
    )


def _facts(loop: Record) -> Iterator[tuple[str, str]]:
    instructions = counted(loop["instructions"], "instruction")
    paths = f", on one of {loop['paths']} paths" if loop["paths"] > 1 else ""
    yield (
        "Work",
        (
            f"{instructions}{paths}, {counted(loop['flops'], 'flop')},"
            f" {counted(loop['loads'], 'load')} ({loop['bytes_loaded']} B),"
            f" {counted(loop['stores'], 'store')} ({loop['bytes_stored']} B)"
        ),
    )
    if loop["calls"]:
        yield "Calls", f"{loop['calls']}; what the callees do is neither counted nor modelled"
    spills = f"{counted(loop['spill_loads'], 'load')}, {counted(loop['spill_stores'], 'store')}"
    yield "Spills", spills if loop["spills"] else "none"
    streams = [_stream(*numbered) for numbered in enumerate(loop["stream_details"], 1)]
    yield "Streams", "; ".join(streams) or "none"
    yield "Ports", ", ".join(f"{p}={c:.2f}" for p, c in loop["port_pressure"].items()) or "none"
    yield "Bounds", ", ".join(f"{_words(name)} {c:.2f}" for name, c in loop["bounds"].items())
    limit = BOTTLENECK_WORDS[loop["bottleneck"]]
    limit += f" ({', '.join(loop['busiest_ports'])})" if loop["bottleneck"] == "ports" else ""
    rate = f"; {loop['flops'] / loop['cycles']:.2f} flops per cycle" if loop["flops"] else ""
    yield "Predicted", f"{loop['cycles']:.2f} cycles per iteration, bound by {limit}{rate}"
    for note in loop.get("notes", []):
        yield "Note", note
    if loop["measured"]:
        yield "Measured", _measured(loop)
    gains = (f"{loop['speedup_if'][key]:.2f} {words}" for key, words in _WHAT_IFS.items())
    yield "Speed-up", "at most " + ", ".join(gains)
    for remark in loop["remarks"]:
        yield "Remark", f"{remark['source']}: {remark['message']}"
    for contradiction in loop["contradictions"]:
        yield "But", contradiction


def _loop(number: int, loop: Record) -> Iterator[str]:
    source = f" ({loop['source']})" if loop["source"] else ""
    function = "" if loop["function"] == ".text" else f" in {loop['function']}"
    share = f": {loop['measured']['share']:.0%} of the time" if loop["measured"] else ""
    yield (printable(f"Loop {number} at {loop['address']}{function}{source}{share}") + "\n")
    yield textwrap.indent(_listing(loop), "  ")
    yield textwrap.indent(_ratios(loop), "  ")
    yield "".join(_paragraph(text, label) for label, text in _facts(loop))
    if loop["timeline"]:
        yield textwrap.indent(loop["timeline"], "  ") + "\n"


def render(analysis: Record) -> str:
    parts = [printable(_title(analysis)) + "\n", *map(_paragraph, analysis["notes"])]
    if measurement := analysis["measurement"]:
        figures = (
            f"One call takes {measurement['seconds_per_call'] * 1e6:,.2f} us at"
            f" {measurement['clock_ghz']:.2f} GHz, and {measurement['share_in_inner_loops']:.0%} of"
            f" {measurement['samples']} samples are in inner loops."
        )
        parts.append(_paragraph(f"{figures} {measurement['method']}"))
    for number, loop in enumerate(analysis["loops"], 1):
        parts += _loop(number, loop)
    return "\n".join(parts)

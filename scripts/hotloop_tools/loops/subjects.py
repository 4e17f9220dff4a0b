"""Finds the loops of each kind of subject: a listing, a function of an ELF file, or a kernel."""

from collections.abc import Sequence
from pathlib import Path

from hotloop_tools.loops.analysis import Findings, estimated_heat
from hotloop_tools.loops.benchmark import Watchable
from hotloop_tools.loops.binary import ELF_MAGIC, Binary, Function
from hotloop_tools.loops.flow import as_loop_body, inner_loops
from hotloop_tools.loops.listing import read_listing
from hotloop_tools.loops.profile import profile_kernel
from hotloop_tools.loops.tracee import Untraceable
from hotloop_tools.support.errors import Refusal

KERNEL_LOOPS_SHOWN = 5
_LEAST_SHARE = 0.01


def _refuse_a_fragment(name: str, functions: Sequence[Function]) -> None:
    """A loop whose start was cut off is not the same as no loop."""
    for one in (one for function in functions for one in function.instructions):
        if one.is_conditional and one.symbol.startswith((".L", "0x")):
            raise Refusal(f"{name} has no whole loop: it jumps to {one.symbol}, which it lacks")


def find_in_file(name: str, function: str | None, folder: Path) -> Findings:
    try:
        contents = Path(name).read_bytes()
    except OSError as error:
        raise Refusal(f"cannot read {name}: {error.strerror}") from error
    is_listing = not contents.startswith(ELF_MAGIC)
    if not is_listing and function is None:
        raise Refusal(f"{name} is an ELF file, so name one of its functions with --function")
    binary = (
        read_listing(contents, name, folder) if is_listing else Binary(Path(name), name, contents)
    )
    if function is None:
        functions = list({(one.section, one.address): one for one in binary.functions}.values())
    else:
        functions = binary.functions_named(function)
    if not functions:
        raise Refusal(f"{name} has no instructions")

    loops = [loop for one in functions for loop in inner_loops(one)]
    if is_listing and not loops and len(functions) == 1 and (body := as_loop_body(functions[0])):
        loops = [body]
    subject = {"kind": "listing" if is_listing else "binary", "file": name, "function": function}
    findings = Findings(subject, sorted(loops, key=estimated_heat, reverse=True), binary)
    if not loops:
        _refuse_a_fragment(name, functions)
        findings.notes.append("The code has no loop of its own; what it calls is not followed.")
    if len(loops) > 1:
        findings.notes.append("Nothing was run, so the loops are ordered by depth and then flops.")
    return findings


def find_in_kernel(
    benchmark: Watchable, library: Binary, *, why_not_run: str | None = None
) -> Findings:
    subject = {"kind": "kernel", **benchmark.subject}
    not_shown = []
    for section in library.code_sections:
        library.architecture.read_ahead(section.code)
    if why_not_run is None:
        try:
            profile = profile_kernel(benchmark, library)
        except Untraceable as obstacle:
            why_not_run = str(obstacle)
            not_shown.append(f"nothing was measured: {obstacle}; --no-measure asks for no run")
        else:
            ranked = profile.by_loop.most_common()
            hot = [loop for loop, samples in ranked if samples >= _LEAST_SHARE * profile.samples]
            if not hot:
                not_shown.append("no inner loop takes 1% of the time; a larger size may have one")
            return Findings(subject, hot, library, profile=profile, not_shown=not_shown)
    # The hottest loop is often alone in a function, so its depth tells nothing.
    loops = [loop for function in benchmark.functions_in(library) for loop in inner_loops(function)]
    loops.sort(key=lambda loop: estimated_heat(loop)[1:], reverse=True)
    note = (
        f"Nothing was measured: {why_not_run}. The loops are those that the kernel could reach at"
        " any size, ordered by flops per iteration."
    )
    return Findings(subject, loops, library, notes=[note], not_shown=not_shown)

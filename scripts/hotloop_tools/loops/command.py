"""Analyses the inner loops of a listing, of a function in an ELF file, or of a kernel.

The code may be for x86-64 or AArch64. For each loop: what an iteration does, how well it is
vectorized, its cycles and its bottleneck. A kernel is also run, to set measured cycles beside
predicted ones.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hotloop_tools.loops import llvm
from hotloop_tools.loops.analysis import Findings, analyse
from hotloop_tools.loops.benchmark import Benchmark, WrongAnswer, environment_for, own_library
from hotloop_tools.loops.binary import Binary
from hotloop_tools.loops.mca import Simulator
from hotloop_tools.loops.recompile import recompile
from hotloop_tools.loops.remarks import read_remarks
from hotloop_tools.loops.render import render
from hotloop_tools.loops.subjects import KERNEL_LOOPS_SHOWN, find_in_file, find_in_kernel
from hotloop_tools.support.catalogue import ask_hotloop, kernels, parameters
from hotloop_tools.support.errors import FAILURE_FOUND, REFUSED, SUCCESS, Refusal
from hotloop_tools.support.files import to_json
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.text import complain

EXAMPLE = "hotloop loops --kernel advance_position --variant reference"

_TIMEOUT_SECONDS = 3600


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit()) or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="LISTING|BINARY", help="assembly, a disassembly, or an ELF file")
    add("--function", metavar="NAME", help="its symbol, its C++ name or its address")
    add("--cpu", metavar="NAME", help="LLVM's name for the processor to model (default: this one)")
    add("--timeline", action="store_true", help="add llvm-mca's view of the pipeline")
    add(
        "--top",
        type=_count,
        metavar="N",
        help=f"loops to show (default: all; {KERNEL_LOOPS_SHOWN} of a kernel)",
    )
    add("--remarks", metavar="FILE", help="the compiler's vectorization remarks for this code")
    add("--llvm-mca", metavar="PROGRAM", help="default: HOTLOOP_LLVM_MCA, or the newest on PATH")
    add("--json", action="store_true", help="print JSON")

    add = parser.add_argument_group("our own kernels").add_argument
    add("--kernel", type=str.lower, choices=kernels(), metavar="K", help=", ".join(kernels()))
    variants = (*read_manifest().variants, "best")
    add("--variant", type=str.lower, choices=variants, help="default: best")
    add("--precision", type=str.lower, choices=("f32", "f64"), help="default: f64")
    for one in parameters():
        if one.words:
            add(one.flag, type=str.lower, choices=one.words, help=one.loops_help)
        else:
            text = f"{one.loops_help} (default: {one.loops_default})"
            add(one.flag, type=_count, metavar="N", help=text)
    add("--library", metavar="FILE", help="another build of libhotloop.so, such as a study's")
    add("--no-measure", action="store_true", help="do not run the kernel")
    add("--no-remarks", action="store_true", help="do not compile its source again for remarks")


def _given(arguments: argparse.Namespace, flag: str) -> Any:
    return getattr(arguments, flag.removeprefix("--").replace("-", "_"))


def _check_usage(arguments: argparse.Namespace) -> None:
    if (arguments.file is None) == (arguments.kernel is None):
        raise Refusal("give one of: a listing, a binary with --function, or --kernel")
    if arguments.kernel is None:
        own = [one.flag for one in parameters()]
        for flag in ("--variant", "--precision", *own, "--library", "--no-measure", "--no-remarks"):
            if _given(arguments, flag):
                raise Refusal(f"{flag} goes with --kernel, not with a file")
        return
    if arguments.function is not None:
        raise Refusal("--function goes with a file, not with --kernel")
    kernel = kernels()[arguments.kernel]
    for one in parameters():
        if _given(arguments, one.flag) and not kernel.takes(one):
            instead = f"{kernel.parameters[0].flag}, not" if one.is_size else "no"
            raise Refusal(f"{kernel.name} takes {instead} {one.flag}")


def _library(arguments: argparse.Namespace) -> Binary:
    if arguments.library:
        return Binary(Path(arguments.library), arguments.library)
    if (variant := arguments.variant) not in (None, "best", "reference", *read_manifest().built):
        raise Refusal(f"{variant} is for another architecture; name a build for it with --library")
    return Binary(path := own_library(), path.name)


def _kernel_findings(arguments: argparse.Namespace, library: Binary, folder: Path) -> Findings:
    variant, environment = arguments.variant or "best", {}
    machine: dict[str, Any] = {"variants": []}
    if library.architecture.is_hosts:
        environment = environment_for(library.path, None)
        machine = ask_hotloop("machine", environment=environment, timeout=_TIMEOUT_SECONDS)
    elif variant == "best":
        raise Refusal(f"{library.label} is for {library.architecture.name}, so give --variant")
    if variant == "best":
        variant = machine["variants"][-1]
    kernel, precision = kernels()[arguments.kernel], arguments.precision or "f64"
    values = {
        one.name: value
        for one in kernel.parameters
        if (value := _given(arguments, one.flag) or one.loops_default) != one.defaults[0]
        or one.is_size
    }
    benchmark = Benchmark(environment, _TIMEOUT_SECONDS, kernel, variant, precision, values)

    why_not_run = "--no-measure was given" if arguments.no_measure else None
    if variant not in machine["variants"]:
        why_not_run = f"{variant} cannot run here"
        if library.architecture.is_hosts and arguments.cpu in (None, "native"):
            raise Refusal(f"{why_not_run}; name a processor that has it with --cpu")
    try:
        findings = find_in_kernel(benchmark, library, why_not_run=why_not_run)
    except WrongAnswer as failure:
        complain(str(failure))
        findings = find_in_kernel(benchmark, library, why_not_run=str(failure))
        findings.has_failed = True

    # Remarks that the user brings need the line tables too.
    has_all = arguments.remarks is not None and library.has_line_table
    if not (arguments.no_remarks or arguments.library or has_all):
        try:
            findings.remarks, copy = recompile(benchmark, machine["build"], folder)
            findings.recompiled = None if library.has_line_table else copy
        except Refusal as obstacle:
            findings.notes.append(f"There are no remarks: {obstacle}.")
    return findings


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    remarks = None if arguments.remarks is None else read_remarks(arguments.remarks)
    if arguments.llvm_mca:
        os.environ[llvm.CHOICE] = arguments.llvm_mca
    with tempfile.TemporaryDirectory(prefix="hotloop-") as folder:
        if arguments.kernel is None:
            findings = find_in_file(arguments.file, arguments.function, Path(folder))
            simulator = Simulator(findings.binary.architecture, arguments.cpu)
            top = arguments.top
        else:
            library = _library(arguments)
            simulator = Simulator(library.architecture, arguments.cpu)
            findings = _kernel_findings(arguments, library, Path(folder))
            top = arguments.top or KERNEL_LOOPS_SHOWN
        if remarks is not None:
            findings.remarks, findings.has_users_remarks = remarks, True
        analysis = analyse(findings, simulator, top=top, with_timeline=arguments.timeline)
    sys.stdout.write(to_json(analysis) if arguments.json else render(analysis))
    for reason in findings.not_shown:
        complain(reason)
    return FAILURE_FOUND if findings.has_failed else REFUSED if findings.not_shown else SUCCESS

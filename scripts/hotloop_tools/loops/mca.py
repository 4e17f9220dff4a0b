"""The pipeline, as llvm-mca simulates it."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import iced_x86 as iced

from hotloop_tools.loops.cores import core_named
from hotloop_tools.loops.instructions import Instruction, format_instruction, names_in
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support.errors import Refusal

_OLDEST_VERSION = 14
_OPERAND_KINDS = names_in(iced.OpCodeOperandKind)
_STAND_IN_REGISTERS = {
    f"{kind}_or_mem": getattr(iced.Register, register)
    for kind, register in {
        **{"r8": "BL", "r16": "R13W", "r32": "R13D", "r64": "R13"},
        **{"xmm": "XMM13", "ymm": "YMM13", "zmm": "ZMM13"},
    }.items()
}


@dataclass
class Cost:
    """Of one instruction."""

    latency: int
    throughput: float  # cycles from one to the next
    ports: dict[str, float]
    # These two leave out the load of a memory operand.
    operation_latency: int
    operation_uops: int
    waits_for_repeated_source: bool = False  # as in vpcmpeqd %ymm0,%ymm0,%ymm0

    @property
    def is_guess(self) -> bool:
        """LLVM gives this latency to whatever it has no figures for."""
        return self.latency == 100


@dataclass
class Simulation:
    cycles: float
    dispatch_width: int
    costs: list[Cost]


def _text(one: Instruction) -> str:
    if one.is_call or one.is_jump:  # llvm-mca would guess 100 cycles for a call
        return "jne loop" if one.is_conditional else "jmp loop"
    if one.mnemonic in ("nop", "reservednop", "endbr64"):
        return "nop"
    return format_instruction(one.raw)


def _text_without_load(one: Instruction) -> str:
    kinds = [_OPERAND_KINDS[kind] for kind in one.raw.op_code().op_kinds()]
    for index, kind in enumerate(kinds):
        is_memory = one.raw.op_kind(index) == iced.OpKind.MEMORY
        if is_memory and kind in _STAND_IN_REGISTERS and one.loads and not one.stores:
            if one.is_call or one.is_jump or one.raw.is_broadcast and not one.arithmetic_class:
                break
            raw = one.raw.copy()
            raw.set_op_kind(index, iced.OpKind.REGISTER)
            raw.set_op_register(index, _STAND_IN_REGISTERS[kind])
            raw.is_broadcast = False
            return format_instruction(raw)
    return _text(one)


@cache
def _describe(program: str) -> tuple[int, str, str]:
    """Its major version, its whole version and its name for this machine's processor."""
    output = run_tool([program, "--version"]).stdout
    version = re.search(r"LLVM version ((\d+)[.\d]*)", output)
    if not version:
        raise Refusal(f"{program} is not llvm-mca")
    host = re.search(r"Host CPU: (\S+)", output)
    return int(version[2]), version[1], host[1] if host else "(unknown)"


def _newest() -> str:
    numbered = [
        (int(path.name.rpartition("-")[2]), str(path))
        for folder in os.get_exec_path()
        for path in Path(folder).glob("llvm-mca-[0-9][0-9]")
    ]
    plain = shutil.which("llvm-mca")
    if plain and os.path.realpath(plain) not in {os.path.realpath(path) for _, path in numbered}:
        numbered.append((_describe(plain)[0], plain))
    if not numbered:
        raise Refusal(
            "llvm-mca is not on PATH. Install llvm (Debian) or llvm-tools (conda-forge), or name"
            " it in HOTLOOP_LLVM_MCA"
        )
    return max(numbered)[1]


class Simulator:
    """One llvm-mca, and one processor. Without names, the newest and this machine's."""

    def __init__(self, program: str | None = None, cpu: str | None = None) -> None:
        self.program = program or os.environ.get("HOTLOOP_LLVM_MCA") or _newest()
        major, self.version, self.host_cpu = _describe(self.program)
        if major < _OLDEST_VERSION:
            raise Refusal(f"llvm-mca {self.version} is too old; {_OLDEST_VERSION} or later works")
        self.cpu = self.host_cpu if cpu is None or cpu == "native" else cpu
        self.is_chosen = cpu is not None
        if self.is_chosen:
            self._run([["nop"]], "-iterations=1")  # before anything slow is done

    def _run(self, regions: Sequence[Sequence[str]], *options: str) -> str:
        lines = ["loop:"]
        for region in regions:
            lines += ["# LLVM-MCA-BEGIN", *region, "# LLVM-MCA-END"]
        command = [self.program, "-mtriple=x86_64-linux-gnu", f"-mcpu={self.cpu}", *options]
        done = run_tool(command, "\n".join(lines) + "\n")
        tool = f"llvm-mca {self.version}"
        unknown = "not a recognized processor|scheduling information|is an in-order|Available CPUs"
        if re.search(unknown, done.stderr) or not self.cpu:
            raise Refusal(
                f"{tool} has no model of the processor '{self.cpu}'; give --cpu the name of an"
                " x86-64 one, such as skylake-avx512 or znver3"
            )
        if found := re.search(r"note: instruction:\s*(.*)", done.stderr):
            raise Refusal(
                f"{tool} cannot run '{' '.join(found[1].split())}' on {self.cpu}; choose a"
                " processor that has it with --cpu"
            )
        # Version 14 drops a line that it cannot parse, and succeeds.
        if found := re.search(r"<stdin>:(\d+):\d+: error: (.*)", done.stderr):
            raise Refusal(f"{tool} cannot read '{lines[int(found[1]) - 1]}': {found[2]}")
        if done.returncode != 0:
            raise Refusal(f"{tool} failed: {complaint(done)}")
        return done.stdout

    def _reports(self, regions: Sequence[Sequence[str]], iterations: int) -> list[Any]:
        document = json.loads(self._run(regions, "-json", f"-iterations={iterations}"))
        # The units of one resource end in the character whose code is their number.
        names = [
            re.sub(r"(?s)\.(.)$", lambda unit: f".{ord(unit[1])}", name) if name[-1] < " " else name
            for name in document["TargetInfo"]["Resources"]
        ]
        reports: list[Any] = document["CodeRegions"]
        for region, report in zip(regions, reports, strict=True):
            report["ports"] = [{} for _ in region]
            if len(report["Instructions"]) != len(region):
                raise Refusal(f"llvm-mca {self.version} miscounts the loop that has '{region[0]}'")
            for use in report["ResourcePressureView"]["ResourcePressureInfo"]:
                if use["InstructionIndex"] < len(region):
                    port = names[use["ResourceIndex"]]
                    report["ports"][use["InstructionIndex"]][port] = use["ResourceUsage"]
        return reports

    def simulate(self, bodies: Sequence[list[Instruction]]) -> list[Simulation]:
        results: dict[int, Simulation] = {}
        bare = [[_text_without_load(one) for one in body] for body in bodies]
        operations = self._reports(bare, 1) if bodies else []
        # Long bodies reach their steady state in fewer iterations.
        for shortest, longest, iterations in ((0, 24, 240), (25, 120, 60), (121, 1 << 30, 12)):
            chosen = [i for i, body in enumerate(bodies) if shortest <= len(body) <= longest]
            texts = [[_text(one) for one in bodies[i]] for i in chosen]
            # Twice the work, less once the work, has no cycles for filling the pipeline.
            reports = self._reports(texts + [t * 2 for t in texts], iterations) if chosen else []
            for i, once, twice in zip(chosen, reports, reports[len(chosen) :], strict=False):
                results[i] = _simulation(once, twice, operations[i], iterations)
        simulations = [results[i] for i in range(len(bodies))]
        self._try_repeated_sources(bodies, simulations)
        return simulations

    def _try_repeated_sources(
        self, bodies: Sequence[list[Instruction]], simulations: Sequence[Simulation]
    ) -> None:
        """Which idioms LLVM knows depends on its version and the processor, so it is asked."""
        idioms: dict[str, list[Cost]] = {}
        for body, simulation in zip(bodies, simulations, strict=True):
            for one, cost in zip(body, simulation.costs, strict=True):
                if one.repeated_source and core_named(self.cpu).ignores_sources_of(one):
                    raw = one.raw.copy()
                    for operand in range(raw.op_count):
                        raw.set_op_register(operand, one.raw.op0_register)
                    idioms.setdefault(format_instruction(raw), []).append(cost)
        reports = self._reports([[text] for text in idioms], 100) if idioms else []
        for costs, report in zip(idioms.values(), reports, strict=True):
            for cost in costs:
                cost.waits_for_repeated_source = report["SummaryView"]["TotalCycles"] >= 100

    def timeline(self, body: list[Instruction]) -> str:
        views = ["-all-views=false", "-timeline", "-timeline-max-cycles=0"]
        iterations = 10 if len(body) <= 16 else 3
        output = self._run([[_text(one) for one in body]], *views, f"-iterations={iterations}")
        return output[output.index("Timeline view") :].expandtabs().strip()


def _simulation(once: Any, twice: Any, bare: Any, iterations: int) -> Simulation:
    summary = once["SummaryView"]
    cycles = (twice["SummaryView"]["TotalCycles"] - summary["TotalCycles"]) / iterations
    whole, operations = (one["InstructionInfoView"]["InstructionList"] for one in (once, bare))
    costs = [
        Cost(a["Latency"], a["RThroughput"] or 0, ports, b["Latency"], b["NumMicroOpcodes"])
        for a, b, ports in zip(whole, operations, once["ports"], strict=True)
    ]
    return Simulation(cycles, summary["DispatchWidth"], costs)

"""The pipeline, as llvm-mca simulates it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hotloop_tools.loops.architectures import Architecture, host_architecture
from hotloop_tools.loops.cores import Cost
from hotloop_tools.loops.instructions import Instruction
from hotloop_tools.loops.llvm import describe, find_mca
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support.errors import Refusal

_OLDEST_VERSION = 14


@dataclass
class Simulation:
    cycles: float
    dispatch_width: int
    costs: list[Cost]


class Simulator:
    """One llvm-mca, and one processor. Without names, this machine's."""

    def __init__(self, architecture: Architecture | None = None, cpu: str | None = None) -> None:
        self.architecture = architecture or host_architecture()
        self.program = find_mca()
        major, self.version, self.host_cpu = describe(self.program)
        if major < _OLDEST_VERSION:
            raise Refusal(f"llvm-mca {self.version} is too old; {_OLDEST_VERSION} or later works")
        self.usual_cpu = self.architecture.usual_cpu(major)
        self.is_chosen = cpu is not None
        # LLVM calls an Arm processor that it does not know `generic`.
        self.is_stand_in = cpu is None and (
            not self.architecture.is_hosts or self.host_cpu == "generic"
        )
        self.cpu = self.host_cpu if cpu is None or cpu == "native" else cpu
        if self.is_stand_in:
            self.cpu = self.usual_cpu
        self.core = self.architecture.core_named(self.cpu)
        if self.is_chosen:
            self._run([["nop"]], "-iterations=1")  # before anything slow is done

    def _run(self, regions: Sequence[Sequence[str]], *options: str) -> str:
        lines = ["loop:"]
        for region in regions:
            lines += ["# LLVM-MCA-BEGIN", *region, "# LLVM-MCA-END"]
        command = [
            self.program,
            f"-mtriple={self.architecture.triple}",
            f"-mcpu={self.cpu}",
            *options,
        ]
        done = run_tool(command, "\n".join(lines) + "\n")
        tool = f"llvm-mca {self.version}"
        unknown = "not a recognized processor|scheduling information|is an in-order|Available CPUs"
        if re.search(unknown, done.stderr) or not self.cpu:
            raise Refusal(
                f"{tool} has no model of the processor '{self.cpu}'; give --cpu the name of an"
                f" {self.architecture.name} one, such as {self.architecture.example_cpus}"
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
        bare = [[one.text_without_load for one in body] for body in bodies]
        operations = self._reports(bare, 1) if bodies else []
        # Long bodies reach their steady state in fewer iterations.
        for shortest, longest, iterations in ((0, 24, 240), (25, 120, 60), (121, 1 << 30, 12)):
            chosen = [i for i, body in enumerate(bodies) if shortest <= len(body) <= longest]
            texts = [[one.text_for_model for one in bodies[i]] for i in chosen]
            # Twice the work, less once the work, has no cycles for filling the pipeline.
            reports = self._reports(texts + [t * 2 for t in texts], iterations) if chosen else []
            for i, once, twice in zip(chosen, reports, reports[len(chosen) :], strict=False):
                results[i] = _simulation(once, twice, operations[i], iterations)
        simulations = [results[i] for i in range(len(bodies))]
        self._try_alone(bodies, simulations)
        return simulations

    def _try_alone(
        self, bodies: Sequence[list[Instruction]], simulations: Sequence[Simulation]
    ) -> None:
        """Which shortcuts LLVM knows depends on its version and the processor, so it is asked."""
        forms: dict[str, list[Cost]] = {}
        for body, simulation in zip(bodies, simulations, strict=True):
            for one, cost in zip(body, simulation.costs, strict=True):
                if text := self.core.text_alone(one):
                    forms.setdefault(text, []).append(cost)
        reports = self._reports([[text] for text in forms], 100) if forms else []
        for costs, report in zip(forms.values(), reports, strict=True):
            for cost in costs:
                cost.cycles_alone = report["SummaryView"]["TotalCycles"] // 100

    def timeline(self, body: list[Instruction]) -> str:
        views = ["-all-views=false", "-timeline", "-timeline-max-cycles=0"]
        iterations = 10 if len(body) <= 16 else 3
        output = self._run(
            [[one.text_for_model for one in body]], *views, f"-iterations={iterations}"
        )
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

"""One kernel of one library, as `hotloop bench` runs it."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hotloop_tools.loops.binary import Binary, Function
from hotloop_tools.loops.tools import complaint, run_tool
from hotloop_tools.support import installation
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest

_SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}


def source_file(kernel: str, variant: str) -> str:
    """The file under kernels/ that holds this kernel's loops, such as "lu/tuned.cpp"."""
    manifest = read_manifest()
    return str(manifest.kernel_unit(kernel, variant).source.relative_to(manifest.root))


def own_library() -> Path:
    return installation.library_folder() / "libhotloop.so"


def environment_for(library: Path, given: Mapping[str, str] | None) -> dict[str, str]:
    """In which the program loads this library. Google Benchmark's settings would change the run."""
    settings = os.environ if given is None else given
    environment = {k: v for k, v in settings.items() if not k.startswith("BENCHMARK_")}
    preloaded = [one for one in re.split("[ :]", environment.get("LD_PRELOAD", "")) if one]
    wanted = library.resolve()
    loaded = [own_library().resolve(), *(Path(one).resolve() for one in preloaded)]
    if wanted not in loaded and library.name not in preloaded:
        if re.search("[ :]", str(wanted)):
            raise Refusal(f"{wanted} cannot be preloaded, because its path has a space or a colon")
        environment["LD_PRELOAD"] = ":".join([*preloaded, str(wanted)])
    return environment


def ask_hotloop(arguments: list[str], environment: Mapping[str, str], timeout: float) -> Any:
    command = [str(installation.program()), *arguments, "--json"]
    done = run_tool(command, environment=environment, timeout=timeout)
    try:
        return json.loads(done.stdout)
    except ValueError as error:
        reason = complaint(done).removeprefix("hotloop: ")
        raise Refusal(f"hotloop {arguments[0]} failed: {reason}") from error


class WrongAnswer(Refusal):
    """The benchmark does not time such a kernel."""


@dataclass
class Timing:
    seconds: float  # the fastest call
    median_seconds: float
    data_bytes: float
    cache_bytes: list[int]  # from the first level on


@dataclass
class Case:
    kernel: str
    variant: str
    precision: str
    size: int
    environment: Mapping[str, str]
    timeout: float

    @property
    def on_cells(self) -> bool:
        return self.kernel in read_manifest().on_cells

    @property
    def _is_rodinias(self) -> bool:
        return (self.kernel, self.variant) == ("gaussian", "reference")

    @property
    def _traffic_per_byte(self) -> float:
        """What is both read and written counts twice: positions, or a matrix that is factored."""
        return 1.5 if self.on_cells else 1 if self.kernel.endswith("_substitution") else 2

    @property
    def entry_symbol(self) -> str:
        return f"hotloop_{self.kernel}{'_rodinia' * self._is_rodinias}_{self.precision}"

    def bench_arguments(self, repetitions: int, seconds: float) -> list[str]:
        return [
            *("bench", "--kernel", self.kernel, "--variant", self.variant),
            *("--precision", self.precision, "--cells" if self.on_cells else "--size"),
            *(str(self.size), "--threads", "1", "--no-ceilings"),
            *(f"--benchmark_repetitions={repetitions}", f"--benchmark_min_time={seconds}"),
        ]

    def time(self) -> Timing:
        repetitions = 9 if self.size <= 300 else 3
        run = ask_hotloop(self.bench_arguments(repetitions, 0.003), self.environment, self.timeout)
        rows = [row for row in run["benchmarks"] if row["run_type"] != "aggregate"]
        for row in rows:
            if row.get("error_occurred"):
                raise WrongAnswer(f"{self.kernel} gives a wrong answer: {row['error_message']}")
        # CPU time leaves out what other processes took; real time, what the timer itself did.
        times = sorted(min(r["real_time"], r["cpu_time"]) * _SECONDS[r["time_unit"]] for r in rows)
        caches = [one for one in run["context"].get("caches", []) if one["type"] != "Instruction"]
        sizes = [one["size"] for one in sorted(caches, key=lambda one: one["level"])]
        data = rows[0]["bytes"] / self._traffic_per_byte
        return Timing(times[0], times[len(times) // 2], data, sizes)

    def functions_in(self, library: Binary) -> list[Function]:
        """All that the kernel could run, for when it cannot be watched."""
        real = {"f32": "float", "f64": "double"}[self.precision]
        variant = f"hotloop::kernels::{self.variant.capitalize()}"
        name = f"{self.kernel}<{variant}, {real}>"
        if self._is_rodinias:
            name = f"gaussian_rodinia<{real}>"
        elif self.kernel.endswith("_substitution"):
            direction = int(self.kernel == "back_substitution")
            name = f"substitute<{variant}, (hotloop::kernels::Direction){direction}, {real}>"
        roots = [
            f for f in library.functions if f.name.startswith(f"long hotloop::kernels::{name}(")
        ]
        if not roots:
            raise Refusal(
                f"{library.label} has no symbol for {self.kernel}'s {self.variant} variant"
            )
        return library.reached_from(roots, lambda _: True)

"""One benchmark of one library, on one thread, as `hotloop bench` runs it."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.loops.binary import Binary, Function
from hotloop_tools.results.documents import Json
from hotloop_tools.results.rows import SECONDS
from hotloop_tools.support import installation
from hotloop_tools.support.catalogue import Kernel, Value, ask_hotloop, kernels
from hotloop_tools.support.errors import Refusal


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


class WrongAnswer(Refusal):
    """The benchmark does not time such a kernel."""


@dataclass
class Timing:
    seconds: float  # the fastest call
    median_seconds: float
    clock: float  # cycles per second
    data_bytes: float
    cache_bytes: list[int]  # from the first level on


def timing_of(rows: Sequence[Json], context: Json, data_bytes: float) -> Timing:
    # CPU time leaves out what other processes took; real time, what the timer itself did.
    times = sorted(min(r["real_time"], r["cpu_time"]) * SECONDS[r["time_unit"]] for r in rows)
    caches = [one for one in context.get("caches", []) if one["type"] != "Instruction"]
    sizes = [one["size"] for one in sorted(caches, key=lambda one: one["level"])]
    clock = 1e9 * max(row["clock_ghz"] for row in rows)
    return Timing(times[0], times[len(times) // 2], clock, data_bytes, sizes)


@dataclass
class Watchable(ABC):
    environment: Mapping[str, str]
    timeout: float

    @property
    @abstractmethod
    def subject(self) -> Json:
        """As an analysis names it."""

    @property
    @abstractmethod
    def entry_symbol(self) -> str:
        """What the library runs first in each call."""

    @property
    @abstractmethod
    def endless_command(self) -> list[str]:
        """Calls it again and again, in the command's own process."""

    @abstractmethod
    def time(self) -> Timing: ...

    @abstractmethod
    def functions_in(self, library: Binary) -> list[Function]:
        """All that it could run, for when it cannot be watched."""


@dataclass
class Benchmark(Watchable):
    kernel: Kernel
    variant: str
    precision: str
    values: dict[str, Value]  # by parameter: the size, and any other that is not left to `bench`

    @classmethod
    def named(cls, name: str, environment: Mapping[str, str], timeout: float) -> "Benchmark":
        kernel, variant, precision, *parts = name.split("/")
        pairs = (part.split(":") for part in parts if not part.startswith("threads:"))
        values = {key: int(text) if text.isdigit() else text for key, text in pairs}
        return cls(environment, timeout, kernels()[kernel], variant, precision, values)

    @property
    def _function(self) -> str:
        return self.kernel.reference_function if self.variant == "reference" else self.kernel.name

    @property
    def entry_symbol(self) -> str:
        return f"hotloop_{self._function}_{self.precision}"

    @property
    def arguments(self) -> list[str]:
        """The flags of `bench` that choose it."""
        flags = {one.name: one.flag for one in self.kernel.parameters}
        return [
            *("--kernel", self.kernel.name, "--variant", self.variant),
            *("--precision", self.precision, "--threads", "1", "--no-ceilings"),
            *(f"{flags[name]}={value}" for name, value in self.values.items()),
        ]

    @property
    def subject(self) -> Json:
        named = {"kernel": self.kernel.name, "variant": self.variant, "precision": self.precision}
        return named | self.values

    @property
    def endless_command(self) -> list[str]:
        return [str(installation.program()), "internal-solo", *self.arguments]

    def time(self) -> Timing:
        size = int(self.values[self.kernel.parameters[0].name])
        arguments = ["bench", *self.arguments, f"--timeout={self.timeout}"]
        arguments.append(f"--benchmark_repetitions={9 if size <= 300 else 3}")
        run = ask_hotloop(*arguments, environment=self.environment, timeout=self.timeout)
        rows = [row for row in run["benchmarks"] if row["run_type"] != "aggregate"]
        for row in rows:
            if (failure := row.get("failure")) == "wrong_answer":
                raise WrongAnswer(
                    f"{self.kernel.name} gives a wrong answer: {row['error_message']}"
                )
            if failure:
                raise Refusal(f"{self.kernel.name} cannot be timed: it {row['error_message']}")
        return timing_of(rows, run["context"], rows[0]["bytes"] / self.kernel.traffic_per_byte)

    def functions_in(self, library: Binary) -> list[Function]:
        roots = [one for one in library.functions if one.symbol == self.entry_symbol]
        # A kernel's C function calls a template for each variant; an original's own has none.
        if self._function == self.kernel.name:
            own = f"<hotloop::kernels::{self.variant.capitalize()},"
            roots = [one for one in library.reached_from(roots, lambda _: True) if own in one.name]
            # It may also call another kernel's, for shapes that no benchmark has.
            roots = [one for one in roots if f"::{self.kernel.name}<" in one.name] or roots
        if not roots:
            raise Refusal(
                f"{library.label} has no symbol for {self.kernel.name}'s {self.variant} variant"
            )
        return library.reached_from(roots, lambda _: True)

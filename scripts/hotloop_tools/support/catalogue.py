"""The kernels and their parameters, as `hotloop list` gives them. Its schema has each field."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.installation import program
from hotloop_tools.support.programs import run

Value = int | str


@dataclass(frozen=True)
class Parameter:
    name: str
    is_size: bool
    flag: str
    help: str
    defaults: list[Value]
    range: list[int] | None
    words: list[str]
    study_key: str
    study_defaults: list[Value]
    loops_default: Value
    loops_help: str
    axis: str


@dataclass(frozen=True)
class Kernel:
    name: str
    summary: str
    parameters: list[Parameter]  # the first is its size
    traffic_per_byte: float
    reference_function: str
    folder: str
    calls_into: list[str]

    def takes(self, parameter: Parameter) -> bool:
        return any(own.name == parameter.name for own in self.parameters)


def ask_hotloop(
    *arguments: str, environment: Mapping[str, str] | None = None, timeout: float | None = None
) -> Any:
    """The JSON that a command prints, whatever its status."""
    done = run([program(), *arguments, "--json"], environment=environment, timeout=timeout)
    if done.timed_out:
        raise Refusal(f"hotloop did not finish in {timeout:g} seconds")
    try:
        return json.loads(done.stdout)
    except ValueError as error:
        reason = done.stderr.strip().rpartition("\n")[2].removeprefix("hotloop: ") or done.ending
        if done.returncode < 0:
            reason = f"it was killed by signal {-done.returncode}"
        raise Refusal(f"hotloop {arguments[0]} failed: {reason}") from error


@cache
def kernels() -> dict[str, Kernel]:
    return {
        one["name"]: Kernel(**one | {"parameters": [Parameter(**p) for p in one["parameters"]]})
        for one in ask_hotloop("list")["kernels"]
    }


def parameters() -> list[Parameter]:
    """Each once, in the order of bench's flags."""
    every = [one for kernel in kernels().values() for one in kernel.parameters]
    users = Counter(one.name for one in every)
    distinct = {one.name: one for one in every}.values()
    return sorted(distinct, key=lambda one: (not one.is_size, -users[one.name]))

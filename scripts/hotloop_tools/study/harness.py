"""The one fixed `hotloop` program, and what it would run on this node."""

import json
import os
import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.study.definition import Settings
from hotloop_tools.study.exhaustion import run_checked
from hotloop_tools.study.failures import last_words
from hotloop_tools.study.folder import digest
from hotloop_tools.study.user_tables import SOURCE
from hotloop_tools.support import catalogue
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.installation import program
from hotloop_tools.support.manifest import read_manifest

_QUERY_SECONDS = 300


@dataclass(frozen=True)
class Session:
    """The node that times a study, and the benchmarks there."""

    node: str
    is_slurm_node: bool
    machine: Json
    processor: str  # a digest of what `-march=native` depends on
    benchmarks: list[str]
    # Each size of each of the users' kernels, as validate/user_problem.hpp has it, with a `digest`.
    # Their files last only while the study runs.
    problems: list[Json] = field(default_factory=list)
    # By benchmark: a status and message, where a user's code failed even without optimization.
    failures: dict[str, list[str]] = field(default_factory=dict)

    def ours(self, part: str) -> list[str]:
        """The kernels or variants that a toolchain's library needs, with `best` resolved."""
        return list(
            dict.fromkeys(parts_of(name)[part] for name in self.benchmarks if not user_of(name))
        )

    def problems_of(self, benchmark: str) -> list[Json]:
        """One, or none for a kernel of ours."""
        parts = parts_of(benchmark)
        wanted = parts["kernel"], parts.get("n")
        return [one for one in self.problems if (one["kernel"], one["size"]) == wanted]


def user_of(benchmark: str) -> str | None:
    """The name of the user's kernel or variant that it times."""
    kernel, variant = benchmark.split("/")[:2]
    if variant == SOURCE:
        return kernel
    return None if variant in read_manifest().variants else variant


def parts_of(benchmark: str) -> Json:
    """Those that are also fields of a row."""
    kernel, variant, precision, *counts = benchmark.split("/")[:5]
    numbers = {key: int(value) for key, value in (count.split(":") for count in counts)}
    return {"kernel": kernel, "variant": variant, "precision": precision, **numbers}


def bench_arguments(settings: Settings) -> list[str]:
    """They cover at least the study's benchmarks of our kernels, but for the users' variants."""
    lists: dict[str, Sequence[object]] = {
        "--kernel": settings.own_kernels,
        "--variant": settings.own_variants or ["reference"],
        "--precision": settings.precisions,
    }
    sizes = {catalogue.kernels()[kernel].parameters[0].name for kernel in settings.own_kernels}
    for one in catalogue.parameters():
        if one.name in sizes if one.is_size else one.study_key in settings.parameters:
            lists[one.flag] = settings.parameters[one.study_key]
    arguments = ["bench"]
    for flag, values in (lists | {"--threads": settings.threads}).items():
        arguments += [flag, ",".join(map(str, values))] if values else []
    return [
        *arguments,
        "--no-ceilings",
        f"--benchmark_repetitions={settings.repetitions}",
        f"--benchmark_min_time={settings.min_time}",
    ]


def harness_environment(environment: Mapping[str, str]) -> dict[str, str]:
    """Without the variables that would overrule the study's file."""
    unwanted = re.compile(r"BENCHMARK_.*|HOTLOOP_(VARIANT|PROGRAM|PYTHON)")
    return {name: value for name, value in environment.items() if not unwanted.fullmatch(name)}


def _ask(*arguments: str) -> str:
    environment = harness_environment(os.environ)
    outcome = run_checked([program(), *arguments], environment, Path("/"), _QUERY_SECONDS)
    if outcome.failed:
        reason = last_words(outcome).rpartition("hotloop: ")[2]
        raise Refusal(f"this study cannot run on this machine: {reason}")
    return outcome.output


def _processor_features() -> list[str]:
    text = Path("/proc/cpuinfo").read_text(errors="replace")
    return re.findall(r"^(?:flags|Features)\s*:(.*)", text, re.MULTILINE)[:1]


def this_node() -> str:
    return os.environ.get("SLURMD_NODENAME") or platform.node()


def survey_this_node(settings: Settings) -> Session:
    """With the benchmarks of bench_arguments(). Refuses a variant or size that cannot run here."""
    listing = _ask(*bench_arguments(settings), "--benchmark_list_tests")
    benchmarks = re.findall(r"^(\S+)/manual_time$", listing, re.MULTILINE)
    if not benchmarks:
        raise Refusal("this study cannot run on this machine: it has no benchmark here")
    facts = _ask("machine", "--json")
    machine, _ = json.JSONDecoder().raw_decode(facts, facts.index("{"))
    machine.pop("format_version", None)  # it becomes a part of other documents
    model = [machine["processor"][key] for key in ("vendor", "family", "model", "architecture")]
    processor = digest(model, _processor_features())
    return Session(this_node(), "SLURMD_NODENAME" in os.environ, machine, processor, benchmarks)

"""Warnings that two runs were not made alike."""

import re
from collections.abc import Sequence

from hotloop_tools.results.documents import lookup
from hotloop_tools.results.runs import Run

_MACHINE = ("hotloop", "machine")
# Not the compiler, flags or version: those are what a comparison is usually about.
_CONTEXT_FIELDS = {
    "host": ("host_name",),
    "number of CPUs": ("num_cpus",),
    "frequency scaling": ("cpu_scaling_enabled",),
    "build type of Google Benchmark": ("library_build_type",),
    "processor": (*_MACHINE, "processor", "name"),
    "processor family": (*_MACHINE, "processor", "family"),
    "processor model": (*_MACHINE, "processor", "model"),
    "GPU": ("hotloop", "gpu", "name"),
    "operating system": (*_MACHINE, "processor", "operating_system"),
    "set of usable CPUs": (*_MACHINE, "topology", "cpus"),
    "CPU quota": (*_MACHINE, "topology", "cpu_quota"),
    "flush-to-zero mode": (*_MACHINE, "flush_to_zero"),
    "build type": (*_MACHINE, "build", "build_type"),
    "thread binding": (*_MACHINE, "openmp", "binding_by"),
    "environment": (*_MACHINE, "environment"),
}
_MIN_TIME = re.compile(r"--benchmark_min_time[= ](\S+)")


def _settings(run: Run) -> dict[str, object]:
    settings = {
        what: lookup(run.context, *keys)
        for what, keys in _CONTEXT_FIELDS.items()
        if keys[0] in run.context
    }
    if command := run.ours.get("command"):
        found = _MIN_TIME.search(str(command))
        settings["--benchmark_min_time"] = found[1] if found else "the default"
    return settings


def _shown(setting: object) -> object:
    if isinstance(setting, dict):
        return " ".join(f"{name}={value}" for name, value in setting.items()) or "nothing set"
    return setting


def differences(base: Run, other: Run) -> list[str]:
    before, after = _settings(base), _settings(other)
    warnings = [
        f"the {what} differs: {_shown(before[what])} in {base.path},"
        f" {_shown(after[what])} in {other.path}"
        for what in before
        if what in after and before[what] != after[what]
    ]
    shared = [
        (key, benchmark, other.benchmarks[key])
        for key, benchmark in base.benchmarks.items()
        if key in other.benchmarks
    ]
    differing = {"timing settings": [key for key, one, two in shared if one.name != two.name]}
    # A study gives each toolchain as many rounds as it needs.
    counts = [] if base.ours.get("study") and other.ours.get("study") else ["repetitions"]
    for field in (*counts, "threads_granted", "binding"):
        differing[field] = [
            key
            for key, one, two in shared
            if field in one.facts and one.facts[field] != two.facts.get(field, one.facts[field])
        ]
    warnings += [
        f"{base.path} and {other.path} differ in {what} for {len(keys)} of {len(shared)}"
        f" benchmarks, such as {keys[0]}"
        for what, keys in differing.items()
        if keys
    ]
    return warnings


def _doubts(run: Run) -> list[str]:
    recorded = lookup(run.context, *_MACHINE, "warnings")
    doubts = [f"{run.path}: {text}" for text in recorded] if isinstance(recorded, list) else []
    if not run.complete:
        doubts.append(f"{run.path} is from a run that did not finish")
    return doubts + [f"{run.path} skipped {name}: {why}" for name, why in run.skipped.items()]


def warnings_about(runs: Sequence[Run], are_by_host: bool = False) -> list[str]:
    """How each run's conditions differ from the first's, and what each recorded against itself."""
    others = [] if are_by_host else runs[1:]  # each host's own changes are told instead
    warnings = [warning for run in others for warning in differences(runs[0], run)]
    return list(dict.fromkeys(warnings + [doubt for run in runs for doubt in _doubts(run)]))

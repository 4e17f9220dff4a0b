"""The runs of `hotloop bench` that are published for a processor."""

import json
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.publishing.targets import HEADLINE_PRECISION, PRECISIONS, Target
from hotloop_tools.results.documents import Json
from hotloop_tools.study.harness import harness_environment
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal
from hotloop_tools.support.programs import run

# Every kernel at its default sizes, by the name of its file.
OVERVIEWS = {
    "kernels-f64": "--variant {variants},{libraries},native --precision f64",
    "kernels-f32": "--variant best,{libraries},native --precision f32 --threads 1",
}
_CONTENDERS = {"libraries": "best,{libraries}", "native": "best,native"}
_MOST_FOR_PLAIN_LOOPS = 13  # beyond this order they are far behind, and slow to time


@dataclass(frozen=True)
class Measurement:
    name: str
    flags: str
    with_every_peer: Collection[str]  # precisions; others keep only the fastest peer, to save room


def _measurement_of(target: Target) -> Measurement:
    band = target.band
    contenders = _CONTENDERS.get(target.over, "best")
    if target.over == "libraries" and band.sizes[0] <= _MOST_FOR_PLAIN_LOOPS:
        contenders += ",native"
    flags = [
        f"--kernel {target.kernels} --variant {contenders}",
        f"--precision {','.join(PRECISIONS)} --threads {'{threads}' if target.all_threads else 1}",
        f"--{'size' if band.size_name == 'n' else band.size_name} {','.join(map(str, band.sizes))}",
        *(f"--{key} {value}" for key, value in re.findall(r"(\w+):([\w,]+)", target.extra)),
        # Many short turns, so that a noisy spell falls on everybody.
        f"--benchmark_repetitions={band.repetitions} --benchmark_min_time=0.002",
        *["--no-ceilings"] * (not target.is_drawn),
    ]
    name = f"{target.kernels} {target.extra} {band} {'all threads' * target.all_threads}"
    drawn = [HEADLINE_PRECISION] if target.is_drawn else []
    return Measurement("-".join(re.findall(r"\w+", name)), " ".join(flags), drawn)


def measurements_for(targets: Iterable[Target]) -> list[Measurement]:
    overviews = [Measurement(name, flags, PRECISIONS) for name, flags in OVERVIEWS.items()]
    return [*overviews, *map(_measurement_of, targets)]


def describe_machine(program: Path) -> Json:
    done = run(
        [program.absolute(), "machine", "--json"], environment=harness_environment(os.environ)
    )
    if not done.started:
        raise Refusal(done.stderr)
    try:
        return dict(json.loads(done.stdout))
    except (ValueError, TypeError) as error:
        raise Refusal(f"{program} does not describe this machine as hotloop does") from error


def measure(program: Path, machine: Json, measurement: Measurement, folder: Path) -> Path:
    """The host is called as the folder is. A wrong answer is left for the file's reader to find."""
    is_x86 = machine["processor"]["architecture"] == "x86_64"
    flags = measurement.flags.format(
        libraries="eigen,mkl,openblas,aocl" if is_x86 else "eigen,openblas",
        variants=",".join(machine["variants"]),
        threads=machine["threads"],
    )
    out = folder / f"{measurement.name}.json"
    folder.mkdir(parents=True, exist_ok=True)
    out.unlink(missing_ok=True)
    arguments = ["bench", *flags.split(), "--host-label", folder.name, "--out", str(out)]
    done = run(
        [program.absolute(), *arguments],
        environment=harness_environment(os.environ),
        stdout="shown",
    )
    if done.returncode not in (SUCCESS, FAILURE_FOUND):
        raise Refusal(f"the run {measurement.name} could not be made, so nothing is published")
    return out

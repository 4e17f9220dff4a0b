"""The runs of `hotloop bench` that are published for a processor."""

import json
import os
import subprocess
from pathlib import Path

from hotloop_tools.results.documents import Json
from hotloop_tools.study.harness import harness_environment
from hotloop_tools.support.errors import FAILURE_FOUND, SUCCESS, Refusal

_SWEEP = "--kernel cholesky,lu --variant best,{peers} --precision f64"
# Many short turns, so that a noisy spell falls on everybody.
_SHORT_TURNS = "--benchmark_repetitions=15 --benchmark_min_time=0.002"

# No two share a benchmark, so that `hotloop report` joins them. The first fails soonest.
RUNS = {
    "sweep-small": f"{_SWEEP} --size 8,12,19,30,48,64,100,160,256,400,640,1024 {_SHORT_TURNS}",
    "sweep-large": f"{_SWEEP} --size 1600,2500,4000",
    "kernels-f64": "--variant {variants},{peers},native --precision f64",
    "kernels-f32": "--variant best,{peers},native --precision f32 --threads 1",
    "right-hand-sides": "--kernel forward_substitution,back_substitution --variant best,{peers}"
    f" --nrhs 16 --threads 1 {_SHORT_TURNS}",
}


def _start(program: Path, arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
    try:
        environment = harness_environment(os.environ)
        command = [str(program.absolute()), *arguments]
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
    except OSError as error:
        raise Refusal(f"cannot run {program}: {error.strerror}") from error


def describe_machine(program: Path) -> Json:
    try:
        return dict(json.loads(_start(program, ["machine", "--json"]).stdout))
    except (ValueError, TypeError) as error:
        raise Refusal(f"{program} does not describe this machine as hotloop does") from error


def measure(program: Path, machine: Json, name: str, label: str, out: Path) -> None:
    """A wrong answer is left for the reader of `out` to find."""
    has_mkl = machine["processor"]["architecture"] == "x86_64"
    peers = "eigen,mkl,openblas" if has_mkl else "eigen,openblas"
    chosen = RUNS[name].format(peers=peers, variants=",".join(machine["variants"]))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.unlink(missing_ok=True)
    arguments = ["bench", *chosen.split(), "--host-label", label, "--out", str(out)]
    if _start(program, arguments).returncode not in (SUCCESS, FAILURE_FOUND):
        raise Refusal(f"the run {name} could not be made, so nothing is published")

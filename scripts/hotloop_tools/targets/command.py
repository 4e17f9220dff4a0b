"""Measures our kernels against MKL, OpenBLAS and Eigen, and prints the result beside each target.

A figure is a lead over the fastest peer at each size, as a geometric mean over a band of sizes.
The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from hotloop_tools.support.ending import status_of
from hotloop_tools.support.errors import Refusal
from hotloop_tools.targets import tables
from hotloop_tools.targets.timings import Timings, load

ROOT = Path(__file__).resolve().parents[3]
PEERS = "--variant best,eigen,mkl,openblas"
FACTORIZATIONS = f"--kernel cholesky,lu --triangle lower,upper {PEERS}"
# Many short turns, so that a noisy spell falls on everybody.
SHORT_TURNS = "--benchmark_repetitions=21 --benchmark_min_time=0.002"

RUNS = {
    "small": f"{FACTORIZATIONS} --size 8,11,16,23,32,45,53,64,65,90,128,181,256,331,400,500,"
    f"512,777,1024 {SHORT_TURNS}",
    "large": f"{FACTORIZATIONS} --size 1501,2048,4000 --benchmark_repetitions=9",
    "substitution": f"--kernel forward_substitution,back_substitution {PEERS} --threads 1 "
    f"--size 8,19,32,61,128,255,500,1024,2001 --nrhs 1,16,100 {SHORT_TURNS}",
    "positions": "--kernel advance_position,advance_position_packed --variant best,native "
    "--threads 1 --cells 6,20,80 --benchmark_repetitions=15",
    "huge": "--kernel cholesky,lu --variant best --threads 1 --size 12000 "
    "--benchmark_repetitions=3",
}
# `bench` interleaves one kernel's variants only, so two kernels take turns in short runs.
ELIMINATIONS = {
    f"elimination-{precision}-{size}-{turn}": "--kernel gaussian,lu --variant best --threads 1 "
    f"--precision {precision} --size {size} --no-ceilings "
    "--benchmark_repetitions=2 --benchmark_min_time=0.002"
    for turn in range(7)
    for precision in tables.PRECISIONS
    for size in (8, 16, 32, 53, 128, 256, 400, 777, 1501, 3000)
}
RUNS |= ELIMINATIONS


def measure(program: Path, name: str, folder: Path) -> None:
    out = ["--out", str(folder / f"{name}.json"), "--benchmark_report_aggregates_only"]
    command = [str(program), "bench", *RUNS[name].split(), *out]
    # The many short runs would each repeat the warnings of the first.
    errors = subprocess.PIPE if name in ELIMINATIONS else None
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=errors, text=True, check=False)
    if done.returncode not in (0, 1):
        raise Refusal(f"the run '{name}' could not be made. {done.stderr or ''}".strip())


def report(runs: dict[str, Timings]) -> str:
    context = runs["small"].context
    machine = context["machine"]
    processor = machine["processor"]
    dense = Timings(context, {**runs["small"].medians, **runs["large"].medians})
    facts = [
        f"{processor['name']} (family {processor['family']}, model {processor['model']}), "
        f"variant {dense.ours}, built by {machine['build']['compiler']}",
        *(f"{peer['name']}: {peer['version']}" for peer in context["peers"]),
        *(f"warning: {warning}" for warning in machine["warnings"]),
    ]
    thread_counts = sorted({case.threads for case in dense.medians})
    return "\n".join(
        [
            "".join(f"- {fact}\n" for fact in facts),
            *(tables.factorization_leads(dense, threads) for threads in thread_counts),
            tables.gaussian_against_lu([runs[name] for name in ELIMINATIONS]),
            tables.substitution_leads(runs["substitution"]),
            tables.peak_shares(
                [runs[name] for name in ("large", "huge") if name in runs],
                [runs[name] for name in ("small", "substitution", "positions")],
            ),
            tables.position_leads(runs["positions"]),
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/targets", description=__doc__, epilog="example: scripts/targets --skip-huge"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "build/targets", metavar="FOLDER")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/hotloop")
    parser.add_argument("--skip-huge", action="store_true", help="leave out n = 12000")
    parser.add_argument("--report-only", action="store_true", help="use the runs in FOLDER")
    arguments = parser.parse_args()

    runs = {}
    for name in RUNS:
        if name == "huge" and arguments.skip_huge:
            continue
        if not arguments.report_only:
            arguments.out.mkdir(parents=True, exist_ok=True)
            measure(arguments.program, name, arguments.out)
        runs[name] = load(arguments.out / f"{name}.json")
    text = report(runs)
    print(text, end="")
    return 1 if "**" in text else 0


if __name__ == "__main__":
    sys.exit(status_of(main))

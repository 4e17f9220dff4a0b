import json
from pathlib import Path

import pytest
from report.pages import Report, write
from slurm_cluster import MPI_OVER_LOOPBACK, running_cluster
from spread.simulating import result_of
from spread.test_solve import pytestmark as needs_scalapack

SCRIPT = Path(__file__).resolve().parents[3] / "examples/cluster/scaling.sbatch"


def column(table, name):
    return [float(row[name]) for row in table]


def test_only_like_runs_make_a_series(hotloop, tmp_path):
    real = result_of(hotloop("comd", *"-x 4 -y 4 -z 4 -N 10 --json".split()))
    runs = [  # ranks, cells along x, seconds of 10 steps, and other changes
        (1, 64, 80, {}),
        (2, 64, 50, {}),
        (2, 64, 44, {}),
        (2, 64, 90, {}),
        (8, 64, 20, {}),
        (16, 64, 1, {"steps": 20}),
        (4, 256, 100, {"crowded": True}),
        (4, 64, 1, {"status": "failed", "message": "a <b>wrong</b> force"}),
        (4, 64, 2, {"variant": "reference"}),
        (4, 64, 3, {"temperature": 5}),
    ]
    for number, (ranks, cells, seconds, changes) in enumerate(runs):
        sizes = {"ranks": ranks, "cells": [cells, 4, 4], "atoms": 64 * cells, "seconds": seconds}
        sizes["communicating_seconds"] = seconds / 4 * (ranks > 1)
        write(tmp_path / f"runs/{number}.json", real | sizes | changes)
    report = Report(tmp_path, tmp_path / "runs")

    strong, weak = report.table("strong-scaling"), report.table("weak-scaling")
    assert column(strong, "Ranks") == [1, 2, 8] and column(strong, "Runs") == [1, 3, 1]
    assert column(strong, "Efficiency (%)") == pytest.approx([100, 80, 50])
    assert column(strong, "Computing (s)") == pytest.approx([8, 3.75, 1.5])
    assert column(strong, "Communicating (s)") == pytest.approx([0, 1.25, 0.5])
    assert column(weak, "Ranks") == [1, 4]
    assert column(weak, "Efficiency (%)") == pytest.approx([100, 80])
    assert {"computing", "communicating", "ideal"} <= set(report.labels("weak-scaling-figure"))
    assert report.findings[0][0] == "failure" and "a <b>wrong</b> force" in report.findings[0][1]
    assert "shared CPUs in 6.json" in report.text


@pytest.mark.slow
@needs_scalapack
def test_the_batch_script_makes_all_four_series(mpi_program, tmp_path):
    sizes = {"STRONG_CELLS": "10", "WEAK_CELLS": "4", "STRONG_ORDER": "300", "WEAK_ORDER": "200"}
    settings = {
        "HOTLOOP_MPI": str(mpi_program),
        "ROUNDS": "1",
        "COMD_FLAGS": "-e -t analytic -N 10",
    }
    with running_cluster() as cluster:
        words = "sbatch --parsable --wait --nodes=2 --ntasks-per-node=1 --mem=0".split()
        environment = MPI_OVER_LOOPBACK | sizes | settings
        job = cluster.run(*words, SCRIPT, env=environment, cwd=tmp_path)
    name = f"hotloop-scaling-{job.stdout.strip()}"
    assert job.returncode == 0, job.stderr + (tmp_path / f"{name}.log").read_text()
    assert json.loads((tmp_path / name / "comd-weak-2-1.json").read_text())["nodes"] == 2
    findings = [text for _, text in Report(tmp_path, tmp_path / name).findings]
    for scaling in ("Strong", "Weak"):
        for problem in ("comd with analytic", "solve by lu"):
            assert any(f"{scaling} scaling of {problem}" in text for text in findings), findings

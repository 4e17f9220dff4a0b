"""hotloop-mpi under srun, and the examples, on real Slurm daemons."""

import json
import shutil
from pathlib import Path

import pytest
from slurm_cluster import MPI_OVER_LOOPBACK, PARTITION, running_cluster, wait_until

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).resolve().parents[3] / "examples/cluster"
ENVIRONMENT = {**MPI_OVER_LOOPBACK, "SLURM_MPI_TYPE": "pmix", "HOTLOOP_PEERS": "none"}
BRIEF = "--kernel cholesky --variant best --precision f64 --size 128 --threads 1 --no-ceilings"


@pytest.fixture(scope="module")
def cluster(mpi_program):
    with running_cluster() as cluster:
        if "pmix" not in cluster.run("sh", "-c", "srun --mpi=list 2>&1").stdout:
            pytest.skip("this Slurm has no PMIx")
        yield cluster


def test_srun_starts_two_ranks_on_each_node(cluster, mpi_program, tmp_path):
    command = ["srun", "-N2", "-n4", mpi_program, "bench", *BRIEF.split()]
    job = cluster.run(*command, "--json", "--host-label", "lab", env=ENVIRONMENT, cwd=tmp_path)
    assert job.returncode == 0, job.stderr
    run = json.loads(job.stdout)["context"]["hotloop"]
    assert [rank["host"] for rank in run["ranks"]] == ["lab-1", "lab-1", "lab-2", "lab-2"]
    assert [(kind["ranks"], kind["ranks_per_node"]) for kind in run["kinds"]] == [(4, 2)]


def check_partition(cluster, folder, program):
    """The job's exit code, log and result."""
    settings = {"HOTLOOP_MPI": str(program), "BENCH_FLAGS": f"{BRIEF} --slow-threshold 99"}
    script = EXAMPLES / "check-partition.sbatch"
    submitted = cluster.run(script, PARTITION, "--parsable", env=ENVIRONMENT | settings, cwd=folder)
    assert submitted.returncode == 0, submitted.stderr
    job = submitted.stdout.strip()
    wait_until(lambda: job not in cluster.jobs(), "the check has ended", seconds=600)
    return (
        cluster.run("scontrol", "show", "job", job).stdout.split("ExitCode=")[1].split()[0],
        (folder / f"hotloop-check-{job}.log").read_text(),
        json.loads((folder / f"hotloop-check-{job}.json").read_text()),
    )


def quick_wrapper(folder, program, fault=()):
    """A program that validates only a little, and has the fault on rank 1."""
    wrapper = folder / "wrapper"
    wrapper.write_text(
        "#!/bin/sh\n"
        '[ "$1" = validate ] && set -- "$@" --kernel cholesky --variant best --threads 1\n'
        f'[ "$SLURM_PROCID" = 1 ] && exec {" ".join(fault)} "{program}" "$@"\n'
        f'exec "{program}" "$@"\n'
    )
    wrapper.chmod(0o755)
    return wrapper


def test_the_batch_script_finds_the_wrong_node(cluster, mpi_program, faulty, tmp_path):
    program = quick_wrapper(tmp_path, mpi_program, faulty("wrong"))
    code, log, result = check_partition(cluster, tmp_path, program)
    assert code == "1:0", log
    assert "WRONG: rank 1" in log and "Checked: n[1-2]" in log and "Not checked" not in log
    assert [finding["rank"] for finding in result["summary"]["wrong_ranks"]] == [1]


def test_the_batch_script_names_a_node_that_is_out_of_service(cluster, mpi_program, tmp_path):
    cluster.run("scontrol", "update", "NodeName=n2", "State=drain", "Reason=test")
    try:
        code, log, result = check_partition(cluster, tmp_path, quick_wrapper(tmp_path, mpi_program))
    finally:
        cluster.run("scontrol", "update", "NodeName=n2", "State=resume")
    assert code == "2:0", log
    assert "Not checked: n2" in log
    assert result["summary"]["passed"]


@pytest.mark.parametrize("fault", ["none", "wrong"])
def test_the_reframe_test_finds_the_wrong_node(cluster, mpi_program, faulty, tmp_path, fault):
    if not shutil.which("reframe"):
        pytest.skip("reframe is not installed (PyPI: reframe-hpc)")
    partition = {"name": PARTITION, "scheduler": "squeue", "launcher": "srun"}
    partition |= {"environs": ["builtin"], "access": [f"--partition={PARTITION}"]}
    site = {"systems": [{"name": "test", "hostnames": [".*"], "partitions": [partition]}]}
    (tmp_path / "settings.py").write_text(f"site_configuration = {site!r}")
    program = quick_wrapper(tmp_path, mpi_program, faulty(fault))
    command = ["reframe", "-C", "settings.py", "-c", EXAMPLES / "reframe_check.py", "-r"]
    for setting in (f"program={program}", "size=128", "cells=6", "slow_threshold=99"):
        command += ["-S", setting]
    wait_until(cluster.is_idle, "both nodes are idle")
    environment = ENVIRONMENT | {"HOME": str(tmp_path), "OMP_NUM_THREADS": "1"}
    job = cluster.run(*command, "--performance-report", env=environment, cwd=tmp_path)
    assert job.returncode == (1 if fault == "wrong" else 0), job.stdout + job.stderr
    assert ("(rank 1) is wrong" if fault == "wrong" else "P: cholesky_slowest_node") in job.stdout

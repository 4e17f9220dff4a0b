"""hotloop-mpi under srun, and the examples, on real Slurm daemons. Each node gets one CPU."""

import json
import shutil
from pathlib import Path

import pytest
from check.checking import PACED, gist, result_of, when_idle
from slurm_cluster import MPI_OVER_LOOPBACK, PARTITION, running_cluster, wait_until

EXAMPLES = Path(__file__).resolve().parents[3] / "examples/cluster"
ENVIRONMENT = {**MPI_OVER_LOOPBACK, "SLURM_MPI_TYPE": "pmix", "HOTLOOP_PEERS": "none"}
BRIEF = " ".join(["--for", "0.5s", *PACED])


@pytest.fixture(scope="module")
def cluster(mpi_program):
    with running_cluster() as cluster:
        if "pmix" not in cluster.run("sh", "-c", "srun --mpi=list 2>&1").stdout:
            pytest.skip("this Slurm has no PMIx")
        yield cluster


@pytest.fixture
def pinned(mpi_program, planted, cpus, tmp_path):
    """Makes a program that has these faults on the two nodes."""

    def make(first="none", second="none", second_cpus=cpus[1]):
        lines = ["#!/bin/sh"]
        for node, fault, given in (("n1", first, cpus[0]), ("n2", second, second_cpus)):
            variables = " ".join(f"{name}={value}" for name, value in planted(fault).items())
            command = f'taskset -c {given} env {variables} "{mpi_program}" "$@"'
            lines.append(f'[ "$SLURMD_NODENAME" = {node} ] && exec {command}')
        (tmp_path / "wrapper").write_text("\n".join(lines) + "\n")
        (tmp_path / "wrapper").chmod(0o755)
        return tmp_path / "wrapper"

    return make


@pytest.fixture
def check(cluster, tmp_path):
    def run(program, *flags):
        command = ["srun", "-N2", "--mem=0", program, "check", "--json", *BRIEF.split(), *flags]
        return result_of(cluster.run(*command, env=ENVIRONMENT, cwd=tmp_path))

    return run


@pytest.mark.slow
def test_srun_starts_two_ranks_of_bench_on_each_node(cluster, mpi_program, tmp_path):
    flags = "--kernel cholesky --variant best --precision f64 --size 128 --threads 1 --no-ceilings"
    command = ["srun", "-N2", "-n4", mpi_program, "bench", *flags.split(), "--no-fail-on-slow"]
    job = cluster.run(*command, "--json", env=ENVIRONMENT, cwd=tmp_path)
    assert job.returncode == 0, job.stderr
    run = json.loads(job.stdout)["context"]["hotloop"]
    assert [rank["host"] for rank in run["ranks"]] == ["n1", "n1", "n2", "n2"]
    assert [(kind["ranks"], kind["ranks_per_node"]) for kind in run["kinds"]] == [(4, 2)]


@pytest.mark.alone
def test_sound_nodes_pass_and_are_then_held_to_that(check, pinned, cluster, tmp_path):
    sound = when_idle(lambda: check(pinned(), "--out", "sound.json"))
    assert sound["passed"] and [len(host["links"]) for host in sound["hosts"]] == [1, 1]
    flags = ["--expect", "sound.json", "--drain-list", "drain"]
    assert ("n[1-2]", "slow") in gist(when_idle(lambda: check(pinned("slow", "slow"), *flags)))
    # Of only two nodes, either may be to blame.
    slow_link = when_idle(lambda: check(pinned(second="slow_link"), *flags))
    assert gist(slow_link) == [("n[1-2]", "slow_link")]

    names = (tmp_path / "drain").read_text().strip()
    try:
        cluster.run("scontrol", "update", f"NodeName={names}", "State=drain", "Reason=hotloop")
        assert cluster.run("sinfo", "-h", "-t", "drain", "-o", "%N").stdout == "n[1-2]\n"
    finally:
        cluster.run("scontrol", "update", f"NodeName={names}", "State=resume")


@pytest.mark.alone
@pytest.mark.parametrize(("fault", "kind"), [("slow", "slow"), ("throttle", "throttling")])
def test_a_fault_of_speed_names_its_node(check, pinned, fault, kind):
    flags = ["--for", "2s"] * (fault == "throttle")
    found = gist(when_idle(lambda: check(pinned(second=fault), *flags)))
    assert ("n2", kind) in found and {hosts for hosts, _ in found} == {"n2"}


@pytest.mark.slow
def test_a_node_that_lost_a_core_is_named(check, pinned, cpus):
    result = check(pinned(second_cpus=",".join(map(str, cpus))))
    assert result["hosts"][1]["inventory"]["cpus"] == 2
    assert ("n1", "unlike") in gist(result) and ("n2", "unlike") not in gist(result)
    assert "expected 2" in result["findings"][0]["message"]


def check_partition(cluster, folder, program, flags=""):
    """The job's exit code, log and drain list."""
    settings = {"HOTLOOP_MPI": str(program), "CHECK_FLAGS": f"{BRIEF} {flags}"}
    script = EXAMPLES / "check-partition.sbatch"
    submitted = cluster.run(script, PARTITION, "--parsable", env=ENVIRONMENT | settings, cwd=folder)
    assert submitted.returncode == 0, submitted.stderr
    job = submitted.stdout.strip()
    wait_until(lambda: job not in cluster.jobs(), "the check has ended", seconds=600)
    return (
        cluster.run("scontrol", "show", "job", job).stdout.split("ExitCode=")[1].split()[0],
        *((folder / f"hotloop-check-{job}.{ending}").read_text() for ending in ("log", "drain")),
    )


@pytest.mark.slow
def test_the_batch_script_finds_one_wrong_answer_in_100000(cluster, pinned, cpus, tmp_path):
    flags = "--for 2s --slow-threshold 99"
    code, log, drain = check_partition(cluster, tmp_path, pinned(second="wrong"), flags)
    assert (code, drain) == ("1:0", "n2\n"), log
    assert f"n2  CPU {cpus[1]} on socket" in log and "Checked: n[1-2]" in log
    assert "Not checked" not in log


@pytest.mark.slow
def test_the_batch_script_names_a_node_that_is_out_of_service(cluster, pinned, tmp_path):
    cluster.run("scontrol", "update", "NodeName=n2", "State=drain", "Reason=test")
    try:
        code, log, drain = check_partition(cluster, tmp_path, pinned(), "--slow-threshold 99")
    finally:
        cluster.run("scontrol", "update", "NodeName=n2", "State=resume")
    assert (code, drain) == ("2:0", ""), log
    assert "Not checked: n2" in log


@pytest.mark.alone
@pytest.mark.parametrize("fault", ["none", "memory"])
def test_the_reframe_test_finds_the_wrong_node(cluster, pinned, tmp_path, fault):
    if not shutil.which("reframe"):
        pytest.skip("reframe is not installed (PyPI: reframe-hpc)")
    partition = {"name": PARTITION, "scheduler": "squeue", "launcher": "srun"}
    partition |= {"environs": ["builtin"], "access": [f"--partition={PARTITION}"]}
    site = {"systems": [{"name": "test", "hostnames": [".*"], "partitions": [partition]}]}
    (tmp_path / "settings.py").write_text(f"site_configuration = {site!r}")
    command = ["reframe", "-C", "settings.py", "-c", EXAMPLES / "reframe_check.py", "-r"]
    for setting in (f"program={pinned(second=fault)}", f"flags={BRIEF} --slow-threshold 99"):
        command += ["-S", setting]
    wait_until(cluster.is_idle, "both nodes are idle")
    environment = ENVIRONMENT | {"HOME": str(tmp_path)}
    job = cluster.run(*command, "--performance-report", env=environment, cwd=tmp_path)
    if fault == "none" and "other work" in job.stdout:
        pytest.skip("this machine is not idle")
    assert job.returncode == (1 if fault == "memory" else 0), job.stdout + job.stderr
    assert ("n2: CPU" if fault == "memory" else "P: cholesky_slowest_node") in job.stdout

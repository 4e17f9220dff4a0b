"""Against real Slurm daemons, whose network has nothing but loopback."""

import re
from pathlib import Path

import pytest
from slurm_cluster import MEGABYTES, NODES, PARTITION, running_cluster, wait_until
from study.studies import AWKWARD_NAME, Workspace, progress, timed, write_script

pytestmark = pytest.mark.slow

QUOTED_FLAG = '-DGREETING="it\'s  $HOME `two` words"'
GATE = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
__attribute__((constructor)) static void wait_at_gate() {
  if (getenv("GATE") == nullptr || access("out/work/rounds/b/1.json", F_OK) != 0) return;
  fclose(fopen("waiting", "w"));
  pause();
}
"""


@pytest.fixture(scope="module")
def cluster():
    with running_cluster() as cluster:
        yield cluster


def submit(cluster, study, *options, **variables):
    return cluster.run(*study.command("submit", *options), env=variables)


def test_a_submitted_study_leaves_the_same_files_as_a_local_one(cluster, tmp_path):
    study = Workspace(tmp_path / AWKWARD_NAME)
    flags = '-O1 "-DGREETING=\\"it\'s  $HOME `two` words\\""'
    study.define({"a": {"cxx": "./spy", "flags": flags}, "b": "-fno-such-flag"}, rounds=2)
    write_script(study.folder / "spy", 'printf "%s\\n" "$@" >>arguments; exec g++ "$@"')
    options = ["--wait", "--host-label", "lab", "--", "--comment", "it's mine", "--export=NONE"]
    result = submit(cluster, study, *options)
    assert result.returncode == 1, result.stderr
    assert study.statuses() == {"a": "ok", "b": "unsupported"}
    assert "cholesky/reference/f64/n:48/threads:1" in result.stdout
    assert timed(result) == {"a"} and study.toolchain("a")["rounds"] == 2
    arguments = (study.folder / "arguments").read_text().splitlines()
    assert QUOTED_FLAG in arguments
    kernels = [word for word in arguments if word.endswith("cholesky/reference.cpp")]
    assert len(kernels) == 1, "the array builds, and the last job need not"

    jobs = cluster.run("squeue", "-h", "--states=all", "--array", "-o", "%j %K %k").stdout
    assert sorted(jobs.splitlines()) == [
        "hotloop-build 1 it's mine",
        "hotloop-build 2 it's mine",
        "hotloop-time N/A it's mine",
    ]
    memory = cluster.run("squeue", "-h", "-tall", "-nhotloop-time", "-O", "tres-alloc:80").stdout
    assert f"mem={MEGABYTES}M" in memory
    files = study.published_files()
    for file in files:
        assert not re.search(rf"\b({'|'.join(NODES)})\b|{tmp_path}", study.text(file)), file

    study.out.rename(study.folder / "submitted")
    assert study.run().returncode == 1
    assert study.published_files() == files


@pytest.mark.thorough
def test_a_cancelled_study_resumes_on_its_node(cluster, tmp_path):
    study = Workspace(tmp_path / "back\\slash")
    study.define({"a": "-O1", "b": "-O1 -include gate.h"}, rounds=2)
    (study.folder / "gate.h").write_text(GATE)
    assert submit(cluster, study, "--", "--nodelist=n2", GATE="shut").returncode == 0
    wait_until((study.folder / "waiting").exists, "the second round runs")
    refused = submit(cluster, study)
    assert refused.returncode == 2 and "scancel" in refused.stderr

    cluster.run("scancel", *cluster.jobs())
    wait_until(lambda: not cluster.jobs(), "the job has ended")
    assert "CANCELLED" in study.text("work/slurm/time.log")
    result = submit(cluster, study, "--wait")
    assert result.returncode == 0, result.stderr
    assert progress(result, "round") == ["round 2, 1 benchmark: a b"]
    assert result.stderr.count(": unchanged") == 4
    assert {study.json(f"{name}.json")["context"]["host_name"] for name in "ab"} == {"n2"}


def test_a_users_kernel_is_built_and_trained_in_the_array(cluster, tmp_path):
    study = Workspace(tmp_path)
    kernel = study.kernel("f", "void f(int n, double x[n]) { while (n--) x[n] += STEP; }")
    toolchains = {"a": {"flags": "-O1", "pgo": True}, "b": "-O1 -Dwhile=if"}
    result = submit(cluster, study.define(toolchains, [kernel | {"flags": "-DSTEP=1"}]), "--wait")
    assert result.returncode == 1, result.stderr
    assert study.statuses() == {"a": "ok", "b": "wrong_answer"} and study.times("a")
    assert "x[0] is " in result.stdout


@pytest.mark.thorough
def test_another_node_or_other_code_starts_over_and_the_times_are_kept(cluster, tmp_path):
    study = Workspace(tmp_path).define({"a": {"setup": "source level", "flags": "${LEVEL}"}})
    times = []
    for node, level in ("n1", "-O0"), ("n2", "-O0"), ("n2", "-O1"):
        (tmp_path / "level").write_text(f"export LEVEL={level}")
        result = submit(cluster, study, "--wait", "--", "-w", node, "--mem-per-cpu=50")
        assert result.returncode == 0, result.stderr
        assert progress(result, "round") == ["round 1, 1 benchmark: a"]
        times.append(study.times("a"))
    assert [study.times("a", f"work/earlier/{number}") for number in (1, 2)] == times[:2]
    assert study.json("work/earlier/1/study.json")["host_name"] == "n1"


@pytest.mark.parametrize(
    ("options", "megabytes"), [([], MEGABYTES), (["--mem-per-cpu", "50"], 100)]
)
def test_the_partition_check_has_whole_nodes(cluster, tmp_path, options, megabytes):
    spy = tmp_path / "spy"
    write_script(spy, 'scontrol show step "$SLURM_JOB_ID.$SLURM_STEP_ID" | grep TRES=')
    # Slurm 22.05 and 23.02 read the first of these, and later ones the second.
    variables = {"SRUN_CPUS_PER_TASK": "1", "SLURM_CPUS_PER_TASK": "1"}
    variables |= {"HOTLOOP_MPI": str(spy), "SLURM_MPI_TYPE": "none"}
    script = Path(__file__).resolve().parents[3] / "examples/cluster/check-partition.sbatch"
    job = cluster.run(script, PARTITION, "--parsable", *options, env=variables, cwd=tmp_path)
    assert job.returncode == 0, job.stderr
    wait_until(lambda: not cluster.jobs(), "the check has ended")
    log = (tmp_path / f"hotloop-check-{job.stdout.strip()}.log").read_text()
    assert log.count(f"TRES=cpu=4,mem={2 * megabytes}M") == 2, log  # once from each node


@pytest.mark.parametrize(
    ("options", "status"), [([], 2), (["--exclude=n2"], 0), (["--nodelist=n1"], 0)]
)
def test_the_partition_check_passes_only_with_every_node_asked_for(
    cluster, tmp_path, options, status
):
    script = Path(__file__).resolve().parents[3] / "examples/cluster/check-partition.sbatch"
    variables = {"HOTLOOP_MPI": "true", "SLURM_MPI_TYPE": "none"}
    cluster.run("scontrol", "update", "NodeName=n2", "State=drain", "Reason=test")
    try:
        job = cluster.run(script, PARTITION, "--parsable", *options, env=variables, cwd=tmp_path)
        wait_until(lambda: not cluster.jobs(), "the check has ended")
    finally:
        cluster.run("scontrol", "update", "NodeName=n2", "State=resume")
    number = job.stdout.strip()
    log = (tmp_path / f"hotloop-check-{number}.log").read_text()
    assert f"ExitCode={status}:0" in cluster.run("scontrol", "show", "job", number).stdout, log
    assert ("Not checked: n2" in log) == bool(status)


def test_a_job_that_ends_early_is_not_a_success(cluster, tmp_path):
    study = Workspace(tmp_path).define({"a": "-O1"}, sizes=[2_000_000_000])
    result = submit(cluster, study, "--wait")
    assert result.returncode == 2
    assert "memory" in result.stderr and "ended before the study did" in result.stderr


def test_a_refused_job_leaves_no_other_behind(cluster, tmp_path):
    study = Workspace(tmp_path).define({"a": "-O0"})
    study.run(SLURMD_NODENAME="scrapped")
    result = submit(cluster, study, "--", "--hold")
    assert result.returncode == 2 and "Slurm refused the job" in result.stderr
    wait_until(lambda: not cluster.jobs(), "the array is cancelled", seconds=20)

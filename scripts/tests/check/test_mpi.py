"""hotloop-mpi check under mpirun. A rank that is given a name and a CPU stands for a node."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
from check.checking import PACED, gist, kinds_in, result_of, when_idle
from formats.schemas import ROOT
from slurm_cluster import MPI_OVER_LOOPBACK

BRIEF = ["check", "--json", "--for", "0.5s", *PACED]


@pytest.fixture
def node(planted):
    def words(name, cpu, fault="none"):
        variables = planted(fault) | MPI_OVER_LOOPBACK | {"SLURMD_NODENAME": name}
        return ["taskset", "-c", cpu, "env", *(f"{key}={one}" for key, one in variables.items())]

    return words


def test_the_ranks_of_a_node_make_one_host_and_check_each_cpu_once(mpirun, node, cpus):
    both = ",".join(map(str, cpus))
    ranks = [node("a", both), node("a", both, "memory"), node("a", both)]
    (host,) = result_of(mpirun(ranks, *BRIEF))["hosts"]
    assert sorted(host["cpus"]["number"]) == cpus and host["wrong_cpus"] == [cpus[1]]
    assert len(host["rates"][0]["by_cpu"]) == 2 and not host["links"]


def test_a_node_that_cannot_run_is_not_checked(mpirun, node, cpus, tmp_path):
    ranks = [[*node("a", cpus[0]), "HOTLOOP_VARIANT=none"], node("b", cpus[1])]
    job = mpirun(ranks, *BRIEF, "--host-label", "lab")
    first, second = result_of(job)["hosts"]
    assert (first["host"], kinds_in(first)) == ("lab-1", ["not_checked"])
    assert "HOTLOOP_VARIANT" in first["obstacle"] and second["answers"] > 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--expect absent", "cannot read absent"), ("--variant mkl", "mkl is not installed")],
)
def test_a_mistake_is_refused_once(mpirun, flags, cause):
    job = mpirun([[], []], "check", "--for", "1h", *flags.split())
    assert (job.returncode, job.stdout, job.stderr.count(cause)) == (2, "", 1)


def test_a_name_that_was_copied_to_other_hosts_is_not_believed(mpirun, node, cpus):
    renamed = ["unshare", "--uts", "sh", "-c", 'hostname "$0" && exec "$@"']
    if subprocess.call([*renamed, "a", "true"], stderr=subprocess.DEVNULL):
        pytest.skip("needs the right to make namespaces")
    ranks = [[*renamed, f"cn{cpu}.example", *node("first", cpu)] for cpu in cpus]
    hosts = result_of(mpirun(ranks, *BRIEF))["hosts"]
    assert [host["host"] for host in hosts] == [f"cn{cpu}" for cpu in cpus]


@pytest.mark.alone
def test_a_slow_link_is_pinned_on_its_node(mpirun, node, cpus, tmp_path):
    # With two CPUs, the third node has none to check, but its links count.
    ranks = [node("cn1", cpus[0]), node("cn2", cpus[1], "slow_link"), node("cn3", cpus[0])]
    flags = [*BRIEF, "--drain-list", "drain"]
    options = ("--bind-to", "none", "--mca", "mpi_yield_when_idle", "1")
    result = when_idle(lambda: result_of(mpirun(ranks, *flags, options=options)))
    assert gist(result) == [("cn2", "slow_link"), ("cn3", "not_checked")]
    assert [len(host["links"]) for host in result["hosts"]] == [2, 2, 2]
    assert (tmp_path / "drain").read_text() == "cn2\n"


@pytest.mark.alone
def test_a_slow_core_shows_across_the_ranks_of_a_node(mpirun, node, cpus, tmp_path):
    def run():
        job = mpirun([node("a", cpus[0], "slow"), node("a", cpus[1])], *BRIEF, "--out", "a.json")
        assert json.loads((tmp_path / "a.json").read_text()) == result_of(job)
        return result_of(job)

    assert when_idle(run)["hosts"][0]["slow_cpus"] == [cpus[0]]


@pytest.mark.slow
@pytest.mark.thorough
def test_it_builds_and_runs_with_mpich(mpi_program, only_loopback, planted, cpus, tmp_path):
    """Only world.cpp calls MPI, so the build's other objects serve."""
    if not shutil.which("mpicxx.mpich"):
        pytest.skip("MPICH is not installed (Debian: libmpich-dev)")
    build = mpi_program.parents[1]
    folder = build / "drivers/mpi"
    words = shlex.split((folder / "CMakeFiles/hotloop_mpi.dir/link.txt").read_text())
    words = [word for word in words[1:] if not re.search(r"world\.cpp|libmpi\.|openmpi", word)]
    (tmp_path / "bin").mkdir()
    (tmp_path / "lib").symlink_to(build / "lib")
    program = words[words.index("-o") + 1] = tmp_path / "bin/hotloop-mpi"
    source = [ROOT / "drivers/mpi/world.cpp", f"-I{ROOT}", "-std=c++20", "-DMPICH_SKIP_MPICXX"]
    subprocess.run(
        ["mpicxx.mpich", *source, *words, f"-Wl,-rpath,{build}/lib"], cwd=folder, check=True
    )

    command = [*only_loopback, "mpiexec.mpich", "-launcher", "fork", "-hosts", "127.0.0.1"]
    for name, cpu, fault in (("a", cpus[0], "none"), ("b", cpus[1], "wrong")):
        variables = [f"{key}={value}" for key, value in planted(fault).items()]
        pinned = ["taskset", "-c", str(cpu), "env", f"SLURMD_NODENAME={name}", *variables]
        command += ["-n", "1", *pinned, program, *BRIEF, "--for", "2s", ":"]
    job = subprocess.run(command[:-1], capture_output=True, text=True, timeout=300)
    result = result_of(job)
    assert job.returncode == 1 and result["mpi"].startswith("MPICH")
    assert [host["wrong_cpus"] for host in result["hosts"]] == [[], [cpus[1]]]
    assert result["hosts"][0]["links"][0]["gbyte_per_second"] > 0

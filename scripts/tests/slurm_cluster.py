"""A private Slurm cluster of two nodes, n1 and n2, with two CPUs each.

    from slurm_cluster import running_cluster

    @pytest.fixture(scope="module")
    def cluster():
        with running_cluster() as cluster:  # skips the test where Slurm cannot run
            yield cluster

    def test_nodes(cluster):
        assert cluster.run("srun", "-N2", "true").returncode == 0

The daemons are the real ones. They trust anybody, so they live in a network namespace that has
only loopback, and only `Cluster.run` and `Cluster.inside` reach them. They also have a PID
namespace, whose end takes every daemon and job with it, even if the tests are killed.

For MPI, use `srun --mpi=pmix` with `env=MPI_OVER_LOOPBACK`.
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

NODES = ("n1", "n2")
PARTITION = "main"
MEGABYTES = 4000  # of a node. They are booked, but not enforced.
MPI_OVER_LOOPBACK = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,tcp",
    "OMPI_MCA_btl_tcp_if_include": "lo",
}

_PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
_UNSHARE = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
# Without a second address, getaddrinfo finds no IPv4. The last line waits for the tests to end.
_START = f"""
set -e
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
slurmctld -D &
for node in {" ".join(NODES)}; do slurmd -D -N $node & done
touch started
read -r _
"""


def _configuration(folder):
    settings = {
        "ClusterName": "hotloop",
        "SlurmctldHost": "localhost(127.0.0.1)",
        "SlurmctldPort": 16817,
        "SlurmUser": "root",
        "SlurmdUser": "root",
        "AuthType": "auth/none",
        "CredType": "cred/none",
        "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
        "StateSaveLocation": folder / "state",
        "SlurmdSpoolDir": folder / "spool-%n",
        "TmpFS": folder / "tmp-%n",
        "SlurmctldPidFile": folder / "controller.pid",
        "SlurmdPidFile": folder / "%n.pid",
        "ProctrackType": "proctrack/linuxproc",
        "TaskPlugin": "task/none",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU_Memory",
        "DefMemPerCPU": 100,
        "JobCompType": "jobcomp/filetxt",
        "JobCompLoc": folder / "jobs.txt",
        "MailProg": "/bin/true",
        "KillWait": 2,
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=1",
        "SlurmdParameters": "config_overrides",
    }
    lines = [f"{key}={value}" for key, value in settings.items()]
    for port, node in enumerate(NODES, start=16818):
        address = f"NodeHostname=localhost NodeAddr=127.0.0.1 Port={port}"
        lines.append(f"NodeName={node} {address} CPUs=2 RealMemory={MEGABYTES}")
    return "\n".join([*lines, f"PartitionName={PARTITION} Nodes=ALL Default=YES State=UP", ""])


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.2)


@dataclass(frozen=True)
class Cluster:
    folder: Path
    pid: int

    def inside(self, *command):
        """The words that run this command where it can reach the cluster."""
        enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        return [*enter, "env", f"SLURM_CONF={self.folder / 'slurm.conf'}", *map(str, command)]

    def run(self, *command, env=None, timeout=300, **options):
        """Like subprocess.run, with the output as text. `env` adds to the environment."""
        return subprocess.run(
            self.inside(*command),
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            timeout=timeout,
            check=False,
            **options,
        )

    def jobs(self):
        """The id of every job that is waiting or running."""
        return sorted(set(self.run("squeue", "-h", "-o", "%F").stdout.split()))

    def is_idle(self):
        return self.run("sinfo", "-h", "-o", "%D %t").stdout.strip() == f"{len(NODES)} idle"


def _skip_unless_possible():
    for tool in ("slurmctld", "slurmd", "sbatch", "ip", "unshare", "nsenter"):
        if shutil.which(tool, path=_PATH) is None:
            pytest.skip(f"{tool} is not installed (Debian: slurm-wlm, iproute2, util-linux)")
    if subprocess.run([*_UNSHARE, "true"], capture_output=True, check=False).returncode != 0:
        pytest.skip("private Slurm daemons need root, and the right to make namespaces")


@contextmanager
def running_cluster():
    _skip_unless_possible()
    # Not pytest's folder, whose path can be too long for the daemons' sockets.
    with tempfile.TemporaryDirectory(prefix="slurm-") as name:
        folder = Path(name)
        for part in ("state", *(f"tmp-{node}" for node in NODES)):
            (folder / part).mkdir()
        (folder / "slurm.conf").write_text(_configuration(folder))
        with (
            open(folder / "daemons.log", "wb") as log,
            subprocess.Popen(
                [*_UNSHARE, "bash", "-c", _START],
                cwd=folder,
                env={"PATH": _PATH, "SLURM_CONF": str(folder / "slurm.conf")},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            ) as holder,
        ):
            cluster = Cluster(folder, holder.pid)
            try:
                # Before this, the process may still be in the machine's own network.
                wait_until((folder / "started").exists, "the namespace is set up", seconds=30)
                wait_until(cluster.is_idle, "both nodes are idle", seconds=60)
            except AssertionError as error:
                pytest.fail(f"{error}:\n{(folder / 'daemons.log').read_text()}")
            yield cluster

import os
import shutil
import subprocess

import pytest

OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",  # or every failed job lingers
    "HOTLOOP_PEERS": "none",
}


@pytest.fixture(scope="session")
def mpi_program(program):
    path = program.with_name("hotloop-mpi")
    if not path.exists():
        pytest.skip("hotloop-mpi is not built (Debian: libopenmpi-dev)")
    return path


@pytest.fixture(scope="session")
def only_loopback():
    """The words that give a command a network of its own, since mpirun listens on every address."""
    for options in ([], ["--map-root-user"]):
        words = ["unshare", "--net", *options, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        if shutil.which("unshare") and not subprocess.call(
            [*words, "true"], stderr=subprocess.DEVNULL
        ):
            return words
    pytest.skip("keeping MPI on loopback needs iproute2, and the right to make namespaces")


@pytest.fixture(scope="session")
def faulty(program):
    """The words that give one rank a fault of drivers/tests/faulty_ranks.cpp."""
    library = program.parents[1] / "lib/libhotloop_faulty_ranks.so"
    if not library.exists():
        pytest.skip("the build has no tests")

    def words(fault, **settings):
        more = [f"FAULT_{name.upper()}={value}" for name, value in settings.items()]
        return ["env", f"LD_PRELOAD={library}", f"FAULT={fault}", *more]

    return words


class Launcher:
    """Starts a job in an empty folder. Each of `ranks` is the words to put before one rank's
    program, and `extra` has further arguments for some ranks."""

    def __init__(self, prefix, program, folder):
        self.prefix, self.program, self.folder = prefix, program, folder

    def start(self, ranks, *arguments, extra=None, options=("--bind-to", "none")):
        words = [*self.prefix, "mpirun", "--oversubscribe", *options]
        for rank, before in enumerate(ranks):
            own = (extra or {}).get(rank, [])
            words += ["-n", "1", *before, self.program, *arguments, *own, ":"]
        return subprocess.Popen(
            [str(word) for word in words[:-1]],
            cwd=self.folder,
            env={**os.environ, **OPEN_MPI},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __call__(self, *arguments, **options):
        with self.start(*arguments, **options) as job:
            try:
                out, err = job.communicate(timeout=300)
            finally:
                job.terminate()
        return subprocess.CompletedProcess(job.args, job.returncode, out, err)


@pytest.fixture
def mpirun(mpi_program, only_loopback, tmp_path):
    version = shutil.which("mpirun") and subprocess.getoutput("mpirun --version")
    if "open-mpi" not in (version or ""):
        pytest.skip("Open MPI's mpirun is not installed (Debian: openmpi-bin)")
    return Launcher(only_loopback, mpi_program, tmp_path)

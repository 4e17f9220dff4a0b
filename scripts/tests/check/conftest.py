import os

import pytest
from mpi.conftest import mpi_program, mpirun, only_loopback

__all__ = ["mpi_program", "mpirun", "only_loopback"]


@pytest.fixture(scope="session")
def cpus():
    usable = sorted(os.sched_getaffinity(0))
    if len(usable) < 2:
        pytest.skip("needs two CPUs")
    return usable[:2]


@pytest.fixture(scope="session")
def planted(program):
    """The variables that give a node a fault of drivers/tests/faulty_nodes.cpp."""
    library = program.parents[1] / "lib/libhotloop_faulty_nodes.so"
    if not library.exists():
        pytest.skip("the build has no tests")

    def variables(fault="none", cpu=None):
        place = {} if cpu is None else {"FAULT_CPU": str(cpu)}
        return {"LD_PRELOAD": str(library), "FAULT": fault, **place}

    return variables

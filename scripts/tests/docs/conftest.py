from mpi.conftest import mpi_program, only_loopback  # noqa: F401

from mpi.conftest import mpi_program, mpirun, only_loopback

__all__ = ["mpi_program", "mpirun", "only_loopback"]

from mpi.conftest import faulty, mpi_program, mpirun, only_loopback

__all__ = ["faulty", "mpi_program", "mpirun", "only_loopback"]

# hotloop-mpi, built only where MPI is found.

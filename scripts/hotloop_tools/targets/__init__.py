"""The speed targets, measured against MKL, OpenBLAS and Eigen."""

"""Run by a Python whose NumPy and SciPy link LAPACK dynamically, with our library preloaded."""

import ctypes
import sys

import numpy as np
import scipy.linalg

ours = ctypes.CDLL(sys.argv[1])
ours.hotloop_insist_on_threads()
random = np.random.default_rng(1)


def by_our_team(function, *arguments, **options):
    """Only our kernels count their threads, so a count of two proves that they did the work."""
    ours.hotloop_threads_used()
    result = function(*arguments, **options)
    assert ours.hotloop_threads_used() == 2, f"{function.__name__} did not reach our kernels"
    return result


def expect_product(left, right, expected):
    left, right = left.astype(float), right.astype(float)
    bound = 30 * np.finfo(expected.dtype).eps * (abs(left) @ abs(right)).max()
    assert abs(left @ right - expected).max() < bound


for dtype in (np.float32, np.float64):
    n = 301
    a = random.standard_normal((n, n)).astype(dtype)
    definite = (a + a.T + 4 * n**0.5 * np.eye(n)).astype(dtype)
    b = random.standard_normal((n, 50)).astype(dtype)

    lower = by_our_team(np.linalg.cholesky, definite)
    expect_product(lower, lower.T, definite)
    expect_product(a, by_our_team(np.linalg.solve, a, b), b)
    for is_lower in (False, True):
        factor = by_our_team(scipy.linalg.cho_factor, definite, lower=is_lower)
        expect_product(definite, by_our_team(scipy.linalg.cho_solve, factor, b), b)
    factors = by_our_team(scipy.linalg.lu_factor, a)
    for trans, matrix in enumerate((a, a.T, a.T)):
        expect_product(matrix, by_our_team(scipy.linalg.lu_solve, factors, b, trans=trans), b)
    permutation, left, right = by_our_team(scipy.linalg.lu, a[:, :260])
    expect_product(permutation @ left, right, a[:, :260])

    definite[200, 200] = -1
    assert by_our_team(scipy.linalg.get_lapack_funcs("potrf", (definite,)), definite)[1] == 201

print("right")

import ctypes.util
import json

import pytest
from formats.schemas import check, strict_json
from spread.simulating import result_of

pytestmark = pytest.mark.skipif(
    not ctypes.util.find_library("scalapack-openmpi"),
    reason="ScaLAPACK is not installed (Debian: libscalapack-openmpi-dev)",
)

# Counts the calls that reach the library, and may spoil one.
WATCHER = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
static long calls;
long hotloop_product_f64(char part, char op_a, char op_b, long m, long n, long k, double alpha,
                         void* a, long lda, void* b, long ldb, double* c, long ldc) {
  __typeof__(hotloop_product_f64)* real = dlsym(RTLD_NEXT, __func__);
  static int is_spoiled;
  ++calls;
  if (m > 1 && n > 1 && k > 1 && !is_spoiled++) c[1] += ERROR;
  return real(part, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, c, ldc);
}
__attribute__((destructor)) static void tell() { if (calls) fprintf(stderr, "seen %ld\\n", calls); }
"""


@pytest.fixture
def watched(compile_library):
    return lambda error: [
        "env",
        f"LD_PRELOAD={compile_library(f'watcher{error}.so', WATCHER, f'-DERROR={error}', '-ldl')}",
    ]


@pytest.mark.parametrize("method", ["lu", "cholesky"])
@pytest.mark.parametrize(
    ("ranks", "flags", "grid"),
    [
        (1, "--size 1", [1, 1]),
        (2, "--size 5 --variant reference", [1, 2]),
        (3, "--size 333 --grid 3x1 --block 16 --variant scalar", [3, 1]),
        (4, "--size 601 --block 48 --threads 2", [2, 2]),
    ],
)
def test_it_solves_on_any_grid(mpirun, method, ranks, flags, grid):
    job = mpirun([[]] * ranks, "solve", "--method", method, *flags.split(), "--json")
    result = check("cluster-solve", result_of(job))
    assert (result["status"], result["ranks"], result["grid"]) == ("ok", ranks, grid)
    assert result["residual_ratio"] < 1
    assert result["gflop_per_second"] == pytest.approx(result["flops"] / result["seconds"] / 1e9)
    counted = sum(routine["flops"] for routine in result["local_calls"].values())
    assert result["n"] < 100 or 0.97 < counted / result["flops"] < 1.2  # ranks repeat a little


def test_the_calls_that_it_counts_reach_our_kernels_or_only_the_peer(mpirun, watched):
    words = "solve", "--size", 300, "--block", 32, "--json"
    ours = mpirun([watched(0)] * 2, *words)
    calls = result_of(ours)["local_calls"]
    seen = sum(int(line.split()[1]) for line in ours.stderr.splitlines() if "seen" in line)
    assert seen == calls["dgemm"]["calls"] + calls["dger"]["calls"] > 300

    peers = mpirun([watched(0)] * 2, *words, "--peer", "netlib=liblapack.so.3")
    result = check("cluster-solve", result_of(peers))
    assert result["variant"] == "netlib" and "seen" not in peers.stderr
    assert result["local_calls"]["dgemm"]["calls"] == calls["dgemm"]["calls"]


@pytest.mark.parametrize("method", ["lu", "cholesky"])
def test_one_wrong_entry_on_one_rank_fails_it(mpirun, watched, method):
    words = "solve", "--size", 300, "--block", 32, "--method", method, "--json"
    job = mpirun([[], watched("1e-6")], *words)
    result = check("cluster-solve", strict_json(job.stdout))
    assert (job.returncode, result["status"], result["gflop_per_second"]) == (1, "inaccurate", None)


def test_a_share_of_memory_is_of_what_the_poorest_rank_has(mpirun, tmp_path):
    poor = ["prlimit", f"--as={2**31}"]
    job = mpirun([[], poor], "solve", "--memory", 4.5, "--out", "run.json", "--method", "cholesky")
    assert job.returncode == 0 and "GFLOP/s" in job.stdout, job.stderr
    n = json.loads((tmp_path / "run.json").read_text())["n"]
    assert n % 96 == 0 and 0 < 8 * n * n / 2 < 0.045 * 2**31


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size 3000000", "of memory, and"),
        ("", "either --size or --memory"),
        ("--size 10 --grid 2x2", "needs 4 ranks"),
        ("--size 10 --grid 2", "ROWSxCOLUMNS"),
        ("--size 10 --scalapack liblapack.so.3", "is not a ScaLAPACK"),
        ("--size 10 --variant openblas", "not installed"),
    ],
)
def test_refusals(mpirun, flags, message):
    job = mpirun([[], []], "solve", *flags.split())
    assert job.returncode == 2 and job.stderr.count(message) == 1

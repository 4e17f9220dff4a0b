import os
import platform
import subprocess
from pathlib import Path

import pytest

# The packages' own wheels carry an OpenBLAS with renamed symbols, which nothing can replace.
PYTHON = Path("/usr/bin/python3")
LIBRARIES = Path(f"/usr/lib/{platform.machine()}-linux-gnu")


@pytest.fixture
def solve(program):
    if not Path("/usr/lib/python3/dist-packages/scipy").is_dir():
        pytest.skip("needs Debian's python3-scipy")

    def run(preload):
        folder = program.parents[1] / "lib"
        settings = {
            "LD_LIBRARY_PATH": f"{LIBRARIES}/lapack:{LIBRARIES}/blas",
            "LD_PRELOAD": str(folder / "libhotloop_lapack.so") if preload else "",
            "OMP_NUM_THREADS": "2",
        }
        script = Path(__file__).with_name("solve_with_scipy.py")
        command = [PYTHON, "-I", script, folder / "libhotloop.so"]
        return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)

    return run


def test_numpy_and_scipy_run_on_our_kernels_and_are_right(solve):
    ran = solve(preload=True)
    assert (ran.stdout, ran.stderr) == ("right\n", "")


def test_the_proof_fails_without_the_preload(solve):
    assert "cholesky did not reach our kernels" in solve(preload=False).stderr

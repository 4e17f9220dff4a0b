import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
UPWARD = "is in a higher layer"
PRIVATE = "only through its public headers"


def check(*tree):
    words = [sys.executable, ROOT / "scripts/check-layers", *tree]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def test_no_include_of_the_project_points_upward():
    result = check()
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "include", "reason"),
    [
        ("kernels/include/hotloop/new.h", '"core/basics.hpp"', UPWARD),
        ("kernels/core/new.hpp", '"isa.hpp"', UPWARD),
        ("kernels/core/new.cpp.in", '"dense/tile.hpp"', UPWARD),
        ("kernels/isa/avx2/new.hpp", '"../../dense/tile.hpp"', UPWARD),
        ("kernels/dense/new.hpp", '"cholesky/cholesky.hpp"', UPWARD),
        ("kernels/new/tuned.cpp", "<validate/array.hpp>", UPWARD),
        ("kernels/lapack/new.cpp", '"drivers/support/error.hpp"', UPWARD),
        ("validate/tests/new.cpp", '"drivers/support/error.hpp"', UPWARD),
        ("validate/new.cpp", '"core/basics.hpp"', PRIVATE),
        ("validate/kernels/new/cases.cpp", '"kernels/cholesky/cholesky.hpp"', PRIVATE),
    ],
)
def test_a_planted_include_is_found(tmp_path, source, include, reason):
    for folder in ("kernels", "validate", "drivers/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / source).parent.mkdir(exist_ok=True)
    (tmp_path / source).write_text(f"#include <hotloop/hotloop.h>\n#include {include}\n")
    result = check(tmp_path)
    assert result.returncode == 1
    assert all(line.startswith(f"{source}:2: ") for line in result.stderr.splitlines())
    assert reason in result.stderr

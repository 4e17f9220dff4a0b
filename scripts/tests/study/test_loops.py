import platform
import re

import pytest
from study.studies import Workspace

pytestmark = [
    pytest.mark.slow,  # needs llvm-mca
    pytest.mark.skipif(platform.machine() != "x86_64", reason="analyses x86-64 code"),
]


def test_every_cell_has_its_hot_loop_and_a_difference_is_explained(tmp_path):
    study = Workspace(tmp_path / "a b:c")
    toolchains = {"O1": "-O1", "O3": "-O3"}
    study.define(toolchains, kernels=["advance_position_packed"], threads=[1, 2], loops=True)
    result = study.run("--host-label", "lab")
    plain, fast = (study.toolchain(name)["benchmarks"] for name in toolchains)
    if "llvm-mca" in (plain[0]["analysis_error"] or ""):
        pytest.skip(plain[0]["analysis_error"])
    assert result.returncode == 0
    assert [cell["hot_loop"]["vector_bits"] for cell in plain + fast] == [0, 0, 128, 128]
    assert re.search("O3 .*128-bit vectors.*scalar code", fast[0]["difference"])
    assert plain[0]["difference"] is None
    loop = study.json(fast[0]["analysis"])["loops"][0]
    assert any("mulpd" in line["text"] for line in loop["listing"])
    assert any("vectorized" in remark["message"] for remark in loop["remarks"])
    assert "/tmp" not in study.text(fast[0]["analysis"])

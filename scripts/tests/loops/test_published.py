"""MAQAO's report on CoMD's advancePosition, and LLVM's own test of llvm-mca."""

import re
import shutil

import pytest

CLASSES = ["all", "load", "store", "fma", "div_sqrt", "other", "mul", "add_sub"]


def simulator(version):
    return shutil.which(f"llvm-mca-{version}") or pytest.skip(f"no llvm-mca-{version}")


@pytest.mark.parametrize("version", [14, 19])
@pytest.mark.parametrize("name", ["advance_position.s", "advance_position.maqao.txt"])
def test_advance_position(loops_json, reference_data, name, version):
    listing = reference_data / "golden/loops" / name
    analysis = loops_json(listing, "--cpu", "sapphirerapids", "--llvm-mca", simulator(version))
    (loop,) = analysis["loops"]
    counts = "instructions code_bytes uops loads bytes_loaded stores bytes_stored flops".split()
    assert [loop[key] for key in counts] == [14, 71, 13, 6, 60, 2, 24, 7]
    assert loop["operations"]["fma"] == 3
    ratios = [37.5, 40, 50, 50, 0, 0, None, None]
    assert [loop["vectorization_ratio"][key] for key in CLASSES] == ratios
    efficiencies = [17.19, 17.5, 18.75, 18.75, 12.5, 12.5, None, None]
    assert [loop["vector_efficiency"][key] for key in CLASSES] == efficiencies
    assert (loop["cycles"], loop["bottleneck"]) == (4, "divider")
    assert (loop["bounds"]["front_end"], loop["bounds"]["dependency_chain"]) == (2.67, 1)
    assert loop["streams"] == dict(stride_0=0, stride_1=1, stride_n=2, unknown=0, indirect=1)
    assert loop["address"] == ("0x0" if name.endswith(".s") else "0x40f1b0")
    if version == 19:  # 14 has Skylake's two load ports for this processor
        assert loop["llvm_mca_cycles"] == 3
        assert loop["bounds"]["ports"] == pytest.approx(2, abs=0.02)
        assert loop["speedup_if"] == {
            "no_scalar_integer": 1,
            "arithmetic_vectorized": 2,
            "fully_vectorized": 2,
            "bottleneck_removed": 1.5,
        }


@pytest.mark.parametrize("version", [14, 19])
def test_vpaddd(loops_json, reference_data, version):
    listing = reference_data / "golden/loops/vpaddd.s"
    analysis = loops_json(listing, "--cpu=znver2", "--timeline", "--llvm-mca", simulator(version))
    (loop,) = analysis["loops"]
    assert (loop["instructions"], loop["uops"], loop["flops"], loop["cycles"]) == (4, 4, 0, 1)
    rows = re.findall(r"^\[\d,\d\] +(.*?R)", loop["timeline"], re.MULTILINE)
    assert len(rows) == 40
    assert rows[:4] == ["DeER", "DeeeeeeeeER", "DeE-------R", "D=eE------R"]

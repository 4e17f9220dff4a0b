"""A GPU's results in the Python commands. On the emulated device, every launch takes 1 ms."""

import json
import shutil
import subprocess

import pytest
from formats.schemas import check, read

from hotloop_tools.publishing import command

pytestmark = pytest.mark.alone  # a disturbed row has no lead

BRIEF = "--precision f64 --threads 1 --no-ceilings --benchmark_repetitions=2 --host-label gpu"


@pytest.fixture(scope="module")
def made(program, tmp_path_factory):
    """What check-gpu leaves. Our own module stands in for cuSOLVER's."""
    emulated = program.parents[1] / "cuda/tests/emulated"
    if not emulated.exists():
        pytest.skip("the build has no tests")
    tree = shutil.copytree(emulated, tmp_path_factory.mktemp("cuda") / "emulated")
    shutil.copy(tree / "lib/hotloop/cuda.so", tree / "lib/hotloop/cusolver.so")
    (out := tree / "out").mkdir()
    gaussian = f"bench --kernel gaussian --size 4,8 {BRIEF} --variant cuda"
    for line in (
        "validate --quick --variant cuda --case atoms:43 --out validation.json",
        f"{gaussian},cusolver --out gaussian.json",
        f"{gaussian},cuda_reference --out rodinia.json",
        f"{gaussian},cusolver,cuda_reference,reference,scalar --out ../mixed.json",
    ):
        subprocess.run([tree / "bin/hotloop", *line.split()], cwd=out, check=True)
    for path in (out / "gaussian.json", out / "rodinia.json", tree / "mixed.json"):
        if any(row.get("disturbed") for row in read(path)["benchmarks"]):
            pytest.skip("this machine is not idle")
    return out


@pytest.fixture
def source(made, tmp_path):
    return shutil.copytree(made, tmp_path / "source")


def publish(source):
    return command.main(["--gpu", str(source), "--out", str(source.parent / "results")])


def test_cuda_results_fit_their_schemas(made):
    assert check("validate", read(made / "validation.json"))["gpu"]["name"].startswith("emulated")
    check("bench", read(made / "../mixed.json"))


def test_a_report_sets_cuda_only_beside_what_ran_on_the_gpu(made, hotloop, tmp_path):
    assert hotloop("report", made / "../mixed.json", "--out", "page.html").returncode == 0
    page = (tmp_path / "page.html").read_text()
    assert "cuda runs at 9.17× the speed of reference" in page  # 6 and 14 launches
    assert "cuda runs at 1.00× the speed of cusolver" in page
    assert page.count("scalar runs at") == 1
    assert "Transfers (µs)" in page and "emulated on the host" in page


def test_compare_warns_of_another_gpu_under_cuda(source, hotloop):
    other = read(source / "gaussian.json")
    other["context"]["hotloop"]["gpu"]["name"] = "Abacus"
    (source / "other.json").write_text(json.dumps(other))
    compared = hotloop("compare", source / "gaussian.json", source / "other.json")
    assert "Abacus" in compared.stdout + compared.stderr


def test_the_cuda_page_sets_the_least_figure_against_its_target(source):
    assert publish(source) == 0
    page = (source.parent / "results/emulated-on-the-host-sm-80/README.md").read_text()
    assert "getrf | f64 | n = 4 to n = 8 | 0.8 | 1.00 | 1.00 |" in page
    assert "kernels | f64 | n = 4 to n = 8 | 10 | 6.00 (missed) | 9.17 |" in page
    assert "| gaussian | f64 | n = 8 | 1.00 ms | 40.0 ms |" in page


def test_cuda_results_are_published_only_after_a_passed_validation(source):
    validation = source / "validation.json"
    validation.write_text(json.dumps(read(validation) | {"passed": False}))
    assert publish(source) == 1
    validation.unlink()
    assert publish(source) == 2
    assert not (source.parent / "results").exists()

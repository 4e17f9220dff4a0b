"""`hotloop validate` on a library that has only its study's kernels and variants."""

import json
import shutil
import subprocess

import pytest

STUDY = """
kernels = ["cholesky"]
variants = ["reference"]
precisions = ["f64"]
sizes = [8]
threads = [1]
rounds = 1
loops = false

[[toolchain]]
name = "only"
cxx = "{cxx}"
flags = "{flags}"
"""
QUICK = "validate --quick --json --case full/,invalid_argument/".split()


def build(program, folder, cxx, flags, status=0):
    (folder / "study.toml").write_text(STUDY.format(cxx=cxx, flags=flags))
    ran = subprocess.run([program, "study", "study.toml", "--out", "out"], cwd=folder, check=False)
    assert ran.returncode == status
    return str(next(folder.glob("out/work/builds/only/libhotloop.so*")))


@pytest.fixture(scope="module")
def library(program, tmp_path_factory):
    """Right on ordinary input, but it takes a NaN pivot for a good one."""
    return build(program, tmp_path_factory.mktemp("study"), "g++", "-O1 -ffinite-math-only", 1)


@pytest.mark.parametrize("flags", ["--kernel cholesky --variant reference", ""])
def test_what_it_has_is_judged_and_the_rest_listed(hotloop, library, flags):
    ran = hotloop(*QUICK, "--threads", 1, *flags.split(), env={"LD_PRELOAD": library})
    assert ran.returncode == 0, ran.stdout
    result = json.loads(ran.stdout)
    assert [(row["kernel"], row["variant"], row["file"]) for row in result["results"]] == [
        ("cholesky", "reference", library)
    ] * 2
    skipped = {skip["what"] for skip in result["skipped"]}
    assert all(row["not_run"] == 0 for row in result["results"])
    assert ({"lu in reference", "cholesky in scalar"} <= skipped) == (flags == "")


@pytest.mark.parametrize(
    "flags",
    [
        "--kernel lu --variant reference",
        "--kernel cholesky --variant scalar",
        "--kernel cholesky,lu --variant reference",
        "--kernel cholesky --variant reference,scalar",
    ],
)
def test_asking_for_what_it_lacks_does_not_pass(hotloop, library, flags):
    ran = hotloop(*QUICK, "--threads", 1, *flags.split(), env={"LD_PRELOAD": library})
    assert ran.returncode == 2
    assert "the study left it out" in ran.stdout + ran.stderr


def test_its_fault_is_found_and_the_rerun_command_finds_it_again(hotloop, library, tmp_path):
    shutil.copy(library, tmp_path / "it's.so")
    words = "validate --quick --json --kernel cholesky --variant reference --case nan_pivot/"
    settings = {"LD_PRELOAD": "./it's.so", "HOTLOOP_VARIANT": "reference"}
    ran = hotloop(*words.split(), "--timeout", 20, env=settings)
    assert ran.returncode == 1
    rerun = json.loads(ran.stdout)["failures"][0]["rerun"]
    assert "HOTLOOP_VARIANT=reference " in rerun and rerun.endswith("--timeout 20")
    again = subprocess.run(rerun, shell=True, cwd="/", capture_output=True, text=True)
    assert again.returncode == 1
    assert "0 of 1 runs passed" in again.stdout
    assert "it's.so." in again.stdout.partition("Judged the code of ")[2].splitlines()[0]


@pytest.mark.parametrize("name", ["my runs", "10:30"])
def test_the_rerun_command_works_in_a_folder_that_ld_preload_cannot_name(
    program, library, tmp_path, name
):
    folder = tmp_path / name
    folder.mkdir()
    shutil.copy(library, folder / "study.so")
    options = {"shell": True, "cwd": folder, "capture_output": True, "text": True}
    words = "validate --quick --json --kernel cholesky --variant reference --case nan_pivot/"
    ran = subprocess.run(f"LD_PRELOAD=./study.so '{program}' {words}", **options)
    again = subprocess.run(json.loads(ran.stdout)["failures"][0]["rerun"], **options)
    assert again.returncode == 1
    assert "0 of 1 runs passed" in again.stdout


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("clang++-14"), reason="needs clang-14")
def test_clangs_runtime_serves_the_whole_program(hotloop, program, tmp_path):
    library = build(program, tmp_path, "clang++-14", "-O1")
    ran = hotloop(*QUICK, "--kernel", "cholesky", env={"LD_PRELOAD": library})
    assert ran.returncode == 0, ran.stdout
    assert json.loads(ran.stdout)["machine"]["openmp"]["runtime"].startswith("libomp")

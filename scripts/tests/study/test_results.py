"""One study with GCC, in a folder whose name needs every kind of quoting."""

import getpass
import os
import platform
import re
import shutil
import statistics
import subprocess
from pathlib import Path

import pytest
from study.studies import AWKWARD_NAME, Workspace

from hotloop_tools.results.runs import load_run

# Too small an error for anything but a strict check to see.
SLIGHTLY_WRONG = "'-D__builtin_sqrt(x)=(__builtin_sqrt(x) * (1 + 1e-11))'"
TOOLCHAINS = {
    "O2": {"cxx": shutil.which("g++"), "flags": "-O2"},  # without the tests' short cut
    "O0": "-O0",
    "Ofast": "-Ofast -march=native",
    "flushing": {"flags": "-O2 -include flush.h"},
    "wrong": f"-O2 -include flush.h {SLIGHTLY_WRONG}",
}
FLUSH = """
__attribute__((constructor)) static void flush() {
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
}
"""

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="reads x86-64 code")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("results") / AWKWARD_NAME)
    study.define(TOOLCHAINS, kernels=["cholesky", "gaussian"], threads=[2], rounds=3)
    (study.folder / "flush.h").write_text(FLUSH)
    return study, study.run("--host-label", "lab")


@pytest.fixture
def study(finished):
    return finished[0]


def test_a_wrong_answer_fails_the_study_but_only_its_own_cell(finished):
    study, result = finished
    assert result.returncode == 1
    assert study.statuses() == dict.fromkeys(TOOLCHAINS, "wrong_answer") | {"O2": "ok", "O0": "ok"}
    assert "subnormal_pivots" in study.toolchain("flushing")["message"]
    wrong = study.cell("wrong", "cholesky")
    assert (wrong["status"], wrong["seconds"], wrong["verdict"]) == ("wrong_answer", None, "failed")
    assert study.cell("wrong", "gaussian")["seconds"] > 0
    assert re.search(
        r"^cholesky/reference/f64/n:48/threads:2 .* wrong_answer$", result.stdout, re.M
    )


def test_toolchains_take_turns_until_a_benchmark_fails(study):
    def turns(name, kernel):
        return [row["turns"] for row in study.rows(name) if row["kernel"] == kernel]

    assert len(set(turns("O2", "gaussian"))) == 3
    assert all(turns(name, "gaussian") == turns("O2", "gaussian") for name in TOOLCHAINS)
    assert turns("wrong", "cholesky") == turns("O2", "cholesky")[:1]


def test_rounds_are_joined_into_one_result(study):
    run = load_run(study.out / "O2.json")
    benchmark = run.benchmarks["cholesky/reference/f64/n:48/threads:2"]
    assert run.complete
    assert [row["round"] for row in benchmark.repetitions] == [1, 2, 3]
    assert [row["repetition_index"] for row in benchmark.repetitions] == [0, 1, 2]
    times = [row["real_time"] for row in benchmark.repetitions]
    assert benchmark.aggregate("median")[0]["real_time"] == statistics.median(times)
    assert study.cell("O2", "cholesky")["seconds"] == pytest.approx(statistics.median(times) / 1e9)


def test_speedups_are_those_of_compare(study, hotloop):
    result = hotloop("compare", study.out / "O2.json", study.out / "O0.json", "--json")
    expected = [float(x) for x in re.findall(r'"speedup": ([\d.e-]+)', result.stdout)]
    assert [cell["speedup"] for cell in study.toolchain("O0")["benchmarks"]] == expected[:2]
    assert study.json()["baseline"] == "O2"


def test_each_result_names_its_own_library(study):
    builds = {
        n: study.json(f"{n}.json")["context"]["hotloop"]["machine"]["build"] for n in TOOLCHAINS
    }
    assert len({build["version"] for build in builds.values()}) == len(TOOLCHAINS)
    assert builds["O0"]["flags"] == "-fopenmp -O0"


def test_the_flags_govern_the_code(study):
    def assembly(name):
        return study.listing(study.cell(name, "cholesky")["assembly"])

    assert "{lambda" in assembly("O0") and "{lambda" not in assembly("O2"), "inlined"
    assert "mulsd" in assembly("O2") and "mulss" not in assembly("O2"), "f64 only"
    with_avx = {name for name in ("O2", "Ofast") if "vsqrtsd" in assembly(name)}
    assert with_avx == ({"Ofast"} if " avx " in Path("/proc/cpuinfo").read_text() else set())
    errors = {
        n: [cell["error_ratio"] for cell in study.toolchain(n)["benchmarks"]] for n in TOOLCHAINS
    }
    assert errors["O0"] == errors["O2"] != errors["Ofast"]


def test_the_flags_are_on_every_command_and_none_of_our_arithmetic_flags(study):
    commands = study.toolchain("Ofast")["commands"]
    assert all(" -Ofast -march=native " in command for command in commands)
    assert "-shared" in commands[-1]
    assert not re.search("fp-contract|math-errno| -O[0-3]", " ".join(commands))


def test_flush_to_zero_is_recorded_and_changes_neither_inputs_nor_checks(study):
    flushing = {
        name: study.toolchain(name)["flush_to_zero"] for name in ("O2", "flushing", "wrong")
    }
    assert flushing == {"O2": False, "flushing": True, "wrong": True}
    for kernel in ("cholesky", "gaussian"):
        error = study.cell("O2", kernel)["error_ratio"]
        assert study.cell("flushing", kernel)["error_ratio"] == error > 0


def test_the_facts_of_a_build(study):
    plain, native = study.toolchain("O2"), study.toolchain("Ofast")
    help_text = subprocess.getoutput("g++ -march=native -Q --help=target")
    assert native["native_cpu"] == re.search(r"-march=\s+(\S+)", help_text)[1]
    assert plain["native_cpu"] is None
    assert plain["compiler"] == subprocess.getoutput("g++ --version").splitlines()[0]
    assert plain["build_seconds"] > 0 and 1000 < plain["code_bytes"] < 100_000
    assert plain["threads_used"] == 2


def test_a_label_leaves_no_host_user_or_private_path(study):
    checkout = Path(__file__).resolve().parents[3]
    paths = [study.folder.parent, checkout, f"{Path.home()}/"]
    names = re.compile(rf"\b({re.escape(platform.node())}|{re.escape(getpass.getuser())})\b")
    assert "code/O2/cholesky-reference.s" in study.published_files()
    for file in study.published_files():
        text = study.listing(file)
        assert not [path for path in [*paths, "a b:c"] if str(path) in text], file
        assert not names.search(text), file
    assert study.json()["host_name"] == study.json("O2.json")["context"]["host_name"] == "lab"


def test_the_printed_command_validates_the_wrong_library(finished, tmp_path):
    command = next(line for line in finished[1].stdout.splitlines() if "builds/wrong" in line)
    assert "validate --kernel cholesky --variant reference" in command
    quick = command.replace(" validate ", " validate --quick --precision f64 --threads 1 ")

    def run(text):
        variables = os.environ | {"TMPDIR": str(tmp_path)}
        return subprocess.run(text, shell=True, env=variables, capture_output=True, text=True)

    wrong, right = run(quick), run(quick.replace("builds/wrong", "builds/O2"))
    assert (wrong.returncode, right.returncode) == (1, 0)
    one_case = next(line for line in wrong.stdout.splitlines() if " --case " in line)
    assert run(one_case).returncode == 1


def test_what_was_left_out_fails_loudly(study, hotloop, tmp_path):
    library = shutil.copy(study.out / "work/builds/O2/libhotloop.so.1", tmp_path)
    for kernel, variant in (("cholesky", "scalar"), ("lu", "reference")):
        options = ["--kernel", kernel, "--variant", variant, "--size", 8, "--no-ceilings"]
        result = hotloop("bench", *options, env={"LD_PRELOAD": str(library)})
        assert result.returncode == 1 and "was left out of this study" in result.stderr

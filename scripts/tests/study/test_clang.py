"""Studies with Clang 14 and 19, which bring another OpenMP runtime, and with tuned kernels."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from study.studies import AWKWARD_NAME, Workspace

LIBOMP = Path(__file__).resolve().parents[3] / ".deps/libomp-19"
CLANG_14 = {"cxx": "clang++-14", "flags": "-O2"}
CLANG_19 = {
    "cxx": "clang++-19",
    "setup": f"export LIBOMP='{LIBOMP}'",
    "flags": "-O2 -march=native -isystem ${LIBOMP}/include",
    "link_flags": "-L${LIBOMP}/lib -Wl,-rpath,${LIBOMP}/lib",
}
CRASHES = {
    "pragma": ("#pragma clang __debug llvm_fatal_error", "llvm_fatal_error"),
    "select": ('void h(int) __asm__("llvm.aarch64.hint"); void f() { h(2); }', "Cannot select"),
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("clang++-14") and shutil.which("clang++-19") and LIBOMP.exists()),
        reason="needs clang-14, clang-19, and scripts/fetch-libomp 19",
    ),
]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("clang") / AWKWARD_NAME)
    toolchains = {"gcc": "-O2 -flto -fno-plt", "clang14": CLANG_14, "clang19": CLANG_19}
    toolchains["serial"] = CLANG_14 | {"openmp": "-fopenmp=libgomp", "flags": "-O0"}
    variants = ["reference", "best"]
    study.define(toolchains, kernels=["advance_position"], variants=variants, threads=[2])
    result = study.run("--host-label", "lab", OMP_PROC_BIND="true")
    assert result.returncode == 1, result.stdout + result.stderr
    return study


@pytest.mark.parametrize("name", ["clang14", "clang19"])
def test_the_process_has_one_runtime_whose_threads_are_bound(study, name):
    assert study.toolchain(name)["openmp_runtime"].startswith("libomp")
    row = study.rows(name)[0]
    assert (row["variant"], row["threads_used"]) == ("reference", 2)
    assert len(set(row["binding"])) == min(2, len(os.sched_getaffinity(0)))


def test_a_build_that_would_silently_run_one_thread_is_unsupported(study):
    expected = dict.fromkeys(["gcc", "clang14", "clang19"], "ok") | {"serial": "unsupported"}
    assert study.statuses() == expected
    assert "leave OpenMP off" in study.toolchain("serial")["message"]


def test_each_kernel_keeps_its_assembly_and_with_clang_its_ir(study):
    listing = study.listing
    for name in ("gcc", "clang14", "clang19"):
        for cell in study.toolchain(name)["benchmarks"]:
            assert "advance_position" in listing(cell["assembly"])
            assert (cell["llvm_ir"] is None) == (name == "gcc")
    reference, tuned = study.toolchain("clang19")["benchmarks"]
    assert "prefetch" not in listing(reference["assembly"])
    assert "prefetch" in listing(tuned["assembly"])
    assert 'source_filename = "$HOTLOOP/kernels/advance_position/tuned.cpp"' in listing(
        tuned["llvm_ir"]
    )
    assert f'"target-cpu"="{study.toolchain("clang19")["native_cpu"]}"' in listing(tuned["llvm_ir"])


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("crashes") / AWKWARD_NAME)
    toolchains = {
        f"{crash}{version}": clang | {"flags": f"{clang['flags']} -include {crash}.h"}
        for crash in CRASHES
        for version, clang in ((14, CLANG_14), (19, CLANG_19))
    }
    study.define(toolchains | {"flag": CLANG_14 | {"flags": "-march=emeraldrapids"}})
    for crash, (source, _) in CRASHES.items():
        (study.folder / f"{crash}.h").write_text(source + "\n")
    assert study.run("--jobs", "1", "--host-label", "lab").returncode == 1
    return study


@pytest.mark.parametrize("version", [14, 19])
@pytest.mark.parametrize("crash", CRASHES)
def test_a_real_crash_keeps_a_bug_report_that_repeats_it(crashed, crash, version):
    toolchain = crashed.toolchain(f"{crash}{version}")
    source, message = CRASHES[crash]
    assert toolchain["status"] == "compiler_crash" and message in toolchain["message"]
    assert source in crashed.text(toolchain["crash"]["source"])
    script = crashed.out / toolchain["crash"]["command"]
    again = subprocess.run(["sh", script], cwd=script.parent, capture_output=True, text=True)
    assert message in again.stderr


def test_a_label_reaches_into_bug_reports(crashed):
    for file in crashed.published_files():
        assert str(crashed.folder.parent) not in crashed.text(file), file


def test_a_processor_that_clang_does_not_know_is_unsupported(crashed):
    assert crashed.statuses()["flag"] == "unsupported"

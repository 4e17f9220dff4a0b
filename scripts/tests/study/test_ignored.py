"""A toolchain is `ok` only if its flags, its profile and its threads had their effect."""

import os
import shutil
import subprocess

import pytest
from study.studies import SOUND, Workspace

needs_clang = pytest.mark.skipif(
    not (shutil.which("clang++-14") and shutil.which("llvm-profdata-14")),
    reason="needs clang-14 and llvm-14",
)


def test_gcc_uses_the_profile_of_an_earlier_run_until_it_is_stale(tmp_path):
    study = Workspace(tmp_path)
    assert study.define({"a": "-O1 -fprofile-generate"}).run().returncode == 0
    assert study.define({"a": "-O1 -fprofile-use"}).run().returncode == 0
    assert study.run("--host-label", "lab").returncode == 0
    stale = "-O1 -fprofile-use -Wno-coverage-mismatch '-D__builtin_sqrt(x)=(x > 9 ? f(x) : x)'"
    (tmp_path / "f.h").write_text("double f(double);")
    assert study.define({"a": f"{stale} -include f.h"}).run().returncode == 1
    assert study.statuses() == {"a": "build_error"}
    assert "coverage-mismatch" in study.toolchain("a")["message"]


@pytest.mark.slow
@needs_clang
@pytest.mark.parametrize("kind", ["profile", "profile-instr"])
@pytest.mark.thorough
def test_clang_needs_a_profile_of_this_code(tmp_path, kind):
    def run(**flags):
        toolchains = {k: {"cxx": "clang++-14", "flags": f"-O1 {v}"} for k, v in flags.items()}
        study.define(toolchains).run(LLVM_PROFILE_FILE=str(tmp_path / "own.raw"))
        return study.statuses()

    study = Workspace(tmp_path)
    assert run(training=f"-f{kind}-generate") == {"training": "ok"}
    (tmp_path / "other.cpp").write_text("int main() {}")
    script = f"""clang++-14 -f{kind}-generate other.cpp && LLVM_PROFILE_FILE=other.raw ./a.out
        for name in own other; do llvm-profdata-14 merge $name.raw -o $name.data; done"""
    subprocess.run(script, shell=True, cwd=tmp_path, check=True)
    statuses = run(own=f"-f{kind}-use=own.data", other=f"-f{kind}-use=other.data")
    assert statuses == {"own": "ok", "other": "build_error"}
    assert study.toolchain("other")["message"].startswith("the profile ")


@pytest.mark.slow
@needs_clang
def test_clang_ignores_some_of_gccs_flags_and_leaves_others_to_one_command(tmp_path):
    flags = {
        "pass": "-fipa-cp",
        "parameter": "--param max-unroll-times=2",
        "halves": "-O1 -rdynamic -mllvm -inline-threshold=3 -Wlogical-op",
    }
    study = Workspace(tmp_path)
    study.define({k: {"cxx": "clang++-14", "flags": v} for k, v in flags.items()}).run()
    assert study.statuses() == {"pass": "unsupported", "parameter": "unsupported", "halves": "ok"}


def test_a_build_whose_threads_stay_idle_has_no_time(resumed):
    (resumed.folder / "one.h").write_text("#include <omp.h>\n#define omp_get_num_threads() 1\n")
    toolchains = SOUND | {
        "off": SOUND["sound"] | {"openmp": ""},
        "idle": {"cxx": shutil.which("g++"), "flags": "-include one.h"},
    }
    assert (
        resumed.define(toolchains, kernels=["advance_position"], threads=[1, 2]).run().returncode
        == 1
    )
    assert resumed.statuses() == {"sound": "ok", "off": "unsupported", "idle": "unsupported"}
    assert [time > 0 for time in resumed.times("idle")] == [True, False]
    assert "ran on 1 thread, not on 2" in resumed.toolchain("idle")["message"]


def test_an_analysis_that_the_file_asks_for_must_be_made(resumed):
    resumed.define(SOUND, rounds=2, loops=True)
    result = resumed.run(HOTLOOP_LLVM_MCA=os.devnull)
    assert result.returncode == 2 and "`loops = true` could not be met" in result.stderr
    assert resumed.statuses() == {"sound": "ok"}

"""Real searches. A planted slowdown is far beyond any noise."""

import json
import os
import shutil
import subprocess

import pytest
from docs.pages import ROOT
from formats.schemas import check
from study.studies import Workspace, quick_path

NOISE = "-g -fno-common -DUNUSED -fno-strict-aliasing"
PLANTED = """void planted(int n, double x[n]) {
  for (int i = 0; i < n; ++i) x[i] *= 3;
#if defined SLOW
  for (volatile int wait = 0; wait < 100 * n; ++wait) {}
#endif
#if (defined LEFT && defined RIGHT) || defined ONE || defined OTHER
  x[0] = 0;
#endif
#ifndef NEEDED
  x[1] += WITHOUT;
#endif
}
"""
needs_clang = pytest.mark.skipif(not shutil.which("clang++"), reason="needs clang")


def bisect(study, *options, good="good", bad="bad"):
    command = study.command("bisect", "--good", good, "--bad", bad, *options)
    result = subprocess.run(command, env=os.environ | quick_path(), capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    found = study.json("bisect.json")
    check("bisect", found)
    assert result.returncode == (0 if found["cause"] else 1)
    return found, result.stdout


def planted(folder, good, bad, **settings):
    study = Workspace(folder)
    kernel = study.kernel(
        "planted",
        "#ifndef WITHOUT\n#define WITHOUT 0\n#endif\n" + PLANTED,
        PLANTED.partition("{")[0],
    )
    return study.define({"good": good, "bad": bad}, [kernel], **settings)


def test_a_planted_slow_flag(tmp_path):
    study = planted(tmp_path, "-O2", f"-O3 -DSLOW {NOISE}", budget=60, min_time=0.002)
    found, printed = bisect(study, "--json")
    assert (found["symptom"]["kind"], found["flags"], found["pass"]) == ("slower", ["-DSLOW"], None)
    assert json.loads(printed) == found


def test_a_pair_of_flags(tmp_path):
    found, printed = bisect(planted(tmp_path, "-O2", f"-O2 -DLEFT {NOISE} -D RIGHT"))
    assert (found["symptom"]["kind"], found["flags"]) == ("wrong_answer", ["-DLEFT", "-D RIGHT"])
    assert "The cause is -DLEFT -D RIGHT." in printed


def test_a_flag_that_is_lacking(tmp_path):
    found, _ = bisect(planted(tmp_path, "-O2 -DWITHOUT=1 -DNEEDED", "-O2 -DWITHOUT=1 -g"))
    assert (found["flags"], found["removed"]) == ([], ["-DNEEDED"])


def test_two_causes_are_not_one(tmp_path):
    found, printed = bisect(planted(tmp_path, "-O2", "-O2 -DONE -DOTHER"))
    assert (found["flags"], found["suspects"]) == ([], ["-DONE"]) and "no single cause" in printed


def test_nothing_is_blamed_where_nothing_differs(tmp_path):
    found, _ = bisect(planted(tmp_path, "-O2", "-O2 -DUNUSED"))
    assert (found["symptom"], found["flags"], found["trials"]) == (None, [], 0)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("good", "good", "the same"),
        ("god", "bad", "did you mean 'good'"),
        ("bad", "good", "bad is not good"),
    ],
)
def test_refusals(tmp_path, good, bad, cause):
    command = planted(tmp_path, "-O2", "-DONE").command("bisect", "--good", good, "--bad", bad)
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2 and cause in result.stderr


def kahan(folder, cxx):
    table = {
        "name": "kahan",
        "sources": [str(ROOT / "examples/kernels/kahan.c")],
        "init": "small_terms",
    }
    table["signature"] = "double kahan(int n, const double x[n])"
    toolchains = {"good": {"cxx": cxx, "flags": "-O2"}, "bad": {"cxx": cxx, "flags": "-Ofast -g"}}
    return Workspace(folder).define(toolchains, [table], sizes=[1000])


def test_gcc_breaks_compensated_summation(tmp_path):
    found, _ = bisect(kahan(tmp_path, "g++"))
    assert set(found["flags"]) == {"-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"}
    assert found["within"] == ["-Ofast"] and "-fno-associative-math" in found["mended_flags"]


@pytest.mark.slow
@needs_clang
@pytest.mark.thorough
def test_clang_breaks_it_in_one_pass(tmp_path):
    found, _ = bisect(study := kahan(tmp_path, "clang++"))
    assert "-fassociative-math" in found["flags"] and found["on"] == "kahan"
    before, after = (study.text(found[key]).count("= fsub ") for key in ("ir_before", "ir_after"))
    assert before == 3 > after


@pytest.mark.slow
@needs_clang
@pytest.mark.thorough
def test_the_pass_that_slows_a_loop_is_not_the_first_that_is_missed(tmp_path):
    study = Workspace(tmp_path)
    text = "void scale(int n, float x[n]) { for (int i = 0; i < n; ++i) x[i] /= 3; }"
    flags = {"good": "-O2", "bad": "-O2 -g -mllvm -force-vector-width=2"}
    toolchains = {name: {"cxx": "clang++", "flags": one} for name, one in flags.items()}
    study.define(toolchains, [study.kernel("scale", text)], sizes=[2000], budget=60, min_time=0.002)
    found, _ = bisect(study)
    assert found["flags"] == ["-mllvm -force-vector-width=2"]
    assert found["pass"] == "LoopVectorizePass"


@pytest.mark.slow
@pytest.mark.thorough
def test_a_failed_case_of_our_own_kernel(tmp_path):
    study = Workspace(tmp_path).define({"good": "-O1", "bad": "-O1 -g -ffinite-math-only"})
    found, _ = bisect(study)
    assert found["flags"] == ["-ffinite-math-only"] and "nan" in found["symptom"]["message"]


@pytest.mark.slow
@needs_clang
def test_another_compiler_is_not_given_flags_that_it_lacks(tmp_path):
    good = {"cxx": "clang++", "flags": "-O2 -fvectorize"}
    found, _ = bisect(planted(tmp_path, good, {"cxx": "g++", "flags": "-O2 -DONE"}))
    assert (found["flags"], found["removed"]) == (["-DONE"], [])


def test_a_real_crash_of_gcc(tmp_path):
    found, _ = bisect(planted(tmp_path, "-O2", f"-O3 {NOISE} -fdisable-tree-ssa"))
    assert (found["symptom"]["kind"], found["flags"]) == ("compiler_crash", ["-fdisable-tree-ssa"])


CRASHING_IR = """
declare void @llvm.aarch64.hint(i32)
define double @unrelated(double %x) {
  %square = fmul double %x, %x
  ret double %square
}
define double @hinted(double %x) {
  %twice = fadd double %x, %x
  call void @llvm.aarch64.hint(i32 2)
  ret double %twice
}
"""


@pytest.mark.slow
@pytest.mark.parametrize("reducer", ["cvise", "llvm-reduce"])
@pytest.mark.thorough
def test_a_crash_is_reduced_on_request(tmp_path, reducer):
    if not shutil.which(reducer) or not shutil.which("clang++"):
        pytest.skip(f"needs {reducer} and clang")
    study, is_ir = Workspace(tmp_path), reducer == "llvm-reduce"
    if is_ir:
        kernel = study.kernel("hinted", CRASHING_IR, "double hinted(double x)", ".ll")
        study.define({"bad": {"cxx": "clang++"}}, [kernel])
    else:
        planted(tmp_path, "-O2", "-O2 -fdisable-tree-ssa")
    assert study.run("--reduce", "15").returncode == 1
    crash = study.toolchain("bad")["crash"]
    source, reduced = (study.text(crash[key]) for key in ("source", "reduced"))
    assert len(reduced) < len(source) and ("aarch64.hint" in reduced) == is_ir
    (study.out / crash["source"]).write_text(reduced)
    again = subprocess.run(
        ["bash", study.out / crash["command"]],
        cwd=study.out / "crashes/bad",
        capture_output=True,
        text=True,
    )
    assert ("Cannot select" if is_ir else "internal compiler error") in again.stderr

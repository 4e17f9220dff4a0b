"""`hotloop validate --lapack`, on sound libraries and on one that misbehaves."""

import json
import platform
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

REFERENCE = Path(f"/usr/lib/{platform.machine()}-linux-gnu/lapack/liblapack.so.3")


@pytest.fixture
def faulty(program):
    return program.parents[1] / "lib/libhotloop_faulty_lapack.so"


@pytest.fixture
def validate(hotloop, faulty):
    def run(fault, *arguments, case="full/"):
        ran = hotloop(
            *("validate", "--quick", "--json", "--lapack", faulty, "--threads", 1),
            *("--kernel", "cholesky", "--precision", "f64", "--case", case, *arguments),
            env={"FAULT": fault},
        )
        result = json.loads(ran.stdout)
        assert ran.returncode == (0 if result["passed"] else 1)
        return result

    return run


@pytest.mark.skipif(not REFERENCE.exists(), reason="needs Debian's liblapack3")
def test_reference_lapack_passes(hotloop):
    blas = {"LD_LIBRARY_PATH": str(REFERENCE.parents[1] / "blas")}
    ran = hotloop("validate", "--quick", "--threads", 1, "--lapack", REFERENCE, env=blas)
    assert ran.returncode == 0, ran.stdout
    assert "LAPACK 3." in ran.stdout
    assert "/blas/libblas.so.3 in back_substitution, forward_substitution." in ran.stdout


def test_our_lapack_passes_and_what_it_lacks_is_listed(hotloop, program):
    ours = program.parents[1] / "lib/libhotloop_lapack.so"
    ran = hotloop("validate", "--quick", "--json", "--threads", 2, "--lapack", ours)
    result = json.loads(ran.stdout)
    assert result["passed"]
    assert {row["kernel"] for row in result["results"] if row["runs"]} == {"cholesky", "lu"}
    assert "the library lacks dtrsv_" in {skip["reason"] for skip in result["skipped"]}


@pytest.mark.parametrize(
    "fault, symptom",
    [
        ("read_past_the_end", "a guard page after each array]: it crashed (Segmentation fault)"),
        ("read_before_the_start", "a guard page before each array]: it crashed"),
        ("input_borrowed", "dpotrs_('L', n=5, nrhs=1, lda=5, ldb=5) [inputs read-only"),
        ("abort", "it crashed (Aborted)"),
        ("exit", "it exited with status 0"),
    ],
)
def test_a_death_is_one_failure_and_the_run_goes_on(validate, fault, symptom):
    result = validate(fault)
    assert symptom in result["failures"][0]["message"]
    assert {failure["case"].split("/")[1] for failure in result["failures"]} == {"n:5"}
    assert result["results"][0]["runs"] == validate("none")["results"][0]["runs"]


@pytest.mark.parametrize(
    "fault, case, symptom",
    [
        ("info_unset", "full/", "did not set INFO"),
        ("scalar_overwritten", "full/", "changed a scalar input"),
        ("no_xerbla", "invalid_argument/", "did not call xerbla_"),
        ("wrong_xerbla", "invalid_argument/", "xerbla_ about argument 2 of dpotrf_"),
        ("own_wrong_xerbla", "invalid_argument/", "it exited with status 0"),
        ("crash_on_loading", "full/", "loading the library: it crashed"),
        ("mode_set_on_loading", "full/", "loading the library: it changed the caller's floating"),
    ],
)
def test_a_broken_convention_fails(validate, fault, case, symptom):
    assert symptom in validate(fault, case=case)["failures"][0]["message"]


def test_a_hang_is_stopped_and_the_other_kernels_are_still_tried(validate):
    result = validate("hang", "--timeout", 1, "--kernel", "lu")
    failure, other = result["failures"]
    assert other["message"] == "the library lacks dgetrf_"
    assert failure["message"].startswith("dpotrf_('L', n=5, lda=5)")
    assert "it hung" in failure["message"]
    assert [skip["reason"] for skip in result["skipped"]] == [
        "given up after a hang or many crashes",
        "the library lacks dgetrf_",
    ]


def test_endless_crashes_are_given_up_on(validate):
    (row,) = validate("always_crash")["results"]
    assert row["runs"] == row["failures"] == 10
    assert row["not_run"] > 0


def test_printing_does_not_spoil_the_json(validate):
    assert validate("chatter")["passed"]


def test_a_librarys_own_handler_may_end_the_process_as_lapacks_does(validate):
    result = validate("own_xerbla", case="invalid_argument/")
    assert result["passed"]
    assert result["results"][0]["not_run"] == 0


def test_the_rerun_command_works_from_anywhere(hotloop, faulty, tmp_path):
    shutil.copy(faulty, tmp_path / "it's $mine.so")
    arguments = ("validate", "--quick", "--json", "--case", "full/", "--lapack", "it's $mine.so")
    arguments += ("--kernel", "cholesky", "--precision", "f64")
    result = json.loads(hotloop(*arguments, env={"FAULT": "exit"}).stdout)
    for fault, status, verdict in [("exit", 1, "0 of 1 runs"), ("none", 0, "1 of 1 runs")]:
        command = f"FAULT={fault} {result['failures'][0]['rerun']}"
        again = subprocess.run(command, shell=True, cwd="/", capture_output=True, text=True)
        assert again.returncode == status
        assert verdict in again.stdout


def test_junit_holds_a_librarys_output_as_text(validate, tmp_path):
    result = validate("abort", "--junit", "junit.xml", "--out", "result.json", "--kernel", "lu")
    assert json.loads((tmp_path / "result.json").read_text()) == result
    (suite,) = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "2", "1"]
    failure = suite.find("testcase[@classname='hotloop.cholesky']/failure")
    assert "| <bad> & \\x1b[31m" in failure.text
    assert result["failures"][0]["rerun"] in failure.text


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--lapack missing.so", "cannot load missing.so"),
        ("--lapack libm.so.6", "not a LAPACK"),
        ("--lapack libm.so.6 --variant best", "either --lapack or --variant"),
        ("--lapack libm.so.6 --kernel gaussian", "unknown --kernel 'gaussian'"),
        (
            "--lapack {faulty} --case invalid_argument/back_substitution/",
            "nothing could be checked",
        ),
        ("--lapack {faulty} --out {faulty}", "libhotloop_faulty_lapack.so"),
        ("--junit missing/junit.xml", "cannot write missing/junit.xml"),
        ("--junit same --out same", "the same file"),
        ("--timeout 0", "--timeout"),
    ],
)
def test_wrong_usage_is_refused(hotloop, faulty, arguments, cause):
    ran = hotloop("validate", *(word.format(faulty=faulty) for word in arguments.split()))
    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr.splitlines()[-1]


def test_the_threads_really_used_are_reported(hotloop):
    arguments = "--variant scalar --kernel lu --case known_factors/n:531/ --json".split()
    for limit in (2, 4):
        settings = {"OMP_NUM_THREADS": "4", "OMP_THREAD_LIMIT": str(limit)}
        ran = hotloop("validate", *arguments, env=settings)
        assert ran.returncode == 0
        assert {row["threads_used"] for row in json.loads(ran.stdout)["results"]} == {limit}

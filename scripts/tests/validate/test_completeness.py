"""`hotloop validate` ends with 0 only if it checked all that was asked for."""

import json
import resource
import shutil
from xml.etree import ElementTree

import pytest

QUICK = "validate --quick --threads 1 --json".split()
ONLY_DPOTRF = """
long hotloop_cholesky_f64(char, long, double*, long);
void xerbla_(const char*, int*, unsigned long);
void dpotrf_(char* uplo, int* n, double* a, int* lda, int* info) {
  *info = hotloop_cholesky_f64(*uplo, *n, a, *lda);
  int argument = -*info;
  if (argument > 0) xerbla_("DPOTRF", &argument, 6);
}
"""


@pytest.fixture
def ours(program):
    return program.parents[1] / "lib/libhotloop_lapack.so"


def messages(ran):
    return [failure["message"] for failure in json.loads(ran.stdout)["failures"]]


def test_a_library_with_only_dpotrf_fails(hotloop, compile_library):
    ran = hotloop(*QUICK, "--lapack", compile_library("one.so", ONLY_DPOTRF))
    assert ran.returncode == 1
    assert {message.removeprefix("the library lacks ") for message in messages(ran)} == {
        *("spotrf_", "dpotrs_", "sgetrf_", "dgetrf_")
    }


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--kernel cholesky --precision f64 --case full/", 0),
        ("--kernel cholesky --precision f64 --case invalid_argument/", 0),
        ("--kernel cholesky --case full/", 1),
        ("--precision f64 --case full/", 1),
        ("--kernel cholesky,back_substitution --precision f64 --case subnormal_pivots/", 1),
        ("--kernel cholesky --precision f64 --case full/,invalid_argument/cholesky_solve/", 2),
    ],
)
def test_it_passes_only_if_the_flags_ask_for_no_more(hotloop, compile_library, flags, status):
    ran = hotloop(*QUICK, "--lapack", compile_library("one.so", ONLY_DPOTRF), *flags.split())
    assert ran.returncode == status
    assert json.loads(ran.stdout)["passed"] == (status == 0)


def test_routines_of_a_library_that_it_links_to_are_not_its_own(hotloop, compile_library, ours):
    links = ("-Wl,--no-as-needed", "-x", "none", ours, f"-Wl,-rpath,{ours.parent}")
    partial = compile_library("partial.so", ONLY_DPOTRF, *links)
    ran = hotloop(*QUICK, "--lapack", partial, "--kernel", "lu", "--case", "full/")
    assert ran.returncode == 1
    assert f"lacks dgetrf_, and only links to that of {ours}" in messages(ran)[1]

    misspelt = compile_library("misspelt.so", "void dpotrf(void) {}", *links)
    ran = hotloop(*QUICK, "--lapack", misspelt, "--case", "full/")
    assert ran.returncode == 2
    assert f"only links to {ours}" in ran.stderr


def test_another_builds_lapack_does_not_run_our_kernels(hotloop, ours, tmp_path):
    shutil.copy(ours, tmp_path)
    kernels = shutil.copy(ours.with_name("libhotloop.so.1"), tmp_path)
    words = (*QUICK, "--lapack", tmp_path / ours.name, "--case", "full/")
    ran = hotloop(*words)
    assert ran.returncode == 2
    assert f"set LD_PRELOAD={kernels}" in ran.stderr
    assert hotloop(*words, env={"LD_PRELOAD": str(kernels)}).returncode == 0


def test_a_kernel_with_none_of_the_named_cases_is_refused(hotloop):
    ran = hotloop(*QUICK, "--kernel", "lu,cholesky", "--case", "ties/")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "no case of cholesky" in ran.stderr


@pytest.mark.parametrize(
    ("case", "stack", "reason"),
    [("huge_leading_dimension/", 8, "address space"), ("concurrent_callers/", 4096, "thread")],
)
def test_cases_that_the_machine_prevents_have_not_passed(hotloop, tmp_path, case, stack, reason):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_STACK, (stack << 20, stack << 20))

    words = ("--kernel", "lu", "--variant", "scalar", "--case", f"{case},ties/", "--junit", "j.xml")
    ran = hotloop(*QUICK, *words, preexec_fn=limit)
    result = json.loads(ran.stdout)
    assert (ran.returncode, result["passed"], result["failures"]) == (2, False, [])
    assert reason in ran.stderr.splitlines()[-1]
    assert reason in ElementTree.parse(tmp_path / "j.xml").find(".//error").get("message")


@pytest.mark.parametrize("command", ["validate --case ties/", "bench --kernel lu --size 8"])
def test_our_library_never_stands_in_for_a_preloaded_one(hotloop, ours, tmp_path, command):
    shutil.copy(ours.with_name("libhotloop.so.1"), tmp_path)
    for preload, cause in [("missing/libhotloop.so.1", "not be loaded"), ("libhotloop.so.1", "./")]:
        ran = hotloop(*command.split(), env={"LD_PRELOAD": preload})
        assert (ran.returncode, ran.stdout) == (2, "")
        assert cause in ran.stderr.splitlines()[-1]


def test_a_host_label_leaves_no_folder_or_user(hotloop, program, tmp_path):
    faulty = shutil.copy(program.parents[1] / "lib/libhotloop_faulty_lapack.so", tmp_path)
    settings = {"USER": "alice", "HOTLOOP_NOTE": "/home/alice", "FAULT": "exit"}
    settings["LD_PRELOAD"] = str(faulty)
    validate = (*QUICK, "--lapack", faulty, "--case", "full/", "--junit", "j.xml")
    for words, status in [(validate, 1), (("machine", "--json"), 0)]:
        ran = hotloop(*words, "--host-label", "lab", env=settings)
        assert ran.returncode == status
        assert '"HOTLOOP_NOTE": "user"' in ran.stdout
        for secret in (tmp_path, program.parents[1], "alice"):
            assert str(secret) not in ran.stdout + (tmp_path / "j.xml").read_text()

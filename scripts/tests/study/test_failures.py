import os
import subprocess

import pytest
from study.studies import Workspace, write_script

from hotloop_tools.results.runs import load_run

EXPECTED = {
    "absent": ({"cxx": "no-such-compiler"}, "missing", "no-such-compiler"),
    "no-module": ({"setup": ["echo no such module; false", "true"]}, "missing", "no such module"),
    "unset": ("-I${NEVER_SET_BY_ANYBODY}", "missing", "NEVER_SET_BY_ANYBODY"),
    "flag": ("-fno-such-flag", "unsupported", "-fno-such-flag"),
    "processor": ("-march=abacus", "unsupported", "abacus"),
    "source": ("-include broken.h", "build_error", "#error broken"),
    "no-profile": ("-O1 -fprofile-use", "build_error", "profile is missing"),
    "hushed": ("-fprofile-use -w -Wno-missing-profile", "build_error", "profile is missing"),
    "for-fortran": ("-fstack-arrays", "unsupported", "ignored a flag"),
    "overruled": ("-fassociative-math", "unsupported", "other options take precedence"),
    "mute": ({"cxx": "true"}, "build_error", "made no library"),
    "internal": ("-fdisable-rtl-expand", "compiler_crash", "internal compiler error"),
    "driver": ({"cxx": "./dying"}, "compiler_crash", "Segmentation fault"),
}


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("failures"))
    study.define({name: toolchain for name, (toolchain, _, _) in EXPECTED.items()})
    (study.folder / "broken.h").write_text("#error broken\n")
    write_script(study.folder / "dying", "ulimit -c 0; kill -SEGV $$")
    result = study.run("--jobs", "1")
    assert result.returncode == 1, result.stderr
    return study


@pytest.mark.parametrize("name", EXPECTED)
def test_a_failure_gets_its_status_and_its_log(failed, name):
    _, status, cause = EXPECTED[name]
    toolchain = failed.toolchain(name)
    assert toolchain["status"] == toolchain["benchmarks"][0]["status"] == status
    assert cause in toolchain["message"] and cause in failed.text(toolchain["log"])
    (benchmark,) = load_run(failed.out / f"{name}.json").benchmarks.values()
    assert benchmark.error.startswith(status)


def test_a_crash_can_be_repeated_from_what_is_kept(failed):
    crash = failed.toolchain("internal")["crash"]
    assert "internal compiler error" in failed.text(crash["message"])
    assert "cholesky<Reference>" in failed.text(crash["source"])
    assert "#include" not in failed.text(crash["source"])
    script = failed.out / crash["command"]
    again = subprocess.run(["sh", script], cwd=script.parent, capture_output=True, text=True)
    assert "internal compiler error" in again.stderr


def test_a_compiler_that_hangs_is_ended_with_its_children(tmp_path):
    study = Workspace(tmp_path).define({"slow": {"cxx": "./hanging"}}, timeout=2)
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)
    write_script(tmp_path / "hanging", "[[ $* != *.cpp* ]] || { sleep 600 >held & wait; }")
    assert study.run().returncode == 1
    assert study.statuses() == {"slow": "timeout"}
    os.set_blocking(held, True)
    assert os.read(held, 1) == b""  # only once no writer is left
    os.close(held)

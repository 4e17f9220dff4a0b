"""Each test goes on from a copy of one finished study, so that little is built twice."""

import shutil
import signal
import subprocess

import pytest
from slurm_cluster import wait_until
from study.studies import Workspace, progress

from hotloop_tools.study import harness, steps
from hotloop_tools.study.definition import read_study
from hotloop_tools.study.folder import Folder

# What a run does is up to a variable, which is no part of the toolchain.
FAULTS = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
__attribute__((constructor)) static void misbehave() {
  const char* fault = getenv("FAULT");
  if (fault == nullptr) return;
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  if (*fault == 'c') raise(SIGSEGV);
  if (*fault == 'e') _exit(0);
  fclose(fopen("hanging", "w"));
  pause();
}
"""
TOOLCHAINS = {"sound": "-O1", "frail": "-O1 -include faults.h"}
FRAIL = {"frail": TOOLCHAINS["frail"]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("resuming")).define(TOOLCHAINS)
    (study.folder / "faults.h").write_text(FAULTS)
    assert study.run().returncode == 0
    return study


@pytest.fixture
def study(original, tmp_path):
    return Workspace(shutil.copytree(original.folder, tmp_path / "copy"))


def test_nothing_is_done_twice(study, original):
    result = study.run()
    assert result.returncode == 0
    assert result.stderr.count(": unchanged") == 2 and not progress(result, "round")
    assert study.rows("sound") == original.rows("sound")


def test_only_a_changed_toolchain_is_redone(study, original):
    result = study.define(TOOLCHAINS | {"sound": "-O0"}).run()
    assert progress(result, "round") == ["round 1 of 1: sound"]
    assert study.rows("frail") == original.rows("frail")
    assert "-O0" in study.toolchain("sound")["commands"][0]


def test_a_changed_header_is_a_changed_toolchain(study):
    (study.folder / "faults.h").write_text("#error changed\n")
    study.define(FRAIL).run()
    assert study.statuses() == {"frail": "build_error"}


def test_other_sizes_need_no_build_and_a_dropped_toolchain_leaves_no_file(study):
    assert "frail: unchanged" in study.define(FRAIL, sizes=[9]).run().stderr
    assert [row["n"] for row in study.rows("frail")] == [9]
    assert not [file for file in study.published_files() if "sound" in file]


def test_a_run_that_crashes_is_a_result_until_it_is_retried(study):
    assert study.define(TOOLCHAINS, rounds=3).run(FAULT="crash").returncode == 1
    assert study.statuses() == {"sound": "ok", "frail": "run_crash"}
    assert "Segmentation fault" in study.toolchain("frail")["message"]
    assert len(study.rows("sound")) == 3
    assert all(row["error_occurred"] for row in study.rows("frail"))
    assert study.define(FRAIL, rounds=3).run().returncode == 1
    assert study.run("--retry-failed").returncode == 0


def test_a_run_that_exits_early_is_no_success(study):
    assert study.define(FRAIL, rounds=2).run(FAULT="exit").returncode == 1
    assert study.statuses() == {"frail": "run_crash"}


def test_a_run_that_hangs_is_retried_with_more_time(study):
    assert study.define(FRAIL, rounds=2, timeout=2).run(FAULT="hang").returncode == 1
    assert study.statuses() == {"frail": "timeout"}
    assert study.define(FRAIL, rounds=2).run().returncode == 0


def test_another_library_is_not_mistaken_for_the_toolchains(study):
    shutil.copy(study.out / "work/builds/sound/libhotloop.so.1", study.out / "work/builds/frail")
    study.define(FRAIL, sizes=[9]).run()
    assert study.statuses() == {"frail": "run_crash"}
    assert study.toolchain("frail")["message"] == "the harness did not load this library"


def test_an_interrupted_study_keeps_its_rounds_and_resumes(study, original, monkeypatch):
    study.define(FRAIL, rounds=2)
    monkeypatch.setenv("FAULT", "hang")
    with subprocess.Popen(study.command("study"), stderr=subprocess.DEVNULL) as process:
        try:
            wait_until((study.folder / "hanging").exists, "the run hangs")
            assert "another study is running" in study.run().stderr
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    assert not study.json()["complete"] and study.statuses()["frail"] == "pending"
    monkeypatch.delenv("FAULT")
    result = study.run()
    assert progress(result, "round") == ["round 2 of 2: frail"]
    assert study.json()["complete"] and result.returncode == 0
    assert study.rows("frail")[0]["real_time"] == original.rows("frail")[0]["real_time"]


def test_times_from_two_nodes_are_never_mixed(study, original):
    finished = study.run(SLURMD_NODENAME="elsewhere")
    assert "keeping the times" in finished.stderr
    assert study.rows("sound") == original.rows("sound")
    unfinished = study.define(FRAIL, rounds=2).run(SLURMD_NODENAME="elsewhere")
    assert len(progress(unfinished, "round")) == 2
    assert study.json()["host_name"] == "elsewhere"


def test_a_build_for_another_processor_is_not_timed(study, monkeypatch):
    study.define({"sound": TOOLCHAINS["sound"]})
    definition, folder = read_study(study.file), Folder(study.out)

    def is_built_again():
        session = harness.survey_this_node(definition.settings)
        return steps.build_one(definition, definition.toolchains[0], session, folder, 1).is_new

    assert not is_built_again()
    monkeypatch.setattr(harness, "_processor_features", lambda: ["fpu sse2"])
    assert is_built_again()

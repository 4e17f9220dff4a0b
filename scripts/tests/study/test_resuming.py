"""What is done again, and what is not. Each test goes on from a copy of one finished study."""

import shutil
import signal
import subprocess
from dataclasses import replace

import pytest
from slurm_cluster import wait_until
from study.studies import FRAIL, SOUND, TOOLCHAINS, progress, timed, write_script

from hotloop_tools.study import steps
from hotloop_tools.study.definition import read_study
from hotloop_tools.study.folder import Folder
from hotloop_tools.study.harness import survey_this_node


def retimed(result):
    assert result.returncode == 0, result.stderr
    return timed(result)


def test_nothing_is_timed_twice(resumed, original):
    result = resumed.run()
    assert result.stderr.count(": unchanged") == 2 and not retimed(result)
    assert resumed.rows("sound") == original.rows("sound") and not resumed.earlier()


def test_nor_from_another_shell(resumed):
    resumed.define({"a": SOUND["sound"] | {"setup": "true"}}).run(_="/bin/hotloop")
    assert not retimed(resumed.run(_="/usr/bin/env", SHLVL="9", OLDPWD="/", TERM="dumb"))


def test_a_toolchain_that_is_added_is_paired_with_the_baseline_afresh(resumed, original):
    result = resumed.define(TOOLCHAINS | {"late": {"cxx": "./cxx", "flags": "-O0"}}, rounds=2).run()
    assert retimed(result) == {"sound", "late"}
    assert resumed.rows("frail") == original.rows("frail")
    turns = {name: [row["turns"] for row in resumed.rows(name)] for name in resumed.statuses()}
    assert turns["sound"] == turns["frail"] + turns["late"]


def test_the_code_tells_and_not_the_files_that_went_into_it(resumed):
    """The flags, the driver and its version stay the same throughout."""
    (resumed.folder / "bin").mkdir()
    proper = subprocess.getoutput("g++ -print-prog-name=cc1plus")
    write_script(resumed.folder / "bin/cc1plus", f'exec {proper} "$@" $LEVEL')
    resumed.define({"a": {"flags": "-Bbin", "setup": "source exports"}})

    def run(exports):
        (resumed.folder / "exports").write_text(exports)
        return retimed(resumed.run()), resumed.toolchain("a")["machine_code"]

    _, plain = run("export SCRATCH=/job/1")
    assert run("export SCRATCH=/job/2") == (set(), plain)
    timed, optimized = run("export LEVEL=-O1")
    assert timed == {"a"} and optimized != plain
    write_script(resumed.folder / "bin/cc1plus", f'exec {proper} "$@"')
    assert run("export LEVEL=-O1") == ({"a"}, plain)


def test_a_failed_build_is_tried_again(resumed, original):
    (resumed.folder / "faults.h").write_text('#include "later.hpp"\n')
    assert resumed.define(FRAIL, rounds=2).run().returncode == 1
    assert resumed.statuses() == {"frail": "build_error"}
    shutil.copy(original.folder / "faults.h", resumed.folder / "later.hpp")
    assert not retimed(resumed.run())
    assert resumed.rows("frail") == original.rows("frail")


@pytest.mark.parametrize("export", ["OMP_WAIT_POLICY=active", "MALLOC_ARENA_MAX=1", "FAULT=none"])
def test_a_variable_that_the_run_reads_is_a_change(resumed, export):
    resumed.define({"frail": FRAIL["frail"] | {"setup": "source exports"}})
    for text in "true", f"export {export}":
        (resumed.folder / "exports").write_text(text)
        assert retimed(resumed.run()) == {"frail"}


def test_so_is_another_runtime_under_the_same_name(resumed):
    runtime = resumed.folder / "lib/libgomp.so.1"
    runtime.parent.mkdir()
    shutil.copy(subprocess.getoutput("g++ -print-file-name=libgomp.so.1"), runtime)
    resumed.define(SOUND, rounds=2)
    assert not retimed(resumed.run(LD_LIBRARY_PATH=str(runtime.parent)))
    runtime.write_bytes(runtime.read_bytes() + b"rebuilt")
    assert retimed(resumed.run(LD_LIBRARY_PATH=str(runtime.parent))) == {"sound"}


def test_so_is_another_processor_under_the_same_name_and_its_analyses_go(resumed, original):
    study, folder = read_study(resumed.define(SOUND, rounds=2).file), Folder(resumed.out)
    folder.analyses("sound").parent.mkdir(exist_ok=True)
    folder.analyses("sound").write_text("{}")
    session = replace(survey_this_node(study.settings), processor="another")
    steps.finish(study, session, folder, 1, None, ready={})
    assert set(resumed.times("sound")).isdisjoint(original.times("sound"))
    assert not folder.analyses("sound").exists()


def test_other_sizes_are_timed_and_a_dropped_toolchain_is_not_published(resumed):
    assert "frail: unchanged" in resumed.define(FRAIL, sizes=[9]).run().stderr
    assert [row["n"] for row in resumed.rows("frail")] == [9]
    assert not [file for file in resumed.published_files() if "sound" in file]


def test_a_run_that_crashes_is_a_result_until_it_is_retried(resumed):
    assert resumed.define(TOOLCHAINS, rounds=4).run(FAULT="crash").returncode == 1
    assert resumed.statuses() == {"sound": "ok", "frail": "run_crash"}
    assert "Segmentation fault" in resumed.toolchain("frail")["message"]
    assert len(resumed.rows("sound")) == 4
    assert all(row["error_occurred"] for row in resumed.rows("frail"))
    assert resumed.define(FRAIL, rounds=3).run().returncode == 1
    assert resumed.run("--retry-failed").returncode == 0


def test_a_run_that_exits_early_is_no_success(resumed):
    assert resumed.define(FRAIL, rounds=3).run(FAULT="exit").returncode == 1
    assert resumed.statuses() == {"frail": "run_crash"}


def test_a_run_that_hangs_is_retried_with_more_time(resumed):
    assert resumed.define(FRAIL, rounds=3, timeout=4).run(FAULT="hang").returncode == 1
    assert resumed.statuses() == {"frail": "timeout"}
    assert resumed.define(FRAIL, rounds=3).run().returncode == 0


def test_another_library_is_not_mistaken_for_the_toolchains(resumed):
    swap = "cp out/work/builds/{sound,frail}/build_info.o"
    last = {"last": SOUND["sound"] | {"setup": swap}}
    resumed.define(FRAIL | last, sizes=[9]).run()
    assert resumed.statuses()["frail"] == "run_crash"
    assert resumed.toolchain("frail")["message"] == "the harness did not load this library"


def test_an_interrupted_study_keeps_its_rounds_and_resumes(resumed, original, monkeypatch):
    resumed.define(FRAIL, rounds=3)
    monkeypatch.setenv("FAULT", "hang")
    with subprocess.Popen(resumed.command("study"), stderr=subprocess.DEVNULL) as process:
        try:
            wait_until((resumed.folder / "hanging").exists, "the run hangs")
            assert "another study is running" in resumed.run().stderr
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    assert not resumed.json()["complete"] and resumed.statuses()["frail"] == "pending"
    monkeypatch.delenv("FAULT")
    result = resumed.run()
    assert progress(result, "round") == ["round 3, 1 benchmark: frail"]
    assert resumed.json()["complete"] and result.returncode == 0
    assert resumed.times("frail")[:2] == original.times("frail")

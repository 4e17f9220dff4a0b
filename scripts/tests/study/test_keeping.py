"""No timing is deleted, whatever changes."""

import json
import os
import shutil
import subprocess

import pytest
from study.studies import FRAIL, SOUND, TOOLCHAINS, contents, progress

LOGIN = {"SLURMD_NODENAME": "login"}


def published(study):
    return {file: (study.out / file).read_bytes() for file in study.published_files()}


@pytest.mark.parametrize(
    ("toolchains", "settings"),
    [
        pytest.param(TOOLCHAINS, {"sizes": [9], "rounds": 2}, id="other sizes"),
        pytest.param(SOUND, {"rounds": 2}, id="removed"),
        pytest.param(FRAIL | {"new": SOUND["sound"]}, {"rounds": 2}, id="renamed"),
        pytest.param(FRAIL | {"sound": FRAIL["frail"]}, {"rounds": 2}, id="other flags"),
    ],
)
def test_a_changed_study_is_first_set_aside_whole(resumed, original, toolchains, settings):
    result = resumed.define(toolchains, **settings).run()
    assert result.returncode == 0 and f"kept in {resumed.out}/work/earlier/1\n" in result.stderr
    assert resumed.earlier() == ["1"]
    assert contents(resumed.out / "work/earlier/1") == published(original)


def test_report_and_compare_open_what_was_set_aside(resumed, original, hotloop, tmp_path):
    resumed.define(SOUND, rounds=2).run(OMP_WAIT_POLICY="passive")
    earlier = resumed.out / "work/earlier/1"
    result = hotloop("compare", earlier / "sound.json", original.out / "sound.json", "--json")
    assert [row["speedup"] for row in json.loads(result.stdout)["comparisons"]] == [1]
    assert hotloop("report", earlier, "--out", "page.html", "--no-files").returncode == 0
    assert "frail" in (tmp_path / "page.html").read_text()


def test_a_new_hotloop_pools_nothing_and_loses_nothing(resumed, original, program, tmp_path):
    (tmp_path / "bin").mkdir()
    for name in "lib", "share":
        (tmp_path / name).symlink_to(program.parents[1] / name)
    newer = shutil.copy(program, tmp_path / "bin")
    with open(newer, "ab") as file:
        file.write(b"newer")
    command = [newer, *resumed.define(SOUND, rounds=2).command("study")[1:]]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert set(resumed.times("sound")).isdisjoint(original.times("sound"))
    assert contents(resumed.out / "work/earlier/1") == published(original)


def test_the_times_come_back_with_a_compiler_that_was_missing(resumed, original):
    (resumed.folder / "cxx").rename(resumed.folder / "away")
    assert resumed.run().returncode == 1
    assert set(resumed.statuses().values()) == {"missing"}
    assert contents(resumed.out / "work/earlier/1") == published(original)
    (resumed.folder / "away").rename(resumed.folder / "cxx")
    assert not progress(resumed.run(), "round")
    assert resumed.rows("sound") == original.rows("sound")


def test_a_published_study_without_its_work_is_kept(resumed, original):
    shutil.rmtree(resumed.out / "work")
    assert resumed.define(SOUND).run(**LOGIN).returncode == 0
    assert contents(resumed.out / "work/earlier/1") == published(original)


def test_rounds_that_a_killed_study_never_published_are_kept(resumed, original):
    for file in resumed.published_files():
        (resumed.out / file).unlink()
    assert resumed.define(SOUND, sizes=[9]).run().returncode == 0
    kept = [resumed.times(f"sound@{number}", "work/earlier/1")[0] for number in (1, 2)]
    assert kept == original.times("sound")


def test_a_damaged_round_costs_no_other(resumed, original):
    (resumed.out / "work/rounds/sound/1.json").write_bytes(b"")
    assert progress(resumed.run(), "round") == ["round 3, 1 benchmark: sound frail"]
    assert resumed.times("sound")[0] == original.times("sound")[1]
    assert resumed.times("sound", "work/earlier/1") == original.times("sound")


def test_another_node_only_publishes_a_finished_study_again(resumed, original):
    result = resumed.run(**LOGIN)
    assert result.returncode == 0 and "keeping the times" in result.stderr
    assert published(resumed).keys() == published(original).keys() and not resumed.earlier()


@pytest.mark.parametrize("doubt", ["compiler", "environment"])
def test_but_passes_nothing_that_it_cannot_check_unless_for_a_label(resumed, original, doubt):
    variables = LOGIN | {"OMP_WAIT_POLICY": "active"} if doubt == "environment" else LOGIN
    if doubt == "compiler":
        (resumed.folder / "cxx").unlink()
    result = resumed.run(**variables)
    assert result.returncode == 2 and "only that node can tell" in result.stderr
    assert "cholesky/reference" in result.stdout
    assert resumed.run("--host-label", "lab", **variables).returncode == 0
    assert resumed.rows("sound") == original.rows("sound") and not resumed.earlier()
    assert resumed.json()["host_name"] == "lab"


@pytest.mark.parametrize("node", [{}, LOGIN], ids=["here", "elsewhere"])
def test_a_new_label_times_nothing_and_passes_no_other_code(resumed, original, node):
    assert resumed.run("--host-label", "lab", OMP_WAIT_POLICY="active", **node).returncode == 0
    (resumed.folder / "faults.h").write_text("int other_code;")
    result = resumed.run("--host-label", "site", **node)
    assert result.returncode == 2 and "frail no longer makes the code" in result.stderr
    assert resumed.rows("frail") == original.rows("frail") and not resumed.earlier()
    assert resumed.json()["host_name"] == "site"


@pytest.mark.parametrize("change", ["rounds", "int other_code;", "#error broken"])
def test_and_refuses_whatever_would_need_new_times(resumed, original, change):
    if change == "rounds":
        resumed.define(TOOLCHAINS, rounds=3)
    else:
        (resumed.folder / "faults.h").write_text(change)
    result = resumed.run(**LOGIN)
    assert result.returncode == 2 and f"has times from {os.uname().nodename}" in result.stderr
    assert resumed.rows("frail") == original.rows("frail")
    assert contents(resumed.out / "work") == contents(original.out / "work")


def test_a_node_that_timed_nothing_has_no_claim(resumed):
    shutil.rmtree(resumed.out)
    (resumed.folder / "cxx").rename(resumed.folder / "away")
    assert resumed.define(SOUND).run(**LOGIN).returncode == 1
    (resumed.folder / "away").rename(resumed.folder / "cxx")
    assert resumed.run().returncode == 0

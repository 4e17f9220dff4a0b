"""The machine's failures give status 2, are not recorded, and let the next run go on."""

import shlex
import subprocess

import pytest
from study.studies import FRAIL, SOUND, Workspace, progress, write_script


def shell(script, *wrapper):
    command = [*wrapper, "bash", "-c", script]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def in_words(study):
    return shlex.join(map(str, study.command("study")))


@pytest.mark.parametrize("full", ["out", "tmp"])
def test_a_disk_that_fills_during_a_build(tmp_path, full):
    if shell("true", "unshare", "-rm").returncode != 0:
        pytest.skip("a small disk needs a mount namespace")
    study = Workspace(tmp_path).define({"a": "-O0 -g"})
    for name in "out", "tmp":
        (tmp_path / name).mkdir()
    script = f"""
        cd {shlex.quote(str(tmp_path))} && export TMPDIR=$PWD/tmp
        mount -t tmpfs -o size=40k none {full} || exit
        {in_words(study)} >/dev/null; echo $?; find out -name build.json
        mount -o remount,size=40m {full}
        {in_words(study)} >/dev/null; echo $?"""
    result = shell(script, "unshare", "-rm")
    assert result.stdout.split() == ["2", "0"], result.stderr
    assert "No space left on device" in result.stderr


def test_a_limit_on_the_size_of_files(resumed, original):
    limited = shell(f"ulimit -c 0 -f 8; {in_words(resumed)}")
    assert limited.returncode == 2 and "this machine could not run" in limited.stderr
    assert resumed.json() == original.json()
    result = resumed.run()
    assert result.returncode == 0 and not progress(result, "round")


@pytest.mark.parametrize(
    "death",
    ["kill -KILL $$", "ulimit -v 40000; exec %s $*"],
    ids=["killed", "out of memory"],
)
def test_a_compiler_that_gets_no_memory(tmp_path, death):
    study = Workspace(tmp_path).define({"a": "-B."})
    proper = subprocess.getoutput("g++ -print-prog-name=cc1plus")
    write_script(tmp_path / "cc1plus", death.replace("%s", proper))
    result = study.run("--jobs", "1")
    assert result.returncode == 2 and "this machine could not run" in result.stderr, result.stderr
    assert not list(study.out.rglob("build.json"))


def test_a_run_that_is_killed(resumed, original):
    result = resumed.define(FRAIL, rounds=3).run(FAULT="kill")
    assert result.returncode == 2 and "Killed" in result.stderr
    assert resumed.statuses() == {"frail": "pending"}
    assert resumed.run().returncode == 0
    assert resumed.times("frail")[:2] == original.times("frail")


@pytest.mark.parametrize(("redirection", "status"), [("2>&-", 0), ("2>/dev/full", 0), (">&-", 2)])
def test_a_stream_that_cannot_be_written_costs_no_result(resumed, redirection, status):
    result = shell(f"{in_words(resumed.define(SOUND, rounds=3))} {redirection}")
    assert result.returncode == status
    assert resumed.statuses() == {"sound": "ok"} and len(resumed.times("sound")) == 3

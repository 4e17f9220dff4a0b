"""The machine's failures give status 2, leave a toolchain pending, and let the next run go on."""

import os
import shlex
import subprocess

import pytest
from study.studies import SOUND, TOOLCHAINS, Workspace, progress, quick_path, write_script


def shell(script, *wrapper):
    command = [*wrapper, "bash", "-c", script]
    variables = os.environ | quick_path()
    return subprocess.run(command, env=variables, capture_output=True, text=True, check=False)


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
        {in_words(study)} >/dev/null; echo $?; grep -rl build_error out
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
def test_a_compiler_that_gets_no_memory_holds_up_no_other(resumed, death):
    resumed.define({"greedy": "-B."} | SOUND, rounds=3)
    proper = subprocess.getoutput("g++ -print-prog-name=cc1plus")
    write_script(resumed.folder / "cc1plus", death.replace("%s", proper))
    result = resumed.run("--jobs", "1")
    assert result.returncode == 2 and "this machine could not run" in result.stderr, result.stderr
    assert resumed.statuses() == {"greedy": "pending", "sound": "ok"}
    assert len(resumed.times("sound")) == 3 and not resumed.json()["complete"]
    (resumed.folder / "cc1plus").unlink()
    assert resumed.run(SLURMD_NODENAME="login").returncode == 2
    assert resumed.run().returncode == 0


def test_a_set_up_that_is_killed_vouches_for_no_earlier_round(resumed):
    resumed.define(SOUND | {"late": SOUND["sound"] | {"setup": "${DIE:+kill -KILL $$}"}})
    assert resumed.run().returncode == 0
    assert resumed.run(DIE="yes").returncode == 2
    assert resumed.statuses() == {"sound": "ok", "late": "pending"}
    assert not progress(resumed.run(), "round")


def test_a_run_that_is_killed_holds_up_no_other(resumed, original):
    result = resumed.define(TOOLCHAINS, rounds=4).run(FAULT="kill")
    assert result.returncode == 2 and "round 4, 1 benchmark: sound\n" in result.stderr
    assert "Killed" in resumed.toolchain("frail")["message"]
    assert resumed.statuses() == {"sound": "ok", "frail": "pending"}
    assert "cholesky/reference" in result.stdout
    assert resumed.run().returncode == 0
    assert resumed.times("frail")[:2] == original.times("frail")


@pytest.mark.parametrize(("redirection", "status"), [("2>&-", 0), ("2>/dev/full", 0), (">&-", 2)])
def test_a_stream_that_cannot_be_written_costs_no_result(resumed, redirection, status):
    result = shell(f"{in_words(resumed.define(SOUND, rounds=3))} {redirection}")
    assert result.returncode == status
    assert resumed.statuses() == {"sound": "ok"} and len(resumed.times("sound")) == 3

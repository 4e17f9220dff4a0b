"""How outside programs are run."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from slurm_cluster import wait_until

from hotloop_tools.support.installation import PACKAGE
from hotloop_tools.support.programs import run


def shell(script, text="", **options):
    return run(["sh", "-c", script], text, **options)


def is_gone(pid):
    """An orphan may wait to be reaped."""
    try:
        return ") Z " in Path(f"/proc/{int(pid)}/stat").read_text()
    except OSError:
        return True


@pytest.mark.parametrize(
    ("stdout", "expected"),
    [("apart", ("ac", "b")), ("merged", ("", "abc")), ("dropped", ("", "b"))],
)
def test_the_streams(stdout, expected):
    done = shell("printf a; printf b >&2; printf c", stdout=stdout)
    assert (done.stdout, done.stderr) == expected and not done.failed


def test_more_input_and_output_than_a_pipe_holds():
    text = "é" * 10_000_000
    assert run(["cat"], text).stdout == text
    assert not run(["true"], text).failed


def test_endless_messages_keep_their_start_and_end():
    done = shell("printf start; head -c 40000000 /dev/zero; printf end", stdout="merged")
    assert (done.output[:5], done.output[-3:], len(done.output)) == ("start", "end", 16 << 20)


@pytest.mark.parametrize(
    ("script", "ending"),
    [("exit 3", "exit status 3"), ("kill -ALRM $$", "ended by signal 14 (Alarm clock)")],
)
def test_how_it_ended(script, ending):
    done = shell(script)
    assert done.failed and done.started and done.transcript.endswith(f"[{ending}]\n")


def test_a_program_that_is_not_there():
    done = run(["/no/such/program"])
    assert done.failed and not done.started and "No such file" in done.stderr


@pytest.mark.parametrize("redirection", ["", "exec >&- 2>&-;"])
def test_the_time_limit_ends_all_that_it_started(redirection):
    done = shell(f"sleep 600 >&- 2>&- & echo $!; {redirection} wait", timeout=1)
    assert done.timed_out and done.ending == "stopped at the time limit"
    wait_until(lambda: is_gone(done.stdout), "its child is gone")


def test_a_daemon_that_holds_the_pipes_is_not_waited_for():
    done = shell("sleep 600 & echo $!", timeout=300)
    try:
        assert not done.failed and not is_gone(done.stdout)
    finally:
        os.kill(int(done.stdout), signal.SIGKILL)


def test_its_cpu_time_is_its_own():
    busy = "import time\nwhile time.process_time() < 0.3: pass"
    assert run([sys.executable, "-c", busy]).cpu_seconds >= 0.25 > shell("sleep 0.3").cpu_seconds


def test_a_signal_ends_the_programs_of_every_thread(tmp_path):
    script = """
from concurrent.futures import ThreadPoolExecutor
from hotloop_tools.support.programs import run, stop_on_signals
stop_on_signals()
with ThreadPoolExecutor(2) as pool:
    command = ["sh", "-c", "echo $$ >>pids; exec sleep 600"]
    list(pool.map(lambda _: run(command, timeout=600), "ab"))
"""
    pids = tmp_path / "pids"
    pids.touch()
    variables = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=variables) as parent:
        wait_until(lambda: len(pids.read_text().split()) == 2, "both have started")
        parent.terminate()
        assert parent.wait(60) == -signal.SIGINT
    assert all(map(is_gone, pids.read_text().split()))

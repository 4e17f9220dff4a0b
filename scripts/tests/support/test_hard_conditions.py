"""Commands on a machine that withholds memory, threads or its standard streams."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from results.result_files import repetitions, write_result

from hotloop_tools.support.installation import PACKAGE


@pytest.fixture
def shell(program, tmp_path):
    """`slow.json` takes twice as long as `base.json`, on another host, which gives a warning."""
    write_result(tmp_path / "base.json", repetitions("a", [100, 101, 102]), host_name="x")
    write_result(tmp_path / "slow.json", repetitions("a", [200, 201, 202]), host_name="y")
    environment = {name: text for name, text in os.environ.items() if "_NUM_THREADS" not in name}
    environment["PATH"] = f"{program.parent}:{environment['PATH']}"

    def run(line, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(line, shell=True, cwd=tmp_path, env=environment, text=True, **options)

    return run


def python(code, **options):
    """Runs it as the body of a command."""
    script = (
        "import os, sys\nfrom hotloop_tools.support.ending import status_of\n"
        f"def command():\n    {code}\n    return 0\nsys.exit(status_of(command))"
    )
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, **options)


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize("words", ["compare base.json base.json", "study --help"])
def test_output_that_reaches_nobody_is_an_error(shell, words, redirection):
    done = shell(f"hotloop {words} {redirection}")
    assert done.returncode == 2
    assert done.stderr.startswith("hotloop: cannot write to standard output: ")
    assert done.stderr.count("\n") == 1


def test_so_is_a_pipe_whose_reader_has_left(shell):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = shell("hotloop compare base.json base.json", stdout=writing_end)
    os.close(writing_end)
    assert done.returncode == 2
    assert done.stderr == "hotloop: cannot write to standard output: Broken pipe\n"


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- >&- 2>&-"])
def test_a_broken_standard_error_costs_neither_result_nor_status(shell, tmp_path, redirection):
    done = shell(f"hotloop compare base.json slow.json --out out.json {redirection}")
    assert (done.returncode, done.stdout) == (0, "")
    result = json.loads((tmp_path / "out.json").read_text())
    assert result["comparisons"][0]["verdict"] == "slower" and result["warnings"]


def test_no_file_takes_the_place_of_a_closed_stream(tmp_path):
    path = tmp_path / "file"
    code = f"file = open('{path}', 'w'); file.write(str(file.fileno())); file.close()"
    assert python(code, preexec_fn=lambda: os.closerange(0, 3)).returncode == 0
    assert int(path.read_text()) > 2


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("bytearray(1 << 60)", "out of memory"),
        ("1 / 0", "cannot go on: ZeroDivisionError at <string>:4: division by zero"),
    ],
)
def test_an_accident_is_one_line_and_no_finding(code, message):
    done = python(code)
    assert (done.returncode, done.stderr) == (2, f"hotloop: {message}\n")


def test_a_file_too_large_for_the_memory_limit(shell, tmp_path):
    with open(tmp_path / "huge.json", "wb") as file:
        file.truncate(4 << 30)
    done = shell("ulimit -v 2000000; hotloop compare base.json huge.json --fail-on-regression 5")
    assert (done.returncode, done.stderr) == (2, "hotloop: out of memory\n")


@pytest.mark.parametrize("megabytes", range(60, 280, 20))
def test_too_little_memory_for_the_numeric_libraries(shell, megabytes):
    line = f"ulimit -v {megabytes}000; exec hotloop compare base.json base.json"
    done = shell(line, timeout=60)
    assert (done.returncode, done.stderr) in [(0, ""), (2, "hotloop: out of memory\n")]


def without_room_for_threads():
    resource.setrlimit(resource.RLIMIT_STACK, (4 << 30, 4 << 30))
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("compare base.json slow.json", "1 slower"),
        ("report base.json slow.json --out page.html --no-files", "Wrote page.html"),
    ],
)
def test_commands_work_where_no_library_can_start_threads(shell, words, expected):
    done = shell(f"hotloop {words}", preexec_fn=without_room_for_threads)
    assert done.returncode == 0 and expected in done.stdout, done.stderr


def test_our_own_threads_start_under_the_same_limits():
    code = "import threading; threading.Thread(target=print, args=['started']).start()"
    assert python(code, preexec_fn=without_room_for_threads).returncode == 0


@pytest.mark.parametrize("setting", [{}, {"OPENBLAS_NUM_THREADS": "7"}])
def test_children_get_the_thread_setting_that_the_user_gave(setting):
    code = (
        "import hotloop_tools.report.figures; print(len(os.listdir('/proc/self/task')), flush=True)"
        "; os.system('echo ${OPENBLAS_NUM_THREADS-unset}')"
    )
    done = python(code, env={"PATH": str(Path(sys.executable).parent), **setting})
    assert done.stdout.split() == ["1", *(setting.values() or ["unset"])]

"""A result outlives a standard stream that is closed, full or no longer read."""

import json
import os
import subprocess

import pytest

# With more output than a stream's buffer holds, and each with something for standard error.
COMMANDS = {
    "bench": "bench --kernel lu --size 8,9,10 --threads 1 --no-ceilings --benchmark_min_time=1x "
    "--json --out out.json",
    "validate": "validate --case subnormal_pivots/ --threads 1 --json --out out.json",
}


@pytest.fixture
def shell(program, tmp_path):
    def run(words, **options):
        settings = {"capture_output": True} if not options else options
        command = ["sh", "-c", f'exec "$0" {words}', program]
        return subprocess.run(command, cwd=tmp_path, text=True, check=False, **settings)

    return run


def is_whole(file):
    result = json.loads(file.read_text())
    return result["passed"] if "passed" in result else result["context"]["hotloop"]["complete"]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("redirection", "status"),
    [("2>/dev/full", 0), ("2>&-", 0), ("<&- 2>&-", 0), (">/dev/full", 2), (">&-", 2)]
    + [("<&- >&- 2>&-", 2)],
)
def test_the_file_is_written(shell, tmp_path, command, redirection, status):
    ran = shell(f"{COMMANDS[command]} {redirection}")
    assert ran.returncode == status
    assert is_whole(tmp_path / "out.json")
    if redirection.startswith(">"):
        assert "cannot write standard output" in ran.stderr.splitlines()[-1]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_reader_that_has_gone_loses_nothing(shell, tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = shell(COMMANDS[command], stdout=writer, stderr=writer)
    os.close(writer)
    assert ran.returncode == 2
    assert is_whole(tmp_path / "out.json")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_that_cannot_be_written_loses_nothing_else(shell, tmp_path, command):
    other = "--benchmark_out" if command == "bench" else "--junit"
    ran = shell(f"{COMMANDS[command].replace('out.json', '/dev/full')} {other}=other")
    assert ran.returncode == 2
    assert json.loads(ran.stdout)
    assert "lu" in (tmp_path / "other").read_text()


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("machine --nonsense", 2),
        ("cholesky --dataset MINI", 0),
        ("cholesky --dataset MINI --dump", 2),
        ("comd -x 4 -y 4 -z 4 -N 4 -n 1 -D 40", 1),
    ],
)
def test_a_full_standard_error_changes_the_status_only_if_it_holds_a_result(shell, words, status):
    assert shell(f"{words} --threads 1 2>/dev/full").returncode == status

"""Whatever a contender does, it costs that contender's row and nothing else."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from slurm_cluster import wait_until

THREE_SIZES = "--variant scalar --size 8,9,10 --threads 1 --benchmark_repetitions=2"


@pytest.mark.parametrize(
    ("deed", "failure", "message"),
    [
        ("a[0] *= 1.001", "wrong_answer", "ratio"),
        ("*info = 1", "wrong_answer", "1"),
        ("raise(SIGSEGV)", "crash", "signal 11"),
        ('puts("farewell"), exit(0)', "crash", "exited with status 0, after printing: farewell"),
        ("_exit(0)", "crash", "exited with status 0"),
        ("pause()", "timeout", "stopped after 2 s"),
    ],
)
def test_a_late_fault_is_one_rows_failure(bench, peer, tmp_path, deed, failure, message):
    faulty = peer("p", f"static int own; if (n == 9 && ++own == 700) {deed}")
    ran, rows = bench(THREE_SIZES, faulty, "--timeout=2", "--benchmark_min_time=1000x")
    assert ran.returncode == 1
    assert ran.stdout.startswith("FAILED: 1 of 6 ")
    assert {key: row["failure"] for key, row in rows.items() if "failure" in row} == {
        ("p", 9, 1): failure
    }
    assert message in rows["p", 9, 1]["error_message"] and rows["p", 9, 1]["real_time"] == 0
    assert "lead" not in rows["scalar", 9, 1]
    assert json.loads((tmp_path / "run.json").read_text())["context"]["hotloop"]["complete"]


@pytest.mark.parametrize("call", [1, 200, 300, 9_999, 19_000])
def test_one_wrong_call_among_thousands_is_caught(bench, peer, call):
    faulty = peer("p", f"if (calls == {call}) a[n * n - 1] *= 1 + 1e-9")
    ran, rows = bench("--variant p --size 8 --threads 1 --benchmark_min_time=20000x", faulty)
    assert (ran.returncode, rows["p", 8, 1]["failure"]) == (1, "wrong_answer")


def test_other_bits_that_are_right_pass(bench, peer):
    restless = peer("p", "if (calls % 7 == 0) a[0] = nextafter(a[0], 0)")
    assert bench("--variant p --size 8 --threads 1", restless)[0].returncode == 0


def test_a_peer_that_dies_as_it_loads_fails_its_rows(bench, peer):
    dying = peer("p", more="__attribute__((constructor)) static void die() { exit(0); }")
    ran, rows = bench("--variant scalar --size 8 --threads 1", dying)
    assert (ran.returncode, rows["p", 8, 1]["failure"]) == (1, "crash")
    assert rows["scalar", 8, 1]["real_time"] > 0


def test_one_that_always_hangs_is_given_up(bench, peer):
    _, rows = bench("--variant p --size 5,6,7,8 --threads 1 --timeout 0.5", peer("p", "pause()"))
    assert [row["error_message"][:5] for row in rows.values()] == ["hung,"] * 3 + ["given"]


def test_a_write_to_the_shared_input_cannot_fail_another(hotloop, peer, tmp_path):
    spoiler = "void dtrsv_(char*u, char*t, char*d, int*n, double* a) { a[0] = 0; } void dtrsm_() {}"
    words = "bench --kernel back_substitution --precision f64 --variant scalar --size 8 --threads 1"
    ran = hotloop(*words.split(), "--no-ceilings", "--json", peer("p", more=spoiler))
    failures = {row["variant"]: row.get("failure") for row in json.loads(ran.stdout)["benchmarks"]}
    assert failures == {"scalar": None, "p": "crash"}


def test_a_message_keeps_no_private_path(bench, peer, tmp_path):
    talker = peer("p", "puts(getcwd(0, 0)), exit(1)")
    ran, rows = bench("--variant p --size 8 --threads 1 --host-label lab", talker)
    assert rows["p", 8, 1]["error_message"].endswith(tmp_path.name)
    assert str(tmp_path) not in ran.stdout + (tmp_path / "run.json").read_text()


def test_no_worker_or_shared_memory_outlives_a_killed_run(program, peer, tmp_path):
    hanging = peer("p", 'char id[20]; sprintf(id, "%d", getpid()); note(id); pause()')
    words = "bench --kernel cholesky --variant scalar --size 8 --threads 1 --no-ceilings".split()
    notes = tmp_path / "notes"
    with subprocess.Popen([program, *words, hanging], cwd=tmp_path) as run:

        def segments():
            lines = Path("/proc/sysvipc/shm").read_text().splitlines()[1:]
            return [line for line in lines if int(line.split()[4]) == run.pid]

        try:
            wait_until(lambda: notes.exists() and notes.read_text(), "the peer hangs")
            assert segments()
        finally:
            os.kill(run.pid, signal.SIGKILL)
    wait_until(lambda: not segments(), "every worker has let go of the memory")


def test_workers_run_where_the_program_cannot_be_started_again(bench, compile_library):
    emulator = compile_library("e.so", "#include <errno.h>\nint execl() { return errno = 8, -1; }")
    ran, rows = bench("--variant scalar --size 8 --threads 1", env={"LD_PRELOAD": emulator})
    assert ran.returncode == 0 and rows["scalar", 8, 1]["real_time"] > 0

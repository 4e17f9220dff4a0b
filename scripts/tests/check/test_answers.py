"""What a check finds, or refuses, however busy the machine is."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from check.checking import PACED, made_up_host, on, result_of, write_check

BRIEF = ["check", "--json", "--for", "0.5s", *PACED]


def test_one_wrong_answer_in_100000_names_its_cpu_and_can_be_repeated(
    hotloop, planted, cpus, tmp_path
):
    files = "--out node.json --drain-list drain --prometheus node.prom".split()
    environment = planted("wrong", cpus[1]) | {"OMP_NUM_THREADS": "1", "SLURMD_NODENAME": "cn07"}
    done = hotloop("check", "--for", "2s", *PACED, *files, env=environment, **on(cpus))
    assert done.returncode == 1
    (host,) = json.loads((tmp_path / "node.json").read_text())["hosts"]
    assert (host["cpus"]["number"], host["wrong_cpus"]) == (cpus, [cpus[1]])
    (incident,) = host["incidents"]
    assert 0 < incident["count"] <= host["answers"] / 100_000
    assert re.match(
        rf"cn07  CPU {cpus[1]} on socket \d+ gave {incident['count']} wrong answers?, .*after"
        r" [\d.]+ s at 2\d{3}-.*Z, in cholesky/\w+/f64/n:\d+: the Cholesky ratio",
        done.stdout,
    )
    assert (tmp_path / "drain").read_text() == "cn07\n"
    metrics = (tmp_path / "node.prom").read_text()
    assert f'hotloop_wrong_answers{{host="cn07",cpu="{cpus[1]}"}} {incident["count"]}\n' in metrics
    assert 'hotloop_check_status{host="cn07"} 1\n' in metrics

    assert f"To repeat it on cn07: {incident['rerun']}\n" in done.stdout
    command = f"FAULT=wrong {incident['rerun']} --json"
    again = subprocess.run(command, shell=True, capture_output=True, text=True, cwd="/")
    (host,) = result_of(again)["hosts"]
    assert host["cpus"]["number"] == host["wrong_cpus"] == [cpus[1]]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("last_bit", "other bits than before"),
        ("memory", "the memory of NUMA domain"),
        ("crash", "signal 4"),
        ("hang", "hung"),
    ],
)
def test_a_fault_of_a_core_names_it(hotloop, planted, cpus, fault, words):
    flags = [
        "--for",
        "0.5s" if fault == "memory" else "2s",
        *["--timeout", "3"] * (fault == "hang"),
    ]
    done = hotloop("check", "--json", *PACED, *flags, env=planted(fault, cpus[0]), **on(cpus))
    assert done.returncode == 1
    (incident,) = result_of(done)["hosts"][0]["incidents"]
    assert incident["cpu"] == cpus[0] and words in result_of(done)["findings"][0]["message"]


def test_two_cores_that_always_differ_in_a_bit_are_both_named(hotloop, planted, cpus):
    done = hotloop(*BRIEF, env=planted("last_bit_always", cpus[0]), **on(cpus))
    assert result_of(done)["hosts"][0]["wrong_cpus"] == cpus


def test_a_peer_is_checked_too(hotloop, program, cpus):
    library = program.parents[1] / "lib/libhotloop_faulty_kernels.so"
    done = hotloop(*BRIEF, "--peer", f"bad={library}", **on(cpus))
    incidents = result_of(done)["hosts"][0]["incidents"]
    assert [one["exercise"].split("/")[1] for one in incidents] == ["bad", "bad"]
    assert f"--variant bad --peer bad={library}" in incidents[0]["rerun"]


def test_a_busy_node_is_not_checked_and_never_slow(hotloop, planted, cpus, tmp_path):
    (tmp_path / "promised.toml").write_text("[gflop_per_second]\ncholesky = 1e6\n")
    with subprocess.Popen(["sh", "-c", "while :; do :; done"], **on(cpus[:1])) as hog:
        try:
            flags = "--expect promised.toml --drain-list drain --prometheus node.prom".split()
            done = hotloop(*BRIEF, *flags, env=planted("slow", cpus[1]), **on(cpus))
        finally:
            hog.kill()
    assert done.returncode == 2
    (finding,) = result_of(done)["findings"]
    assert finding["kind"] == "not_checked"
    assert (tmp_path / "drain").read_text() == ""
    assert "flops_per_second" not in (tmp_path / "node.prom").read_text()


def test_a_lost_core_fails_a_promise(hotloop, cpus, tmp_path):
    (tmp_path / "promised.toml").write_bytes("# ours\r\ncores = 2\r\n".encode("utf-16"))
    done = hotloop(*BRIEF, "--expect", "promised.toml", **on(cpus[:1]))
    assert done.returncode == 1
    assert result_of(done)["findings"][0]["message"] == "1 core, expected 2"


def test_memory_is_filled_within_what_slurm_booked(hotloop, cpus):
    done = hotloop(*BRIEF, "--memory", "99%", env={"SLURM_MEM_PER_NODE": "700"}, **on(cpus))
    assert 550 < result_of(done)["hosts"][0]["memory_tested"] / 2**20 < 660


def test_too_little_memory_replaces_an_earlier_pass(hotloop, cpus, tmp_path):
    (tmp_path / "node.prom").write_text("hotloop_check_passed 1\n")
    flags = ["--for", "1h", "--prometheus", "node.prom", "--host-label", 'a"\\\n']
    done = hotloop(*BRIEF, *flags, env={"SLURM_MEM_PER_NODE": "10"}, timeout=60)
    assert done.returncode == 2 and "of memory" in result_of(done)["findings"][0]["message"]
    metrics = (tmp_path / "node.prom").read_text()
    assert 'hotloop_check_passed{host="a\\"\\\\\\\\x0a"} 0\n' in metrics


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_burn_in_changes_its_inputs_and_keeps_what_it_found(
    program, planted, cpus, tmp_path, ending
):
    fault = "wrong" if ending == signal.SIGKILL else "log_inputs"
    out, inputs = tmp_path / "node.json", tmp_path / "inputs"

    def has_enough():
        if fault == "wrong":
            return out.exists() and json.loads(out.read_text())["hosts"][0]["wrong_cpus"]
        return inputs.exists() and len(set(inputs.read_text().split())) > 1

    command = [program, "check", "--for", "2h", *PACED, "--out", out]
    options = {"cwd": tmp_path, "env": os.environ | planted(fault), "text": True, **on(cpus[:1])}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as job:
        deadline = time.monotonic() + 120
        while job.poll() is None and time.monotonic() < deadline and not has_enough():
            time.sleep(0.1)
        workers = open(f"/proc/{job.pid}/task/{job.pid}/children").read().split()
        for process in [job.pid, *map(int, workers if ending == signal.SIGTERM else [])]:
            os.kill(process, ending)  # as a scheduler does
        said = job.communicate(timeout=60)[1]
    result = json.loads(out.read_text())
    assert has_enough() and not result["complete"] and not result["passed"]
    if fault == "wrong":
        assert "wrong answer" in said
    else:
        assert job.returncode == 2 and not result["hosts"][0]["incidents"]
        assert re.search(r"^\[[\d.]+ s of 2.0 h\] \d+ answers checked, 0 wrong", said)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cores = 2\ncoers = 2", "line 2: coers is not a key"),
        ('cores = "2"', "cores must be a number"),
        ("cores = 2.5", "cores must be a whole number"),
        ("memory_gib = nan", "memory_gib must be a number above 0"),
        ("memory_gib = 512 GB", "line 1: 'memory_gib = 512 GB' is not TOML"),
        ('instruction_set = "sse9"', "instruction_set must be one of"),
        ("gflop_per_second = 40", "gflop_per_second must be a table"),
        ("[gflop_per_second]\nlu = 40", "gflop_per_second.lu is not among the rates"),
        ("[gflop_per_second]\ncholesky.f32 = 4", "gflop_per_second.cholesky.f32 is not among"),
        ("[gflop_per_second]\ncholesky = 4\ncores = 2", "line 3: gflop_per_second.cores is not"),
        ("link_latency_us = 2", "link_latency_us can be tested only by hotloop-mpi"),
        ("[gflop_per_second]", "promises nothing"),
        ("", "promises nothing"),
        ('{"benchmarks": []}', "not a result of check"),
        ('{"format_version": 9, "hosts": 1}', "use a newer hotloop"),
        ('{"hosts": [{"host": "a"', "not a usable result"),
        ('{"hosts": []}', "no node passed"),
    ],
)
def test_a_mistake_in_the_expectation_is_refused_before_anything_runs(
    hotloop, tmp_path, text, cause
):
    (tmp_path / "expected").write_text(text)
    done = hotloop("check", "--for", "1h", *PACED, "--expect", "expected", timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_an_edited_result_whose_columns_differ_in_length_is_refused(hotloop, tmp_path):
    host = made_up_host("a")
    host["cpus"]["lost"] = []
    write_check(tmp_path / "old.json", [host])
    done = hotloop("check", "--expect", "old.json")
    assert done.returncode == 2 and "differ in length" in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--for 5", "with its unit"),
        ("--for 0s", "from 0.1s"),
        ("--for -1h", "with its unit"),
        ("--memory 100", "between 0 and 100"),
        ("--expect absent", "cannot read absent"),
        ("--expect .", "cannot read ."),
        ("--expect old.json --kernel cholesky", "no rate that this check measures"),
        ("--expect old.json --out old.json", "it is an input"),
        ("--out a --drain-list ./a", "two flags name it"),
        ("--prometheus absent/node.prom", "cannot write"),
        ("--variant eigen --kernel advance_position", "has none of the kernels"),
    ],
)
def test_wrong_usage_is_refused(hotloop, tmp_path, flags, cause):
    write_check(tmp_path / "old.json", [made_up_host("a")])
    done = hotloop("check", *flags.split(), timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert os.listdir(tmp_path) == ["old.json"]

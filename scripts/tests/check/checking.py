"""Runs checks, and makes up their results."""

import json
import os

import pytest
from formats.schemas import check, strict_json

# The planted faults take 40 %, and this leaves room for the memory of a shared machine.
PACED = "--kernel cholesky --precision f64 --slow-threshold 33".split()


def on(cpus):
    return {"preexec_fn": lambda: os.sched_setaffinity(0, cpus)}


def result_of(done):
    assert done.stdout, done.stderr
    result = check("check", strict_json(done.stdout))
    assert result["passed"] == (done.returncode == 0)
    return result


def gist(result):
    """Without what says nothing of a planted fault on a machine whose memory others share."""
    found = ((one["hosts"], one["kind"]) for one in result["findings"])
    return sorted({one for one in found if one[1] != "slow_memory"})


def when_idle(run):
    """The result of a check that other work left alone."""
    for _ in range(3):
        result = run()
        busy = [max(host["cpus"]["lost"], default=0) > 0.1 for host in result["hosts"]]
        busy += ["other guests" in one["message"] for one in result["findings"]]
        if not any(busy) and not any(kind == "slow_memory" for kind in kinds_in(result)):
            return result
    pytest.skip(f"this machine is not idle: {result['findings']}")


def kinds_in(result):
    return [one["kind"] for one in result["findings"]]


def made_up_host(name, speed=1.0, **settings):
    def rate(name, each):
        over_time = [2 * each * (1 + step / 1000) for step in range(10)]
        figures = {"total": 2 * each, "by_cpu": [each, each], "over_time": over_time}
        return {"name": name, "variant": "avx2", **figures}

    inventory = {"processor": "Made up", "sockets": 1, "numa_domains": 1, "cores": 2, "cpus": 2}
    columns = {"number": [0, 1], "core": [0, 1], "lost": [0, 0], "shared": [0, 0], "kept": [1, 1]}
    empty = "wrong_cpus slow_cpus findings neighbours incidents links".split()
    return {
        "host": name,
        "passed": True,
        "obstacle": "",
        "inventory": inventory | {"memory": 2**33, "instruction_set": "avx2"},
        "cpus_online": 2,
        "settings": {"bios": "2.3", **settings},
        "seconds": 5,
        "kernel_seconds": 8,
        "answers": 1000,
        "memory_tested": 2**27,
        "core_kinds": ["plain"],
        "cpus": columns | {key: [0, 0] for key in ("socket", "domain", "kind")},
        "times": [step / 2 for step in range(1, 11)],
        "rates": [rate("lu/best/f64/n:448", 20 * speed), rate("memory", 10)],
        "domains": [{"domain": 0, "cpus": [0, 1], "gbyte_per_second": 20}],
        **{key: [] for key in empty},
    }


def write_check(path, hosts):
    head = {"format_version": 1, "passed": True, "complete": True, "date": "2026-01-01T00:00:00Z"}
    head |= {"command": "hotloop check", "version": "1", "mpi": None, "slow_threshold": 0.15}
    path.write_text(json.dumps(check("check", head | {"findings": [], "hosts": hosts})))
    return path

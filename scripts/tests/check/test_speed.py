"""Faults of speed on one node. The planted library sets the pace, so no test times the machine."""

import json
import os
import re
import subprocess

import pytest
from check.checking import PACED, gist, on, result_of, when_idle

pytestmark = pytest.mark.alone


@pytest.fixture
def check(hotloop, planted, cpus):
    def run(*flags, fault="none", cpu=None, seconds=1, env=None, given=cpus):
        words = ["check", "--json", "--for", f"{seconds}s", *PACED, "--host-label", "cn", *flags]
        environment = planted(fault, cpu) | (env or {})
        return when_idle(lambda: result_of(hotloop(*words, env=environment, **on(given))))

    return run


def test_a_sound_node_passes_and_is_then_held_to_that(check, cpus, tmp_path):
    sound = check("--out", "sound.json", "--prometheus", "node.prom")
    assert sound["passed"] and sound == json.loads((tmp_path / "sound.json").read_text())
    total = sound["hosts"][0]["rates"][0]["total"]
    metrics = (tmp_path / "node.prom").read_text()
    (flops,) = re.findall(
        r'^hotloop_flops_per_second{host="cn",kernel="cholesky".* (\S+)', metrics, re.M
    )
    assert float(flops) == pytest.approx(1e9 * total)
    assert all(
        re.fullmatch(r"(# \w+ hotloop_\w+ .+|hotloop_\w+{.*} [-+.\de]+)", line)
        for line in metrics.splitlines()
    )

    slow = check("--expect", "sound.json", fault="slow")
    assert gist(slow) == [("cn", "slow")] and slow["hosts"][0]["slow_cpus"] == []
    assert slow["hosts"][0]["rates"][0]["total"] == pytest.approx(0.6 * total, rel=0.1)
    assert gist(check("--expect", "sound.json", given=cpus[:1])) == [("cn", "unlike")]


def test_all_is_well_in_one_line(program, planted, cpus, tmp_path):
    def run():
        command = [program, "check", "--for", "1s", *PACED, "--out", tmp_path / "node.json"]
        options = {"env": os.environ | planted() | {"PATH": ""}, "text": True, **on(cpus)}
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        return json.loads((tmp_path / "node.json").read_text()) | {"printed": done.stdout}

    assert re.fullmatch(r"\S+ passed: 2 .*CPUs for .*GB/s\n", when_idle(run)["printed"])


def test_a_slow_core_is_named_with_its_socket(check, cpus):
    if cpus != [0, 1]:
        pytest.skip("the made-up sockets need CPUs 0 and 1")
    sockets = {"HWLOC_SYNTHETIC": "pack:2 numa:1 l3:1 core:1 pu:1", "HWLOC_THISSYSTEM": "1"}
    result = check(fault="slow", cpu=1, env=sockets)
    (host,) = result["hosts"]
    assert (host["slow_cpus"], host["wrong_cpus"]) == ([1], [])
    assert result["findings"][0]["message"].startswith("slow CPU 1 on socket 1: cholesky")
    assert [domain["cpus"] for domain in host["domains"]] == [[0], [1]]


def test_throttling_after_a_second_is_caught(check):
    result = check(fault="throttle", seconds=2)
    assert gist(result) == [("cn", "throttling")]
    assert result["hosts"][0]["findings"][0]["value"] == pytest.approx(60, abs=5)


def test_a_promised_rate_is_a_floor(check, tmp_path):
    (tmp_path / "promised.toml").write_text("[gflop_per_second]\ncholesky = 10.5\n")
    (finding,) = check("--expect", "promised.toml", seconds=0.5)["findings"]
    assert re.fullmatch(r"cholesky [\d.]+ GFLOP/s, expected 10.5", finding["message"])


def test_a_worker_that_is_killed_is_no_fault_of_its_core(hotloop, planted, cpus):
    words = ["check", "--json", "--for", "2s", *PACED]
    done = hotloop(*words, env=planted("killed", cpus[0]), **on(cpus))
    assert done.returncode == 2 and "signal 9" in result_of(done)["findings"][0]["message"]

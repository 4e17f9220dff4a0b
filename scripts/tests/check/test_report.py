from check.checking import made_up_host, write_check
from report.pages import Report


def test_separate_checks_are_compared_and_mapped(tmp_path):
    (tmp_path / "nodes").mkdir()
    for number in range(1, 6):
        is_slow = number <= 3
        host = made_up_host(f"cn{number}", 0.6 if is_slow else 1, bios="2.1" if is_slow else "2.3")
        write_check(tmp_path / f"nodes/{number}.json", [host])
    report = Report(tmp_path, tmp_path / "nodes")
    assert report.findings == [
        ("failure", "cn[1-3]: lu 24 GFLOP/s, expected 40 (bios 2.1, not 2.3)."),
        ("result", "2 of 5 nodes passed, and 5,000 answers were checked."),
    ]
    shares = [float(row["Slowest CPU (% of typical)"]) for row in report.table("nodes")]
    assert shares == [60, 60, 60, 100, 100]
    assert {"cn1", "cn5", "CPU (number)"} <= set(report.labels("cores"))
    assert {"memory", "lu/best/f64/n:448"} <= set(report.labels("over-time"))


def test_a_node_that_was_checked_twice_does_not_stop_the_comparison(tmp_path):
    hosts = [made_up_host("a"), made_up_host("a"), made_up_host("b", 0.6)]
    paths = [write_check(tmp_path / f"{number}.json", [host]) for number, host in enumerate(hosts)]
    assert "b: lu 24 GFLOP/s, expected 40" in Report(tmp_path, *paths).text


def test_real_checks_that_found_a_wrong_answer_or_could_not_run(hotloop, planted, cpus, tmp_path):
    flags = ["check", "--for", "0.3s", "--kernel", "lu", "--host-label", "<b>x"]
    hotloop(*flags, "--out", "wrong.json", env=planted("memory", cpus[0]))
    hotloop(*flags, "--out", "none.json", env={"SLURM_MEM_PER_NODE": "1"})
    report = Report(tmp_path, tmp_path / "wrong.json", tmp_path / "none.json")
    assert f"<b>x: CPU {cpus[0]} on socket" in report.text and "<b>x" not in report.html
    assert "<b>x: not checked: " in report.text and "taskset -c" in report.text
    assert "wrong answer" in report.labels("wrong-cores")

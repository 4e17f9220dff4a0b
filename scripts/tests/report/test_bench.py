import re
from statistics import median

import pytest
from report.pages import DATA, Report, fixture, write
from results.result_files import failure, repetitions, write_result

from hotloop_tools.report.points import points_of, sweeps_of
from hotloop_tools.results.runs import parse_run

AVX2_BLUE = "#0072b2"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return Report(tmp_path_factory.mktemp("run"), DATA / "run.json")


def nanoseconds(variant, n, threads=1):
    name = f"cholesky/{variant}/f64/n:{n}/threads:{threads}/manual_time"
    return [row["real_time"] for row in fixture("run.json")["benchmarks"] if row["name"] == name]


def test_a_run_gets_every_section_that_it_has_data_for(report):
    assert report.sections == [
        "Findings",
        "Rate against size",
        "Roofline",
        "Thread scaling",
        "Speed against error",
        "Machine and build",
    ]
    ours = fixture("run.json")["context"]["hotloop"]
    assert ours["command"] in report.text and ours["machine"]["build"]["flags"] in report.text


def test_the_findings_and_tables_have_the_runs_numbers(report):
    leads = [median(nanoseconds("eigen", n)) / median(nanoseconds("avx2", n)) for n in (50, 150)]
    assert f"avx2 runs at {(leads[0] * leads[1]) ** 0.5:.2f}× the speed of eigen" in report.text

    wanted = {"Variant": "avx2", "Size": "150", "Threads": "2"}.items()
    (timing,) = (row for row in report.table("timings") if wanted <= row.items())
    (step,) = (row for row in report.table("scaling") if wanted <= row.items())
    flops, times = 150 * 151 * 301 / 6, nanoseconds("avx2", 150, threads=2)
    peak = fixture("run.json")["context"]["hotloop"]["ceilings"][1]["peak_gflop_per_second"]
    rate = flops / median(times)
    expected = {
        "Rate (GFLOP/s)": rate,
        "Lowest (GFLOP/s)": flops / max(times),
        "Of ceiling (%)": 100 * rate / peak["avx2"]["f64"],
        "Efficiency (%)": 50 * median(nanoseconds("avx2", 150)) / median(times),
    }
    found = {column: float((timing | step)[column]) for column in expected}
    assert found == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    "name", ["rate-cholesky", "roofline", "scaling-f64", "speed-against-error"]
)
def test_a_figure_has_units_the_variants_colour_and_both_files(report, name):
    assert len({text for text in report.labels(name) if re.search(r"\(.+\)$", text)}) == 2
    sample_before_name = report.figure(name).partition(">avx2<")[0].rpartition("<text")[0]
    assert re.findall(r"stroke: (#\w+)", sample_before_name)[-1] == AVX2_BLUE
    assert (report.files / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_failures_of_any_input_come_first(tmp_path):
    run = fixture("run.json")
    run["benchmarks"] = run["benchmarks"][:3]
    run["benchmarks"][1].update(error_occurred=True, error_message="the ratio is 99", real_time=0)
    run["context"]["hotloop"]["complete"] = False
    fine = write_result(tmp_path / "fine.json", repetitions("BM_copy/8", [2, 3, 9], "us"))
    report = Report(tmp_path, fine, write(tmp_path / "bad.json", run))
    (_, wrong), (_, unfinished), (level, timed) = report.findings
    assert wrong.startswith("bad.json: 1 of 1 benchmark failed") and "the ratio is 99" in wrong
    assert "did not finish" in unfinished
    assert level == "result" and "BM_copy/8 takes longest: 3.00 us" in timed
    assert "Every answer was right" not in report.text


def test_runs_that_share_benchmarks_are_compared(tmp_path):
    def run(name, time, more):
        rows = repetitions("a", [time, time * 1.01, time * 1.02]) + more
        return write_result(tmp_path / name, rows, host_name=name)

    before, after = run("old", 100, repetitions("b", [1])), run("new", 50, failure("b", "no"))
    report = Report(tmp_path, before, after)
    verdicts = [row["Verdict"] for row in report.table("runs-compared-speed-ups")]
    assert verdicts == ["faster", "failed"]
    assert "new runs at 2.00× the speed of old" in report.text
    assert "the host differs" in report.text


def test_both_placements_scale_from_the_one_serial_run():
    def row(threads, time, placement=""):
        case = f"f64/n:9/threads:{threads}{placement}"
        facts = {"kernel": "lu", "variant": "avx2", "precision": "f64", "n": 9, "case": case}
        return repetitions(case, [time], threads=threads, flops=1, bytes=1, **facts)

    rows = row(1, 80) + row(4, 40) + row(2, 50) + row(4, 20, "/placement:spread")
    sweeps = sweeps_of(points_of(parse_run(DATA, {"benchmarks": rows}).benchmarks.values()))
    compact, spread = ([step.efficiency for step in sweep] for sweep in sweeps)
    assert (compact, spread) == (pytest.approx([1, 0.8, 0.5]), pytest.approx([1, 1]))

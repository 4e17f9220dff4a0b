import csv
import io
import json

import pytest
from results.result_files import aggregates, failure, repetitions, steady, write_result

from hotloop_tools.support.errors import Refusal


def verdicts(result):
    return {row["name"]: row["verdict"] for row in result.json["comparisons"]}


def test_the_program_prints_strict_json_also_when_it_fails(hotloop, tmp_path):
    write_result(tmp_path / "a.json", steady("x", 100) + steady("y", 100))
    write_result(tmp_path / "b.json", steady("x", 0.2, unit="us") + failure("y", "wrong"))
    done = hotloop("compare", "a.json", "b.json", "--json", "--fail-on-regression", "10")
    slow, failed = json.loads(done.stdout, parse_constant=pytest.fail)["comparisons"]
    assert done.returncode == 1
    assert slow["low"] < slow["speedup"] == pytest.approx(0.5) and slow["speedup"] < slow["high"]
    assert (failed["verdict"], failed["speedup"], failed["low"]) == ("failed", None, None)


def test_several_results_have_a_mean_and_their_own_rows_each(compare):
    base = steady("a", 8) + steady("b", 8) + steady("gone", 1)
    first = steady("a", 1) + steady("b", 16) + steady("new", 1)
    result = compare(base, first, steady("a", 8), "--json")
    found = [(row["other"], row["name"], row["verdict"]) for row in result.json["comparisons"]]
    assert found == [("1.json", "a", "faster"), ("1.json", "b", "slower"), ("2.json", "a", "same")]
    summary = result.json["summaries"][0]
    assert summary["geometric_mean"] == pytest.approx(2)
    assert (summary["only_in_base"], summary["only_in_other"]) == (["gone"], ["new"])
    assert result.status == 0
    assert "Only in 0.json: gone\nOnly in 1.json: new" in compare(base, first).out


def test_a_failed_row_is_never_a_win(compare):
    good, bad = steady("a", 100), steady("a", 1) + failure("a", "wrong")
    for base, other in ((good, bad), (bad, good), (steady("b", 1), bad)):
        result = compare(base, other, "--json", "--fail-on-regression", "1000")
        assert (verdicts(result), result.status) == ({"a": "failed"}, 1)
        assert result.json["summaries"][0]["geometric_mean"] is None


def test_aggregates_alone_give_an_interval(compare):
    base = aggregates("a", 10, mean=100, median=100, stddev=1) + aggregates("b", 10, median=100)
    result = compare(base, steady("a", 50) + steady("b", 50), "--json")
    assert verdicts(result) == {"a": "faster", "b": "inconclusive"}


def test_files_joined_by_commas_are_rounds(compare, tmp_path):
    for name, time in zip("abcdef", (100, 140, 120, 135, 115, 150), strict=False):
        write_result(tmp_path / name, steady("x", time))
    assert verdicts(compare("a", "d", "--json")) == {"x": "slower"}
    (row,) = compare("a,b,c", "d,e,f", "--json").json["comparisons"]
    assert (row["verdict"], row["base_count"], row["base_evidence"]) == (
        "inconclusive",
        3,
        "rounds",
    )
    with pytest.raises(Refusal, match="twice"):
        compare("a,a,a", "d")


def test_other_hosts_and_settings_are_warned_of(compare, tmp_path):
    write_result(tmp_path / "a", steady("x/min_time:1", 1), host_name="one", date="May")
    write_result(tmp_path / "b", steady("x/min_time:2", 1), host_name="two", date="June")
    write_result(tmp_path / "c", steady("x/min_time:1", 1), host_name="one", date="July")
    warnings = compare("a", "b").err
    assert "the host differs: one in a, two in b" in warnings and "timing settings" in warnings
    assert compare("a", "c").err == ""


def test_a_variable_that_differs_is_shown_as_a_shell_sets_it(compare, tmp_path):
    for name, variables in (("a", {"OMP_PLACES": "cores"}), ("b", {})):
        ours = {"machine": {"environment": variables}}
        write_result(tmp_path / name, steady("x", 1), hotloop=ours)
    assert "differs: OMP_PLACES=cores in a, nothing set in b" in compare("a", "b").err


def test_names_stay_text_in_every_format(compare, tmp_path):
    rows = steady("=A1|<b>*x*_y\x1b", 1)
    assert "=A1|<b>*x*_y\\x1b  same" in compare(rows, rows).out
    compare(rows, rows, "--out", "table.md")
    assert r"| =A1\|\<b\>\*x\*\_y\\x1b | same |" in (tmp_path / "table.md").read_text()
    table = compare(rows + steady("gone", 1), rows, "--format", "CSV").out
    same, gone = csv.DictReader(io.StringIO(table))
    assert (same["name"], same["speedup"]) == ("'=A1|<b>*x*_y\x1b", "1.0")
    assert (gone["name"], gone["note"]) == ("gone", "only in base")


def test_what_cannot_be_compared_is_refused(compare):
    rows = steady("a", 1)
    with pytest.raises(Refusal, match="no benchmark in common"):
        compare(rows, steady("b", 1))
    with pytest.raises(Refusal, match="would overwrite"):
        compare(rows, rows, "--out", "1.json")
    with pytest.raises(Refusal, match="--confidence"):
        compare(rows, rows, "--confidence", "0.95")


def test_a_swing_in_one_of_our_rows_casts_doubt_on_the_others(compare, tmp_path):
    swinging = repetitions("a", [100, 100, 150, 150, 150], threads=1)
    for context, verdict in (({"hotloop": {"complete": True}}, "inconclusive"), ({}, "slower")):
        write_result(tmp_path / "x", swinging + steady("b", 100) + steady("c", 100), **context)
        found = verdicts(compare("x", steady("b", 130) + steady("c", 250), "--json"))
        assert found == {"b": verdict, "c": "slower"}


def test_a_time_too_small_for_seconds_fails_its_row(hotloop, tmp_path):
    result = write_result(tmp_path / "tiny.json", repetitions("a", [1e-320] * 3))
    done = hotloop("compare", result, result, "--json")
    assert [row["verdict"] for row in json.loads(done.stdout)["comparisons"]] == ["failed"]


def test_a_name_that_the_locale_lacks_is_escaped(hotloop, tmp_path):
    for name in ("a.json", "b.json"):
        write_result(tmp_path / name, steady("größe", 100))
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = hotloop("compare", "a.json", "b.json", env=ascii_only)
    assert done.returncode == 0 and "gr\\xf6\\xdfe" in done.stdout


def test_an_unknown_ending_is_refused_before_any_file_is_read(compare, tmp_path):
    with pytest.raises(Refusal, match="no format for '.doc'. End the name in .md, .tex"):
        compare("absent.json", "absent.json", "--out", "t.doc")
    assert not (tmp_path / "t.doc").exists()
    for words in (["t.txt"], ["t.doc", "--format", "terminal"]):
        compare(steady("a", 1), steady("a", 1), "--out", *words)
        assert "1 same." in (tmp_path / words[0]).read_text()


def test_latex_has_the_table_and_keeps_names_as_text(compare, tmp_path):
    name = r"[a]_b&c%d\input{x}--$"
    compare(steady(name, 2), steady(name, 1), "--out", "t.tex")
    text = (tmp_path / "t.tex").read_text()
    row = r"{[}a{]}\_b\&c\%d\textbackslash{}input\{x\}-{}-\$ & faster & 2.00 ns & 1.00 ns & 2.00x"
    assert row + r" & 2.00 to 2.00 \\" in text
    assert (
        r"\begin{tabular}{llrrrr}" in text and r"\caption{1.json against 0.json. 1 faster." in text
    )


def test_disturbed_rows_feed_no_verdict(compare):
    calm, spoilt = (
        steady("a", 100, kernel="a"),
        repetitions("a", [900] * 3, kernel="a", disturbed=True),
    )
    assert verdicts(compare(calm, calm + spoilt, "--json")) == {"a": "same"}
    for sides in (calm, spoilt), (spoilt, calm):
        result = compare(*sides, "--json", "--fail-on-regression", "5000")
        (row,) = result.json["comparisons"]
        assert (result.status, row["verdict"], row["speedup"]) == (1, "inconclusive", None)
        assert "disturbed" in result.err and "a side was disturbed" in compare(*sides).out


def test_one_result_or_a_folder_that_is_no_study_is_refused(compare):
    with pytest.raises(Refusal, match="only one result"):
        compare(steady("a", 1))
    with pytest.raises(Refusal, match="not a study's folder"):
        compare(".")

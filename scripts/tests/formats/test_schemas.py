"""The schemas themselves: they reject what is broken, and let later additions pass."""

from dataclasses import asdict

import pytest
from formats.schemas import FROZEN, ROOT, SCHEMAS, check, errors, read, undescribed
from jsonschema import Draft202012Validator

from hotloop_tools.study.definition import read_study
from hotloop_tools.support.catalogue import parameters
from hotloop_tools.support.errors import Refusal

GONE = object()
SAMPLES = {
    "study": "study/study.json",
    "study-definition": "study.toml",
    "study-work": "study/work/rounds/gcc-O2/1.json",
    "loops": "study/code/gcc-O2/cholesky-reference-f64-n48.json",
    **{
        kind: f"{kind}.json"
        for kind in "bench cluster-bench validate cluster-validate solve machine compare".split()
    },
}


def changed(kind, place, value):
    document = holder = read(FROZEN / SAMPLES[kind])
    *steps, last = (int(step) if step.isdecimal() else step for step in place.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return document


def test_each_is_a_schema_with_a_sample():
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)
    kinds = {name.removesuffix(".schema.json") for name in SCHEMAS}
    with_own_tests = {"common", "bench-row", "list", "bisect", "check", "comd", "cluster-solve"}
    assert kinds == {*SAMPLES, *with_own_tests}


@pytest.mark.parametrize("kind", SAMPLES)
def test_each_wants_version_1(kind):
    place = "context.hotloop.format_version" if "bench" in kind else "format_version"
    assert errors(kind, changed(kind, place, 2))
    assert bool(errors(kind, changed(kind, place, GONE))) == (kind != "study-definition")


@pytest.mark.parametrize(
    ("kind", "place", "value"),
    [
        ("bench", "benchmarks.0.real_time", "12"),
        ("bench", "benchmarks.0.gflop_per_second", GONE),
        ("bench", "benchmarks.0.error_occurred", True),  # a wrong answer with a rate
        ("bench", "benchmarks.0.n", 4),  # beside cells
        ("bench", "benchmarks.0.variant", "best"),
        ("bench", "benchmarks.0.name", "BM_sort/8"),
        ("bench", "context.hotloop.machine.topology.cores", -1),
        ("bench", "context.hotloop.ceilings.0.peak_gflop_per_second.avx2.f64", None),
        ("cluster-bench", "benchmarks.0.host", GONE),
        ("cluster-bench", "benchmarks.0.time_unit", "minutes"),
        ("cluster-bench", "summary.failed_ranks.0.failure", "sulking"),
        ("validate", "passed", True),  # beside failures
        ("validate", "failures.0.rerun", GONE),
        ("cluster-validate", "results.0.rank", "0"),
        ("solve", "status", "singular"),  # beside a solution
        ("solve", "x", [[1], 2]),
        ("machine", "variants", []),
        ("compare", "comparisons.0.verdict", None),
        ("loops", "loops.0.vectorization_ratio.all", 101),
        ("loops", "subject.n", GONE),
        ("study", "toolchains.0.status", "fine"),
        ("study", "toolchains.0.benchmarks.0.seconds", 1.0),  # of a missing compiler
        ("study", "toolchains.1.log", "/etc/passwd"),
        ("study", "settings.rounds", GONE),
        ("study-work", "result.benchmarks", {}),
    ],
)
def test_a_broken_document_is_rejected(kind, place, value):
    assert errors(kind, changed(kind, place, value))


@pytest.mark.parametrize(
    ("kind", "place", "reported"),
    [
        ("solve", "novel", "$.novel"),
        ("bench", "benchmarks.0.novel", "$.benchmarks[].novel"),
        ("bench", "benchmarks.0.rank", "$.benchmarks[].rank"),
        ("cluster-bench", "summary.slow_ranks.0.novel", "$.summary.slow_ranks[].novel"),
        ("study-work", "result.context.hotloop.novel", "$.result.context.hotloop.novel"),
    ],
)
def test_a_new_field_passes_the_schema_but_not_our_tests(kind, place, reported):
    document = changed(kind, place, 1)
    assert not errors(kind, document)
    assert undescribed(kind, document) == [reported]


def test_the_example_studies_fit():
    paths = list(ROOT.glob("examples/studies/*.toml"))
    assert paths and all(check("study-definition", read(path)) for path in paths)


TOOLCHAIN = '[[toolchain]]\nname = "a"\ncxx = "g++"\n'


@pytest.mark.parametrize(
    "text",
    [
        "rounds = 3",
        f"round = 3\n{TOOLCHAIN}",
        f"cells = [3]\n{TOOLCHAIN}",
        f"sizes = []\n{TOOLCHAIN}",
        f"format_version = 0\n{TOOLCHAIN}",
        f"format_version = true\n{TOOLCHAIN}",
        f'{TOOLCHAIN}flag = "-O2"',
        TOOLCHAIN.replace('"a"', '"../a"'),
        TOOLCHAIN.replace("toolchain", "compiler"),
    ],
)
def test_the_schema_and_study_refuse_the_same_definitions(tmp_path, text):
    (path := tmp_path / "study.toml").write_text(text)
    assert errors("study-definition", read(path))
    with pytest.raises(Refusal):
        read_study(path)


def test_the_schema_has_every_key_of_a_definition_with_its_default(tmp_path):
    (path := tmp_path / "study.toml").write_text(TOOLCHAIN)
    study, parts = read_study(path), SCHEMAS["study-definition.schema.json"]["$defs"]
    options = {one.study_key for one in parameters() if not one.is_size}
    resolution = {"resolution": 100 * study.settings.resolution_share}
    for part, values, optional in (
        ("settings", study.settings.by_key() | resolution, options | {"budget"}),
        ("toolchain", asdict(study.toolchains[0]), set()),
    ):
        described = parts[part]["properties"]
        assert described.keys() == values.keys() | optional
        defaults = {key: one["default"] for key, one in described.items() if "default" in one}
        assert defaults.items() <= values.items()

"""`hotloop list`, and that each command follows it."""

import itertools
import json
import subprocess
from dataclasses import replace

import pytest
from formats.schemas import SCHEMAS, check, errors

from hotloop_tools.study.definition import read_study
from hotloop_tools.study.harness import bench_arguments
from hotloop_tools.support.catalogue import kernels, parameters
from hotloop_tools.support.errors import Refusal

TOOLCHAIN = '\n[[toolchain]]\nname = "a"\ncxx = "g++"\nflags = "-O1"\n'
ONE_THREAD = ["--variant", "reference", "--precision", "f64", "--threads", 1]


def every_parameter():
    return [(kernel, one) for kernel in kernels().values() for one in kernel.parameters]


def unusual_value(parameter):
    choices = parameter.words or range(parameter.range[0], parameter.range[1] + 1)
    return next(one for one in choices if one not in parameter.defaults)


def names(hotloop, *arguments):
    listed = hotloop(*arguments, "--benchmark_list_tests")
    assert listed.returncode == 0, listed.stderr
    return [name.removesuffix("/manual_time") for name in listed.stdout.split()]


def test_the_json_has_each_kernel_with_its_parameters(hotloop):
    listed = check("list", json.loads(hotloop("list", "--json").stdout))["kernels"]
    found = {one["name"]: [each["name"] for each in one["parameters"]] for one in listed}
    assert found["advance_position"] == ["cells", "species"]
    assert found["back_substitution"] == ["n", "triangle", "nrhs"]
    assert kernels()["back_substitution"].parameters[1].defaults == ["upper"]


def test_the_schema_rejects_a_broken_list(hotloop):
    listed = json.loads(hotloop("list", "--json").stdout)
    assert errors("list", listed | {"format_version": 2})
    assert errors("list", listed | {"kernels": [listed["kernels"][0] | {"parameters": []}]})


def test_the_text_has_the_same(hotloop):
    paragraphs = hotloop("list").stdout.split("\n\n")
    for kernel, paragraph in zip(kernels().values(), paragraphs, strict=True):
        head, *lines = paragraph.splitlines()
        assert head == f"{kernel.name}: {kernel.summary}"
        for one, line in zip(kernel.parameters, lines, strict=True):
            assert line.split()[0] == one.flag and all(word in line for word in one.words)
            assert line.endswith(f"(default: {','.join(map(str, one.defaults))})")


def test_a_shared_parameter_differs_only_in_its_defaults():
    def essence(one):
        return replace(one, defaults=[], study_defaults=[], loops_default=0)

    for (_, one), (_, other) in itertools.combinations(every_parameter(), 2):
        if one.name == other.name or one.flag == other.flag or one.study_key == other.study_key:
            assert essence(one) == essence(other)
            # A study has one list for a number, and the help of `loops` one default.
            assert replace(one, defaults=other.defaults) == other or one.words


def test_bench_times_every_default(hotloop):
    assert names(hotloop, "bench", *ONE_THREAD) == [
        f"{kernel.name}/reference/f64/{size.name}:{value}/threads:1"
        for kernel in kernels().values()
        for size in kernel.parameters[:1]
        for value in size.defaults
    ]


def test_a_flag_shows_in_the_names_of_its_kernels_and_is_refused_for_others(hotloop):
    for kernel, parameter in itertools.product(kernels().values(), parameters()):
        one = next((own for own in kernel.parameters if own.name == parameter.name), parameter)
        value = unusual_value(one)
        arguments = ["bench", *ONE_THREAD, "--kernel", kernel.name, one.flag, value]
        if kernel.takes(one):
            found = names(hotloop, *arguments)
            assert found and all(f"{one.name}:{value}" in name.split("/") for name in found)
            continue
        refused = hotloop(*arguments)
        assert refused.returncode == 2 and f"{one.flag} applies to none" in refused.stderr


def test_sizes_of_every_kind_may_be_given_together(hotloop):
    found = names(hotloop, "bench", *ONE_THREAD, "--kernel", "lu", "--size", 5, "--cells", 6)
    assert found == ["lu/reference/f64/n:5/threads:1"]


def test_bench_and_study_refuse_what_a_parameter_does_not_allow(hotloop, tmp_path):
    for one in parameters():
        for value in ["nonsense"] if one.words else [one.range[0] - 1, one.range[1] + 1]:
            refused = hotloop("bench", f"{one.flag}={value}")
            assert refused.returncode == 2 and f"'{value}'" in refused.stderr
            (path := tmp_path / "s.toml").write_text(f"{one.study_key} = [{value!r}]{TOOLCHAIN}")
            with pytest.raises(Refusal, match=f"'{one.study_key}' (must be from|cannot have)"):
                read_study(path)


@pytest.mark.parametrize("command", ["bench", "validate", "loops"])
def test_completion(hotloop, command):
    def offered(previous):
        return hotloop("--complete", command, previous).stdout.split()

    assert offered("--kernel") == list(kernels())
    if command == "validate":
        return
    flags = [one.flag for one in parameters()]
    assert [flag for flag in offered(command) if flag in flags] == flags
    for one in parameters():
        assert offered(one.flag) == one.words


def test_a_studys_key_reaches_bench(hotloop, tmp_path):
    described = SCHEMAS["study-definition.schema.json"]["$defs"]["settings"]["properties"]
    for kernel, one in every_parameter():
        value = unusual_value(one)
        text = f'kernels = ["{kernel.name}"]\n{one.study_key} = [{value!r}]{TOOLCHAIN}'
        (path := tmp_path / "s.toml").write_text(text)
        found = names(hotloop, *bench_arguments(read_study(path).settings))
        assert found and all(f"{one.name}:{value}" in name.split("/") for name in found)
        items = described[one.study_key]["items"]
        assert (items.get("enum") or [items["minimum"], items["maximum"]]) == (
            one.words or one.range
        )


def test_a_study_times_analyses_and_reports_each_value_apart(hotloop, tmp_path):
    settings = """
        kernels = ["forward_substitution"]
        variants = ["reference"]
        sizes = [60]
        triangle = ["upper"]
        nrhs = [1, 3]
        rounds = 1
        min_time = 0.001
        loops = true
    """
    (tmp_path / "s.toml").write_text(settings + TOOLCHAIN)
    done = hotloop("study", "s.toml", "--out", "out")
    assert done.returncode == 0, done.stderr
    study = check("study", json.loads((tmp_path / "out/study.json").read_text()))
    assert study["settings"]["nrhs"] == [1, 3]
    work = []
    for cell, nrhs in zip(study["toolchains"][0]["benchmarks"], (None, 3), strict=True):
        analysis = check("loops", json.loads((tmp_path / "out" / cell["analysis"]).read_text()))
        assert (analysis["subject"]["triangle"], analysis["subject"].get("nrhs")) == ("upper", nrhs)
        work.append(analysis["loops"][0]["measured"]["iterations"])
    assert work[1] == 3 * work[0]
    assert hotloop("report", "out", "--out", "page.html").returncode == 0
    assert "triangle:upper, nrhs:3" in (tmp_path / "page.html").read_text()


def test_loops_takes_a_kernels_own_parameters_and_no_others(hotloop):
    loops = "loops --variant reference --no-measure --no-remarks --kernel".split()
    title = hotloop(*loops, "back_substitution", "--nrhs", 4, "--triangle", "upper").stdout
    assert title.startswith("back_substitution/reference/f64/n:333/nrhs:4: ")
    assert "lu takes no --nrhs" in hotloop(*loops, "lu", "--nrhs", 4).stderr
    assert "lu takes --size, not --cells" in hotloop(*loops, "lu", "--cells", 4).stderr


def test_report_and_compare_open_a_kernel_that_is_not_in_the_catalogue(hotloop, tmp_path):
    run = hotloop("bench", *ONE_THREAD, "--kernel=lu", "--size=8,16", "--no-ceilings", "--json")
    text = run.stdout.replace('"lu', '"novel').replace("/n:", "/atoms:").replace('"n":', '"atoms":')
    (tmp_path / "run.json").write_text(text.replace("/threads:1", "/threads:1/skin:2"))
    assert hotloop("report", "run.json", "--out", "page.html").returncode == 0
    page = (tmp_path / "page.html").read_text()
    assert all(words in page for words in ("Rate of novel", "Size (atoms)", "skin:2, 16 atoms"))
    compared = json.loads(hotloop("compare", "run.json", "run.json", "--json").stdout)
    assert compared["comparisons"][0]["name"].startswith("novel/reference/f64/atoms:8/")


def test_each_kernel_names_the_folders_that_it_calls_into(program):
    objects = program.parents[1] / "kernels/CMakeFiles"
    if not objects.exists():
        pytest.skip("the program is not in its build folder")

    def symbols(folder, which):
        files = objects.glob(f"hotloop_*.dir/{folder}/*.o")
        listed = subprocess.run(["nm", "-gP", which, *files], capture_output=True, check=True)
        return {line.split()[0] for line in listed.stdout.splitlines()}

    defined = {one.folder: symbols(one.folder, "--defined-only") for one in kernels().values()}
    for kernel in kernels().values():
        needed = symbols(kernel.folder, "--undefined-only") - defined[kernel.folder]
        assert {folder for folder in defined if needed & defined[folder]} == set(kernel.calls_into)

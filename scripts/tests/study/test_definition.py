from pathlib import Path

import pytest
from study.studies import Workspace

from hotloop_tools.study.definition import read_study
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.manifest import read_manifest

ONE = '\n[[toolchain]]\nname = "a"\ncxx = "g++"\n'
EXAMPLES = Path(__file__).resolve().parents[3] / "examples/studies"


def read(tmp_path, text):
    path = tmp_path / "s.toml"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return read_study(path)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("round = 3" + ONE, "'round' is not a known key; did you mean 'rounds'"),
        ('kernels = ["choleski"]' + ONE, "'kernels' cannot have 'choleski'; did you mean"),
        ('kernels = "lu"' + ONE, "'kernels' must be a list of strings"),
        ('variants = ["mkl"]' + ONE, "'variants' cannot have 'mkl'"),
        ("sizes = []" + ONE, "'sizes' is empty"),
        ("sizes = [1.5]" + ONE, "'sizes' must be a list of whole numbers"),
        ("cells = [3]" + ONE, "'cells' must be from 4"),
        ("rounds = true" + ONE, "'rounds' must be a whole number"),
        ("rounds = 0" + ONE, "'rounds' must be from 1"),
        ("timeout = nan" + ONE, "'timeout' must be from"),
        ('baseline = "b"' + ONE, "'baseline' names no toolchain"),
        (ONE + "rounds = 3", "toolchain 1: 'rounds' must stand above"),
        (ONE + 'flags = ["-O2"]', "toolchain 1: 'flags' must be a string"),
        (ONE + 'flags = "-DA=\'b"', "'flags' cannot be split"),
        (ONE + 'flags = "\\u0000"', "'flags' cannot hold a null"),
        (ONE + 'env = { "A=B" = "c" }', "'env.A=B' is not the name"),
        (ONE + "setup = [1]", "'setup' must be a list of commands"),
        (ONE + '[[toolchain]]\nname = "b"', "toolchain 2: 'cxx' is missing"),
        (ONE + ONE.replace('"a"', '"A"'), "more than one toolchain"),
        (ONE.replace("[[toolchain]]", "[toolchain]"), "each headed [[toolchain]]"),
        (ONE.replace("toolchain", "compiler"), "'flag_set' is missing"),
        ("", "'toolchain' is missing"),
        ("sizes = [1", "is not valid TOML"),
        (ONE.encode("utf-16"), "is not UTF-8"),
    ],
)
def test_a_mistake_is_reported_by_its_key(tmp_path, text, complaint):
    with pytest.raises(Refusal) as refusal:
        read(tmp_path, text)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    "name", ["../a", "/a", "a/b", "..", ".a", "-a", "", "a\\n", "Study", "a" * 81]
)
def test_no_name_can_leave_the_folder_or_replace_the_summary(tmp_path, name):
    with pytest.raises(Refusal, match="'name'"):
        read(tmp_path, ONE.replace('"a"', f'"{name}"'))


def test_a_file_from_windows_is_read(tmp_path):
    study = read(tmp_path, ("sizes = [7]" + ONE).replace("\n", "\r\n").encode("utf-8-sig"))
    assert (study.settings.parameters["sizes"], study.toolchains[0].name) == ([7], "a")


def test_compilers_are_crossed_with_flag_sets():
    toolchains = {one.name: one for one in read_study(EXAMPLES / "compilers.toml").toolchains}
    assert len(toolchains) == 9
    assert toolchains["gcc12-O3-native"].flags == "-O3 -march=native"
    assert toolchains["clang19-Ofast"].flags == "-isystem ${LIBOMP}/include -Ofast"
    assert toolchains["clang19-O2"].cxx == "clang++-19"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_the_examples_are_valid(path):
    assert len(read_study(path).toolchains) >= 2


def test_only_what_a_study_calls_is_compiled():
    units = read_manifest().units(["gaussian"], ["scalar"])
    kernels = [unit.name for unit in units if unit.holds_kernels]
    assert kernels == ["gaussian-scalar", "substitution-scalar"]


def test_a_mistake_stops_the_study_before_anything_is_made(tmp_path):
    study = Workspace(tmp_path).define({"good": "-O2", "bad": {"flag": "-O2"}})
    result = study.run()
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1 and "toolchain 2: 'flag'" in result.stderr
    assert not study.out.exists()


def test_a_size_that_cannot_run_is_refused_before_any_build(tmp_path):
    study = Workspace(tmp_path).define({"a": "-O2"}, sizes=[2_000_000_000])
    result = study.run()
    assert result.returncode == 2 and "memory" in result.stderr
    assert not (study.out / "work/builds").exists()


@pytest.mark.parametrize("entry", ["a.json", "study.json", "code", "work"])
def test_somebody_elses_files_are_not_replaced(tmp_path, entry):
    study = Workspace(tmp_path).define({"a": "-O2"})
    study.out.mkdir()
    (study.out / entry).write_text("mine")
    result = study.run()
    assert result.returncode == 2 and "is not a study's" in result.stderr
    assert study.text(entry) == "mine"


@pytest.mark.parametrize("entry", ["b.json", "code/b/notes.txt"])
def test_nor_are_they_replaced_by_a_toolchain_that_is_added_later(tmp_path, entry):
    missing = {"cxx": "no-such-compiler"}
    study = Workspace(tmp_path).define({"a": missing})
    assert study.run().returncode == 1
    (study.out / entry).parent.mkdir(parents=True, exist_ok=True)
    (study.out / entry).write_text("mine")
    result = study.define({"a": missing, "b": missing}).run()
    assert result.returncode == 2 and "is not a study's" in result.stderr
    assert study.text(entry) == "mine"

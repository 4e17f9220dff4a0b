"""Verdicts of a real study. Its differences are far beyond any noise, or else exactly none."""

import json
import platform
import shutil
import subprocess

import pytest
from elftools.elf.elffile import ELFFile
from formats.schemas import check
from study.studies import Workspace, timed

from hotloop_tools.study.placements import Linker

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="has x86-64 code")

# The kernel takes a square root for each column. These make that wait: always, for a variable's
# sake, or where the kernel's object begins at one of its four offsets.
SLOW = """
#include <stdlib.h>
inline double slow_root(double x) {
  static const bool waits = %s;
  for (int i = 0; waits && i < 20000; ++i) asm volatile("");
  return __builtin_sqrt(x);
}
#define __builtin_sqrt(x) slow_root(x)
"""
AT_AN_OFFSET = '[] { long at; asm("lea .text(%%rip), %0" : "=r"(at)); return at % 64 == 32; }()'
TOOLCHAINS = {
    "base": "-O2 -include switch.h",
    "twin": "-O2 -g -include switch.h",
    "slow": {"flags": "-O2 -include switch.h", "env": {"WAIT": "1"}},
    "placed": "-O2 -include offset.h",
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = Workspace(tmp_path_factory.mktemp("verdicts"))
    study.define(TOOLCHAINS, budget=60, resolution=60, min_time=0.002)
    (study.folder / "switch.h").write_text(SLOW % 'getenv("WAIT")')
    (study.folder / "offset.h").write_text(SLOW % AT_AN_OFFSET)
    return study, study.run("--fail-on-regression", "400")


@pytest.fixture
def study(finished):
    return finished[0]


def test_identical_code_is_said_to_be_but_not_under_another_environment(finished, study):
    twin, slow = (study.cell(name, "cholesky") for name in ("twin", "slow"))
    assert (twin["verdict"], twin["speedup"], twin["rounds"]) == ("same", 1, 1)
    assert "twin has machine code identical to base's." in finished[1].stdout
    assert study.toolchain("slow")["machine_code"] == study.toolchain("base")["machine_code"]
    assert (slow["verdict"], study.toolchain("slow")["identical_to"]) == ("slower", None)
    check("study", study.json())


def test_the_gate_names_what_is_slower(finished):
    result = finished[1]
    (line,) = [line for line in result.stderr.splitlines() if line.startswith("hotloop: ")]
    assert result.returncode == 1 and line.startswith("hotloop: slow: cholesky/reference")


def test_an_effect_of_placement_is_named_and_averaged(finished, study):
    cell, slow = study.cell("placed", "cholesky"), study.cell("slow", "cholesky")
    assert {row["code_offset"] for row in study.rows("placed")} == {0, 16, 32, 48}
    assert cell["placement"]["effect"] > 2 and slow["placement"] is None
    assert cell["placement"]["loop"] == "the kernel in cholesky/reference.cpp"
    assert slow["speedup"] ** 0.5 < cell["speedup"] < slow["speedup"] ** 0.1  # a fourth root
    assert "placement alone moves placed by" in finished[1].stdout


def test_compare_takes_the_folder_and_agrees(study, hotloop):
    rows = check("compare", json.loads(hotloop("compare", study.out, "--json").stdout))
    for row in rows["comparisons"]:
        cell = study.cell(row["other"], "cholesky")
        assert row["paired"] and row["threshold"] == 0.6
        assert all(row[key] == cell[key] for key in ("speedup", "low", "high", "verdict"))
    assert [row["other"] for row in rows["comparisons"]] == ["twin", "slow", "placed"]
    two = hotloop("compare", study.out / "base.json", study.out / "twin.json")
    assert "The two have identical machine code." in two.stdout


def test_two_studies_are_compared_toolchain_by_toolchain(study, hotloop):
    rows = json.loads(hotloop("compare", study.out, study.out, "--json").stdout)["comparisons"]
    assert [row["name"].split("/")[0] for row in rows] == list(TOOLCHAINS)
    assert not any(row["paired"] for row in rows)


def test_the_report_marks_each_verdict(study, hotloop, tmp_path):
    hotloop("report", study.out, "--out", "page.html", "--no-files")
    page = (tmp_path / "page.html").read_text()
    for part in (
        "=\u00a01.00×",
        "? inconclusive",
        "identical to base",
        "Where the code lies matters",
    ):
        assert part in page


def test_the_budget_ends_what_cannot_be_settled_and_doubt_fails_the_gate(study, tmp_path):
    again = Workspace(shutil.copytree(study.folder, tmp_path / "again"))
    toolchains = {"base": TOOLCHAINS["base"], "other": TOOLCHAINS["slow"] | {"env": {"X": "1"}}}
    again.define(toolchains, budget=1, resolution=0.001, min_time=0.002)
    result = again.run("--fail-on-regression", "0")
    cell = again.cell("other", "cholesky")
    assert result.returncode == 1 or cell["low"] >= 1
    assert cell["rounds"] > 1 and again.json()["complete"]
    assert not timed(again.run("--fail-on-regression", "0"))
    assert again.run("--fail-on-regression", "1e6").returncode == (0 if cell["low"] else 1)


def test_a_gate_needs_something_to_compare(tmp_path):
    result = Workspace(tmp_path).define({"only": "-O1"}).run("--fail-on-regression", "5")
    assert result.returncode == 2 and "needs a toolchain to compare" in result.stderr


@pytest.mark.parametrize("flags", ["", "-ffunction-sections -Wl,--gc-sections", "-flto"])
def test_a_kernel_moves_by_the_offset_however_it_is_linked(tmp_path, flags):
    (tmp_path / "k.c").write_text("int kernel(int x) { return 3 * x; }")
    words = ["cc", "-O2", "-fPIC", *flags.split()]
    subprocess.run([*words, "-c", "k.c"], cwd=tmp_path, check=True)
    command = [*words, "-shared", "k.o", "-o", "unused.so"]
    linker = Linker(command, ["k.o"], {"PATH": "/usr/bin"}, tmp_path, 60, tmp_path)
    for offset in 0, 16, 48:
        with open(linker.library_at(offset), "rb") as file:
            symbols = ELFFile(file).get_section_by_name(".dynsym")
            assert symbols.get_symbol_by_name("kernel")[0]["st_value"] % 64 == offset

"""CoMD's own energy tables, in every variant, on several threads, and on the grids that it ran."""

import csv
import math
import re

import numpy as np
import pytest
from spread.simulating import energies, result_of


@pytest.fixture(scope="module")
def cases(reference_data):
    folder = reference_data / "golden/comd-runs"
    notes = (folder / "README.md").read_text().splitlines()
    with open(folder / "cases.tsv") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    assert rows
    return [
        (
            [*flags.split(), "-d", folder, "--json"],
            np.loadtxt(folder / name)[:, 2:5],
            float(tolerance),
            re.findall(r"(\d) (\d) (\d)", "".join(x for x in notes if f"`{name[:-11]}`" in x)),
        )
        for name, flags, tolerance in rows
    ]


def is_small(flags):
    return "-x" in flags


def run_alone(hotloop, cases, variant):
    for flags, expected, tolerance, _ in cases:
        result = result_of(hotloop("comd", *flags, "--variant", variant, "--threads", 2))
        assert np.abs(energies(result) - expected).max() <= tolerance, (variant, flags)


def test_the_best_variant(hotloop, cases):
    run_alone(hotloop, cases, "best")


@pytest.mark.slow
@pytest.mark.thorough
def test_the_other_variants(hotloop, cases):
    for variant in result_of(hotloop("machine", "--json"))["variants"][:-1]:
        run_alone(hotloop, [x for x in cases if variant != "reference" or is_small(x[0])], variant)


@pytest.mark.slow
@pytest.mark.thorough
def test_the_listed_grids(mpirun, cases):
    tried = 0
    for flags, expected, tolerance, grids in cases:
        for i, j, k in grids:
            ranks = [[]] * math.prod(map(int, (i, j, k)))
            result = result_of(mpirun(ranks, "comd", *flags, "-i", i, "-j", j, "-k", k))
            assert np.abs(energies(result) - expected).max() <= tolerance, (flags, i, j, k)
            tried += 1
    assert tried >= 12

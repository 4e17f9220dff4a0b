"""Runs of comd, and potential files of our own."""

import json

import numpy as np

ENERGIES = ("total", "potential", "kinetic")
ENTRIES, CUTOFF = 400, 4.7
DENSITY_STEP, DISTANCE_STEP = 0.05, CUTOFF / (ENTRIES - 1)
HARTREE_BOHR = 27.21138505 * 0.52917721092


def embedding(density):
    return -1.1 * np.sqrt(density + 0.01)


def density(r):
    return 6 * np.exp(-r) * (1 - r / CUTOFF) ** 2 * 10


def charge(r):
    return 3 * np.exp(-1.1 * r) * (1 - r / CUTOFF)


def potential_file(kind):
    r = DISTANCE_STEP * np.arange(ENTRIES)
    sizes = f"{ENTRIES} {DENSITY_STEP} {ENTRIES} {DISTANCE_STEP!r} {CUTOFF}"
    element = "28 58.7 3.5 FCC"
    first = embedding(DENSITY_STEP * np.arange(ENTRIES))
    if kind == "funcfl":
        head, tables = ["DATE: a made-up metal", element, sizes], [first, charge(r), density(r)]
    else:
        head = ["A made-up metal", "", "# for tests", "1 Ni", sizes, element]
        tables = [first, density(r), HARTREE_BOHR * charge(r) ** 2]
    rows = np.concatenate(tables).reshape(-1, 5)
    return "\n".join([*head, *(" ".join(f"{x:24.16E}" for x in row) for row in rows), ""])


def result_of(job):
    assert job.returncode == 0, job.stderr
    return json.loads(job.stdout)


def energies(result):
    return np.array([[row[key] for key in ENERGIES] for row in result["rows"]])

import gzip
import itertools
import re

import numpy as np
import pytest
from formats.schemas import check
from spread import simulating
from spread.simulating import energies, potential_file, result_of

FUNCFL, SETFL = potential_file("funcfl"), potential_file("setfl")


@pytest.fixture
def comd(hotloop, tmp_path):
    def run(contents, kind, *flags):
        (tmp_path / "metal").write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        words = f"comd -e -d . -p metal -t {kind} -x 3 -y 3 -z 3 -N 4 -n 4 --json".split()
        return hotloop(*words, *flags)

    return run


def test_both_formats_give_the_energy_of_the_functions_in_them(comd):
    sites = np.array([x for x in itertools.product(range(-3, 4), repeat=3) if sum(x) % 2 == 0])
    r = 3.5 / 2 * np.linalg.norm(sites, axis=1)
    r = r[(r > 0) & (r <= simulating.CUTOFF)]
    pairs = simulating.HARTREE_BOHR * simulating.charge(r) ** 2 / r
    expected = pairs.sum() / 2 + simulating.embedding(simulating.density(r).sum())

    funcfl, setfl = result_of(comd(FUNCFL, "funcfl")), result_of(comd(SETFL, "setfl"))
    assert check("comd", funcfl)["rows"][0]["potential"] == pytest.approx(expected, abs=1e-6)
    assert np.abs(energies(funcfl) - energies(setfl)).max() < 1e-12
    for result in (funcfl, setfl):
        assert (result["potential"]["species"], result["potential"]["mass_amu"]) == ("Ni", 58.7)


def rewrapped(text, separator):
    *head, tables = text.split("\n", 6)
    return "\n".join([*head, separator.join(tables.split())])


@pytest.mark.parametrize(
    "saved",
    [
        SETFL.replace("\n", "\r\n"),
        SETFL.replace("\n", "\r"),
        SETFL.encode("utf-8-sig"),
        SETFL.encode("utf-16"),
        SETFL.replace("made-up", "Å").encode("latin-1"),
        gzip.compress(SETFL.encode()),
        re.sub(r"E([+-])", r"D\1", SETFL),
        SETFL.replace("FCC", "fcc  # as published").replace("1 Ni", "\t1\tNi ") + "\n\n",
        rewrapped(SETFL, "\n"),
        rewrapped(SETFL, "\t"),
    ],
    ids="crlf cr bom utf-16 latin-1 gzip fortran loose column line".split(),
)
def test_a_file_as_people_save_it_gives_the_same_run(comd, saved):
    clean, other = (energies(result_of(comd(text, "setfl"))) for text in (SETFL, saved))
    assert (clean == other).all()


@pytest.mark.parametrize(
    ("contents", "kind", "message"),
    [
        ("", "funcfl", "metal is empty"),
        ("a comment\n", "funcfl", "metal:2: the file is cut off"),
        (FUNCFL[: FUNCFL.index("\n", 15000)], "funcfl", "metal:123: the file is cut off"),
        (SETFL[:-5], "setfl", "metal:246: the file seems cut off inside its last number"),
        (SETFL.rsplit(maxsplit=3)[0] + " 0.5 0.25 0.35", "setfl", "seems cut off"),
        (SETFL + "0.0\n", "setfl", "metal:247: there are more entries"),
        (SETFL.replace("1 Ni", "2 Ni Al"), "setfl", "metal:4: the file has 2 elements"),
        (SETFL, "funcfl", "metal:4: this lists elements, as setfl does; give -t setfl"),
        (FUNCFL, "setfl", "is the file funcfl?"),
        (SETFL.replace("FCC", "bcc"), "setfl", "metal:6: the lattice is 'bcc'"),
        (FUNCFL.replace("58.7", "-1"), "funcfl", "metal:2: the mass is -1"),
        (FUNCFL.replace("400 ", "9999999999 ", 1), "funcfl", "metal:3: the number of densities"),
        (FUNCFL.replace("-1.1000000000000001E-01", "NaN"), "funcfl", "metal:4: expected an entry"),
        (FUNCFL.replace(" 3.5 ", " 0 "), "funcfl", "give --lat"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_by_name_and_line(comd, contents, kind, message):
    job = comd(contents, kind)
    assert (job.returncode, job.stdout) == (2, "") and message in job.stderr


def test_a_label_hides_the_folder(comd, tmp_path):
    job = comd(FUNCFL, "funcfl", "--host-label", "lab", "-d", tmp_path)
    assert result_of(job)["potential"]["file"] == "metal" and tmp_path.name not in job.stdout


def test_the_report_cannot_replace_the_file(comd, tmp_path):
    assert comd(FUNCFL, "funcfl", "--out", "metal").returncode == 2
    assert (tmp_path / "metal").read_text() == FUNCFL

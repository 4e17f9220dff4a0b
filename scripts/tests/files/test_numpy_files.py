"""The readers and writers, against the files of NumPy and SciPy themselves."""

import gzip
import json

import numpy as np
import pytest
import scipy.io
import scipy.sparse

RANDOM = np.random.default_rng(1)
A = RANDOM.uniform(-1, 1, (37, 37))
TYPES = ["f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"]


@pytest.fixture
def read(hotloop, tmp_path):
    """A file's exact values, as the solution of I X = B."""

    def solution(name, rows):
        np.save(tmp_path / "identity.npy", np.eye(rows))
        ran = hotloop("solve", "identity.npy", "--rhs", name, "--json")
        assert (ran.returncode, ran.stderr) == (0, "")
        return np.array(json.loads(ran.stdout)["x"]).T

    return solution


@pytest.mark.parametrize("code", TYPES)
def test_npy_of_every_type_order_and_version(read, tmp_path, code):
    if code[0] in "iu":
        limits = np.iinfo(code)
        values = RANDOM.integers(limits.min, limits.max, (35, 3), dtype=code, endpoint=True)
    else:
        values = A[:35, :3] > 0 if code == "b1" else A[:35, :3] * [1, 1e-6, 1e4]
    for version, endian, order in [(1, "<", "C"), (2, ">", "C"), (3, "<", "F"), (1, ">", "F")]:
        array = values.astype(endian + code, order=order)
        with open(tmp_path / "b.npy", "wb") as file:
            np.lib.format.write_array(file, array, version=(version, 0))
        assert np.array_equal(read("b.npy", 35), array.astype(float))


@pytest.mark.parametrize(
    "name, options",
    [
        ("a.txt", {}),
        ("a.txt.gz", {"header": "made by\nsavetxt", "footer": "end"}),
        ("a.csv", {"delimiter": ",", "header": ",".join("x" * 37), "comments": ""}),
        ("a.tsv", {"delimiter": "\t", "newline": "\r\n", "encoding": "utf-16"}),
    ],
)
def test_savetxt(read, hotloop, tmp_path, name, options):
    np.savetxt(tmp_path / name, A, **options)
    assert np.array_equal(read(name, 37), A)
    x = json.loads(hotloop("solve", name, "--json").stdout)["x"]
    assert np.allclose(A @ x, 1, rtol=0, atol=1e-11)


@pytest.mark.parametrize("sparse", [False, True])
def test_mmwrite(read, tmp_path, sparse):
    whole = (A * 100).astype(int)
    for matrix in [A, A + A.T, A - A.T, whole, whole + whole.T, np.abs(whole).astype("u4")]:
        scipy.io.mmwrite(tmp_path / "a.mtx", scipy.sparse.coo_matrix(matrix) if sparse else matrix)
        assert np.array_equal(read("a.mtx", 37), matrix)


@pytest.mark.parametrize("shape", [(37,), (37, 3)])
@pytest.mark.parametrize("precision, dtype", [("f32", np.float32), ("f64", np.float64)])
def test_out_loses_no_digit(hotloop, tmp_path, shape, precision, dtype):
    np.save(tmp_path / "a.npy", A)
    np.save(tmp_path / "b.npy", RANDOM.normal(size=shape))
    loaders = {
        "npy": np.load,
        "mtx": lambda file: scipy.io.mmread(file).reshape(shape),
        "csv": lambda file: np.loadtxt(file, delimiter=","),
        "tsv": lambda file: np.loadtxt(file, delimiter="\t"),
        "txt": np.loadtxt,
    }
    for extension, load in loaders.items():
        for name, opener in [(f"x.{extension}", open), (f"x.{extension}.gz", gzip.open)]:
            flags = ["--rhs", "b.npy", "--precision", precision, "--out", name, "--json"]
            x = np.array(json.loads(hotloop("solve", "a.npy", *flags).stdout)["x"]).T
            with opener(tmp_path / name, "rb") as file:
                assert np.array_equal(load(file).astype(dtype), x), name


@pytest.mark.parametrize(
    "array, cause",
    [
        (np.eye(2, dtype=complex), "complex"),
        (np.ones((2, 3)), "2 x 3, not square"),
        (np.ones((2, 2, 2)), "3 dimensions"),
        (np.ones((0, 0)), "negative or zero"),
        (np.array([[1, np.nan], [0, 1]]), "non-finite value at (1,2)"),
        (np.array([[1, np.inf], [0, 1]], "f2", order="F"), "non-finite value at (1,2)"),
        (np.eye(2) * 1e99, "too large for f32"),
        (np.eye(2, dtype=object), "'|O' is not supported"),
        (np.zeros((2, 2), dtype="f8,f8"), "'structured' is not supported"),
    ],
)
def test_other_arrays_are_refused(hotloop, tmp_path, array, cause):
    np.save(tmp_path / "a.npy", array)
    ran = hotloop("solve", "a.npy", "--precision", "f32")
    assert ran.returncode == 2
    assert cause in ran.stderr


def test_damaged_and_foreign_files_are_refused(hotloop, tmp_path):
    np.save(tmp_path / "a.npy", A)
    whole = (tmp_path / "a.npy").read_bytes()
    (tmp_path / "short").write_bytes(whole[:-1])
    (tmp_path / "twice").write_bytes(whole * 2)
    (tmp_path / "header").write_bytes(whole.replace(b"False", b"Maybe"))
    np.savez(tmp_path / "a.npz", A)
    scipy.io.savemat(tmp_path / "a.mat", {"A": A})
    for name, cause in {
        "short": "1369 entries declared, 1368 present",
        "twice": "more after the 1369 entries",
        "header": "header is damaged",
        "a.npz": "zip archive",
        "a.mat": "MAT-file",
    }.items():
        ran = hotloop("solve", name)
        assert ran.returncode == 2
        assert cause in ran.stderr

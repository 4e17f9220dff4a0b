"""CPack's packages. Their commands run read-only, with no checkout, no build and no network."""

import json
import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from docs.pages import Page
from install.installing import ROOT, output_of

pytestmark = pytest.mark.slow

ISOLATE = """
set -e
ip link set lo up
mount --bind -o ro "$1" "$1"
mount -t tmpfs none "$2"
mount -t tmpfs none "$3"
shift 3
exec "$@"
"""
STUDY = """
kernels = ["cholesky"]
variants = ["reference"]
sizes = [16]
threads = [1]
rounds = 1

[[toolchain]]
name = "gcc"
cxx = "g++"
flags = "-O1"
"""
BRIEFLY = "--size 16 --precision f64 --threads 1 --no-ceilings --benchmark_min_time=0.001"


@pytest.fixture(scope="module")
def packages(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    # Told of any generator but Make, CPack does not rebuild the programs under the other tests.
    options = ["--config", build / "CPackConfig.cmake", "-D", "CPACK_CMAKE_GENERATOR=Ninja"]
    output_of("cpack", *options, "-B", folder)
    return folder


@pytest.fixture(scope="module")
def unpacked(packages):
    (archive,) = packages.glob("*.tar.gz")
    output_of("tar", "-xf", archive, "-C", packages)
    return (packages / archive.name.removesuffix(".tar.gz")).rename(packages / "un packed")


@pytest.fixture
def isolated(unpacked, build, tmp_path):
    unshare = ["unshare", "--mount", "--net", *(["--map-root-user"] if os.getuid() else [])]
    words = [*unshare, "sh", "-c", ISOLATE, "sh", unpacked, build, ROOT]
    if subprocess.call([*words, "true"], stderr=subprocess.DEVNULL):
        pytest.skip("hiding the checkout needs iproute2, and the right to make namespaces")
    links = tmp_path / "links"
    links.mkdir()
    for program in (unpacked / "bin").iterdir():
        (links / program.name).symlink_to(program)
    env = {**os.environ, "PATH": f"{links}:{os.environ['PATH']}", "HOTLOOP_PEERS": "none"}
    del env["HOTLOOP_PROGRAM"]
    return lambda line: output_of(*words, "sh", "-ec", line, cwd=tmp_path, env=env)


def test_the_archive_holds_nothing_of_the_checkout(unpacked, build):
    for path in unpacked.rglob("*"):
        assert path.name not in ("__pycache__", "workload.cpp", "cases.cpp")
        assert path.resolve().is_relative_to(unpacked.resolve())
        if path.is_file() and path.parent.name != "dependencies":  # conda's files name their prefix
            assert not any(os.fsencode(one) in path.read_bytes() for one in (ROOT, build)), path
    for name in ("docs/library.md", "examples/studies/quick.toml", "schemas/bench.schema.json"):
        assert (unpacked / "share/hotloop" / name).is_file()


def test_the_archive_has_what_the_manual_names(unpacked):
    root = unpacked / "share/hotloop"
    for program in (*root.glob("examples/cluster/*.sbatch"), root / "scripts/fetch-peers"):
        assert os.access(program, os.X_OK)
    for page in (root / "README.md", *root.glob("docs/*.md")):
        links = map(urlsplit, Page(page.name, page.read_text()).links)
        missing = [one for one in links if not (one.scheme or (page.parent / one.path).exists())]
        assert not missing or page.name == "architecture.md", page  # which is about the source


def test_it_finds_the_peers_that_its_own_script_fetches(unpacked, tmp_path):
    copy = shutil.copytree(unpacked, tmp_path / "copy", symlinks=True)
    peers = copy / "share/hotloop/.deps/peers/lib"
    peers.mkdir(parents=True)
    (peers / "libopenblas.so.0").symlink_to(next(copy.glob("lib*/libhotloop_lapack.so")))
    env = {name: value for name, value in os.environ.items() if name != "HOTLOOP_PEERS"}
    line = f"bench --kernel cholesky --variant openblas {BRIEFLY} --json"
    ran = json.loads(output_of(copy / "bin/hotloop", *line.split(), env=env))
    assert ran["context"]["hotloop"]["peers"][0]["library"].startswith(str(copy))


def test_bench_compare_and_report(isolated, tmp_path):
    isolated(f"hotloop bench --kernel cholesky --variant best,eigen {BRIEFLY} --out run.json")
    rows = json.loads((tmp_path / "run.json").read_text())["benchmarks"]
    assert any(row["name"].startswith("cholesky/eigen/") for row in rows)
    assert len(json.loads(isolated("hotloop compare run.json run.json --json"))["comparisons"]) == 2
    isolated("hotloop report run.json --out run.html --no-files")
    assert "cholesky" in (tmp_path / "run.html").read_text()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("solve a.csv --json", '"ok"'),
        ("gaussian -s 4", "final solution"),
        ("cholesky --dataset MINI --dump 2>&1", "begin dump"),
        ("comd -x 6 -y 6 -z 6 -N 1", "Total Energy"),
        ("validate --quick --kernel advance_position_packed", "advance_position_packed"),
        ("machine --json", '"scalar"'),
        ("loops --kernel advance_position --variant reference --no-measure", "reference.cpp:"),
        ("study study.toml --out out --json", '"status": "ok"'),
        ("submit study.toml --out out --dry-run", "un packed/bin/hotloop"),
    ],
)
def test_a_command(isolated, tmp_path, command, expected):
    (tmp_path / "a.csv").write_text("4,2\n2,5\n")
    (tmp_path / "study.toml").write_text(STUDY)
    assert expected in isolated(f"hotloop {command}")


def test_mpi(isolated, unpacked):
    if not (unpacked / "bin/hotloop-mpi").exists():
        pytest.skip("hotloop-mpi is not built (Debian: libopenmpi-dev)")
    mpirun = "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader -n 2"
    flags = f"--kernel lu --variant best {BRIEFLY} --no-fail-on-slow --json"
    printed = isolated(f"{mpirun} hotloop-mpi bench {flags}")
    assert {row["rank"] for row in json.loads(printed)["benchmarks"]} == {0, 1}


def test_the_debian_packages(packages, unpacked, tmp_path):
    debs = {deb.name.partition("_")[0]: deb for deb in packages.glob("*.deb")}
    if not debs:
        pytest.skip("CPack makes them only where dpkg-shlibdeps is (Debian: dpkg-dev)")
    depends = {name: output_of("dpkg-deb", "--field", deb, "Depends") for name, deb in debs.items()}
    for needed in ("libc6", "libstdc++6", "libhwloc", "libbenchmark", "python3-venv"):
        assert needed in depends["hotloop"]
    assert "mpi" not in depends["hotloop"]
    if "hotloop-mpi" in debs:
        assert "hotloop (= " in depends["hotloop-mpi"] and "mpi" in depends["hotloop-mpi"]

    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    for deb in debs.values():
        output_of("dpkg-deb", "--extract", deb, tmp_path)
    needs_cuda = ("cublas.so", "cusolver.so")
    assert names(tmp_path / "usr") == {one for one in names(unpacked) if one.name not in needs_cuda}
    assert output_of(tmp_path / "usr/bin/hotloop", "--version").startswith("hotloop 1.")

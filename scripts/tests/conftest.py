import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_runtest_setup(item):
    if item.get_closest_marker("alone") and "PYTEST_XDIST_WORKER" in os.environ:
        pytest.skip("needs the CPUs to itself: scripts/pytest -n 0 -m alone")


@pytest.fixture(scope="session", autouse=True)
def program():
    path = Path(os.environ.setdefault("HOTLOOP_PROGRAM", str(ROOT / "build/release/bin/hotloop")))
    assert path.exists(), "build hotloop first, or name it in HOTLOOP_PROGRAM"
    return path


@pytest.fixture(scope="session")
def reference_data():
    """Other people's data, which is not part of this project."""
    folder = Path(os.environ.get("HOTLOOP_REFERENCE_DATA", ROOT.parent / "shared"))
    if not (folder / "golden").is_dir():
        pytest.skip(f"no reference data in {folder}")
    return folder


@pytest.fixture
def hotloop(program, tmp_path):
    """Runs the program as a user would, in an empty folder."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            check=False,
            **options,
        )

    return run


@pytest.fixture
def compile_library(tmp_path):
    """Makes a shared library of some C, and returns its path."""

    def make(name, source, *flags):
        words = ["cc", "-shared", "-fPIC", "-w", "-x", "c", "-", "-o", tmp_path / name, *flags]
        subprocess.run(words, input=source, text=True, check=True)
        return str(tmp_path / name)

    return make

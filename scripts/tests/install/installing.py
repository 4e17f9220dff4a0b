import subprocess
from pathlib import Path
from shutil import which

import pytest

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples/library"


def output_of(*words, **options):
    """Of a command that must succeed."""
    if not which(words[0]) and "/" not in str(words[0]):
        pytest.skip(f"{words[0]} is not installed")
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_move(build, folder, *options):
    output_of("cmake", "--install", build, "--prefix", folder / "first", *options)
    return (folder / "first").rename(folder / "moved here")


def check_examples(folder):
    for name in ("solve_c", "solve_cpp"):
        assert output_of(folder / name) == "x = 1 2 3\n"

"""How a command finds its Python. Nothing here needs a network."""

import os
import sys
import venv

import pytest
from results.result_files import repetitions, write_result

from hotloop_tools.support.environment import python_with
from hotloop_tools.support.errors import Refusal


@pytest.fixture
def result(tmp_path):
    return write_result(tmp_path / "run.json", repetitions("a", [1, 1, 1]))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_named_python_needs_no_set_up(hotloop, result, cache):
    done = hotloop("compare", result, result, env={"HOTLOOP_PYTHON": sys.executable})
    assert done.returncode == 0 and "1 same" in done.stdout
    assert not cache.exists()


@pytest.mark.parametrize(
    ("command", "modules"),
    [
        ("compare run.json run.json", ["numpy"]),
        ("report run.json --out page.html", ["matplotlib", "numpy", "jinja2"]),
        ("loops loop.s", ["iced_x86", "elftools"]),
    ],
)
def test_a_missing_module_is_named(hotloop, tmp_path, result, command, modules):
    venv.create(tmp_path / "bare", symlinks=True)
    python = str(tmp_path / "bare/bin/python")
    done = hotloop(*command.split(), env={"HOTLOOP_PYTHON": python, "PYTHONPATH": ""})
    assert done.returncode == 2
    assert done.stderr in [f"hotloop: {python} lacks the module {name}\n" for name in modules]


def test_a_cache_that_cannot_be_made_is_refused(hotloop, result, cache):
    cache.write_text("a file")
    done = hotloop("compare", result, result, env={"HOTLOOP_PYTHON": ""})
    assert done.returncode == 2
    assert done.stderr.endswith("Not a directory. XDG_CACHE_HOME chooses another place\n")


def test_a_failed_set_up_is_redone_and_a_finished_one_is_kept(tmp_path, cache, monkeypatch):
    """With a Python whose venv and pip only log their calls, since the real ones take seconds."""
    python, calls, offline = tmp_path / "python", tmp_path / "calls", tmp_path / "offline"
    python.write_text(f"""#!/bin/sh
echo "$2" >> '{calls}'
if [ "$2" = venv ]; then mkdir -p "$3/bin" && cp "$0" "$3/bin"; else [ ! -e '{offline}' ]; fi
""")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    requirements = tmp_path / "requirements.txt"
    requirements.write_text("one==1")

    offline.touch()
    with pytest.raises(Refusal, match="could not install .* in HOTLOOP_PYTHON"):
        python_with(requirements)
    offline.unlink()
    made = python_with(requirements)
    assert made.is_relative_to(cache) and python_with(requirements) == made
    assert calls.read_text().split() == ["venv", "pip"] * 2

    requirements.write_text("one==2")
    assert python_with(requirements) != made

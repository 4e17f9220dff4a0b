"""A virtual environment with pinned packages, made on first use with the standard library alone."""

import fcntl
import hashlib
import os
import platform
import shutil
import sys
from pathlib import Path

from hotloop_tools.support.ending import status_of
from hotloop_tools.support.errors import SUCCESS, Refusal
from hotloop_tools.support.programs import run
from hotloop_tools.support.text import complain


def _folder_for(requirements: Path) -> Path:
    # A home folder may be shared by nodes of different kinds.
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()[:12]
    version = ".".join(platform.python_version_tuple()[:2])
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    return cache / "hotloop" / f"python{version}-{platform.machine()}-{digest}"


def _run_step(what: str, command: list[str]) -> None:
    if run(command, stdout="shown").failed:
        raise Refusal(
            f"could not {what} (see above). Or name a Python that has the packages"
            " in HOTLOOP_PYTHON"
        )


def ready_python(requirements: Path) -> Path | None:
    """The interpreter of `python_with`, if it has been set up."""
    folder = _folder_for(requirements)
    python = folder / "bin/python"
    return python if (folder / "complete").exists() and python.exists() else None


def python_with(requirements: Path) -> Path:
    """An interpreter that has these packages."""
    if ready := ready_python(requirements):
        return ready
    folder = _folder_for(requirements)
    python = folder / "bin/python"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with open(f"{folder}.lock", "wb") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            if not ready_python(requirements):
                complain(f"installing Python packages into {folder}; this happens once")
                shutil.rmtree(folder, ignore_errors=True)
                _run_step("make a virtual environment", [sys.executable, "-m", "venv", str(folder)])
                pip = [str(python), "-Im", "pip", "--quiet", "--disable-pip-version-check"]
                _run_step(f"install {requirements}", [*pip, "install", "-r", str(requirements)])
                (folder / "complete").touch()
    except OSError as error:
        raise Refusal(
            f"cannot set up {folder}: {error.strerror}. XDG_CACHE_HOME chooses another place"
        ) from error
    return python


def _print_python() -> int:
    print(python_with(Path(sys.argv[1])))
    return SUCCESS


if __name__ == "__main__":
    sys.exit(status_of(_print_python))

"""Runs a command: `hotloop_tools/COMMAND/command.py`, which has `declare` and `run`.

A command that also has `PASSED_ON` gets the words after "--" as the argument of that name.
"""

import argparse
import importlib
import os
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from hotloop_tools.support.environment import python_with, ready_python
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.installation import PACKAGE, source_folder

_REQUIREMENTS = PACKAGE / "requirements.txt"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(message)


def _restart_in(python: Path, arguments: list[str]) -> NoReturn:
    # -E keeps the PYTHONPATH of a cluster's modules from replacing the pinned packages.
    command = [str(python), "-E", str(PACKAGE), *arguments]
    os.execve(python, command, {**os.environ, "HOTLOOP_PYTHON": str(python)})


def _load(name: str) -> tuple[ModuleType, _Parser]:
    command = importlib.import_module(f"hotloop_tools.{name}.command")
    parser = _Parser(
        prog=f"hotloop {name}",
        description=command.__doc__,
        epilog=f"docs/ and examples/ are in {source_folder()}.\n\nExample:\n  {command.EXAMPLE}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.declare(parser)
    return command, parser


def _complete(name: str, previous: str) -> int:
    """Lists the values of the flag `previous` if it takes one, and otherwise the flags."""
    _, parser = _load(name)
    flags = {
        flag: action
        for action in parser._actions
        for flag in action.option_strings
        if action.help != argparse.SUPPRESS
    }
    takes_value = previous in flags and flags[previous].nargs != 0
    for word in (flags[previous].choices or ()) if takes_value else flags:
        print(word)
    return 0


def _run(name: str, arguments: list[str]) -> int:
    command, parser = _load(name)
    if hasattr(command, "PASSED_ON"):
        # argparse cannot keep what follows "--" apart from other positional arguments.
        end = arguments.index("--") if "--" in arguments else len(arguments)
        parser.set_defaults(**{command.PASSED_ON: arguments[end + 1 :]})
        arguments = arguments[:end]
    status: int = command.run(parser.parse_args(arguments))
    return status


def launch(arguments: list[str]) -> int:
    completing = arguments[0] == "--complete"
    if not os.environ.get("HOTLOOP_PYTHON"):
        # Pressing Tab must not install anything.
        python = (ready_python if completing else python_with)(_REQUIREMENTS)
        if python:
            _restart_in(python, arguments)
    if completing:
        return _complete(arguments[1], arguments[-1])
    return _run(arguments[0], arguments[1:])

"""Asks the hotloop program to apply one of its rules, which drivers/commands/rules.cpp lists."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from hotloop_tools.support.errors import REFUSED, Refusal
from hotloop_tools.support.installation import program
from hotloop_tools.support.programs import run

# Python keeps a byte that is not UTF-8 as a surrogate, which travels as a private-use character.
_SURROGATES, _PRIVATE, _SHIFT = "[\ud800-\udfff]", "[\U0010f800-\U0010ffff]", 0x102000


def _shifted(text: str, characters: str, shift: int) -> str:
    if text.isascii():
        return text
    return re.sub(characters, lambda found: chr(ord(found[0]) + shift), text)


def ask(rule: str, settings: Mapping[str, object], items: Iterable[object]) -> Any:
    """Raises ValueError for what the rule cannot take."""
    lines = (json.dumps(one, ensure_ascii=False, allow_nan=False) for one in (settings, *items))
    done = run([program(), "--rule", rule], _shifted("\n".join(lines), _SURROGATES, _SHIFT))
    if done.failed:
        why = done.stderr.strip().removeprefix("hotloop: ") or done.ending
        if done.returncode == REFUSED and why != "out of memory":
            raise ValueError(why)
        raise Refusal(f"hotloop --rule {rule} failed: {why}")
    return json.loads(_shifted(done.stdout, _PRIVATE, -_SHIFT))


def host_lists(groups: Iterable[list[str]]) -> list[str]:
    """Each as Slurm writes it: cn[01-04,07]."""
    return list(ask("list-hosts", {}, groups))

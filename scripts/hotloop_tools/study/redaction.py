"""--host-label: takes out of the published files whatever tells whose machine they came from."""

import getpass
import os
import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from hotloop_tools.study.definition import Study
from hotloop_tools.study.folder import Folder
from hotloop_tools.support.installation import data_folder, program
from hotloop_tools.support.manifest import read_manifest

# Whatever a shell, a C string or LLVM's IR may make of one unusual character.
_ESCAPED = r"""(?:'"'"'|(?:\\[0-7]{3}){1,4}|(?:\\[0-9A-F]{2}){1,4}|\\?%s|\ufffd|\?{1,4})"""


def _path_pattern(path: str) -> re.Pattern[str]:
    parts = [
        re.escape(c) if c.isascii() and (c.isalnum() or c in "/._-") else _ESCAPED % re.escape(c)
        for c in path
    ]
    return re.compile("".join(parts) + r"(?![\w-]|\.\w)")


def _user_names() -> list[str]:
    names = [os.environ.get(variable, "") for variable in ("USER", "LOGNAME", "SUDO_USER")]
    with suppress(KeyError, OSError):  # a container's user may have no name
        names.append(getpass.getuser())
    return names


class Redactor:
    """Without a label, it changes nothing."""

    def __init__(
        self, label: str | None, study: Study, folder: Folder, hosts: Iterable[str]
    ) -> None:
        self.label = label
        self._paths: list[tuple[re.Pattern[str], str]] = []
        self._names: dict[str, str] = {}
        if label is None:
            return
        places = [
            (Path(os.path.expanduser("~")), "$HOME"),
            (study.path.parent, "$STUDY_FOLDER"),
            (data_folder(), "$HOTLOOP"),
            (read_manifest().root.parent, "$HOTLOOP"),
            (program(), "hotloop"),
            (folder.root, "$OUT"),
        ]
        words = {str(form): word for path, word in places for form in (path, path.resolve())}
        for path in sorted(words, key=len, reverse=True):
            if path.startswith("/") and path != "/":
                self._paths.append((_path_pattern(path), words[path]))
        self._names = dict.fromkeys(map(str.lower, _user_names()), "user")
        for host in map(str.lower, [*hosts, platform.node()]):
            self._names |= dict.fromkeys([host, host.partition(".")[0]], label)
        self._names.pop("", None)

    def _replace(self, text: str, around_name: str) -> str:
        for pattern, word in self._paths:
            text = pattern.sub(word, text)
        if not self._names:
            return text
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        return re.sub(
            around_name % names,
            lambda found: self._names[found[0].lower()],
            text,
            flags=re.I | re.A,
        )

    def text(self, text: str) -> str:
        return self._replace(text, r"(?<![A-Za-z0-9$])(?:%s)(?![A-Za-z0-9])")

    def code(self, text: str) -> str:
        """Here a name counts only as a part of a path: a user may be called root, or add."""
        return self._replace(text, r"(?<=/)(?:%s)(?=[/.])")

    def strings(self, value: Any, *, is_code: bool = False) -> Any:
        """The same for every string in some JSON."""
        if isinstance(value, str):
            return self.code(value) if is_code else self.text(value)
        if isinstance(value, dict):
            return {key: self.strings(item, is_code=is_code) for key, item in value.items()}
        if isinstance(value, list):
            return [self.strings(item, is_code=is_code) for item in value]
        return value

    def fields(self, record: dict[str, Any], *keys: str) -> None:
        """Only free text, since a host may well be called cholesky."""
        for key in keys:
            if key in record:
                record[key] = self.strings(record[key])

    def machine(self, facts: dict[str, Any]) -> None:
        self.fields(facts, "build", "environment", "warnings")
        self.fields(facts["processor"], "operating_system")

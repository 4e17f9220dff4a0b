"""--host-label: takes out of the published files whatever tells whose machine they came from."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from hotloop_tools.results.documents import Json
from hotloop_tools.study.definition import Study
from hotloop_tools.study.folder import Folder
from hotloop_tools.support.installation import data_folder, program
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.support.rules import ask

Value = TypeVar("Value")
Kind = Literal["text", "code", "machine"]


class Redactor:
    """Names a study's folders to the program, which does the rest. No label changes nothing."""

    def __init__(self, label: str | None, study: Study, folder: Folder, host: str) -> None:
        places = [
            (Path(os.path.expanduser("~")), "$HOME"),
            (study.path.parent, "$STUDY_FOLDER"),
            (data_folder(), "$HOTLOOP"),
            (read_manifest().root.parent, "$HOTLOOP"),
            (program(), "hotloop"),
            (folder.root, "$OUT"),
        ]
        folders = {str(form): word for path, word in places for form in (path, path.resolve())}
        self._settings = {"label": label, "hosts": [host], "folders": folders}

    def _all(self, values: Sequence[Value], kind: Kind) -> Sequence[Value]:
        if not self._settings["label"] or not values:
            return values
        return list(ask("redact", {**self._settings, "kind": kind}, values))

    def clean(self, value: Value, kind: Kind = "text") -> Value:
        """A string, or every string in some JSON."""
        return self._all([value], kind)[0]

    def fields(self, records: Iterable[Json], *keys: str) -> None:
        """Only free text, since a host may well be called cholesky."""
        places = [(record, key) for record in records for key in keys if record.get(key)]
        values = self._all([record[key] for record, key in places], "text")
        for (record, key), value in zip(places, values, strict=True):
            record[key] = value

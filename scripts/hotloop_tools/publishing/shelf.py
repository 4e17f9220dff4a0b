"""The folder results/, in which one subfolder at a time is replaced whole or not at all."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.publishing.pages import index_page
from hotloop_tools.publishing.survey import Survey
from hotloop_tools.support.errors import Refusal
from hotloop_tools.support.files import write_file

MOST_BYTES = 5_000_000
_GENERATED = ("*.json", "*.svg", "logs", "code", "crashes")


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@dataclass(frozen=True)
class Shelf:
    root: Path

    def folders(self) -> dict[str, Path]:
        return {path.parent.name: path.parent for path in sorted(self.root.glob("[!.]*/*.json"))}

    def is_study(self, name: str) -> bool:
        return (self.root / name / "study.json").exists()

    def surveys(self) -> dict[str, Survey]:
        """Of each folder that is not a study."""
        folders = self.folders().items()
        return {name: Survey.load(folder) for name, folder in folders if not self.is_study(name)}

    def name_for(self, processor: str, wanted: str | None) -> str:
        """By default the folder that this processor has, or else a new one named after it."""
        taken = {name: survey.device for name, survey in self.surveys().items()}
        own = next((name for name, other in taken.items() if other == processor), None)
        words = re.sub(r"\((r|tm)\)|@[^(]*|\b(cpu|processor|family|model)\b", "", processor.lower())
        name = wanted or own or "-".join(re.findall(r"[a-z0-9]+", words))
        if self.is_study(name) or taken.get(name, processor) != processor:
            holds = taken.get(name, "a study")
            raise Refusal(f"{self.root / name} holds {holds}, not {processor}: give another NAME")
        return name

    @contextmanager
    def replacing(self, name: str) -> Iterator[Path]:
        """Gives a folder to fill, which has whatever people wrote in the old one."""
        self.root.mkdir(parents=True, exist_ok=True)
        folder = self.root / name
        with tempfile.TemporaryDirectory(prefix=".publishing-", dir=self.root) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            if folder.exists():
                shutil.copytree(folder, new, ignore=shutil.ignore_patterns(*_GENERATED))
            new.mkdir(exist_ok=True)
            yield new
            folders = self.folders() | {name: new}
            if (size := sum(map(size_of, folders.values()))) > MOST_BYTES:
                raise Refusal(f"{self.root} would have {size:,} bytes, and may have {MOST_BYTES:,}")
            index = index_page(folders)
            try:
                if folder.exists():
                    folder.rename(old)
                new.rename(folder)
            finally:
                if old.exists() and not folder.exists():
                    old.rename(folder)
        write_file(self.root / "README.md", index)

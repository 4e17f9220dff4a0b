"""The kernel library's sources, as kernels/CMakeLists.txt lists them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hotloop_tools.results.documents import check_format_version, read_document, reading
from hotloop_tools.support.installation import data_folder


@dataclass(frozen=True)
class Unit:
    """One run of the compiler."""

    name: str  # of its object, assembly and IR
    source: Path
    flags: tuple[str, ...] = ()
    holds_kernels: bool = False


@dataclass(frozen=True)
class Manifest:
    root: Path
    version: str
    soname: str
    flags: list[str]
    core: list[str]
    tuned_core: list[str]
    folders: dict[str, list[str]]  # the kernels in each
    on_cells: list[str]  # the kernels that take --cells for --size
    isas: dict[str, list[str]]  # the flags of each

    @property
    def kernels(self) -> list[str]:
        return [kernel for kernels in self.folders.values() for kernel in kernels]

    @property
    def variants(self) -> list[str]:
        return ["reference", *self.isas]

    def kernel_unit(self, kernel: str, variant: str) -> Unit:
        return self._variant_unit(self._folder_of(kernel), variant)

    def units(self, kernels: Sequence[str], variants: Sequence[str]) -> list[Unit]:
        """What it takes to time and validate these kernels, the slowest to compile first."""
        folders = dict.fromkeys(map(self._folder_of, kernels))
        units = [
            self._variant_unit(needed, variant)
            for variant in sorted(variants, key=self.variants.index, reverse=True)
            for folder in folders
            for needed in self._called_from(folder, variant)
        ]
        plain = [*self.core, *(f"{folder}/interface.cpp" for folder in folders)]
        if any(variant in self.isas for variant in variants):
            plain += self.tuned_core
        for source in plain:
            units.append(Unit(source.removesuffix(".cpp").replace("/", "-"), self.root / source))
        return list(dict.fromkeys(units))

    def _folder_of(self, kernel: str) -> str:
        return next(folder for folder, kernels in self.folders.items() if kernel in kernels)

    def _variant_unit(self, folder: str, variant: str) -> Unit:
        name = f"{folder}-{variant}"
        if variant == "reference":
            return Unit(name, self.root / folder / "reference.cpp", holds_kernels=True)
        flags = (f"-I{self.root}/isa/{variant}", f"-DHOTLOOP_ISA={variant}", *self.isas[variant])
        return Unit(name, self.root / folder / "tuned.cpp", flags, holds_kernels=True)

    def _called_from(self, folder: str, variant: str) -> list[str]:
        """Itself, and any other kernel's folder whose header it or its C functions include."""
        files = self._variant_unit(folder, variant).source, self.root / folder / "interface.cpp"
        source = "".join(file.read_text(encoding="utf-8") for file in files)
        included = re.findall(r'^#include "(\w+)/', source, re.MULTILINE)
        return [folder, *(other for other in included if other in self.folders)]


@cache
def read_manifest() -> Manifest:
    path = data_folder() / "kernels.json"
    document = read_document(path)
    check_format_version(path, document)
    with reading(path):
        del document["format_version"]
        return Manifest((data_folder() / "kernels").resolve(), **document)

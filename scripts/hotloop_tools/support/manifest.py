"""The kernel library's sources, as kernels/CMakeLists.txt lists them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hotloop_tools.results.documents import check_format_version, read_document, reading
from hotloop_tools.support import catalogue
from hotloop_tools.support.installation import data_folder


def _folders_behind(kernel: catalogue.Kernel) -> list[str]:
    """Its own, and all that its calls can reach."""
    called = {one.folder: one for one in catalogue.kernels().values()}
    return [
        kernel.folder,
        *(x for name in kernel.calls_into for x in _folders_behind(called[name])),
    ]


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
    isas: dict[str, list[str]]  # the flags of each
    built: list[str]  # those of this architecture

    @property
    def variants(self) -> list[str]:
        return ["reference", *self.isas]

    def options(self, unit: Unit, own_flags: Sequence[str]) -> list[str]:
        """A compiler's own flags follow ours, and so prevail, but for an instruction set's."""
        headers = (self.root, self.root / "include", data_folder() / "generated")
        return [*self.flags, *(f"-I{one}" for one in headers), *own_flags, *unit.flags]

    def kernel_unit(self, kernel: str, variant: str) -> Unit:
        return self._variant_unit(catalogue.kernels()[kernel].folder, variant)

    def units(self, names: Sequence[str], variants: Sequence[str]) -> list[Unit]:
        """What it takes to time and validate these kernels, the slowest to compile first."""
        kernels = [catalogue.kernels()[name] for name in names]
        units = [
            self._variant_unit(folder, variant)
            for variant in sorted(variants, key=self.variants.index, reverse=True)
            for kernel in kernels
            for folder in _folders_behind(kernel)
        ]
        is_tuned = any(variant in self.isas for variant in variants)
        # As one unit, since their standard headers take longer to compile than they do.
        *others, last = (self.root / one for one in self.core + self.tuned_core * is_tuned)
        units.append(Unit("core", last, tuple(x for one in others for x in ("-include", str(one)))))
        for folder in (kernel.folder for kernel in kernels):
            units.append(Unit(f"{folder}-interface", self.root / folder / "interface.cpp"))
        return list(dict.fromkeys(units))

    def _variant_unit(self, folder: str, variant: str) -> Unit:
        name = f"{folder}-{variant}"
        if variant == "reference":
            return Unit(name, self.root / folder / "reference.cpp", holds_kernels=True)
        flags = (f"-I{self.root}/isa/{variant}", f"-DHOTLOOP_ISA={variant}", *self.isas[variant])
        return Unit(name, self.root / folder / "tuned.cpp", flags, holds_kernels=True)


@cache
def read_manifest() -> Manifest:
    path = data_folder() / "kernels.json"
    document = read_document(path)
    check_format_version(path, document)
    with reading(path):
        del document["format_version"]
        return Manifest((data_folder() / "kernels").resolve(), **document)

"""The [[kernel]] and [[variant]] tables of a study."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotloop_tools.study.toml_table import Table
from hotloop_tools.support import catalogue
from hotloop_tools.support.manifest import read_manifest
from hotloop_tools.user_code.formulas import evaluate
from hotloop_tools.user_code.signature import Signature, interpret
from hotloop_tools.user_code.syntax import parse_prototype

SOURCE = "source"  # what a user's kernel has where ours have a variant
LANGUAGES = {
    ".c": "c",
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".C"], "c++"),
    **dict.fromkeys(".f .for .f90 .f95 .f03 .f08 .F .F90 .F95 .F03 .F08".split(), "fortran"),
    ".ll": "ir",
    ".s": "assembler",
    ".S": "assembler-with-cpp",
}
_COMMON_KEYS = ["name", "sources", "flags", "link_flags"]
_KERNEL_KEYS = ["signature", "function", "values", "flops", "init", "tolerance"]
_FUNCTION = re.compile(r"(\w+::)*[A-Za-z_]\w*(<[\w:, ]+>)?", re.ASCII)


@dataclass(frozen=True)
class UserKernel:
    signature: Signature
    function: str  # as its source calls it
    flops: str
    init: str | None
    tolerance: float | None

    def sizes_among(self, sizes: Sequence[int]) -> list[int]:
        """One stands for all, if no parameter takes them."""
        return list(sizes if self.signature.sized else sizes[:1])

    def flops_at(self, size: int) -> float:
        flops = evaluate(self.flops, self.signature.values_at(size), is_whole=False)
        if flops < 0:
            raise ValueError(f"'{self.flops}' is negative at size {size}")
        return flops


@dataclass(frozen=True)
class UserCode:
    name: str
    sources: list[str]  # from the study's folder
    flags: str
    link_flags: str
    kernel: UserKernel | None  # or else it is a variant

    @property
    def languages(self) -> list[str]:
        return [LANGUAGES[Path(source).suffix] for source in self.sources]


def _function(table: Table, key: str) -> str | None:
    if key in table.values and not _FUNCTION.fullmatch(table.text(key)):
        table.refuse(key, f"must be the name of a function, not '{table.text(key)}'")
    return table.values.get(key)


def _read_kernel(table: Table) -> UserKernel:
    try:
        signature = interpret(parse_prototype(table.text("signature")), table.numbers("values"))
    except ValueError as error:
        table.refuse("signature", str(error))
    flops = table.values.get("flops", 0)
    return UserKernel(
        signature,
        _function(table, "function") or signature.function,
        str(flops) if type(flops) in (int, float) else table.text("flops"),
        _function(table, "init"),
        table.share("tolerance") if "tolerance" in table.values else None,
    )


def _read(table: Table, folder: Path, is_kernel: bool) -> UserCode:
    name, sources = table.name(), table.texts("sources")
    for source in sources:
        if Path(source).suffix not in LANGUAGES:
            table.refuse("sources", f"has {source}, which ends in none of .c .cpp .f .f90 .ll .s")
        if not (folder / source).resolve().is_file():
            table.refuse("sources", f"has {source}, and there is no such file from {folder}")
    kernel = _read_kernel(table) if is_kernel else None
    return UserCode(name, sources, table.flags("flags"), table.flags("link_flags"), kernel)


def read_user_code(top: Table, folder: Path) -> list[UserCode]:
    taken = [*catalogue.kernels(), *read_manifest().variants, "best", SOURCE]
    found = []
    for key, keys in ("kernel", _COMMON_KEYS + _KERNEL_KEYS), ("variant", _COMMON_KEYS):
        for table in top.tables(key, keys):
            found.append(code := _read(table, folder, is_kernel=key == "kernel"))
            if code.name.lower() in taken:
                table.refuse("name", f"cannot be '{code.name}', which is taken")
            taken.append(code.name.lower())
    return found


def require_sizes(top: Table, users: Sequence[UserCode], sizes: Sequence[int]) -> None:
    for code in users:
        for size in sizes:
            try:
                if code.kernel:
                    code.kernel.signature.lay_out(size)
                    code.kernel.flops_at(size)
            except ValueError as error:
                top.refuse(code.name, f"cannot be used: {error}")

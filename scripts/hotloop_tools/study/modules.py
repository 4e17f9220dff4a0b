"""Builds one of the users' kernels or variants into a library of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hotloop_tools.loops.binary import demangle
from hotloop_tools.study import machine_code
from hotloop_tools.study.built import Module, module_path
from hotloop_tools.study.entries import entries_of
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.loading import undefined_symbols
from hotloop_tools.study.user_tables import UserCode
from hotloop_tools.study.workshop import Workshop
from hotloop_tools.support.files import write_file
from hotloop_tools.support.manifest import Unit, read_manifest
from hotloop_tools.support.programs import Outcome
from hotloop_tools.user_code import glue

# As in a program, one function may be inlined into another. A `main`, with all that only it needs,
# is dropped by the link.
_COMPILING = ["-fPIC", "-fno-semantic-interposition", "-ffunction-sections"]
_LINKING = ["-Wl,--gc-sections", "-Wl,-Bsymbolic"]
_PROTOTYPES = ["-fsyntax-only", "-fc-prototypes", "-fc-prototypes-external"]
_IN_THE_PROGRAM = {"xerbla_"}
_TAIL_SUFFIXES = {"c": ".c", "c++": ".cpp"}


@dataclass(frozen=True)
class _Compiled:
    shop: Workshop
    language: str
    unit: Unit
    options: list[str]
    outcome: Outcome


class ModuleBuilder:
    def __init__(self, shop: Workshop, code: UserCode, is_oracle: bool = False) -> None:
        """The oracle's has the `init` too, and its compiler's flags prevail over the code's."""
        self.shop, self.code, self.is_oracle = shop, code, is_oracle
        self.library = module_path(shop.folder, code.name)
        self.entries = entries_of(code.kernel, with_init=is_oracle)
        self.files = " or ".join(Path(source).name for source in code.sources)

    def _file(self, suffix: str) -> Path:
        # No name has an @, so this is no other code's file.
        return self.library.with_name(f"{self.library.stem}@{suffix}")

    def _shop_for(self, language: str) -> Workshop:
        compiler = self.shop.compiler
        if language == "ir" and compiler.family not in ("clang", "icpx"):
            raise Failure("unsupported", "only Clang compiles LLVM IR")
        if language == "fortran" and compiler.fortran:
            if isinstance(compiler.fortran, Failure):
                raise compiler.fortran
            compiler = compiler.fortran
        own = compiler.words(self.code.flags)
        flags = own + compiler.flags if self.is_oracle else compiler.flags + own
        return replace(self.shop, compiler=replace(compiler, flags=flags))

    def _tail(self, shop: Workshop, source: Path, options: list[str], language: str) -> str:
        """What is to follow the source, if it has a function that hotloop calls."""
        lacking = [entry for entry in self.entries if not entry.has_address]
        if not lacking or language not in _TAIL_SUFFIXES:
            return ""
        shop.require(shop.run([*options, "-E", source, "-o", (file := self._file("i"))]))
        text = file.read_text(encoding="utf-8", errors="replace")
        file.unlink()
        found = (entry for entry in lacking if entry.is_in(text))
        return "".join(entry.take_address(text, language, self.is_oracle) for entry in found)

    def _compile(self, number: int, name: str, language: str) -> _Compiled:
        shop = self._shop_for(language)
        source = (shop.compiler.folder / name).parent.resolve() / Path(name).name
        unit = Unit(self._file(str(number)).name, source, holds_kernels=True)
        options = [*_COMPILING, f"-I{read_manifest().root}/include", *shop.their_flags(unit)]
        options += ["-J", str(shop.folder)] if language == "fortran" else ["-x", language]
        if tail := self._tail(shop, source, options, language):
            unit = replace(unit, source=self._file(f"{number}{_TAIL_SUFFIXES[language]}"))
            write_file(unit.source, tail)
            options += ["-include", str(source)]
        shop.account(outcome := shop.compile(unit, options))
        if self.is_oracle and (language, shop.compiler.family) == ("fortran", "gcc"):
            declared = shop.run([*options, *_PROTOTYPES, source]).output
            for entry in self.entries:
                entry.fit_fortran(declared)
        return _Compiled(shop, language, unit, options, outcome)

    def _glue(self, linker: Workshop, units: Sequence[Unit]) -> Unit:
        text = glue.MARK
        for entry in self.entries:
            symbol = None
            if not entry.has_address:
                defined = machine_code.dynamic_symbols(
                    linker.link_partly(units, _LINKING), "", True
                )
                symbol = entry.symbol_among(defined, self.files)
            text += entry.definition(symbol)
        write_file(source := self._file("glue.c"), text)
        unit = Unit(source.stem, source)
        self.shop.account(self.shop.compile(unit, ["-O2", "-fPIC", "-w", "-x", "c"]))
        return unit

    def _link(self, linker: Workshop, units: Sequence[Unit]) -> Outcome:
        compiler = linker.compiler
        write_file(exports := self._file("exports"), glue.EXPORTS)
        ours = [*_LINKING, "-Xlinker", f"--version-script={exports}"]
        runtimes = ["-lm", *["-lstdc++"] * ("c++" in self.code.languages)]
        last = [*compiler.words(self.code.link_flags), *runtimes]
        linker.account(linked := linker.link(units, self.library, ours, *last))
        lacking = undefined_symbols(self.library, compiler.environment, compiler.folder)
        if names := [demangle(name) for name in lacking if name not in _IN_THE_PROGRAM]:
            raise Failure(
                "build_error",
                f"{self.files} needs {', '.join(names[:4])}, which is missing: add its source, or"
                " its library in 'link_flags'",
            )
        return linked

    def _keep_listings(self, parts: Sequence[_Compiled]) -> None:
        """One of each kind for the whole library."""
        from_clang = (one for one in parts if one.language in ("c", "c++", "ir"))
        ir = [one.shop.emit_ir(one.unit, one.options) for one in from_clang]
        self.shop.keep_code([one.unit for one in parts], self.library, ir)
        for suffix in (".s", ".ll", ".remarks"):
            files = [self.shop.folder / f"{one.unit.name}{suffix}" for one in parts]
            if texts := [file.read_bytes() for file in files if file.exists()]:
                write_file(self.library.with_suffix(suffix), b"\n".join(dict.fromkeys(texts)))

    def make(self) -> Module:
        """Raises Failure. The sources are compiled in order, as Fortran's modules need."""
        languages = self.code.languages
        parts = list(map(self._compile, range(1, len(languages) + 1), self.code.sources, languages))
        linker = self._shop_for("fortran" if "fortran" in languages else "c")
        units = [one.unit for one in parts]
        linked = self._link(linker, [*units, self._glue(linker, units)])
        if not self.is_oracle:
            self._keep_listings(parts)
            for one in parts:
                if one.language in ("c", "c++", "fortran"):  # the others have no use for many flags
                    one.shop.require_every_flag(one.outcome, linked)
        objects = [str(self.shop.object_of(unit)) for unit in units]
        code = machine_code.code_digest(self.library)
        return Module(
            status="ok",
            message=None,
            machine_code=code,
            link_command=linked.command,
            objects=objects,
        )


def build_module(shop: Workshop, code: UserCode) -> Module:
    try:
        return ModuleBuilder(shop, code).make()
    except Failure as failure:
        status, message = failure.status, failure.message
        shop.build.log.append(f"{code.name}: {message}\n")
        return Module(
            status=status, message=message, machine_code=None, link_command=[], objects=[]
        )

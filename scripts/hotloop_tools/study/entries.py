"""How hotloop reaches a user's function, and makes sure that it is what its signature says."""

import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, replace

from hotloop_tools.loops.binary import demangle
from hotloop_tools.study.failures import Failure
from hotloop_tools.study.user_tables import UserKernel
from hotloop_tools.support.errors import Refusal
from hotloop_tools.user_code import glue
from hotloop_tools.user_code.signature import Signature, find_mismatch
from hotloop_tools.user_code.syntax import Prototype, defined_functions, parse_prototype

CALL, INIT = "hotloop_call", "hotloop_init"


@dataclass
class Entry:
    """What a kernel's library exports, to call one of the user's functions."""

    name: str
    function: str
    signature: Signature
    taken: Signature  # the arguments that the function takes, and its result if that is kept
    has_address: bool = False

    def is_in(self, preprocessed: str) -> bool:
        bare = self.function.partition("<")[0].rpartition("::")[2]
        return bool(re.search(rf"\b{bare}\s*[(<]", preprocessed))

    def _fit(self, actual: Prototype) -> None:
        by_name = {one.name: one for one in self.signature.parameters}
        # As PolyBench's does, an `init` may take only some arguments, and scalars by address.
        if self.name == INIT and all(one.name in by_name for one in actual.parameters):
            taken = [replace(by_name[p.name], by_address=bool(p.shape)) for p in actual.parameters]
            self.taken = replace(self.taken, parameters=tuple(taken))
        if mismatch := find_mismatch(self.taken, actual):
            raise Refusal(f"{glue.MISFIT} {actual.name}: {mismatch}")

    def take_address(self, preprocessed: str, language: str, checks_types: bool) -> str:
        """The code to compile after that C or C++ source."""
        self.has_address, code = True, glue.pointer_to(self.name, self.function, language)
        if checks_types and language == "c++":
            code += glue.cxx_check(self.taken, self.function)
        elif checks_types:
            if actual := defined_functions(preprocessed, with_headers=True).get(self.function):
                self._fit(actual)
        return code

    def fit_fortran(self, prototypes: str) -> None:
        """gfortran prints them in C, except for the procedures of a module."""
        pattern = rf"^\w[\w ]* {re.escape(self.function)}_? \(.*\);$"
        if found := re.search(pattern, prototypes, re.MULTILINE | re.IGNORECASE):
            with suppress(ValueError):  # it has what C has no word for
                self._fit(parse_prototype(found[0]))

    def symbol_among(self, defined: Set[str], files: str) -> str:
        """Fortran compilers add an underscore, or a module's name. Raises Failure."""
        lower = re.escape(self.function.lower())
        fortran = re.compile(rf"{lower}_?|__\w+_MOD_{lower}|_QM\w+P{lower}|\w+_mp_{lower}_")
        if found := sorted({self.function} & defined or filter(fortran.fullmatch, defined)):
            return found[0]
        others = ", ".join(sorted(demangle(one) for one in defined if one[:8] != "hotloop_")[:4])
        hint = f"; it has {others}" if others else ""
        raise Failure("build_error", f"{files} defines no function '{self.function}'{hint}")

    def definition(self, symbol: str | None) -> str:
        return glue.caller(self.name, self.signature, self.taken, symbol)


def entries_of(kernel: UserKernel | None, with_init: bool) -> list[Entry]:
    if not kernel:
        return []
    signature = kernel.signature
    entries = [Entry(CALL, kernel.function, signature, signature)]
    if kernel.init and with_init:
        entries.append(Entry(INIT, kernel.init, signature, replace(signature, result=None)))
    return entries

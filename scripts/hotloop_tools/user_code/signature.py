"""What a prototype means to hotloop: each argument's type, extents and value."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from hotloop_tools.results.documents import Json
from hotloop_tools.user_code.formulas import evaluate, names_in
from hotloop_tools.user_code.syntax import POINTER, Declared, Prototype

RESULT = "the result"
_LINE_BYTES = 64
_USUAL_COUNT = 10  # of steps, say: enough to count, and too few to overflow
_NAMED_TYPES = {
    "float": "f4",
    "double": "f8",
    **dict.fromkeys(["bool", "_Bool"], "b1"),
    **dict.fromkeys(["size_t", "uintptr_t"], "u8"),
    **dict.fromkeys(["ssize_t", "ptrdiff_t", "intptr_t"], "i8"),
    **{f"int{8 * size}_t": f"i{size}" for size in (1, 2, 4, 8)},
    **{f"uint{8 * size}_t": f"u{size}" for size in (1, 2, 4, 8)},
}


def type_of(spelled: str) -> str | None:
    """As NumPy names it. None for one that hotloop cannot fill."""
    if not re.fullmatch(r"((un)?signed|char|short|int|long| )+", spelled):
        return _NAMED_TYPES.get(spelled)
    words = spelled.split()
    size = 1 if "char" in words else 2 if "short" in words else 8 if "long" in words else 4
    return f"{'u' if 'unsigned' in words else 'i'}{size}"


@dataclass(frozen=True)
class Argument:
    name: str
    type: str
    extents: tuple[str, ...]  # none for a scalar
    by_address: bool
    is_output: bool

    @property
    def is_real(self) -> bool:
        return self.type.startswith("f")

    @property
    def element_bytes(self) -> int:
        return int(self.type[1:])

    def holds(self, value: float) -> bool:
        if self.is_real:
            return abs(value) < (3.4e38 if self.type == "f4" else math.inf)
        if self.type == "b1":
            return value in (0, 1)
        least = -(256**self.element_bytes) // 2 if self.type.startswith("i") else 0
        return least <= value < least + 256**self.element_bytes and value == int(value)


@dataclass(frozen=True)
class Signature:
    function: str
    parameters: tuple[Argument, ...]
    result: Argument | None
    values: dict[str, float]  # those that are the same at every size
    sized: tuple[str, ...]  # the parameters that take the size
    assumed: tuple[str, ...]  # those of both that are no extent, and that the user gave no value

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return (*self.parameters, self.result) if self.result else self.parameters

    @property
    def precision(self) -> str:
        reals = [one for one in self.arguments if one.is_real]
        arrays = [one for one in reals if one.extents]
        return "f32" if {one.type for one in arrays or reals} == {"f4"} else "f64"

    def values_at(self, size: int) -> dict[str, float]:
        return self.values | dict.fromkeys(self.sized, size)

    def lay_out(self, size: int) -> Json:
        """The fields of validate/user_problem.hpp that follow from it. Raises ValueError."""
        values, offset, output_bytes = self.values_at(size), 0, 0
        placed: dict[str, Json] = {}
        for one in sorted(self.arguments, key=lambda one: not one.is_output):
            if one.name in values and not one.holds(values[one.name]):
                raise ValueError(f"the type of {one.name} cannot hold {values[one.name]}")
            extents = [int(evaluate(text, values, is_whole=True)) for text in one.extents]
            if (least := min(extents, default=1)) < 1:
                raise ValueError(f"an extent of {one.name} is {least} at size {size}")
            count = math.prod(extents) * one.element_bytes
            placed[one.name] = {"name": one.name, "type": one.type, "extents": extents}
            placed[one.name] |= {"offset": offset, "bytes": count, "is_output": one.is_output}
            offset += -(-count // _LINE_BYTES) * _LINE_BYTES
            output_bytes = offset if one.is_output else output_bytes
        arguments = [placed[one.name] for one in self.arguments]
        return {"arguments": arguments, "bytes": offset, "output_bytes": output_bytes}


def _argument(declared: Declared, is_surely_scalar: bool) -> Argument:
    name, shape = declared.name, declared.shape
    if not (kind := type_of(declared.type)):
        raise ValueError(
            f"has '{declared}', and hotloop fills only float, double and integer types"
        )
    if not name:
        raise ValueError(f"has a parameter '{declared}' with no name")
    if shape == (POINTER,) and is_surely_scalar:
        shape = ()
    elif shape == (POINTER,) or "" in shape:
        raise ValueError(
            f"gives no extent for '{declared}': write {name}[n] or {name}[n][n] for an array,"
            f" or {name}[1] for one value"
        )
    elif POINTER in shape:
        raise ValueError(f"has '{declared}': hotloop passes only whole arrays, as {name}[n][n]")
    by_address = bool(declared.shape)
    return Argument(name, kind, shape, by_address, by_address and not declared.is_const)


def _result(declared: Declared) -> Argument | None:
    if (declared.type, declared.shape) == ("void", ()):
        return None
    if declared.shape or not (kind := type_of(declared.type)):
        raise ValueError("must return void, float, double or an integer")
    return Argument(RESULT, kind, (), by_address=False, is_output=True)


def interpret(prototype: Prototype, values: Mapping[str, float]) -> Signature:
    """Raises ValueError, whose text goes on from "the signature"."""
    declared = prototype.parameters
    in_extents = {name for one in declared for text in one.shape for name in names_in(text)}
    # Fortran passes nothing by value, so there a pointer beside an array is one value.
    is_fortran = all(one.shape for one in declared) and any(
        one.name in in_extents for one in declared
    )
    parameters = tuple(
        _argument(one, is_fortran or one.name in in_extents or one.name in values)
        for one in declared
    )
    names = [one.name for one in parameters]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"has two parameters called {repeated[0]}")
    scalars = {one.name: one for one in parameters if not one.extents}
    if strangers := sorted(values.keys() - scalars.keys() - (in_extents - set(names))):
        raise ValueError(f"has no scalar called {strangers[0]}, to take its value")
    counts = [name for name, one in scalars.items() if one.type[0] in "iu"]
    if unknown := sorted(in_extents - set(counts) - (values.keys() - set(names))):
        raise ValueError(
            f"has {unknown[0]} in an extent, which is no integer parameter and has no value"
        )
    result = _result(prototype.result)
    if not result and not any(one.is_output for one in parameters):
        raise ValueError("has no output: it returns nothing, and has no array that is not const")

    lacking = [name for name in counts if name not in values]
    assumed = tuple(name for name in lacking if name not in in_extents)
    # Where all extents are constants, as in PolyBench, the integers are the loops' bounds.
    sized = [name for name in lacking if name in in_extents or not in_extents & set(counts)]
    usual = {name: float(_USUAL_COUNT) for name in lacking if name not in sized}
    return Signature(prototype.name, parameters, result, {**values, **usual}, tuple(sized), assumed)


def find_mismatch(signature: Signature, actual: Prototype) -> str | None:
    """How a C function's own prototype contradicts the signature. Its extents may be missing."""
    if len(actual.parameters) != len(signature.parameters):
        return f"it has {len(actual.parameters)} parameters, not {len(signature.parameters)}"
    pairs = list(zip(signature.parameters, actual.parameters, strict=True))
    for said, real in pairs + ([(signature.result, actual.result)] if signature.result else []):
        kind = type_of(real.type) or ("void" if (real.type, real.shape) == ("void", ()) else None)
        is_alike = kind is None or re.sub("[ub]", "i", kind) == re.sub("[ub]", "i", said.type)
        if not is_alike or bool(real.shape) != said.by_address or POINTER in real.shape[1:]:
            return f"it has '{real}' where the signature has {said.name}"
    return None

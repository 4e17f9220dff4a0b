"""The operands of an instruction, as LLVM spells them."""

import re
from dataclasses import dataclass

ELEMENT_BITS = {"b": 8, "h": 16, "s": 32, "w": 32, "d": 64, "x": 64, "q": 128}
_OPERAND = re.compile(r"(?:\{.*?\}|\[.*?\]|[^,])+")
_REGISTER = re.compile(r"\b(?:([xwbhsdqvzp])(\d+)|[xw]zr|w?sp)\b(?:\.(\d*)([bhsdq]))?")
_RANGE = re.compile(r"\b([vz])(\d+)(\.\w+) ?- ?[vz](\d+)\.\w+")


@dataclass(frozen=True)
class Named:
    """A register, and the part of it that an operand names."""

    whole: str | None  # None is the zero register
    element_bits: int
    lanes: int | None  # None is as many as the processor's SVE vectors hold

    @property
    def is_integer(self) -> bool:
        return self.whole is None or self.whole[0] in "xs"

    @property
    def is_vector(self) -> bool:
        return self.whole is not None and self.whole[0] == "v"

    def lanes_in(self, scalable_bits: int) -> int:
        return self.lanes or scalable_bits // self.element_bits


def split(operands: str) -> list[str]:
    return [one.strip() for one in _OPERAND.findall(operands)]


def _spelled_out(found: re.Match[str]) -> str:
    count = (int(found[4]) - int(found[2])) % 32 + 1
    return ", ".join(f"{found[1]}{(int(found[2]) + i) % 32}{found[3]}" for i in range(count))


def registers_in(operand: str) -> list[Named]:
    has_lane, named = is_one_lane(operand), []
    for found in _REGISTER.finditer(_RANGE.sub(_spelled_out, operand)):
        kind, number, lanes, element = found.groups()
        if kind is None:
            bits = 32 if found[0][0] == "w" else 64
            named.append(Named("sp" if found[0].endswith("sp") else None, bits, 1))
        elif kind in "xw":
            named.append(Named(f"x{number}", ELEMENT_BITS[kind], 1))
        elif kind == "p":  # a bit for each byte of a vector
            named.append(Named(found[1] + number, 64, None))
        elif kind in "vz":
            count = int(lanes) if lanes else 1 if has_lane or kind == "v" else None
            named.append(Named(f"v{number}", ELEMENT_BITS[element or "b"], count))
        else:
            named.append(Named(f"v{number}", ELEMENT_BITS[kind], 1))
    return named


def is_one_lane(operand: str) -> bool:
    return bool(re.search(r"\S\[\d+\]$", operand))


def number_in(operand: str) -> int | None:
    found = re.search(r"#(-?(?:0x[0-9a-f]+|\d+))(?![\w.])", operand)
    return int(found[1], 16 if "x" in found[1] else 10) if found else None

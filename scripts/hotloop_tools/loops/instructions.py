"""What the analysis needs to know of an instruction, in any architecture."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from hotloop_tools.loops.sums import Sum, Term, just

Relocations = dict[int, tuple[str, int]]  # by address: a symbol, and what is added to it
Register = Hashable  # always the whole one, of which an instruction may name a part
ValueOf = Callable[[Register | None], Sum]

FLAGS: Register = "flags"
ARITHMETIC_CLASSES = ("add_sub", "mul", "fma", "div_sqrt")


class Flow(Enum):
    NEXT = auto()
    CALL = auto()
    CONDITIONAL = auto()
    JUMP = auto()
    INDIRECT_JUMP = auto()
    END = auto()


@dataclass(frozen=True)
class Operand:
    """In memory."""

    base: Register | None
    index: Register | None
    scale: int
    offset: int
    size: int
    is_read: bool
    is_written: bool
    is_scattered: bool = False  # each lane has an address of its own


def class_among(mnemonic: str, classes: Mapping[str, str]) -> str | None:
    return next((name for name, form in classes.items() if re.fullmatch(form, mnemonic)), None)


@dataclass(eq=False)
class Instruction(ABC):
    address: int
    code: bytes
    symbol: str = ""  # in an object file, what the linker has yet to fill in
    addend: int = 0  # how far past that symbol
    lost_bytes: int = 0  # in assembling a disassembly's text, which may hide a placeholder

    STACK_POINTER: ClassVar[Register]
    FRAME_POINTER: ClassVar[Register]
    CALLER_SAVED: ClassVar[Sequence[Register]]

    @property
    @abstractmethod
    def mnemonic(self) -> str: ...

    @property
    @abstractmethod
    def text(self) -> str:
        """A direct jump or call ends with its target."""

    @property
    @abstractmethod
    def text_for_model(self) -> str:
        """For llvm-mca, in which every jump and call leads to `loop`."""

    @property
    def text_without_load(self) -> str:
        """The same with a register in place of memory, if it calculates with what it loads."""
        return self.text_for_model

    @property
    @abstractmethod
    def flow(self) -> Flow: ...

    @property
    @abstractmethod
    def target(self) -> int | None:
        """Of a direct jump or call, if it is known."""

    @abstractmethod
    def address_taken(self, *, is_fixed: bool) -> int | None:
        """`is_fixed` is for a file that is loaded where it says, so that a number may be one."""

    @property
    @abstractmethod
    def is_padding(self) -> bool: ...

    @property
    @abstractmethod
    def is_prologue(self) -> bool:
        """Whether functions and landing pads start so, and a switch's cases do not."""

    @property
    @abstractmethod
    def sets_frame_pointer(self) -> bool: ...

    @property
    @abstractmethod
    def reads(self) -> set[Register]: ...

    @property
    @abstractmethod
    def integer_reads(self) -> set[Register]: ...

    @property
    @abstractmethod
    def writes(self) -> set[Register]: ...

    @property
    def advanced_base(self) -> tuple[Register, set[Register]] | None:
        """A register that it moves on without waiting for memory, and those that this needs."""
        return None

    @property
    @abstractmethod
    def memory(self) -> Sequence[Operand]:
        """Not prefetches, which move no data, nor a call's return address."""

    @property
    def names_variable(self) -> bool:
        """Whether the linker has yet to fill in its memory operand's offset."""
        return bool(self.symbol)

    @abstractmethod
    def results(self, value_of: ValueOf, loaded: Sequence[Sum]) -> Mapping[object, Sum]:
        """By register or Operand: of the integer arithmetic that addresses are made with."""

    @property
    @abstractmethod
    def only_loads(self) -> bool: ...

    @property
    @abstractmethod
    def is_simd(self) -> bool:
        """Whether it is floating-point or vector work, which is all that the ratios cover."""

    @property
    @abstractmethod
    def float_class(self) -> str | None: ...

    @property
    @abstractmethod
    def arithmetic_class(self) -> str | None: ...

    @property
    @abstractmethod
    def is_divide(self) -> bool:
        """Or a square root; not an estimate of either."""

    @property
    @abstractmethod
    def bits(self) -> int:
        """Of data that it works on. Spreading one value over a vector is work on one value."""

    @property
    @abstractmethod
    def is_packed(self) -> bool: ...

    @property
    def spreads_its_load(self) -> bool:
        """Whether it is packed, and yet loads one value."""
        return False

    @property
    @abstractmethod
    def lanes(self) -> int:
        """Floating-point operations, with a fused multiply-add as one."""

    @property
    def flops(self) -> int:
        return self.lanes * (2 if self.float_class == "fma" else 1)

    @cached_property
    def end(self) -> int:
        return self.address + len(self.code)

    @property
    def is_call(self) -> bool:
        return self.flow is Flow.CALL

    @property
    def is_conditional(self) -> bool:
        return self.flow is Flow.CONDITIONAL

    @property
    def is_jump(self) -> bool:
        return self.flow in (Flow.CONDITIONAL, Flow.JUMP, Flow.INDIRECT_JUMP)

    @property
    def falls_through(self) -> bool:
        return self.flow in (Flow.NEXT, Flow.CALL, Flow.CONDITIONAL)

    @property
    def loads(self) -> list[int]:
        """The bytes of each."""
        return [one.size for one in self.memory if one.is_read]

    @property
    def stores(self) -> list[int]:
        return [one.size for one in self.memory if one.is_written]

    @property
    def is_gather(self) -> bool:
        """Or a scatter."""
        return any(one.is_scattered for one in self.memory)

    def address_of(self, operand: Operand, value_of: ValueOf) -> Sum:
        start = Sum(operand.offset)
        if self.names_variable:
            start = Sum(self.addend).plus(just(Term("symbol", self.symbol or self)))
        return start.plus(value_of(operand.base)).plus(value_of(operand.index), operand.scale)

"""How one architecture's listings are spelled."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from hotloop_tools.loops.assembly import Assembly
    from hotloop_tools.loops.disassembly import Section


class Dialect(ABC):
    # In assembly language.
    LINE_COMMENT: ClassVar[str]  # besides //
    JUMP: ClassVar[re.Pattern[str]]  # these three are of mnemonics
    CALL: ClassVar[re.Pattern[str]]
    END: ClassVar[re.Pattern[str]]  # of what does not go on to the next instruction
    REGISTER: ClassVar[re.Pattern[str]]
    IGNORED_DIRECTIVES: ClassVar[Sequence[str]] = ()
    # In a disassembly.
    FILE_FORMAT: ClassVar[re.Pattern[str]]
    BYTES_AND_TEXT: ClassVar[str]  # as two groups
    INSTRUCTION_LINE: ClassVar[re.Pattern[str]]

    @abstractmethod
    def assembler(self, target: Path) -> list[str]:
        """The command, which reads its standard input."""

    @abstractmethod
    def faults(self, messages: str) -> Iterator[tuple[int, str]]:
        """The number of each line that the assembler objects to, and why."""

    def opening(self, instructions: Iterable[str]) -> list[str]:
        """The directives that these need."""
        return []

    @abstractmethod
    def statement(self, mnemonic: str, operands: str, alias: Callable[[str], str]) -> str:
        """An instruction of assembly language, as the assembler takes it."""

    def code_of(self, digits: str) -> bytes:
        return bytes.fromhex(digits)

    @abstractmethod
    def rewrite(self, sections: Sequence["Section"], assembly: "Assembly") -> None:
        """Adds a disassembly's rows."""

"""Assembly language: what a compiler writes, Compiler Explorer shows, or a person types.

Instructions, labels and macros go to the assembler. Data and debugging information do not.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hotloop_tools.loops import demangled
from hotloop_tools.loops.assembly import DATA_SECTION, Assembly, Mark, Unreadable
from hotloop_tools.loops.dialect import Dialect

_QUOTED = r'"(?:\\.|[^"\\\n])*"' + r"""|'[#;"]"""
_STATEMENT = re.compile(rf"(?:{_QUOTED}|[^;])+")
_LABEL = re.compile(r"([\w.$\\@]+|\"[^\"]*\") ?:(?!:)\s*")
PREFIXES = r"(?:(?:rep\w*|notrack|bnd|data16|rex64|addr32|lock|\{\w+\})\s+)*"
_INSTRUCTION = re.compile(rf"({PREFIXES}\S*)\s*(.*)", re.I)
_DATA = re.compile(
    r"\.([248]?byte|short|value|[hxd]?word|long|int|quad|octa|t?float|single|double|asci[iz]|string\d*"
    r"|base64|zero|skip|space|fill|[su]leb128|incbin|secrel32)"
)
_NO_EFFECT = re.compile(
    r"\.((cfi|seh|cv)_\w+|addrsig\w*|ident|size|weak\w*|hidden|protected|internal|local|l?comm"
    r"|largecomm|symver|reloc|loc_\w+|cg_profile|pseudoprobe|def|scl|endef|linkonce|private_extern"
    r"|build_version|subsections_via_symbols|(end_)?data_region|zerofill)"
)
_SYMBOL_DIRECTIVES = (".globl", ".global", ".type", ".set")
_SECTION_DIRECTIVES = (".text", ".data", ".bss", ".section", ".pushsection")


class _Statement(NamedTuple):
    line: int
    word: str  # a directive, a mnemonic with its prefixes, or ":" for a label
    rest: str

    @property
    def is_instruction(self) -> bool:
        return self.word[0] not in ".:" and not self.rest.startswith("=")


def _statements(lines: Sequence[str], dialect: Dialect) -> Iterator[_Statement]:
    comment = re.compile(rf"({_QUOTED})|{dialect.LINE_COMMENT}|//.*|/\*(?s:.*?)\*/", re.M)
    for number, line in enumerate(lines):
        if re.match(r"#(else|elif)\b", line) and "#endif" in (one[:6] for one in lines):
            raise Unreadable(number, "it is for the preprocessor; give what cc -E prints")
    text = comment.sub(lambda found: found[1] or "\n" * found[0].count("\n"), "\n".join(lines))
    for number, line in enumerate(text.split("\n")):
        if "\0" in line:
            raise Unreadable(number, "it is not text")
        for statement in map(str.strip, _STATEMENT.findall(line)):
            while label := _LABEL.match(statement):
                yield _Statement(number, ":", label[1])
                statement = statement[label.end() :]
            if statement.endswith(":") and demangled.SIGNS.search(statement):
                yield _Statement(number, ":", statement[:-1])
            elif statement and (parts := _INSTRUCTION.match(statement)):
                if (
                    not _NO_EFFECT.fullmatch(parts[1])
                    and parts[1] not in dialect.IGNORED_DIRECTIVES
                ):
                    yield _Statement(number, parts[1], parts[2])


def _data_among(statements: Sequence[_Statement], dialect: Dialect) -> set[int]:
    """Constants that no section sets apart, as against instructions that are spelled as bytes."""
    entries = {
        one.rest.split(",")[-1].strip() for one in statements if dialect.JUMP.match(one.word)
    }
    entries |= {one.rest.split(",")[0].strip() for one in statements if _declares_function(one)}
    data, run = set(), []
    is_reached, runs_on = True, False
    for index, one in enumerate(statements):
        if _DATA.fullmatch(one.word):
            if not is_reached and re.search(r"\b[A-Z_a-z]", one.rest):  # such as a switch's table
                data.add(index)
            run += [] if is_reached else [index]
        elif one.is_instruction:
            run.clear()
            is_reached = not dialect.END.fullmatch(one.word)
            runs_on = is_reached and not dialect.CALL.search(
                one.word
            )  # the last call does not return
        elif one.word in (":", ".macro", *_SECTION_DIRECTIVES):
            data.update(run)
            run.clear()
            if one.word == ":":
                is_reached = runs_on = runs_on or one.rest.isdigit() or one.rest in entries
            else:
                is_reached, runs_on = True, False
    data.update(run)
    for index in reversed(range(len(statements))):
        if statements[index].word == ":" and index + 1 in data:
            data.add(index)
    return data


def _declares_function(one: _Statement) -> bool:
    return one.word == ".type" and bool(re.search("function|STT_FUNC", one.rest.split(",")[-1]))


class _Rewriter:
    def __init__(self, assembly: Assembly) -> None:
        self._assembly = assembly
        self._files: dict[str, str] = {}
        self._section = self._previous = ".text"
        self._pushed: list[str] = []

    def _enter(self, line: int, section: str) -> None:
        self._section, self._previous = section, self._section
        self._assembly.enter(line, section, is_code=not DATA_SECTION.fullmatch(section))

    def _directive(self, line: int, word: str, rest: str) -> None:
        assembly = self._assembly
        if word in _SECTION_DIRECTIVES:
            self._pushed += [self._section] * (word == ".pushsection")
            self._enter(line, rest.split(",")[0].strip('" ') if "section" in word else word)
        elif word == ".previous":
            self._enter(line, self._previous)
        elif word == ".popsection" and self._pushed:
            self._enter(line, self._pushed.pop())
        elif word == ".file":
            if found := re.match(r'(\d+)(?:\s+"([^"]*)")+', rest):  # its folder may come first
                self._files[found[1]] = found[2]
        elif word == ".loc":
            found = re.match(r"(\d+)\s+(\d{1,9})\b", rest)
            if found and found[1] in self._files and int(found[2]):
                assembly.mark(line, Mark(place=(self._files[found[1]], int(found[2]))))
        elif word in (".align", ".balign", ".p2align"):
            size, _, most = [*rest.split(","), "", ""][:3]  # without a filler, it pads with nops
            assembly.add(line, f"{word} {size},,{most}" if most else f"{word} {size}")
        elif word in _SYMBOL_DIRECTIVES and demangled.SIGNS.search(rest):
            pass  # such a label has an alias
        elif word != ".type" or "," in rest:
            assembly.add(line, f"{word} {rest}")

    def rewrite(self, one: _Statement) -> None:
        assembly = self._assembly
        if one.word in (":", ".set") and DATA_SECTION.fullmatch(self._section):
            pass  # without their data, all variables would have one address
        elif one.word == ":" and demangled.SIGNS.search(one.rest) and "\\" not in one.rest:
            assembly.label(one.line, one.rest.strip('"'))
        elif one.word == ":":
            assembly.add(one.line, f"{one.rest}:")
        elif one.word[0] == ".":
            if not (_DATA.fullmatch(one.word) and DATA_SECTION.fullmatch(self._section)):
                self._directive(*one)
        else:
            if DATA_SECTION.fullmatch(self._section) and assembly.dialect.REGISTER.search(one.rest):
                raise Unreadable(one.line, f"it is in {self._section}; a .text is missing")
            assembly.add(one.line, assembly.dialect.statement(one.word, one.rest, assembly.alias))


def rewrite_compiler_output(lines: Sequence[str], assembly: Assembly) -> None:
    statements = list(_statements(lines, assembly.dialect))
    stated = (at for at, one in enumerate(statements) if one.word.endswith("_syntax"))
    unstated = statements[: next(stated, len(statements))]
    assembly.open_with(one.rest for one in unstated if one.is_instruction)
    data, rewriter = _data_among(statements, assembly.dialect), _Rewriter(assembly)
    for index, one in enumerate(statements):
        if index not in data:
            rewriter.rewrite(one)

"""C++ names where an assembler expects symbols, as Compiler Explorer and `objdump -C` show them."""

import re
from collections.abc import Callable

# What a C++ name has, and an operand or an expression has not.
SIGNS = re.compile(
    r'::|"|[\w>]\((?!\s*[%,\d\\])|\w<\w|\w\[abi:|\boperator\W| (for|to) [A-Za-z_]|\[clone '
)
_OPERATOR = re.compile(r"\boperator ?(\(\)|(new|delete)?\[\]|\"\"|[-+*/%^&|~!=<>,]+?(?=[( ]|<\w))")
_BRACKETS = re.compile(r"->|[][(){}<>]")
_KEYWORDS = r"\w+ (ptr|bcst) |offset |flat:|%?[c-gs]s:(?!:)"
_REGISTER = r"%\w+|([xyz]mm\d+|k\d|r\d+[dwb]?|[re]?([a-d][xlh]|[sd]il?|[sb]pl?|ip))\b(?!::|[<(])"
_NO_NAME = re.compile(
    rf"{_KEYWORDS}|{_REGISTER}|\d\w*|@\w+|\{{[^}}]*\}}|\((?!anon)|[^\w.(\"]", re.I
)
_NAME_GOES_ON = re.compile(r"[\w.$~*&']+|::| +(?=[\w(<\[&*])")
_GROUP = re.compile(r"[<{]|\((?![%,])|\[(abi:|clone |\w+ object )")


def _without_operators(text: str) -> str:
    """Of the same length, so that the `<` of `operator<` opens no bracket."""
    return _OPERATOR.sub(lambda found: "_" * len(found[0]), text)


def past_brackets(text: str, start: int) -> int:
    """Where the bracket that opens at `start` has closed, or else the end."""
    depth = 0
    for bracket in _BRACKETS.finditer(_without_operators(text), start):
        depth += (bracket[0] in "[({<") - (bracket[0] in "])}>")
        if depth == 0:
            return bracket.end()
    return len(text)


def _past_name(text: str, at: int) -> int:
    if text[at] == '"':
        return text.find('"', at + 1) + 1 or len(text)
    while True:
        if more := _NAME_GOES_ON.match(text, at):
            at = more.end()
        elif _GROUP.match(text, at):
            at = past_brackets(text, at)
        else:
            return at


def replace_names(operands: str, alias: Callable[[str], str]) -> str:
    """Whatever is not a register, a number, a keyword or punctuation starts a name."""
    plain, parts, at = _without_operators(operands), [], 0
    while at < len(operands):
        other = _NO_NAME.match(plain, at)
        end = other.end() if other else _past_name(plain, at)
        parts.append(operands[at:end] if other else alias(operands[at:end].strip('" ')))
        at = end
    return "".join(parts)

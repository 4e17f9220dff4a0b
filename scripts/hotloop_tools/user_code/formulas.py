"""The arithmetic of an array's extents, and of a kernel's count of flops."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

_DEREFERENCE = re.compile(r"(^|[-+*/%(,])\s*\*\s*(?=[A-Za-z_])")
_SUFFIX = re.compile(r"\b(\d+)[uUlL]+\b")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*\b(?!\s*\()")
_MOST_CHARACTERS = 500
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.Pow: math.pow,
    ast.LShift: lambda x, bits: math.ldexp(x, int(bits)),
    ast.RShift: lambda x, bits: math.floor(math.ldexp(x, -int(bits))),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"min": min, "max": max, "log2": math.log2}


def names_in(formula: str) -> list[str]:
    return _NAME.findall(formula)


def evaluate(formula: str, values: Mapping[str, float], *, is_whole: bool) -> float:
    """With `is_whole`, division truncates, as in C. `*n` is n. Raises ValueError."""

    def value(node: ast.expr) -> float:
        match node:
            case ast.Constant(int(number) | float(number)):
                return float(number)
            case ast.Name(name):
                return values[name.removeprefix("_")]
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](value(operand))
            case ast.BinOp(left, sign, right):
                result = _OPERATORS[type(sign)](value(left), value(right))
                return float(math.trunc(result)) if is_whole else result
            case ast.Call(ast.Name(name), arguments):
                return _FUNCTIONS[name](*map(value, arguments))
        raise SyntaxError

    if unknown := [name for name in names_in(formula) if name not in values]:
        raise ValueError(f"'{formula}' has {unknown[0]}, which has no value")
    if len(formula) > _MOST_CHARACTERS:
        raise ValueError(f"a formula has more than {_MOST_CHARACTERS} characters")
    # The prefix keeps a name such as `lambda` from being Python's.
    plain = _NAME.sub(r"_\g<0>", _SUFFIX.sub(r"\1", _DEREFERENCE.sub(r"\1", formula)))
    try:
        result = value(ast.parse(" ".join(plain.split()), mode="eval").body)
    except (SyntaxError, KeyError, TypeError, RecursionError) as error:
        allowed = "numbers, parameters, + - * / %, min and max"
        raise ValueError(f"'{formula}' is not a formula of {allowed}") from error
    except (ArithmeticError, ValueError):
        result = math.nan
    if not math.isfinite(result):
        raise ValueError(f"'{formula}' has no finite value")
    return result

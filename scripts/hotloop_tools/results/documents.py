"""JSON files, and errors that say why one cannot be used."""

import gc
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hotloop_tools.support.errors import Refusal

Json = dict[str, Any]

FORMAT_VERSION = 1


def _object_of(pairs: list[tuple[str, Any]]) -> Json:
    """Of a repeated key the first counts: Google Benchmark's own fields precede user counters."""
    members = dict(pairs)
    if len(members) < len(pairs):
        members = {}
        for key, value in pairs:
            if key in members and isinstance(value, list | dict):
                raise ValueError(f"it has '{key}' twice, so join the two or remove one")
            members.setdefault(key, value)
    return members


def read_document(path: Path) -> Json:
    """Google Benchmark's bare NaN and Infinity are accepted."""
    try:
        document = json.loads(path.read_bytes(), object_pairs_hook=_object_of)
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise Refusal(f"{path} {_describe_syntax_error(error)}") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not a result: byte {error.start + 1} is not text") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not a result: {error}") from error
    if not isinstance(document, dict):
        raise Refusal(f"{path} is not a result: it holds no JSON object")
    return document


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "is empty"
    if not text.startswith("{"):
        return "is not a result: it is not JSON, as --out or --benchmark_out writes it"
    stops_within_a_value = "}" not in error.doc[error.pos :] or "Unterminated" in error.msg
    if stops_within_a_value and error.msg != "Extra data":
        return f"is cut off at line {error.lineno}"
    return f"is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"


def check_format_version(path: Path, document: Json) -> None:
    """Comes before any other look at a document, since a newer one may have any shape."""
    for holder in (document, lookup(document, "context", "hotloop")):
        version = holder.get("format_version", 1) if isinstance(holder, dict) else 1
        if type(version) not in (int, float) or not version >= 1:
            raise Refusal(f"{path}: 'format_version' must be a number from 1, not {version!r}")
        if version > FORMAT_VERSION:
            raise Refusal(
                f"{path} has format version {version}, and this hotloop reads up to version"
                f" {FORMAT_VERSION}: use a newer hotloop"
            )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Within this, a missing field or a value of the wrong type is the file's fault."""
    try:
        yield
    except KeyError as error:
        raise Refusal(f"{path} is not a usable result: it lacks the field {error}") from error
    except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError) as error:
        raise Refusal(f"{path} is not a usable result: {error}") from error


@contextmanager
def building_many_objects() -> Iterator[None]:
    """A cluster's rows are millions of objects, which each collection would walk again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def positive(value: object) -> float | None:
    """The value, if it is a finite number above zero."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 < value < math.inf else None


def lookup(value: Any, *keys: str) -> Any:
    """value[keys[0]][keys[1]]..., or None if any is absent."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value

"""Files that are always either as they were or completely written."""

import json
import os
import uuid
from pathlib import Path

from hotloop_tools.support.errors import Refusal


def to_json(value: object) -> str:
    """Strict JSON. A value that is not finite is a fault of the caller, who must give None."""
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def write_file(path: Path, contents: str | bytes) -> None:
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe cannot be replaced
            return
        target = path.resolve()
        temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            temporary.write_bytes(data)
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from error

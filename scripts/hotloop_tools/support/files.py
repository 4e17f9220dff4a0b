"""Files that are always either as they were or completely written."""

import errno
import json
import os
import shutil
import stat
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hotloop_tools.support.errors import Refusal


def to_json(value: object) -> str:
    """Strict JSON. A value that is not finite is a fault of the caller, who must give None."""
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def refuse_to_overwrite(out: Path, inputs: Iterable[Path]) -> None:
    """Under any of their names, such as a link's."""
    for path in inputs if out.is_file() else ():
        if path.exists() and out.samefile(path):
            raise Refusal(f"--out {out} would overwrite one of the results, {path}")


def write_file(path: Path, contents: str | bytes) -> None:
    """The file keeps its permissions, and is on the disk when this returns."""
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    try:
        old = path.stat() if path.exists() else None
        if old and (stream := _standard_stream(old)):
            with open(stream, "wb", closefd=False) as file:  # it may be appending to a log
                file.write(data)
        elif old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)  # a device or a pipe cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), old, data)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from error


def _standard_stream(file: os.stat_result) -> int | None:
    return next((number for number in (1, 2) if os.path.samestat(file, os.fstat(number))), None)


def _replace(target: Path, old: os.stat_result | None, data: bytes) -> None:
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is write-protected")
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666)
    try:
        with open(descriptor, "wb") as file:
            if old:
                _copy_permissions(target, old, temporary)
            file.write(data)
            file.flush()
            os.fsync(file)  # on a network file system, a full disk may show only here
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
    with suppress(OSError):  # not every folder can be read, or synchronized
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_permissions(target: Path, old: os.stat_result, new: Path) -> None:
    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):  # only root gives a file away, and only a member to a group
            os.chown(new, owner, group)
    with suppress(PermissionError):  # a file system that has no permissions
        if new.stat().st_gid == old.st_gid:
            shutil.copystat(target, new)  # with its access control list
        else:
            new.chmod(old.st_mode & 0o707)  # the old group's rights are not another's

"""Imports NumPy and SciPy. Each has an OpenBLAS that takes threads and memory as it loads."""

import importlib
import mmap
import os
import sys
from types import ModuleType

_THREADS = "OPENBLAS_NUM_THREADS"
# Bytes of address space, with a fifth to spare.
_ROOM_FOR_NUMPY, _ROOM_FOR_MORE = 150 << 20, 100 << 20


def _load(name: str, room: int) -> ModuleType:
    if name not in sys.modules:
        try:  # OpenBLAS would exit with 1, or try for ever
            mmap.mmap(-1, room, mmap.MAP_PRIVATE).close()
        except OSError as error:
            raise MemoryError from error
    return importlib.import_module(name)


def import_without_threads(name: str) -> ModuleType:
    """The setting lasts for the import alone, since a peer that is timed later obeys it too."""
    before = os.environ.get(_THREADS)
    os.environ[_THREADS] = "1"
    try:
        _load("numpy", _ROOM_FOR_NUMPY).linalg.inv([[1.0]])  # its first call takes a buffer
        return _load(name, _ROOM_FOR_MORE)
    finally:
        if before is None:
            del os.environ[_THREADS]
        else:
            os.environ[_THREADS] = before

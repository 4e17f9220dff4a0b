"""Standard streams whose failure stops no work, since the work may be hours of timings."""

import io
import os
import sys


class Outlet(io.FileIO):
    """Remembers an error in place of raising it, and drops what could not be written."""

    error: OSError | None = None

    def write(self, data: bytes) -> int:  # type: ignore[override]
        try:
            return os.write(self.fileno(), data)
        except OSError as error:
            self.error = error
            return len(data)


def _occupy_closed_descriptors() -> None:
    """Otherwise the next file to be opened would get what is printed."""
    # Output stays unwritable, so that a result that reached nobody is an error.
    for number, mode in enumerate((os.O_RDONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(number)
        except OSError:
            os.set_inheritable(os.open(os.devnull, mode), True)


def _as_text(outlet: Outlet, by_lines: bool) -> io.TextIOWrapper:
    # A result may hold names that the locale's encoding lacks.
    buffer = io.BufferedWriter(outlet)
    return io.TextIOWrapper(buffer, errors="backslashreplace", line_buffering=by_lines)


def take_over_streams() -> Outlet:
    """Returns standard output's outlet."""
    _occupy_closed_descriptors()
    output, errors = (Outlet(number, "w", closefd=False) for number in (1, 2))
    sys.stdout = _as_text(output, by_lines=output.isatty())
    sys.stderr = _as_text(errors, by_lines=True)
    return output

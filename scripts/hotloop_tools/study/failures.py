"""What went wrong with a toolchain. Compilers' exit statuses do not tell, so their text must."""

import re
from typing import Literal

from hotloop_tools.support.programs import Outcome

Status = Literal[
    "ok",
    "wrong_answer",
    "missing",
    "unsupported",
    "build_error",
    "compiler_crash",
    "run_crash",
    "timeout",
    "pending",
]

# In the order in which they make the best message.
_CRASH_SIGNS = (
    r"internal compiler error:|error in backend:|^LLVM ERROR:",
    r"signal terminated program|terminated with signal|unable to execute command: (?!Exec|posix)",
    r"command failed due to signal|^PLEASE (submit a bug report|append the compiler options)",
)
_REJECTION = (
    r"unrecognized (command.line |debug output )?(option|argument|level)"
    r"|unknown (argument|option|target CPU|switch|warning option)"
    r"|unsupported (argument|option)"
    r"|bad value .* switch"
    r"|invalid (integral )?(value|argument) .*(in|to) '-"
    r"|invalid (linker|library) name|invalid '?--param"
    r"|(argument to|missing argument to) '-"
    r"|'-[^ ]*'.* (not supported|not allowed with)"
    r"|\bomp\.h\b.*(not found|No such file)"
    r"|these flags leave OpenMP off"
    r"|(cannot|unable to) find (library )?-l(omp|gomp|iomp5)\b"
)
_ERROR = r"\berror\b|undefined reference|cannot find|cannot run|not found"
_LINKER = r"\bld(\.\w+)?: "
# GCC and Clang quote the source under a diagnostic, and that may say anything.
_QUOTED_SOURCE = re.compile(r"\s")


class Failure(Exception):
    """Ends one toolchain's build, and not the study."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status: Status = status
        self.message = message


def _first_line(pattern: str, lines: list[str]) -> str | None:
    return next((line for line in lines if re.search(pattern, line)), None)


def last_words(outcome: Outcome) -> str:
    """How a command ended, with the last line that it printed."""
    return ": ".join([outcome.ending, *outcome.output.strip().splitlines()[-1:]])


def diagnostics(outcome: Outcome) -> list[str]:
    return [line for line in outcome.output.splitlines() if not _QUOTED_SOURCE.match(line)]


def diagnose(outcome: Outcome) -> Failure:
    """For a compiler's command that failed."""
    if outcome.timed_out:
        return Failure("timeout", "the build did not finish within the time limit")
    lines = diagnostics(outcome)
    for sign in _CRASH_SIGNS:
        if line := _first_line(sign, lines):
            return Failure("compiler_crash", line)
    # A wrapper script passes on a signal as 128 and its number.
    if outcome.returncode < 0 or 128 < outcome.returncode < 160:
        return Failure("compiler_crash", f"the compiler crashed: {last_words(outcome)}")
    if outcome.returncode in (126, 127):
        return Failure("missing", last_words(outcome))
    errors = [line for line in lines if re.search(f"(?i){_ERROR}|{_LINKER}(?!.*warning)", line)]
    if line := _first_line(f"(?i){_REJECTION}", errors):
        return Failure("unsupported", line)
    return Failure("build_error", errors[0] if errors else last_words(outcome))

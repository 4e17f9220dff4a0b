"""How every command ends. Status 1 is a finding, so no accident may give it."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable

from hotloop_tools.support.errors import REFUSED, Refusal
from hotloop_tools.support.streams import take_over_streams
from hotloop_tools.support.text import complain

# Left alone, each thread reserves all of `ulimit -s`, which on clusters can exceed `ulimit -v`.
_THREAD_STACK_BYTES = 4 << 20


def _describe(error: Exception) -> str:
    match error:
        case Refusal():
            return str(error)
        case MemoryError():
            return "out of memory"
        case ModuleNotFoundError():  # at any time, since slow modules are imported late
            return f"{sys.executable} lacks the module {error.name}"
        case ImportError():
            cause = str(error.__cause__ or error).strip().splitlines()[-1]
            return f"{sys.executable} cannot load a module: {cause}"
        case OSError():
            return f"{error.filename or 'cannot go on'}: {error.strerror or error}"
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    place = f"{os.path.basename(frame.f_code.co_filename)}:{line}"
    return f"cannot go on: {type(error).__name__} at {place}: {error}"


def status_of(command: Callable[[], int]) -> int:
    """Runs it. Whatever stops it becomes one line and the status 2."""
    output = take_over_streams()
    threading.stack_size(_THREAD_STACK_BYTES)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # left ignored, it would hide programs' statuses
    problem = None
    try:
        status = command()
    except SystemExit as ending:  # argparse's, after --help or wrong usage
        status = REFUSED if ending.code else 0
    except KeyboardInterrupt:
        status, problem = 128 + signal.SIGINT, "interrupted"
    except Exception as error:
        status, problem = REFUSED, _describe(error)
    sys.stdout.flush()
    if output.error and problem is None:
        status, problem = REFUSED, f"cannot write to standard output: {output.error.strerror}"
    if problem is not None:
        complain(problem)
    return status

"""For the benchmarks beside this file."""

import os
import subprocess
import sys
import time


def measure(*command: object) -> tuple[bytes, float, int]:
    """A command's output, wall time and peak memory."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    # Status 1 is a finding.
    if process.returncode not in (0, 1):
        sys.exit(f"{command[0]} {command[1]} ended with status {process.returncode}")
    return output, time.perf_counter() - start, usage.ru_maxrss * 1024

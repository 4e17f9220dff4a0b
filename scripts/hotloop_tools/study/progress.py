"""What a study says while it works."""

import sys

from hotloop_tools.support.text import printable


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)

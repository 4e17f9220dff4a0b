"""`hotloop COMMAND` runs this folder with any python3, so it must parse on old ones too."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write("hotloop: this command needs Python 3.10 or later as python3\n")
    sys.exit(2)

# In place of this folder, whose subpackages would otherwise shadow other modules.
sys.path[0] = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))


def _launch() -> int:
    from hotloop_tools.support.launch import launch  # here, since loading it can fail too

    return launch(sys.argv[1:])


try:
    from hotloop_tools.support.ending import status_of

    sys.exit(status_of(_launch))
except Exception:  # too little memory is left to load the above, or for it to say so
    try:
        os.write(2, b"hotloop: out of memory\n")
    finally:
        os._exit(2)

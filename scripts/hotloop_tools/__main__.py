"""`hotloop COMMAND` runs this folder with any python3, so it must parse on old ones too."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write("hotloop: this command needs Python 3.10 or later as python3\n")
    sys.exit(2)

# In place of this folder, whose subpackages would otherwise shadow other modules.
sys.path[0] = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

from hotloop_tools.support.launch import main  # noqa: E402

sys.exit(main(sys.argv[1:]))

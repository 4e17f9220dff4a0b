"""scripts/publish-results: the measured runs that the repository keeps under results/."""

from hotloop_tools.support.numerics import import_without_threads

import_without_threads("numpy")  # before Matplotlib does

"""Where the rest of hotloop is."""

import os
from pathlib import Path

from hotloop_tools.support.errors import Refusal

PACKAGE = Path(__file__).resolve().parents[1]


def program() -> Path:
    """The `hotloop` that started this command."""
    if "HOTLOOP_PROGRAM" not in os.environ:
        raise Refusal("start this command through the hotloop program")
    return Path(os.environ["HOTLOOP_PROGRAM"])


def library_folder() -> Path:
    """An installation records it, since it may be lib64 or a multiarch folder."""
    record = data_folder() / "library-folder"
    name = record.read_text(encoding="utf-8").strip() if record.exists() else "lib"
    return program().parents[1] / name


def data_folder() -> Path:
    """Holds `hotloop_tools/` and `kernels/`; in a build folder, as links to the checkout."""
    return program().parents[1] / "share/hotloop"


def source_folder() -> Path:
    """The checkout, or its like in an installation. It needs no program, and so no build."""
    return next(one for one in PACKAGE.parents if (one / "kernels/isa").is_dir())


def instruction_sets() -> list[str]:
    """Scalar first."""
    names = [one.parent.name for one in source_folder().glob("kernels/isa/*/variant.hpp")]
    return sorted(names, key=lambda name: (name != "scalar", name))

import shutil

import pytest
from study.studies import (
    CACHING_COMPILER,
    FAULTS,
    TOOLCHAINS,
    Workspace,
    quick_folder,
    write_script,
)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A finished study of two rounds, with ./cxx for its compiler."""
    study = Workspace(tmp_path_factory.mktemp("original")).define(TOOLCHAINS, rounds=2)
    objects = tmp_path_factory.mktemp("objects")
    write_script(study.folder / "cxx", CACHING_COMPILER % (quick_folder(), objects))
    (study.folder / "faults.h").write_text(FAULTS)
    result = study.run()
    assert result.returncode == 0, result.stderr
    return study


@pytest.fixture
def resumed(original, tmp_path):
    """A copy of it to go on from."""
    return Workspace(shutil.copytree(original.folder, tmp_path / "copy"))

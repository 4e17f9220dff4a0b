import pytest
from install.installing import install_and_move


@pytest.fixture(scope="session")
def build(program):
    return program.resolve().parents[1]


@pytest.fixture(scope="session")
def prefix(build, tmp_path_factory):
    return install_and_move(build, tmp_path_factory.mktemp("installed"))

import os

import pytest
from install.installing import output_of

MODULES = "/usr/share/modules/init/bash"


@pytest.mark.parametrize("is_linked", [False, True])
def test_the_module_finds_its_installation(prefix, tmp_path, is_linked):
    if not os.path.exists(MODULES):
        pytest.skip("Environment Modules is not installed (Debian: environment-modules)")
    folder = prefix / "share/hotloop/modulefiles"
    if is_linked:
        (tmp_path / "hotloop").symlink_to(next(folder.glob("hotloop/*")))
    script = f'source {MODULES} && module use "$0" && module load hotloop && command -v hotloop'
    found = output_of("bash", "-c", script, tmp_path if is_linked else folder)
    assert found == f"{prefix}/bin/hotloop\n"

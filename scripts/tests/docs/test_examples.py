"""What the batch script says before it calls Slurm. mpi/test_slurm.py runs the rest."""

import shutil
import subprocess

import pytest
from docs.pages import ROOT


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "usage: "), (["--help"], "usage: "), (["main"], "cannot find hotloop-mpi")],
)
def test_the_batch_script_refuses_what_would_waste_a_job(arguments, complaint, tmp_path):
    command = [shutil.which("bash"), ROOT / "examples/cluster/check-partition.sbatch", *arguments]
    # With an empty PATH, it cannot reach a real cluster.
    done = subprocess.run(
        command, env={"PATH": str(tmp_path)}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert done.stderr.startswith(complaint) and done.stderr.count("\n") == 1

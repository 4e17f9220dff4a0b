import numpy as np
import pytest
from formats.schemas import check
from spread.simulating import energies, potential_file, result_of
from spread.test_comd import FAULTY

HOT = "-N 40 -n 20 -T 9000 -r 0.2 -D 2 --json".split()
EAM = "-e -d . -p metal".split()


@pytest.mark.parametrize(
    ("flags", "spread", "grid"),
    [
        ("-x 7 -y 7 -z 7", "", [2, 2, 2]),
        ("-x 4 -y 14 -z 4", "--threads 2", [1, 2, 1]),
        ("-x 9 -y 3 -z 6 -e", "-i 3 -k 2", [3, 1, 2]),
        ("-x 6 -y 6 -z 3 -e", "-i 2 -j 2 --variant reference", [2, 2, 1]),
        ("-x 1 -y 1 -z 1 -l 50 -r 49 -T 1e7", "-k 4", [1, 1, 4]),  # some ranks have no atom
    ],
)
def test_ranks_give_the_energies_of_one_process(hotloop, mpirun, tmp_path, flags, spread, grid):
    (tmp_path / "metal").write_text(potential_file("funcfl"))
    words = ["comd", *HOT, *flags.split(), *EAM[1:]]
    alone = result_of(hotloop(*words))
    shared = check("comd", result_of(mpirun([[]] * int(np.prod(grid)), *words, *spread.split())))
    assert shared["grid"] == grid and shared["ranks"] == np.prod(grid)
    assert np.abs(energies(shared) - energies(alone)).max() < 1e-10
    assert 0 < shared["communicating_seconds"] < shared["seconds"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-i 3", "ask for 3 ranks, but 2 were started"),
        ("-x 6 -i 2", "6 cells span 21.69 angstroms along x"),
        ("-x 4 -y 5 -z 6", "too small for 2 ranks"),
        ("-e", "pots/Cu_u6.eam"),
        ("--out missing/run.json", "cannot write"),
    ],
)
def test_a_refusal_is_said_once(mpirun, flags, message):
    job = mpirun([[], []], "comd", *flags.split())
    assert job.returncode == 2 and job.stderr.count(message) == 1


def test_ranks_with_other_flags_are_refused(mpirun):
    job = mpirun([[], []], "comd", extra={1: ["-N", 20]})
    assert job.returncode == 2 and "rank 1 has other flags" in job.stderr


def test_the_rank_with_a_wrong_force_is_named(mpirun, compile_library):
    flags = "-DKERNEL=hotloop_force_lj_f64", "-DFAULT=f[30] += 1e-9, f[60] -= 1e-9", "-ldl"
    faulty = ["env", f"LD_PRELOAD={compile_library('faulty.so', FAULTY, *flags)}"]
    job = mpirun([[], faulty], "comd", *"-x 7 -y 4 -z 4 -N 10".split())
    assert job.returncode == 1 and "force_lj is wrong on rank 1 on" in job.stderr

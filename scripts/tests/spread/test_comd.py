import json
import re

import numpy as np
import pytest
import yaml
from formats.schemas import check, strict_json
from spread.simulating import energies, result_of

SMALL = "-x 4 -y 5 -z 4 -N 20".split()
ANALYTIC = "-e -t analytic".split()

# Each changes what the real kernel gave.
FAULTY = """
#define _GNU_SOURCE
#include <dlfcn.h>
long KERNEL(void* domain, void* potential, double* r, double* f, double* energy, void* list) {
  static int calls;
  long (*real)() = dlsym(RTLD_NEXT, __func__);
  long status = real(domain, potential, r, f, energy, list);
  ++calls;
  FAULT;
  return status;
}"""


def test_the_tables_are_comds_and_the_report_is_yaml(hotloop, tmp_path):
    (tmp_path / "CoMD-hotloop.yaml").touch()
    runs = [hotloop("comd", *SMALL, *ANALYTIC, "-D", "1e-5") for _ in range(3)]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    first_table = runs[0].stdout.partition("Timings for")[2].partition("Timing Stat")[0]
    calls = dict(re.findall(r"^ *(\w+) +(\d+) ", first_table, re.MULTILINE))
    expected = {"timestep": "2", "position": "20", "velocity": "40", "force": "21"}
    assert (expected | {"redistribute": "21", "eamHalo": "21"}).items() <= calls.items()

    files = sorted(tmp_path.glob("CoMD-hotloop.*.yaml"))
    assert len(files) == 3  # though they share a second
    report = yaml.safe_load(files[0].read_text())
    assert report["Command Line Parameters"]["Time step"] == 1e-5
    assert report["Simulation data"]["Total atoms"] == 320
    seconds = report["Performance Results Across Ranks"]["timestep"]["AvgTime"]
    rate = report["Performance Global Update Rates"]["AtomRate"]
    assert rate == {"AverageRate": pytest.approx(320 * 20 / seconds / 1e6), "Units": "atoms/us"}


def test_json_fits_its_schema_and_leaves_no_other_file(hotloop, tmp_path):
    job = hotloop("comd", *SMALL, "-N", 25, "--json", "--out", "run.json", "--host-label", "lab")
    result = check("comd", strict_json(job.stdout))
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]
    assert result == json.loads((tmp_path / "run.json").read_text())
    assert (result["host"], result["steps"], result["communicating_seconds"]) == ("lab", 30, 0)
    assert result["seconds_per_atom_step"] * 320 * 30 == pytest.approx(result["seconds"])
    no_step = check("comd", result_of(hotloop("comd", *SMALL[:6], "-N", 0, "--json")))
    assert no_step["seconds_per_atom_step"] is None


@pytest.mark.parametrize("potential", [[], ANALYTIC], ids=["lj", "eam"])
@pytest.mark.parametrize(
    "flags",
    [
        "-x 7 -y 6 -z 7 -T 8000 -r 0.2 -D 2 -N 40",
        "-x 6 -y 6 -z 6 -l 2.1 -r 0.02 -D 0.01 -N 4 -n 2",  # 107 atoms in a link cell
        "-x 3 -y 4 -z 5 -l 900 -r 800 -T 1e6 -D 5",
        "-x 4 -y 4 -z 4 -l 9 -r 1 -T 2e6 -D 0.1 -N 200 -n 100",
    ],
    ids=["hot", "dense", "sparse", "gas"],
)
def test_every_variant_follows_the_reference(hotloop, potential, flags):
    variants = result_of(hotloop("machine", "--json"))["variants"]
    reference, *tuned = (
        energies(result_of(hotloop("comd", *flags.split(), *potential, "--variant", x, "--json")))
        for x in variants
    )
    for rows in tuned:
        assert np.abs(rows - reference).max() < 1e-10 * max(np.abs(reference).max(), 1)


def test_drift_is_reported_and_a_lost_atom_fails(hotloop):
    drifting = hotloop("comd", *SMALL, "-D", 12, "-T", 5000, "--json")
    assert abs(result_of(drifting)["energy_drift"]) > 0.02 and "drifted" in drifting.stderr
    lost = hotloop("comd", *SMALL, "-D", 200, "--json")
    result = check("comd", strict_json(lost.stdout))
    assert (lost.returncode, result["status"]) == (1, "failed") and "lost" in result["message"]


@pytest.mark.parametrize(
    ("kernel", "fault", "symptom"),
    [
        ("lj", "f[30] += 1e-9, f[60] -= 1e-9", "force_lj is wrong: the error of atom 11's"),
        ("eam", "f[31] += 1e-9, f[61] -= 1e-9", "force_eam is wrong"),
        ("lj", "if (!energy) f[30] += 1e-9, f[60] -= 1e-9", "force_lj is wrong"),
        ("lj", "if (calls == 7) f[32] += 1e-4", "momentum along z"),
        ("lj", "if (calls == 1) *energy += 1e-7", "the energy's error"),
        ("lj", "if (energy) *energy += 1e-7", "the energy's error"),
        ("eam", "if (energy && calls > 1) *energy = 1 / 0.0", "not finite"),
        ("lj", "if (calls == 7) f[0] = 0 / 0.0", "an atom was lost"),
    ],
)
def test_a_wrong_kernel_fails_the_run(hotloop, compile_library, kernel, fault, symptom):
    flags = f"-DKERNEL=hotloop_force_{kernel}_f64", f"-DFAULT={fault}", "-ldl"
    preload = {"LD_PRELOAD": compile_library("faulty.so", FAULTY, *flags)}
    job = hotloop("comd", *SMALL, *ANALYTIC * (kernel == "eam"), env=preload)
    assert job.returncode == 1 and symptom in job.stderr
    assert "atoms/us" not in job.stdout


@pytest.mark.parametrize(
    "fault",
    [
        "if (calls == 1) *energy += 1e-5",
        "if (calls == 1) f[9000] += 1e-9, f[9003] -= 1e-9",
        "if (calls > 3 && calls < 20) for (int i = 0; i < 12000; ++i) f[i] *= 1.001",
    ],
)
def test_a_passing_fault_fails_a_run_whose_rows_are_only_sampled(hotloop, compile_library, fault):
    flags = "-DKERNEL=hotloop_force_lj_f64", f"-DFAULT={fault}", "-ldl"
    preload = {"LD_PRELOAD": compile_library("faulty.so", FAULTY, *flags)}
    job = hotloop("comd", *"-x 10 -y 10 -z 10 -N 40".split(), env=preload)
    assert job.returncode == 1 and "force_lj is wrong" in job.stderr


def test_a_wrong_kick_fails_the_run(hotloop, compile_library):
    idle = compile_library("idle.so", "long hotloop_advance_position_packed_f64() { return 0; }")
    job = hotloop("comd", *SMALL, env={"LD_PRELOAD": idle})
    assert job.returncode == 1 and "advance_position_packed is wrong" in job.stderr


def test_a_launcher_with_several_ranks_is_sent_to_the_other_program(hotloop, mpirun, program):
    mpirun.program = program
    job = mpirun([[], []], "comd", *SMALL)
    assert job.returncode == 2 and "hotloop-mpi comd" in job.stderr
    assert hotloop("comd", *SMALL, env={"SLURM_STEP_NUM_TASKS": "1"}).returncode == 0

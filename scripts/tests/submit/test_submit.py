import os
import subprocess
from pathlib import Path

import pytest
from study.studies import Workspace, write_script


@pytest.fixture
def study(tmp_path):
    return Workspace(tmp_path).define({"a": "-O1", "b": "-O2"}, threads=[1, 2])


def submit(hotloop, study, *options, **keywords):
    return hotloop(*study.command("submit", *options)[1:], **keywords)


def test_a_dry_run_prints_both_scripts_and_makes_nothing(hotloop, study):
    result = submit(hotloop, study, "--dry-run", "--", "-p", "two words", "--time=5")
    build, timing = result.stdout.split("### ")[1:]
    assert result.returncode == 0 and not study.out.exists()
    assert "-p 'two words' --time=5 --array=1-2 " in build and "--exclusive" not in build
    assert "-p 'two words' --time=5 --dependency=afterany:" in timing
    assert "#SBATCH --exclusive\n" in timing and "#SBATCH --cpus-per-task=2\n" in timing


def test_nothing_need_follow_the_dashes(hotloop, study):
    result = submit(hotloop, study, "--dry-run", "--no-exclusive", "--")
    assert result.returncode == 0 and "#SBATCH --exclusive" not in result.stdout


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["stray"], "unrecognized arguments: stray"),
        (["--", "--array=1-9"], "--array cannot go"),
        (["--", "-a1-9"], "-a cannot go"),
        (["--", "--arr", "1-9"], "--arr cannot go"),
        (["--", "--test"], "--test cannot go"),
    ],
)
def test_arguments_that_would_break_the_jobs_are_refused(hotloop, study, options, complaint):
    result = submit(hotloop, study, "--dry-run", *options)
    assert result.returncode == 2 and complaint in result.stderr


@pytest.mark.parametrize(
    ("options", "variables", "takes_all"),
    [
        ([], {}, True),
        (["--", "--mem-bind=local", "--wait-all-nodes=1"], {}, True),
        (["--", "--mem-per-cpu", "2G"], {}, False),
        ([], {"SBATCH_MEM_PER_CPU": "2G"}, False),
        (["--no-exclusive"], {}, False),
    ],
)
def test_a_whole_node_comes_with_its_memory(hotloop, study, options, variables, takes_all):
    result = submit(hotloop, study, "--dry-run", *options, env=variables)
    build, timing = result.stdout.split("### ")[1:]
    assert ("#SBATCH --mem=0\n" in timing) == takes_all and "--mem=0" not in build


@pytest.fixture
def slurm(study):
    """Stands in for the commands of a site with several clusters, which needs slurmdbd."""
    write_script(
        study.folder / "sbatch",
        f"echo $* $SBATCH_ARRAY_INX >>'{study.folder}/calls'; echo '7;west'",
    )
    write_script(study.folder / "squeue", "[[ $* != *--states=all* ]] || echo 7 $STATE None")
    return {"PATH": f"{study.folder}:{os.environ['PATH']}", "STATE": "COMPLETED"}


def test_both_jobs_go_to_the_cluster_that_the_first_chose(hotloop, study, slurm):
    variables = slurm | {"SBATCH_ARRAY_INX": "1-9"}
    assert submit(hotloop, study, "--", "--clusters=east,west", env=variables).returncode == 0
    timing = (study.folder / "calls").read_text().splitlines()[1]
    assert "--clusters=east,west --clusters=west --dependency=afterany:7 " in timing
    assert timing.endswith("time.sbatch")


def test_a_study_resumes_on_the_cluster_of_its_node(hotloop, study, slurm):
    study.define({"a": "-O0"})
    assert submit(hotloop, study, env=slurm).returncode == 0
    assert study.run(SLURMD_NODENAME="n9").returncode == 0
    result = submit(hotloop, study, "--dry-run", "--", "-M", "east,west")
    assert result.stdout.count("-M east,west --clusters=west ") == 2
    assert "#SBATCH --nodelist=n9" in result.stdout


@pytest.mark.parametrize(("state", "status"), [("SUSPENDED", 2), ("TIMEOUT", 0)])
def test_only_a_job_that_has_ended_gives_up_the_folder(hotloop, study, slurm, state, status):
    assert submit(hotloop, study, env=slurm).returncode == 0
    assert submit(hotloop, study, env=slurm | {"STATE": state}).returncode == status


@pytest.mark.parametrize(("clusters", "nodes"), [("west", 3), ("east,west", None)])
def test_the_partition_check_counts_the_nodes_of_its_own_cluster(study, slurm, clusters, nodes):
    listing = "printf '%s\\n' 'CLUSTER: west' w1 w2 w3"
    answer = (
        f"[[ $* != *--states* ]] || exit 0; [[ $SLURM_CLUSTERS == west ]] && {listing} || echo e1"
    )
    write_script(study.folder / "sinfo", answer)
    script = Path(__file__).resolve().parents[3] / "examples/cluster/check-partition.sbatch"
    command, variables = [script, "main", "-M", clusters], slurm | {"HOTLOOP_MPI": "true"}
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if nodes:
        assert f"--nodes={nodes} --mem=0 -M west" in (study.folder / "calls").read_text()
    else:
        assert result.returncode == 2 and "one cluster at a time" in result.stderr


def test_without_slurm_it_says_so(hotloop, study):
    result = submit(hotloop, study, env={"PATH": str(study.folder)})
    assert result.returncode == 2 and "there is no sbatch" in result.stderr

import pytest
from study.studies import Workspace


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
    ],
)
def test_arguments_that_would_break_the_jobs_are_refused(hotloop, study, options, complaint):
    result = submit(hotloop, study, "--dry-run", *options)
    assert result.returncode == 2 and complaint in result.stderr


def test_without_slurm_it_says_so(hotloop, study):
    result = submit(hotloop, study, env={"PATH": str(study.folder)})
    assert result.returncode == 2 and "there is no sbatch" in result.stderr

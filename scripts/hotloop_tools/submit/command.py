"""Runs a study through Slurm, and leaves the same files as `hotloop study`.

A job array builds the toolchains. A second job times them all on one node, and merges the results.
Arguments after -- go to both sbatch commands. Submitted again with the same --out, it resumes.
docs/slurm.md has more.
"""

import argparse
import os
import shlex
import shutil
from dataclasses import asdict
from pathlib import Path

from hotloop_tools.results.documents import read_document
from hotloop_tools.study import steps
from hotloop_tools.study.built import Build, stored_build
from hotloop_tools.study.command import declare_file, declare_shared, require_rivals
from hotloop_tools.study.definition import Study, read_study
from hotloop_tools.study.folder import Folder, digest, from_record, read_record, write_record
from hotloop_tools.study.harness import Session
from hotloop_tools.study.sessions import session_with_timings
from hotloop_tools.study.survey import surveyed
from hotloop_tools.study.table import format_summary
from hotloop_tools.study.validation import validation_commands
from hotloop_tools.submit import slurm
from hotloop_tools.submit.jobs import Desk, Plan
from hotloop_tools.submit.waiting import wait_for
from hotloop_tools.support.errors import SUCCESS, Refusal
from hotloop_tools.support.files import write_file
from hotloop_tools.support.programs import stop_on_signals
from hotloop_tools.support.text import say

EXAMPLE = "hotloop submit study.toml --out results --wait -- --partition=cpu --time=1:00:00"
PASSED_ON = "sbatch_arguments"

_OURS_TO_SET = (
    ("--array", "--ar", "-a"),
    ("--wrap", "--wr"),
    ("--wait", "--wait", "-W"),
    ("--test-only", "--te"),
)


def declare(parser: argparse.ArgumentParser) -> None:
    declare_file(parser)
    declare_shared(parser)
    manner = parser.add_mutually_exclusive_group()
    manner.add_argument("--wait", action="store_true", help="wait, and return the study's status")
    manner.add_argument("--dry-run", action="store_true", help="only print the scripts")
    parser.add_argument(
        "--no-exclusive", action="store_true", help="let other jobs share the node while timing"
    )
    parser.add_argument("--step", choices=["build", "time"], help=argparse.SUPPRESS)
    parser.usage = "%(prog)s FILE.toml --out DIR [options] [-- SBATCH_ARGS]"


def _receipt(desk: Desk, session: Session, build: Build) -> Path:
    """The processor counts, so that -march=native always means the node that does the timing."""
    return desk.receipts / digest(build.definition, build.key, session.processor)


def _run_step(step: str, study: Study, desk: Desk, label: str | None, allowed: float | None) -> int:
    """On a compute node."""
    stop_on_signals()
    folder, jobs = desk.folder, steps.usable_cpus()
    is_one_of_many = step == "build"
    with (
        folder.locked(shared=is_one_of_many),
        surveyed(study, folder, jobs, is_alone=not is_one_of_many) as session,
    ):
        if step == "build":
            toolchain = study.toolchains[int(os.environ["SLURM_ARRAY_TASK_ID"]) - 1]
            build = steps.build_one(study, toolchain, session, folder, jobs).build
            if build.status == "ok":
                _receipt(desk, session, build).touch()
            return SUCCESS
        builds = {one.name: stored_build(folder, one) for one in study.toolchains}
        ready = {
            name: one
            for name, one in builds.items()
            if one and one.status == "ok" and _receipt(desk, session, one).exists()
        }
        summary = steps.finish(study, session, folder, jobs, label, ready, allowed)
        desk.finished.touch()
        return steps.exit_status(study, folder, summary, allowed)


def _check_passed_on(arguments: list[str]) -> None:
    for forms in _OURS_TO_SET:
        for word in arguments:
            if slurm.has_option([word], *forms):
                option = word.partition("=")[0] if word.startswith("--") else word[:2]
                raise Refusal(f"{option} cannot go to sbatch, because submit arranges the jobs")


def _print_plan(plan: Plan) -> None:
    array = slurm.Job("BUILD_JOB", plan.cluster)
    commands = {"build": plan.build_command(), "time": plan.time_command(array)}
    for step, script in plan.scripts().items():
        print(f"### {shlex.join(commands[step])}\n{script}")


def _submit(plan: Plan, retry_failed: bool) -> slurm.Job:
    desk = plan.desk
    earlier = read_record(desk.jobs) or {}
    for step in plan.scripts():
        if (job := from_record(slurm.Job, earlier.get(step))) and slurm.state_of(job):
            raise Refusal(f"job {job.number} still has {desk.folder.root}: wait, or scancel it")
    # Released before the jobs can start, since they need it themselves.
    with desk.folder.locked():
        if retry_failed:
            steps.forget_failures(plan.study, desk.folder)
        shutil.rmtree(desk.receipts, ignore_errors=True)
        desk.receipts.mkdir(parents=True)
        desk.finished.unlink(missing_ok=True)
        write_file(desk.definition, plan.study.text)
        for step, script in plan.scripts().items():
            write_file(desk.script(step), os.fsencode(script))
            desk.log(step).unlink(missing_ok=True)
    build = slurm.submit(plan.build_command())
    jobs = [build]
    try:
        jobs.append(timing := slurm.submit(plan.time_command(build)))
        write_record(desk.jobs, {"build": asdict(build), "time": asdict(timing)})
    except (Refusal, OSError, KeyboardInterrupt):
        for job in reversed(jobs):
            slurm.cancel(job)
        raise
    print(f"Submitted job {build.number} to build, and job {timing.number} to time.", flush=True)
    return timing


def _place_to_resume(desk: Desk, sbatch_arguments: list[str]) -> tuple[str | None, str]:
    """A node and its cluster. On another the timing starts over, and might never finish."""
    session = session_with_timings(desk.folder)
    is_chosen = slurm.has_option(sbatch_arguments, "--nodelist", "--nodel", "-w")
    if not session or not session.is_slurm_node or is_chosen:
        return None, ""
    job = from_record(slurm.Job, (read_record(desk.jobs) or {}).get("time"))
    return session.node, job.cluster if job else ""


def run(arguments: argparse.Namespace) -> int:
    desk = Desk(Folder(arguments.out.resolve()))
    allowed: float | None = arguments.fail_on_regression
    if arguments.step:
        study = read_study(arguments.file, copy=desk.definition)
        return _run_step(arguments.step, study, desk, arguments.host_label, allowed)

    passed_on = arguments.sbatch_arguments
    _check_passed_on(passed_on)
    study, (node, cluster) = read_study(arguments.file), _place_to_resume(desk, passed_on)
    exclusive = not arguments.no_exclusive
    plan = Plan(study, desk, arguments.host_label, exclusive, node, cluster, passed_on, allowed)
    require_rivals(study, arguments)
    if arguments.dry_run:
        _print_plan(plan)
        return SUCCESS
    desk.folder.claim(study)
    if node:
        say(f"resuming on {node}; with -- --nodelist=OTHER, the timing starts over there")
    with desk.folder.locked("submitting"):
        timing = _submit(plan, arguments.retry_failed)
    if not arguments.wait:
        return SUCCESS
    try:
        wait_for(timing, desk)
    except KeyboardInterrupt:
        say(f"job {timing.number} goes on, unless you scancel it")
        raise
    # Listing the folder, since NFS may remember for a minute that the file was not there.
    if desk.finished not in desk.root.iterdir():
        raise Refusal(
            f"job {timing.number} ended before the study did: see {desk.log('time')},"
            " and submit again to resume"
        )
    summary = read_document(desk.folder.summary)
    checks = validation_commands(study, desk.folder, summary)
    print(format_summary(summary, arguments.out, checks), end="")
    return steps.exit_status(study, desk.folder, summary, allowed)

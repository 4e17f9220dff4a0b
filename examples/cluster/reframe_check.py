"""A ReFrame test that every node gives right answers, and that none is slower than its like.

reframe -c reframe_check.py -S program=/path/to/hotloop-mpi -S num_tasks=64 -r --performance-report
"""

import json
from pathlib import Path
from typing import Any

import reframe as rfm
import reframe.utility.sanity as sn
from reframe.core.builtins import (
    performance_function,
    run_after,
    run_before,
    sanity_function,
    variable,
)


@rfm.simple_test
class HotloopNodes(rfm.RunOnlyRegressionTest):
    descr = "Time and check arithmetic and memory bandwidth on all nodes at once"
    valid_systems = ["*"]
    valid_prog_environs = ["*"]

    program = variable(str, value="hotloop-mpi")
    size = variable(int, value=4000)
    cells = variable(int, value=150)
    slow_threshold = variable(float, value=15.0)

    num_tasks = -2  # every idle node, and at least two
    num_tasks_per_node = 1
    exclusive_access = True
    time_limit = "15m"
    keep_files = ["nodes.json"]

    @run_after("setup")
    def write_command(self) -> None:
        self.num_cpus_per_task = self.current_partition.processor.num_cpus
        self.executable = self.program
        self.executable_opts = [
            f"bench --kernel cholesky,advance_position --size {self.size} --cells {self.cells}",
            "--variant best --precision f64 --threads all --no-ceilings",
            f"--slow-threshold {self.slow_threshold} --out nodes.json",
        ]

    @run_before("run")
    def take_whole_nodes(self) -> None:
        # Exclusive access does not grant a node's memory, nor give the one rank all of its CPUs.
        if self.current_partition.scheduler.registered_name in ("slurm", "squeue"):
            self.job.options += ["--mem=0"]
        if self.current_partition.launcher_type.registered_name == "srun":
            self.job.launcher.options += ["--cpu-bind=none"]
            self.prerun_cmds += ["unset SLURM_CPUS_PER_TASK SRUN_CPUS_PER_TASK SLURM_TRES_PER_TASK"]

    def result(self) -> Any:
        return json.loads(Path(self.stagedir, "nodes.json").read_text())

    @sanity_function
    def every_node_is_right_and_none_is_slow(self) -> Any:
        sn.evaluate(sn.assert_true(Path(self.stagedir, "nodes.json").exists(), "no result"))
        result = self.result()
        run = result["context"]["hotloop"]
        findings = [
            f"{finding['host']} (rank {finding['rank']}) is {what}"
            for what in ("wrong", "failed", "slow")
            for finding in result["summary"][f"{what}_ranks"]
        ]
        return sn.all(
            [
                sn.assert_true(run["complete"], "the run was cut short"),
                sn.assert_eq(len(run["ranks"]), self.job.num_tasks, "{0} of {1} ranks ran"),
                sn.assert_false(findings, "; ".join(findings)),
            ]
        )

    def rates(self, kernel: str, unit: str, statistic: str) -> list[float]:
        """Several, if the nodes differ in their best variant or their cores."""
        benchmarks = self.result()["summary"]["benchmarks"]
        return [one[unit][statistic] for one in benchmarks if one["kernel"] == kernel]

    # Set `reference` for these to hold the nodes to a site's own figures.
    @performance_function("GFLOP/s")
    def cholesky_total(self) -> float:
        return sum(self.rates("cholesky", "gflop_per_second", "total"))

    @performance_function("GFLOP/s")
    def cholesky_slowest_node(self) -> float:
        return min(self.rates("cholesky", "gflop_per_second", "minimum"))

    @performance_function("GB/s")
    def advance_position_slowest_node(self) -> float:
        return min(self.rates("advance_position", "gbyte_per_second", "minimum"))

"""A ReFrame test that runs `hotloop-mpi check` on every idle node.

reframe -c reframe_check.py -S program=/path/to/hotloop-mpi -S flags='--for 1m' -r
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
    descr = "Check the cores, memory and links of all nodes at once"
    valid_systems = ["*"]
    valid_prog_environs = ["*"]

    program = variable(str, value="hotloop-mpi")
    flags = variable(str, value="")
    slow_threshold = variable(float, value=15.0)

    num_tasks = -2  # every idle node, and at least two
    num_tasks_per_node = 1
    exclusive_access = True
    time_limit = "15m"
    keep_files = ["nodes.json", "drain.txt"]

    @run_after("setup")
    def write_command(self) -> None:
        self.num_cpus_per_task = self.current_partition.processor.num_cpus
        self.executable = self.program
        self.executable_opts = [
            f"check --slow-threshold {self.slow_threshold} {self.flags}",
            "--out nodes.json --drain-list drain.txt",
        ]

    @run_before("run")
    def take_whole_nodes(self) -> None:
        # Exclusive access does not grant a node's memory, nor give the one rank all of its CPUs.
        if self.current_partition.scheduler.registered_name in ("slurm", "squeue"):
            self.job.options += ["--mem=0"]
        if self.current_partition.launcher_type.registered_name == "srun":
            self.job.launcher.options += ["--cpu-bind=none", "--wait=60"]
            self.prerun_cmds += ["unset SLURM_CPUS_PER_TASK SRUN_CPUS_PER_TASK SLURM_TRES_PER_TASK"]

    def result(self) -> Any:
        return json.loads(Path(self.stagedir, "nodes.json").read_text())

    @sanity_function
    def every_node_passed(self) -> Any:
        sn.evaluate(sn.assert_true(Path(self.stagedir, "nodes.json").exists(), "no result"))
        result = self.result()
        findings = "; ".join(f"{one['hosts']}: {one['message']}" for one in result["findings"])
        return sn.all(
            [
                sn.assert_true(result["passed"], findings.replace("{", "{{").replace("}", "}}")),
                sn.assert_eq(len(result["hosts"]), self.job.num_tasks, "{0} of {1} nodes ran"),
            ]
        )

    def totals(self, index: int) -> list[float]:
        """Each node's first rate is that of Cholesky in f64, and its last that of its memory."""
        return [host["rates"][index]["total"] for host in self.result()["hosts"]]

    # Set `reference` for these to follow them over time.
    @performance_function("GFLOP/s")
    def cholesky_total(self) -> float:
        return sum(self.totals(0))

    @performance_function("GFLOP/s")
    def cholesky_slowest_node(self) -> float:
        return min(self.totals(0))

    @performance_function("GB/s")
    def memory_slowest_node(self) -> float:
        return min(self.totals(-1))

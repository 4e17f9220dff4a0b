#!/usr/bin/env bash
#SBATCH --job-name=hotloop-check
#SBATCH --output=hotloop-check-%j.log
#SBATCH --exclusive
#SBATCH --ntasks-per-node=1
#SBATCH --time=30
#
# Checks every node of a partition for wrong answers and low speed.
#
#   ./check-partition.sbatch PARTITION [SBATCH_ARGS]    counts the nodes, and submits itself
#   sbatch --nodelist 'n[01-08]' -N 8 check-partition.sbatch
#
# The job leaves hotloop-check-JOB.log and .json, and fails if any node is wrong or slow.
#
#   HOTLOOP_MPI      the program, if it is not on the PATH
#   BENCH_FLAGS      what to time, instead of the flags below
#   SLURM_MPI_TYPE   srun's --mpi; pmix unless it is set
set -euo pipefail

nodes_of() { sinfo --noheader --Node --format=%N --partition="$1" "${@:2}" | sort -u; }

if [[ $# -gt 0 || -z ${SLURM_JOB_ID:-} ]]; then
  partition=${1:?usage: $0 PARTITION [SBATCH_ARGS]}
  # The job would wait for ever for a node that is out of service.
  count=$(comm -23 <(nodes_of "$partition") \
    <(nodes_of "$partition" --states=down,drain,fail,maint,reserved,no_respond) | wc -l)
  if [[ $count -eq 0 ]]; then
    echo "partition $partition has no node in service" >&2
    exit 2
  fi
  exec sbatch --partition="$partition" --nodes="$count" "${@:2}" "$0"
fi

# Arithmetic, and then memory bandwidth, on all cores.
default_flags="--kernel cholesky,lu,advance_position --variant best --precision f64 --threads all
  --size 4000 --cells 150"
read -rd '' -a flags <<<"${BENCH_FLAGS:-$default_flags}" || true
export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}

on_every_node() {
  srun --nodes="$SLURM_JOB_NUM_NODES" --ntasks-per-node=1 --whole --cpu-bind=none \
    "${HOTLOOP_MPI:-hotloop-mpi}" "$@"
}

status=0
on_every_node validate --quick || status=$?
on_every_node bench "${flags[@]}" --fail-on-slow --out "hotloop-check-$SLURM_JOB_ID.json" ||
  status=$?

missed=$(comm -23 <(nodes_of "$SLURM_JOB_PARTITION") <(scontrol show hostnames | sort -u))
echo "Checked: $SLURM_JOB_NODELIST"
[[ -z $missed ]] || echo "Not checked: $(paste -sd, <<<"$missed")"
exit "$status"

#!/usr/bin/env bash
#SBATCH --job-name=hotloop-check
#SBATCH --output=hotloop-check-%j.log
#SBATCH --exclusive
#SBATCH --ntasks-per-node=1
#SBATCH --time=30
#
# Runs `hotloop-mpi check` on every node of a partition.
#
#   ./check-partition.sbatch PARTITION [SBATCH_ARGS]    counts the nodes, and submits itself
#   sbatch --nodelist 'n[01-08]' -N 8 --mem=0 check-partition.sbatch
#
# The job leaves hotloop-check-JOB.log, .json and .drain. It fails if a node has a fault, or was not
# checked: one of the partition, or of --nodelist if that is given, that is not in --exclude.
#
#   HOTLOOP_MPI      the program, if it is not on the PATH
#   CHECK_FLAGS      its flags; "--for 1m" unless it is set
#   SLURM_MPI_TYPE   srun's --mpi; pmix unless it is set
set -euo pipefail

refuse() {
  echo "$*" >&2
  exit 2
}

nodes_of() {
  sinfo --noheader --Node --format=%N --partition="$1" "${@:2}" | sed '/^CLUSTER: /d' | sort -u
}

program=${HOTLOOP_MPI:-hotloop-mpi}
[[ ${1:-} != -* && -n ${1:-${SLURM_JOB_ID:-}} ]] || refuse "usage: $0 PARTITION [SBATCH_ARGS]"
# Before the job has waited for a whole partition.
command -v "$program" >/dev/null ||
  refuse "cannot find $program: put its folder on the PATH, or name it in HOTLOOP_MPI"

if [[ $# -gt 0 ]]; then
  partition=$1
  # --exclusive does not grant a node's memory, and sbatch takes only one request for it.
  memory=(--mem=0)
  [[ -z ${!SBATCH_MEM_PER_*} ]] || memory=()
  cluster=${SBATCH_CLUSTERS:-${SLURM_CLUSTERS:-}} previous=
  for word in "${@:2}"; do
    [[ $previous != -M && $previous != --cluster && $previous != --clusters ]] || cluster=$word
    case $word in
      --mem | --mem=* | --mem-per-*) memory=() ;;
      --cluster=* | --clusters=*) cluster=${word#*=} ;;
      -M?*) cluster=${word#-M} ;;
    esac
    previous=$word
  done
  # The nodes must be counted where the job will run.
  [[ $cluster != *,* && $cluster != all ]] || refuse "check one cluster at a time, not $cluster"
  [[ -z $cluster ]] || export SLURM_CLUSTERS=$cluster
  # The job would wait for ever for a node that is out of service.
  count=$(comm -23 <(nodes_of "$partition") \
    <(nodes_of "$partition" --states=down,drain,fail,maint,reserved,no_respond) | wc -l)
  [[ $count -gt 0 ]] || refuse "partition $partition does not exist, or has no node in service"
  exec sbatch --partition="$partition" --nodes="$count" "${memory[@]}" "${@:2}" "$0"
fi

read -rd '' -a flags <<<"${CHECK_FLAGS---for 1m}" || true
export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}
# With any of these, srun ignores --whole, and the rest of each node would go unchecked.
unset SLURM_CPUS_PER_TASK SRUN_CPUS_PER_TASK SLURM_TRES_PER_TASK SLURM_EXACT
# These would reach from the submission into the job's own commands.
unset SLURM_CLUSTERS SLURM_EXPORT_ENV

status=0
# Without --wait, the others would wait for a rank that has died until the time is up.
srun --nodes="$SLURM_JOB_NUM_NODES" --ntasks-per-node=1 --whole --cpu-bind=none --wait=60 \
  "$program" check "${flags[@]}" --out "hotloop-check-$SLURM_JOB_ID.json" \
  --drain-list "hotloop-check-$SLURM_JOB_ID.drain" || status=$?

echo "Checked: $SLURM_JOB_NODELIST"
named=$(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%n)
excluded=$(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%x)
settled=$(scontrol show hostnames "$SLURM_JOB_NODELIST,$excluded" | sort -u)
missed=$(nodes_of "$SLURM_JOB_PARTITION" ${named:+"--nodes=$named"} |
  comm -23 - <(echo "$settled") | paste -sd,)
if [[ -n $missed ]]; then
  echo "Not checked: $missed. To leave them out, give --exclude=$missed"
  [[ $status -ne 0 ]] || status=2
fi
[[ $status -eq 0 ]] || echo "The check FAILED, with status $status: see above."
exit "$status"

#!/usr/bin/env bash
#SBATCH --job-name=hotloop-scaling
#SBATCH --output=hotloop-scaling-%j.log
#SBATCH --exclusive
#SBATCH --time=30
#
# Times `hotloop-mpi comd` and `solve` on 1, 2, 4, ... of the job's tasks, and then on all.
#
#   sbatch --nodes=8 --ntasks-per-node=32 --mem=0 scaling.sbatch
#   hotloop report hotloop-scaling-JOB --out scaling.html
#
# Each number of ranks gets one problem of a fixed size, and one that grows with it. Ranks fill a
# node before they take the next. The job fails if any run does, after it has made the others.
#
#   HOTLOOP_MPI      the program, if it is not on the PATH
#   STRONG_CELLS     per edge, of the fixed simulation; 80 unless it is set
#   WEAK_CELLS       per edge, of each rank's part of the growing one; 20
#   STRONG_ORDER     of the fixed system; 12000
#   WEAK_ORDER       of the growing system on one rank; 4000. With 0 for a size, it is left out
#   COMD_FLAGS       further flags, such as "-e -t analytic"
#   SOLVE_FLAGS      the same for solve
#   ROUNDS           how often the whole series is run; 3
#   SLURM_MPI_TYPE   srun's --mpi; pmix
set -euo pipefail

program=${HOTLOOP_MPI:-hotloop-mpi}
if [[ -z ${SLURM_NTASKS:-} ]] || ! command -v "$program" >/dev/null; then
  echo "submit this with --ntasks or --ntasks-per-node, and with $program on the PATH or in HOTLOOP_MPI" >&2
  exit 2
fi
read -rd '' -a comd_flags <<<"${COMD_FLAGS:-}" || true
read -rd '' -a solve_flags <<<"${SOLVE_FLAGS:-}" || true
export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-pmix}
folder=hotloop-scaling-$SLURM_JOB_ID
threads=${SLURM_CPUS_PER_TASK:-1}
per_node=$(((SLURM_NTASKS + SLURM_JOB_NUM_NODES - 1) / SLURM_JOB_NUM_NODES))
status=0
mkdir -p "$folder"

# run NAME RANKS COMMAND FLAG...
run() {
  echo "== $1 on $2 ranks, round $round"
  srun --ntasks="$2" --nodes=$((($2 + per_node - 1) / per_node)) --ntasks-per-node="$per_node" \
    --cpus-per-task="$threads" --kill-on-bad-exit "$program" "${@:3}" --threads "$threads" \
    --out "$folder/$1-$2-$round.json" || status=$?
}

# Each prime factor goes to the shortest side, the largest first.
grid_of() {
  local sides=(1 1 1) prime
  for prime in $(factor "$1" | cut -d: -f2 | xargs -n1 | sort -rn); do
    read -ra sides < <(printf '%s\n' "${sides[0]}" "${sides[1]}" $((sides[2] * prime)) | sort -rn | xargs)
  done
  echo "${sides[@]}"
}

run_all_on() {
  local ranks=$1 cells=${STRONG_CELLS:-80} own=${WEAK_CELLS:-20} i j k
  local order=${STRONG_ORDER:-12000} first_order=${WEAK_ORDER:-4000}
  read -r i j k < <(grid_of "$ranks")
  ((cells == 0)) || run comd-strong "$ranks" comd -x "$cells" -y "$cells" -z "$cells" "${comd_flags[@]}"
  ((own == 0)) || run comd-weak "$ranks" comd -i "$i" -j "$j" -k "$k" \
    -x $((own * i)) -y $((own * j)) -z $((own * k)) "${comd_flags[@]}"
  ((order == 0)) || run solve-strong "$ranks" solve --size "$order" "${solve_flags[@]}"
  ((first_order == 0)) || run solve-weak "$ranks" solve "${solve_flags[@]}" \
    --size "$(awk "BEGIN { printf \"%d\", $((first_order)) * sqrt($ranks) }")"
}

for ((round = 1; round <= ${ROUNDS:-3}; ++round)); do
  for ((ranks = 1; ranks < SLURM_NTASKS; ranks *= 2)); do run_all_on "$ranks"; done
  run_all_on "$SLURM_NTASKS"
done
[[ $status -eq 0 ]] || echo "Some runs FAILED: see above."
exit "$status"

#!/usr/bin/env bash
# Runs a lexdrift job. Before its time is up it makes a checkpoint and goes back into the queue.
#
#   sbatch [SLURM OPTIONS] job.sbatch [--mpirun] run study.ini [OPTIONS]
#
# The ranks are started by srun, or by mpirun with --mpirun. LEXDRIFT names the program where it is
# not on the PATH. Options given to sbatch win over the following.
#
#SBATCH --job-name=lexdrift
#SBATCH --signal=B:USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

set -uo pipefail

stopped=75
threads=${SLURM_CPUS_PER_TASK:-1}
if [[ ${1:-} == --mpirun ]]; then
  shift
  # Left to itself, mpirun pins a rank and all its threads to one core.
  launcher=(mpirun --quiet --bind-to none)
else
  # Since Slurm 22.05, srun does not take --cpus-per-task over from sbatch.
  launcher=(srun --mpi=pmix --cpus-per-task="$threads" --cpu-bind=cores)
fi
command=${1:?give a lexdrift command, as in: sbatch job.sbatch run study.ini}
shift
if ! program=$(command -v "${LEXDRIFT:-lexdrift}"); then
  echo "Cannot find ${LEXDRIFT:-lexdrift}; put it on the PATH, or export LEXDRIFT with its path." >&2
  exit 1
fi

# The warning goes to this script alone, and the launcher hands it on to every rank. SIGTERM, from
# scancel or the time limit, reaches the ranks by itself.
warned=false
ended=false
job=
trap 'warned=true; [[ -z $job ]] || kill -USR1 "$job"' USR1
trap 'ended=true' TERM

"${launcher[@]}" "$program" "$command" --threads "$threads" "$@" &
job=$!
# A signal cuts `wait` short.
while kill -0 "$job" 2>/dev/null; do wait "$job"; done
wait "$job"
status=$?

# A warning that comes while the ranks are starting kills them, and nothing is lost by that.
if $warned && ((status > 128)); then status=$stopped; fi
if ((status != stopped)) || $ended; then exit $status; fi

if ((${SLURM_RESTART_COUNT:-0} >= ${LEXDRIFT_MOST_REQUEUES:-50})); then
  echo "This job was requeued $SLURM_RESTART_COUNT times; submit it again, with more --time." >&2
elif [[ $(squeue --noheader --jobs "$SLURM_JOB_ID" --format %T) == RUNNING ]]; then
  echo "Requeueing job $SLURM_JOB_ID." >&2
  scontrol requeue "$SLURM_JOB_ID"
fi
exit $stopped

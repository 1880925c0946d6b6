"""The scripts in slurm/, on a real Slurm of two nodes."""

import time

import pytest

from slurm_cluster import Cluster
from support import MPI_ENVIRONMENT, ROOT, Lexdrift, bits, differing, need_root, options, wait_until

SCRIPT = ROOT / "slurm" / "job.sbatch"
TWO_NODES = ["--nodes=2", "--ntasks-per-node=1"]


@pytest.fixture(scope="module")
def slurm(lexdrift, tmp_path_factory):
    need_root("Slurm", "--net", "--pid", "--mount-proc", "--fork")
    mpi = MPI_ENVIRONMENT | {"OMPI_MCA_plm": "slurm", "OMPI_MCA_btl": "self,tcp",
                             "OMPI_MCA_oob_tcp_if_include": "lo",
                             "OMPI_MCA_btl_tcp_if_include": "lo",
                             "OMPI_MCA_odls_base_sigkill_timeout": "1"}  # its default
    with Cluster(tmp_path_factory.mktemp("slurm"), mpi | {"LEXDRIFT": str(lexdrift.binary)}) as up:
        yield up


@pytest.fixture(scope="module")
def long_job(small):
    return ["run", *small, "--epochs", 400, "--slice-epochs", 1]


@pytest.fixture(scope="module")
def undisturbed(lexdrift, long_job, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    lexdrift(*long_job, "--out", out, ranks=2)
    return bits(out)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "my study").mkdir()
    return tmp_path / "my study"


def log_of(home):
    return "".join(path.read_text() for path in sorted(home.glob("slurm-*.out")))


def submit_and_wait_for_training(slurm, home, *arguments):
    job = slurm("sbatch", "--parsable", *TWO_NODES, SCRIPT, *arguments, "--checkpoint-every", 0.05,
                "--out", "the run", cwd=home)
    wait_until(lambda: "checkpoint of" in log_of(home)
               or slurm.field(job, "State") not in ("PENDING", "RUNNING"), "a checkpoint")
    return job


@pytest.mark.parametrize("launcher", [[], ["--mpirun"]], ids=["srun", "mpirun"])
def test_a_warned_job_requeues_and_gives_equal_bits(slurm, long_job, undisturbed, home, launcher):
    job = submit_and_wait_for_training(slurm, home, *launcher, *long_job)
    slurm("scancel", "--batch", "--signal=USR1", job)  # as Slurm does before the time limit
    assert slurm.wait_for(job, "PENDING") == "PENDING", log_of(home)
    time.sleep(1.5)  # a node refuses a job that it saw killed in the same second
    slurm("scontrol", "update", f"JobId={job}", "StartTime=now")
    assert slurm.wait_for(job) == "COMPLETED", log_of(home)
    assert slurm.field(job, "RestartCnt") == "1"
    assert "stopped at a checkpoint" in log_of(home) and "resuming the base" in log_of(home)
    assert options(home / "the run")["ranks"] == 2
    assert not differing(bits(home / "the run"), undisturbed)


def test_a_cancelled_job_stays_cancelled(slurm, long_job, home):
    job = submit_and_wait_for_training(slurm, home, *long_job)
    slurm("scancel", job)
    assert slurm.wait_for(job, "PENDING") == "CANCELLED", log_of(home)
    assert "Requeueing" not in log_of(home)


def test_the_stages_run_as_dependent_jobs(slurm, lexdrift, prefix, small, home):
    (home / "stages").symlink_to(prefix / "share" / "lexdrift" / "slurm" / "stages")
    said = slurm(home / "stages", *small, "--out", "the run", cwd=home,
                 PREPARE="--nodes=1", TRAIN=" ".join(TWO_NODES), MEASURE="--cpus-per-task=2")
    jobs = dict(line.split() for line in said.splitlines())
    assert slurm.wait_for(jobs["measure"]) == "COMPLETED", log_of(home)
    assert [slurm.field(job, "NumNodes") for job in jobs.values()] == ["1", "2", "1"]
    lexdrift("run", *small, "--out", home / "one job", ranks=2)
    assert not differing(bits(home / "the run"), bits(home / "one job"))


def test_a_failed_stage_is_not_requeued_and_cancels_the_rest(slurm, small, home):
    one = dict.fromkeys(["PREPARE", "TRAIN", "MEASURE"], "--nodes=1")
    said = slurm(ROOT / "slurm" / "stages", *small, "--alpha", 50, "--out", "run", cwd=home, **one)
    states = [slurm.wait_for(line.split()[1]) for line in said.splitlines()]
    assert states == ["COMPLETED", "FAILED", "CANCELLED"], log_of(home)


def test_a_missing_program_is_named(slurm, home):
    job = slurm("sbatch", "--parsable", SCRIPT, "run", cwd=home, LEXDRIFT="/no/lexdrift")
    assert slurm.wait_for(job) == "FAILED"
    assert "Cannot find /no/lexdrift" in log_of(home)


def test_the_lines_that_an_installed_plan_prints_run_the_job(slurm, prefix, small, home):
    plan = Lexdrift(prefix / "bin" / "lexdrift")(
        "plan", *small, "--threads", 2, "--ranks", 2, "--out", home / "the run").stdout
    lines = plan[plan.index("export LEXDRIFT"):]
    job = slurm("bash", "-ec", lines, cwd=home, LEXDRIFT="").split()[-1]
    assert slurm.wait_for(job) == "COMPLETED", log_of(home)
    stored = options(home / "the run")
    assert (stored["ranks"], stored["threads"], stored["dim"]) == (2, 2, 24)

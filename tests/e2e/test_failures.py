"""Kills, signals, full disks and second jobs. LEXDRIFT_KILLS sets the number of random kills."""

import collections
import os
import random
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import h5py
import pytest

from support import bits, differing, finish, messages, models, need_root, wait_until

KILLS = int(os.environ.get("LEXDRIFT_KILLS", 8))
SHAPES = [(1, ["--threads", 2]), (2, []), (2, ["--regime", "chain", "--model", "structured"]),
          (1, ["--regime", "independent", "--epochs", 8])]


def ranks_of(process):
    """The ids of the processes that this mpirun started."""
    with suppress(OSError):
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        return [int(child) for child in children.split()]
    return []


def is_alive(pid):
    with suppress(OSError):
        return "(zombie)" not in Path(f"/proc/{pid}/status").read_text()
    return False


def kill(process):
    """Kills a job at one stroke, as a power cut would. Stopped first, it starts no more ranks."""
    process.send_signal(signal.SIGSTOP)
    ranks = ranks_of(process)
    for pid in ranks:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    process.kill()
    finish(process, status=None)
    wait_until(lambda: not any(map(is_alive, ranks)), "the ranks to end")


def saved_lessons(out):
    """How far each training got whose checkpoint stands in mid-course."""
    lessons = []
    for path in out.glob("checkpoints/*.h5"):
        with h5py.File(path) as saved:
            lesson, last = int(saved.attrs["next_lesson"]), int(saved.attrs["lessons"])
        if lesson < last and path.name not in models(out):
            lessons.append(lesson)
    return sorted(lessons)


def assert_nothing_wrong_opens(out, reference):
    if (out / "lexdrift.h5").exists():
        found = bits(out)
        assert not [path for path in differing(found, reference) if path in found]


def resume(lexdrift, command, out, **call):
    """Runs the command again, and checks that it repeats nothing that was saved."""
    finished, lessons = models(out), saved_lessons(out)
    log = lexdrift(*command, **call).stderr
    assert finished.items() <= models(out).items()
    assert sorted(map(int, re.findall(r"resuming .* at lesson (\d+)", log))) == lessons
    assert not list(out.glob("checkpoints/*"))
    return len(finished), bool(lessons)


@pytest.fixture
def tidy_mpi(tmp_path):
    """Keeps what a killed mpirun leaves behind in the test's own folder."""
    return {"OMPI_MCA_orte_tmpdir_base": str(tmp_path),
            "OMPI_MCA_btl_vader_backing_directory": str(tmp_path)}


@pytest.fixture
def slow(small, tmp_path):
    """A command that is caught in mid-training, once `in_training` returns."""
    return ["run", *small, "--epochs", 150, "--slice-epochs", 1, "--checkpoint-every", 0,
            "--out", tmp_path / "out"]


def in_training(process, out):
    wait_until(lambda: process.poll() is not None or list(out.glob("checkpoints/*.h5")),
               "a checkpoint")
    assert process.poll() is None, process.stderr.read()
    return process


@pytest.mark.parametrize("shape", range(len(SHAPES)))
def test_a_kill_at_any_moment_loses_nothing(lexdrift, small, tmp_path, tidy_mpi, shape):
    ranks, more = SHAPES[shape]
    job = ["run", *small, *more, "--map-words", 100]
    lexdrift(*job, "--out", tmp_path / "undisturbed", ranks=ranks)
    reference = bits(tmp_path / "undisturbed")
    out = tmp_path / "out"
    command = [*job, "--checkpoint-every", 0.01, "--out", out]

    def begin():
        shutil.rmtree(out, ignore_errors=True)
        process = lexdrift.start(*command, ranks=ranks, env=tidy_mpi)
        wait_until(lambda: out.exists() or process.poll() is not None, "the job to begin")
        return process, time.monotonic()

    process, began = begin()
    finish(process)
    span = time.monotonic() - began
    moments = random.Random(shape)
    found = collections.Counter()
    while found.total() < len(range(shape, KILLS, len(SHAPES))):
        process, _ = begin()
        time.sleep(moments.uniform(0, span))
        kill(process)
        if process.returncode == 0:  # too late
            span *= 0.9
            continue
        assert_nothing_wrong_opens(out, reference)
        found[resume(lexdrift, command, out, ranks=ranks)] += 1
        assert not differing(bits(out), reference)
    print("kills by (finished models, from a checkpoint):", sorted(found.items()))


@pytest.mark.parametrize("ranks, number", [(1, signal.SIGTERM), (2, signal.SIGUSR1)])
def test_a_signal_stops_the_job_at_a_checkpoint(lexdrift, slow, tmp_path, ranks, number):
    out = slow[-1]
    process = in_training(lexdrift.start(*slow, ranks=ranks), out)
    process.send_signal(number)
    (message,) = messages(finish(process, status=75).stderr)
    assert "same command" in message
    elsewhere = shutil.copytree(out, tmp_path / "elsewhere")

    quick = ["--checkpoint-every", 900]
    assert resume(lexdrift, slow + quick, out, ranks=ranks) == (0, True)
    lexdrift(*slow, *quick, "--out", tmp_path / "undisturbed", ranks=ranks)
    assert not differing(bits(out), bits(tmp_path / "undisturbed"))
    resume(lexdrift, ["run", "--out", elsewhere, *quick], elsewhere, ranks=3)
    assert bits(elsewhere).keys() == bits(out).keys()


def test_two_jobs_exclude_each_other_and_a_dead_one_does_not(lexdrift, slow):
    first = in_training(lexdrift.start(*slow), slow[-1])
    first.send_signal(signal.SIGSTOP)
    try:
        (message,) = messages(lexdrift(*slow, ranks=2, status=1).stderr)
    finally:
        kill(first)
    assert "another job is using" in message
    lexdrift(*slow, "--checkpoint-every", 900)


def test_a_rank_that_outlives_its_job_keeps_the_next_one_out(lexdrift, slow, tidy_mpi):
    job = in_training(lexdrift.start(*slow, ranks=2, env=tidy_mpi), slow[-1])
    first, second = ranks_of(job)
    try:
        job.send_signal(signal.SIGSTOP)
        os.kill(second, signal.SIGSTOP)
        os.kill(first, signal.SIGKILL)
        assert "another job is using" in lexdrift(*slow, status=1).stderr
    finally:
        kill(job)


def test_an_error_on_one_rank_ends_all_with_one_message(lexdrift, small, corpus, tmp_path):
    texts = shutil.copytree(corpus, tmp_path / "texts")
    with open(texts / "2003.txt", "ab") as last:
        last.write(b"caf\xe9\n")
    said = lexdrift("run", "--input", texts, *small[2:], "--out", tmp_path / "out", ranks=4,
                    status=1, timeout=60).stderr
    (message,) = messages(said)
    assert "2003.txt" in message and "--encoding" in message


@pytest.fixture
def disk(tmp_path):
    need_root("a small disk", "--mount")
    place = tmp_path / "disk"
    place.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4k", "tmpfs", place], check=True)
    yield place
    subprocess.run(["umount", "--lazy", place], check=True)


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_a_full_disk_is_an_error_until_there_is_room(lexdrift, small, disk, tmp_path, ranks):
    job = ["run", *small, "--epochs", 1, "--dim", 64, "--sample", 1e-3]
    whole = tmp_path / "undisturbed"
    lexdrift(*job, "--out", whole, ranks=ranks)
    reference = bits(whole)

    def size(pattern):
        return sum(-(-path.stat().st_size // 4096) * 4096 for path in whole.glob(pattern))

    vectors, measures = size("models/*"), size("measures/*")
    cache = size("**/*") - vectors - measures - size("*")
    # It runs out in the cache, the base, a slice, the measures and lexdrift.h5.
    for room in (cache // 2, cache + vectors // 6, cache + vectors * 2 // 3,
                 cache + vectors + measures // 2, cache + vectors + measures + 8192):
        subprocess.run(["mount", "-o", f"remount,size={room}", disk], check=True)
        said = lexdrift(*job, "--out", disk / "out", ranks=ranks, status=1, timeout=60).stderr
        (message,) = messages(said)
        assert "room" in message
        assert_nothing_wrong_opens(disk / "out", reference)
    subprocess.run(["mount", "-o", "remount,size=64m", disk], check=True)
    lexdrift(*job, "--out", disk / "out", ranks=ranks)
    assert not differing(bits(disk / "out"), reference)

"""Helpers for the tests that drive the real program."""

import csv
import hashlib
import io
import os
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 300
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    # Naming the transports spares each start the search for network hardware.
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_plm": "isolated",
    # Or mpirun idles for two seconds after every failure.
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


class Lexdrift:
    """The program, alone or under mpirun. Arguments may be numbers and paths."""

    def __init__(self, binary):
        self.binary = binary

    def command(self, *arguments, ranks=1):
        mpirun = ["mpirun", "--quiet", "--oversubscribe", "--bind-to", "none", "-n", ranks]
        return [str(word) for word in (*(mpirun if ranks > 1 else ()), self.binary, *arguments)]

    def start(self, *arguments, ranks=1, env=None, **popen):
        """The running process, with its output piped as text."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE}
        return subprocess.Popen(
            self.command(*arguments, ranks=ranks), env=os.environ | MPI_ENVIRONMENT | (env or {}),
            encoding="utf-8", errors="replace", **(streams | popen))

    def __call__(self, *arguments, status=0, timeout=TIMEOUT, **start):
        """Runs it to its end, and asserts the exit status unless that is None."""
        return finish(self.start(*arguments, **start), status, timeout)

    def table(self, *arguments, **call):
        """A question's answer, as a dict for each row."""
        answer = self(*arguments, **call).stdout
        return list(csv.DictReader(io.StringIO(answer), delimiter="\t"))


def finish(process, status=0, timeout=TIMEOUT):
    try:
        stdout, stderr = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        process.kill()
        raise
    assert status in (None, process.returncode), f"exit status {process.returncode}:\n{stderr}"
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def wait_until(condition, what, seconds=TIMEOUT):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)


def need_root(what, *namespaces):
    """Skips the test unless it runs as root and may make these kinds of namespace."""
    if os.geteuid() != 0:
        pytest.skip(f"{what}: needs root")
    if subprocess.run(["unshare", *namespaces, "true"], capture_output=True).returncode != 0:
        pytest.skip(f"{what}: needs namespaces, which this container does not allow")


def made_text(tokens, seed, topics=20, topic_words=20, common_words=30):
    """Lines of ten words: common ones such as "c3", and those of one topic, such as "t7w12"."""
    random = np.random.default_rng(seed)
    shape = (tokens // 10, 10)

    def zipf(words):
        weights = 1 / np.arange(2, words + 2)
        return random.choice(words, shape, p=weights / weights.sum())

    names = [f"c{word}" for word in range(common_words)]
    names += [f"t{topic}w{word}" for topic in range(topics) for word in range(topic_words)]
    topical = common_words + random.integers(topics, size=(shape[0], 1)) * topic_words
    ids = np.where(random.random(shape) < 0.3, zipf(common_words), topical + zipf(topic_words))
    return "".join(" ".join(line) + "\n" for line in np.array(names, dtype=object)[ids])


def write_corpus(folder, years=(2001, 2002, 2003), tokens=60_000, **made):
    """A file of made text for each year, which is also its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    for year in years:
        (folder / f"{year}.txt").write_text(made_text(tokens, year, **made))
    return folder


def arrays(out):
    """Every dataset of a run's lexdrift.h5 by its path, those behind links too."""
    def walk(group, prefix):
        for name, item in group.items():
            assert item is not None, f"{prefix}{name} is a broken link"
            if name in ("checksums", "packed"):  # they repeat the rest, and the options
                continue
            if isinstance(item, h5py.Group):
                yield from walk(item, f"{prefix}{name}/")
            else:
                yield prefix + name, np.asarray(item[()])

    with h5py.File(Path(out) / "lexdrift.h5") as results:
        return dict(walk(results, ""))


def bits(out):
    """A hash of each of those arrays, which are so compared bit for bit, NaN included."""
    def digest(array):
        content = repr(array.tolist()).encode() if array.dtype == object else array.tobytes()
        return hashlib.sha1(repr(array.shape).encode() + content).hexdigest()

    return {path: digest(array) for path, array in arrays(out).items()}


def models(out):
    """The finished models of a run, each with what shows that it was not written again."""
    return {path.name: path.stat().st_mtime_ns for path in Path(out).glob("models/*.h5")}


def options(out):
    with h5py.File(Path(out) / "lexdrift.h5") as results:
        return dict(results.attrs)


def messages(stderr):
    """The program's error messages, without its log and that of mpirun."""
    return [line for line in stderr.splitlines() if line.startswith("lexdrift: ")]


def differing(first, second):
    """The paths at which two results of `bits` differ."""
    return sorted(path for path in first | second if first.get(path) != second.get(path))

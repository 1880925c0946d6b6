"""What the benchmarks share: where things are, timing a process, and printing a table."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Sequence

ROOT = Path(__file__).resolve().parents[2]
SECONDS_BETWEEN_SAMPLES = 0.05
# They hold a current OpenBLAS to an old kernel, which would slow a peer.
UNFAIR_VARIABLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
# Before a command, ours or a peer's, this switches AVX-512 off.
AVX2 = ("env", "LEXDRIFT_SIMD=avx2", "OPENBLAS_CORETYPE=Haswell", "FAISS_OPT_LEVEL=avx2")


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float
    resident: int  # peak bytes of the largest process, mapped files included
    private: int  # peak bytes of anonymous memory of all its processes together, sampled
    stdout: str
    stderr: str


def private_memory(pid: int) -> int:
    """Of a process and all below it."""
    total = 0
    with suppress(OSError, IndexError):  # it may end meanwhile
        total = int(Path(f"/proc/{pid}/status").read_text().split("RssAnon:")[1].split()[0]) * 1024
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        total += sum(private_memory(int(child)) for child in children)
    return total


def measure(command: Sequence[object]) -> Usage:
    """Runs a whole process. If it fails, so does the benchmark."""
    words = [str(word) for word in command]
    print("$", shlex.join(words), file=sys.stderr, flush=True)
    environment = {key: value for key, value in os.environ.items() if key not in UNFAIR_VARIABLES}
    samples = [0]
    ended = threading.Event()

    def sample() -> None:
        while not ended.wait(SECONDS_BETWEEN_SAMPLES):
            samples.append(private_memory(process.pid))

    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=out, stderr=err,
                                   env=environment)
        threading.Thread(target=sample, daemon=True).start()
        _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        usage = Usage(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024, max(samples),
                      out.read(), err.read())
    if process.returncode != 0:
        sys.exit(f"{usage.stderr}{words[0]} ended with status {process.returncode}")
    return usage


@dataclass
class Bench:
    scratch: Path  # deleted at the end
    cores: int
    build: Path = ROOT / "build"

    @property
    def data(self) -> Path:
        if not os.environ.get("LEXDRIFT_DATA"):
            sys.exit("skipped: LEXDRIFT_DATA does not name the folder of real corpora")
        return Path(os.environ["LEXDRIFT_DATA"])

    def command(self, *arguments: object, ranks: int = 1) -> list[str]:
        mpirun = ["mpirun", "--quiet", "--oversubscribe", "--bind-to", "none", "-n", ranks]
        launcher = mpirun if ranks > 1 else []
        return [str(word) for word in (*launcher, self.build / "lexdrift", *arguments)]

    def lexdrift(self, *arguments: object, ranks: int = 1) -> Usage:
        return measure(self.command(*arguments, ranks=ranks))


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as the docs have it."""
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    print()
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|", flush=True)


def seconds_in(line: str) -> float:
    """The first duration in a line of the program's, such as "3 min 20 s"."""
    units = {"s": 1, "min": 60, "h": 3600}
    duration = re.findall(r"(?:[\d.]+ (?:s|min|h)\b ?)+", line)[0].split()
    return sum(float(number) * units[unit] for number, unit in zip(duration[::2], duration[1::2]))


def bytes_in(line: str) -> float:
    """Likewise the first size, such as "1.2 GB"."""
    number, unit = re.findall(r"([\d.]+) ([kMGT])B\b", line)[0]
    return float(number) * float(1000 ** (1 + "kMGT".index(unit)))

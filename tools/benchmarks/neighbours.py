#!/usr/bin/python3
"""Time the exact top 20 of 65,382 x 200 seeded vectors against faiss, and compare the answers.

Run it with a Python that has faiss, such as conda-forge's. Both sides time the search alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Settings for an older OpenBLAS would keep faiss's from choosing its best kernel.
for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(setting, None)

import faiss  # noqa: E402
import numpy as np  # noqa: E402

CLOSEST = 20
FLOAT_ERROR = 1e-6  # faiss sums in float32, so it may swap neighbours that are this close


def run_faiss(unit: np.ndarray, threads: int) -> tuple[float, np.ndarray]:
    faiss.omp_set_num_threads(threads)
    index = faiss.IndexFlatIP(unit.shape[1])
    index.add(unit)
    start = time.perf_counter()
    _, rows = index.search(unit, CLOSEST + 1)
    return time.perf_counter() - start, rows[:, 1:]


def run_lexdrift(program: Path, unit: np.ndarray, threads: int) -> tuple[float, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        vectors, found = Path(folder, "vectors"), Path(folder, "rows")
        unit.tofile(vectors)
        command = [program, vectors, unit.shape[1], CLOSEST, threads, found]
        seconds = float(subprocess.check_output([str(part) for part in command]))
        return seconds, np.fromfile(found, np.int64).reshape(-1, CLOSEST)


def largest_gap(unit: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> float:
    """The largest difference in cosine between two neighbours that stand in the same place."""
    rows, places = np.nonzero(ours != theirs)
    change = unit[ours[rows, places]].astype(float) - unit[theirs[rows, places]]
    return float(np.abs((unit[rows] * change).sum(axis=1)).max(initial=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--words", type=int, default=65_382)
    parser.add_argument("--dim", type=int, default=200)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3, help="the best time of each counts")
    options = parser.parse_args()

    unit = np.random.default_rng(1).standard_normal((options.words, options.dim), np.float32)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    program = options.build / "tools/benchmarks/bench_neighbours"
    our_time = their_time = float("inf")
    for _ in range(options.repeats):
        seconds, theirs = run_faiss(unit, options.threads)
        their_time = min(their_time, seconds)
        seconds, ours = run_lexdrift(program, unit, options.threads)
        our_time = min(our_time, seconds)

    gap = largest_gap(unit, ours, theirs)
    print(f"exact top {CLOSEST} of {options.words} x {options.dim}: lexdrift {our_time:.2f} s, "
          f"faiss {faiss.__version__} {their_time:.2f} s, ratio {their_time / our_time:.2f}x")
    print(f"{(ours != theirs).sum()} of {ours.size} places differ, by at most {gap:.1e} in cosine")
    if gap > FLOAT_ERROR:
        sys.exit("the neighbours disagree")


if __name__ == "__main__":
    main()

"""The exact top 20 of 65,382 x 200 seeded vectors, against faiss.

Both sides time the search alone, and their answers are compared. --python names a Python that has
faiss, such as that of:
micromamba create -p DIR -c conda-forge faiss-cpu opentsne "libblas=*=*openblas"
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import vector_peers
from .harness import AVX2, Bench, measure, print_table
from .vector_peers import CLOSEST

FLOAT_ERROR = 1e-6  # faiss sums in float32, so it may swap neighbours that are this close


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--python", type=Path, required=True, help="one that has faiss")
    parser.add_argument("--words", type=int, default=65_382)
    parser.add_argument("--dim", type=int, default=200)
    parser.add_argument("--avx2", action="store_true", help="hold both sides to AVX2")
    parser.add_argument("--repeats", type=int, default=3, help="the best time of each counts")


def largest_gap(unit: NDArray[np.float32], ours: NDArray[np.int64],
                theirs: NDArray[np.int64]) -> float:
    """The largest difference in cosine between two neighbours that stand in the same place."""
    rows, places = np.nonzero(ours != theirs)
    change = unit[ours[rows, places]].astype(float) - unit[theirs[rows, places]]
    return float(np.abs((unit[rows] * change).sum(axis=1)).max(initial=0))


def run(bench: Bench, args: argparse.Namespace) -> None:
    unit = np.random.default_rng(1).standard_normal((args.words, args.dim), np.float32)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    raw, our_file, saved, their_file = (
        bench.scratch / name for name in ("vectors", "ours", "vectors.npy", "theirs.npy"))
    unit.tofile(raw)
    np.save(saved, unit)
    program = bench.build / "tools/benchmarks/bench_neighbours"
    our_time = their_time = float("inf")
    held = AVX2 if args.avx2 else ()
    for _ in range(args.repeats):
        peer = measure([*held, args.python, vector_peers.__file__, "faiss", saved, bench.cores,
                        their_file])
        version, seconds = peer.stdout.split()
        their_time = min(their_time, float(seconds))
        seconds = measure([*held, program, raw, args.dim, CLOSEST, bench.cores, our_file]).stdout
        our_time = min(our_time, float(seconds))

    print_table([f"Top {CLOSEST} of {args.words:,} x {args.dim}", "Time", "Ratio"],
                [[f"faiss {version}, IndexFlatIP", f"{their_time:.2f} s", ""],
                 ["lexdrift", f"{our_time:.2f} s", f"{their_time / our_time:.1f}x"]])
    ours, theirs = np.fromfile(our_file, np.int64).reshape(-1, CLOSEST), np.load(their_file)
    gap = largest_gap(unit, ours, theirs)
    print(f"\n{(ours != theirs).sum()} of {ours.size} places differ, by up to {gap:.1e} in cosine")
    if gap > FLOAT_ERROR:
        sys.exit("the neighbours disagree")

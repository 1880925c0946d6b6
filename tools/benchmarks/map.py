"""The t-SNE map of 30,000 x 200 word vectors, against openTSNE with its defaults.

The vectors are trained on bench_en.txt, or taken from the base of --run. lexdrift's time is that of
its whole map stage, and openTSNE's that of its fit. --python names a Python that has openTSNE, such
as that of:
micromamba create -p DIR -c conda-forge faiss-cpu opentsne "libblas=*=*openblas"
"""

import argparse
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from . import vector_peers
from .harness import Bench, measure, print_table, seconds_in

NEAREST = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--python", type=Path, required=True, help="one that has openTSNE")
    parser.add_argument("--run", type=Path, dest="source", help="a finished run with a base")
    parser.add_argument("--words", type=int, default=30_000)


def word_vectors(bench: Bench, source: Path | None, words: int) -> NDArray[np.float32]:
    group = "base" if source else "embeddings/all"
    if not source:
        source = bench.scratch / "trained"
        bench.lexdrift("train", "--input", bench.data / "bench_en.txt", "--format", "tokens",
                       "--epochs", 3, "--out", source)
    with h5py.File(source / "lexdrift.h5") as results:
        return np.array(results[f"{group}/input"][:words])


def share_kept(nearest: NDArray[np.int64], positions: NDArray[np.float32]) -> float:
    """Of each word's nearest neighbours by cosine, among as many nearest on the map."""
    on_map = KDTree(positions).query(positions, NEAREST + 1)[1][:, 1:]
    return float((nearest[:, :, None] == on_map[:, None, :]).any(axis=2).mean())


def run(bench: Bench, args: argparse.Namespace) -> None:
    vectors = word_vectors(bench, args.source, args.words)
    binary, out, saved, their_file = (
        bench.scratch / name for name in ("vectors.bin", "run", "vectors.npy", "theirs.npy"))
    entries = (b"%d %s\n" % (row, vector.tobytes()) for row, vector in enumerate(vectors))
    binary.write_bytes(b"%d %d\n" % vectors.shape + b"".join(entries))
    np.save(saved, vectors)

    bench.lexdrift("import", "--out", out, f"all={binary}")
    bench.lexdrift("measure", "--out", out)
    ours = bench.lexdrift("map", "--out", out, "--map-words", args.words)
    our_time = seconds_in(ours.stderr.split("words of all in")[1])
    peer = measure([args.python, vector_peers.__file__, "opentsne", saved, bench.cores, their_file])
    version, their_time = peer.stdout.split()

    with h5py.File(out / "lexdrift.h5") as results:
        nearest = results["measures/neighbours"][0, :, :NEAREST]
        positions = results["map/position"][:]
    print_table(
        ["t-SNE of {:,} x {}".format(*vectors.shape), "Time", "Ratio", "CPU of the process",
         f"Keeps of the {NEAREST} nearest"],
        [[f"openTSNE {version}", f"{float(their_time):.1f} s", "", f"{peer.cpu_seconds:.1f} s",
          f"{share_kept(nearest, np.load(their_file)):.3f}"],
         ["lexdrift", f"{our_time:.1f} s", f"{float(their_time) / our_time:.1f}x",
          f"{ours.cpu_seconds:.1f} s", f"{share_kept(nearest, positions):.3f}"]])

"""Training against gensim, pSGNScc and wang2vec, whole process from text to stored vectors.

The text is bench_en.txt; dimension 200, window 5, 5 negatives, least count 5, and each program's
own learning rate. The parts:
  skipgram    3 epochs at sample 1e-4, with three seeds
  gensim      the same job
  debian      the same on Debian's gensim, which may have only the slow reference BLAS
  same-rate   gensim at our learning rate
  psgnscc     the same job; needs --psgnscc
  structured  1 epoch at sample 0, with three seeds
  wang2vec    the same job; needs --wang2vec
  workers     the skip-gram job on one worker, two threads and two ranks

--python names a Python whose gensim has a fast BLAS, such as that of:
micromamba create -p DIR -c conda-forge gensim "libblas=*=*openblas"

The scorer is run as "SCORER DATA VECTORS", on a binary word2vec file or a lexdrift.h5, and prints
NAME=SCORE for each test set and their mean.
"""

import argparse
import shutil
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from .harness import Bench, Usage, measure, megabytes, print_table

PARTS = ("skipgram", "gensim", "debian", "same-rate", "psgnscc", "structured", "wang2vec",
         "workers")
GENSIM = Path(__file__).with_name("gensim_peer.py")
MIN_COUNT = 5


@dataclass(frozen=True)
class Job:
    model: str
    epochs: int
    sample: float
    dim: int = 200
    window: int = 5
    negative: int = 5
    min_count: int = MIN_COUNT


SKIPGRAM = Job("skipgram", 3, 1e-4)
STRUCTURED = Job("structured", 1, 0)


@dataclass
class Trial:
    usage: Usage
    scores: dict[str, float]


def our_options(text: Path, job: Job, form: str = "tokens") -> list[object]:
    return ["--input", text, "--format", form, "--model", job.model, "--dim", job.dim,
            "--window", job.window, "--negative", job.negative, "--min-count", job.min_count,
            "--epochs", job.epochs, "--sample", job.sample]


def run_gensim(bench: Bench, python: Sequence[object], text: Path, job: Job, vectors: Path,
               *settings: str) -> Usage:
    return measure([*python, GENSIM, text, vectors, f"vector_size={job.dim}",
                    f"window={job.window}", f"negative={job.negative}",
                    f"min_count={job.min_count}", f"epochs={job.epochs}", f"sample={job.sample}",
                    f"workers={bench.cores}", *settings])


def score(data: Path, scorer: Path | None, vectors: Path) -> dict[str, float]:
    said = measure([sys.executable, scorer, data, vectors]).stdout if scorer else ""
    return {name: float(value) for name, value in (pair.split("=") for pair in said.split())}


class Trainers:
    def __init__(self, bench: Bench, args: argparse.Namespace) -> None:
        self.bench = bench
        self.args = args
        self.text: Path = args.text or bench.data / "bench_en.txt"
        self.out = bench.scratch / "run"
        self.vectors = bench.scratch / "peer.bin"
        self.text.read_bytes()  # so that no program is the first to fetch it from the disk

    def score(self, vectors: Path) -> dict[str, float]:
        return score(self.bench.data, self.args.scorer, vectors)

    def time_ours(self, job: Job, threads: int, ranks: int = 1, seed: int = 1) -> Usage:
        shutil.rmtree(self.out, ignore_errors=True)
        return self.bench.lexdrift("train", *our_options(self.text, job), "--seed", seed,
                                   "--threads", threads, "--out", self.out, ranks=ranks)

    def ours(self, job: Job) -> list[Trial]:
        return [Trial(self.time_ours(job, self.bench.cores, seed=seed),
                      self.score(self.out / "lexdrift.h5"))
                for seed in range(1, self.args.repeats + 1)]

    def our_rate(self) -> float:
        import h5py

        self.time_ours(SKIPGRAM, self.bench.cores)
        (model,) = (self.out / "models").iterdir()
        with h5py.File(model) as file:
            return float(file.attrs["alpha"])

    def gensim(self, python: Path, *settings: str) -> list[Trial]:
        usage = run_gensim(self.bench, [python], self.text, SKIPGRAM, self.vectors, *settings)
        return [Trial(usage, self.score(self.vectors))]

    def fork(self, program: Path, job: Job, *own: object) -> Trial:
        """A program with the options of word2vec.c."""
        usage = measure([program, "-train", self.text, "-output", self.vectors, "-size", job.dim,
                         "-window", job.window, "-negative", job.negative,
                         "-min-count", job.min_count, "-iter", job.epochs, "-sample", job.sample,
                         "-threads", self.bench.cores, "-binary", 1, *own])
        return Trial(usage, self.score(self.vectors))


def seconds(trials: list[Trial]) -> float:
    return statistics.median(trial.usage.seconds for trial in trials)


def scores(trials: list[Trial]) -> dict[str, float]:
    return {name: statistics.mean(trial.scores[name] for trial in trials)
            for name in trials[0].scores}


def report(results: dict[str, list[Trial]], ours: str, *peers: str) -> None:
    if not results:
        return
    print_table(
        ["program", "median time", "each run", "peak resident", "peak private",
         *scores(next(iter(results.values())))],
        ([name, f"{seconds(trials):.1f} s", " ".join(f"{t.usage.seconds:.1f}" for t in trials),
          megabytes(max(t.usage.resident for t in trials)),
          megabytes(max(t.usage.private for t in trials)),
          *(f"{value:.3f}" for value in scores(trials).values())]
         for name, trials in results.items()))
    for peer in (peer for peer in peers if ours in results and peer in results):
        print(f"\n{ours}: {seconds(results[peer]) / seconds(results[ours]):.2f}x {peer}")
        for name, theirs in scores(results[peer]).items():
            print(f"  {name}: {scores(results[ours])[name] - theirs:+.3f}")


def compare_workers(trainers: Trainers) -> None:
    shapes = {"one worker": (1, 1), "two threads": (2, 1), "two ranks": (1, 2)}
    trials: dict[str, list[Trial]] = {name: [] for name in shapes}
    for _ in range(trainers.args.repeats):  # in turns, so that a slow minute hits all alike
        for name, (threads, ranks) in shapes.items():
            trials[name].append(Trial(trainers.time_ours(SKIPGRAM, threads, ranks), {}))
    report(trials, "two threads", "one worker")
    print(f"two ranks: {seconds(trials['one worker']) / seconds(trials['two ranks']):.2f}x")


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--python", type=Path, required=True, help="one that has gensim")
    parser.add_argument("--scorer", type=Path, help="without it, quality is not measured")
    parser.add_argument("--repeats", type=int, default=3, help="of the quick runs; default 3")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--psgnscc", type=Path, help="pWord2Vec's pSGNScc program")
    parser.add_argument("--wang2vec", type=Path, help="wang2vec's word2vec program")
    parser.add_argument("--text", type=Path, help="another file in place of bench_en.txt")


def run(bench: Bench, args: argparse.Namespace) -> None:
    trainers = Trainers(bench, args)
    results = {}
    if "skipgram" in args.parts:
        results["skip-gram"] = trainers.ours(SKIPGRAM)
    if "gensim" in args.parts:
        results["gensim"] = trainers.gensim(args.python)
    if "debian" in args.parts:
        results["Debian's gensim"] = trainers.gensim(Path(sys.executable))
    if "same-rate" in args.parts:
        rate = trainers.our_rate()
        results[f"gensim at rate {rate:g}"] = trainers.gensim(args.python, f"alpha={rate}")
    if "psgnscc" in args.parts and args.psgnscc:
        results["pSGNScc"] = [trainers.fork(args.psgnscc, SKIPGRAM) for _ in range(args.repeats)]
    elif "psgnscc" in args.parts:
        print("\npSGNScc was skipped: give --psgnscc")
    report(results, "skip-gram", "gensim", "Debian's gensim", "pSGNScc")

    results = {}
    if "structured" in args.parts:
        results["structured"] = trainers.ours(STRUCTURED)
    if "wang2vec" in args.parts and args.wang2vec:
        results["wang2vec"] = [
            trainers.fork(args.wang2vec, STRUCTURED, "-type", 3, "-nce", 0, "-hs", 0)]
    elif "wang2vec" in args.parts:
        print("\nwang2vec was skipped: give --wang2vec")
    report(results, "structured", "wang2vec")

    if "workers" in args.parts:
        compare_workers(trainers)

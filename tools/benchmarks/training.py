"""Training against gensim and wang2vec, whole process from text to stored vectors.

The text is bench_en.txt; dimension 200, window 5, 5 negatives, least count 5, and each program's
own learning rate. The parts:
  skipgram    3 epochs at sample 1e-4, with three seeds
  gensim      the same job
  same-rate   gensim at our learning rate
  structured  1 epoch at sample 0, with three seeds
  wang2vec    the same job; needs --wang2vec
  workers     the skip-gram job on one worker, two threads and two ranks

The scorer is run as "SCORER DATA VECTORS", on a binary word2vec file or a lexdrift.h5, and prints
NAME=SCORE for each test set and their mean.
"""

import argparse
import shutil
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from .harness import Bench, Usage, measure, megabytes, print_table

PARTS = ("skipgram", "gensim", "same-rate", "structured", "wang2vec", "workers")
GENSIM = Path(__file__).with_name("gensim_peer.py")
DIM, WINDOW, NEGATIVE, MIN_COUNT = 200, 5, 5, 5


@dataclass(frozen=True)
class Job:
    model: str
    epochs: int
    sample: float


SKIPGRAM = Job("skipgram", 3, 1e-4)
STRUCTURED = Job("structured", 1, 0)


@dataclass
class Trial:
    usage: Usage
    scores: dict[str, float]


def our_options(text: Path, job: Job) -> list[object]:
    return ["--input", text, "--format", "tokens", "--model", job.model, "--dim", DIM,
            "--window", WINDOW, "--negative", NEGATIVE, "--min-count", MIN_COUNT,
            "--epochs", job.epochs, "--sample", job.sample]


def score(bench: Bench, scorer: Path | None, vectors: Path) -> dict[str, float]:
    said = measure([sys.executable, scorer, bench.data, vectors]).stdout if scorer else ""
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
        return score(self.bench, self.args.scorer, vectors)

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

    def gensim(self, *settings: str) -> list[Trial]:
        usage = measure([sys.executable, GENSIM, self.text, self.vectors,
                         f"vector_size={DIM}", f"window={WINDOW}", f"negative={NEGATIVE}",
                         f"min_count={MIN_COUNT}", f"epochs={SKIPGRAM.epochs}",
                         f"sample={SKIPGRAM.sample}", f"workers={self.bench.cores}", *settings])
        return [Trial(usage, self.score(self.vectors))]

    def wang2vec(self) -> list[Trial]:
        usage = measure([self.args.wang2vec, "-train", self.text, "-output", self.vectors,
                         "-type", 3, "-size", DIM, "-window", WINDOW, "-negative", NEGATIVE,
                         "-nce", 0, "-hs", 0, "-min-count", MIN_COUNT, "-iter", STRUCTURED.epochs,
                         "-sample", STRUCTURED.sample, "-threads", self.bench.cores, "-binary", 1])
        return [Trial(usage, self.score(self.vectors))]


def seconds(trials: list[Trial]) -> float:
    return statistics.median(trial.usage.seconds for trial in trials)


def scores(trials: list[Trial]) -> dict[str, float]:
    return {name: statistics.mean(trial.scores[name] for trial in trials)
            for name in trials[0].scores}


def report(results: dict[str, list[Trial]], ours: str, peer: str) -> None:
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
    if ours in results and peer in results:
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--wang2vec", type=Path, help="wang2vec's word2vec program")
    parser.add_argument("--scorer", type=Path, help="without it, quality is not measured")
    parser.add_argument("--repeats", type=int, default=3, help="of our runs; default 3")
    parser.add_argument("--text", type=Path, help="another file in place of bench_en.txt")


def run(bench: Bench, args: argparse.Namespace) -> None:
    trainers = Trainers(bench, args)
    results = {}
    if "skipgram" in args.parts:
        results["skip-gram"] = trainers.ours(SKIPGRAM)
    if "gensim" in args.parts:
        results["gensim"] = trainers.gensim()
    if "same-rate" in args.parts:
        rate = trainers.our_rate()
        results[f"gensim at rate {rate:g}"] = trainers.gensim(f"alpha={rate}")
    report(results, "skip-gram", "gensim")

    results = {}
    if "structured" in args.parts:
        results["structured"] = trainers.ours(STRUCTURED)
    if "wang2vec" in args.parts and args.wang2vec:
        results["wang2vec"] = trainers.wang2vec()
    elif "wang2vec" in args.parts:
        print("\nwang2vec was skipped: give --wang2vec")
    report(results, "structured", "wang2vec")

    if "workers" in args.parts:
        compare_workers(trainers)

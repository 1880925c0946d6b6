"""Skip-gram against gensim on other shapes of job than that of `training`.

The text is every third line of bench_en.txt, 10 million tokens, and the settings are those of
`training` but for what a shape changes:
  plain         nothing
  dim-N, window-N, negative-N
  vocabulary    half of the lines are in 56 made dialects, and the least count is 1: 500,000 words
  million       1 million tokens, for the 25 epochs that lexdrift would choose
  million-short the same for 3 epochs, which is mostly the start and the end of a job
  slices        a base and 200 slices from it; the base's quality is given
  three-words   the text is cut into sentences of three words
  vertical-gz   lexdrift reads a compressed vertical file, while gensim is given the plain text
  avx2          neither may use AVX-512
  avx2-alone    lexdrift may not, while gensim may
  mpirun        lexdrift's workers are ranks

--python and --scorer are as in `training`. The scorer's words are those seen 20 times in the
shape's text. Speed counts at gensim's quality: over our seeds, a mean at most 0.005 below its own,
and no score more than 0.025 below. Where that is missed, lexdrift gets a third more epochs, and
then two thirds. If neither helps, the row has the first trial, marked "missed".
"""

import argparse
import gzip
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Iterable

from .harness import AVX2, Bench, measure, megabytes, print_table
from .training import (SKIPGRAM, Job, Trial, add_shared_arguments, our_options, run_gensim, score,
                       scores, seconds)

SLICES = 200
DIALECTS = 56


def in_dialects(lines: list[str]) -> Iterable[str]:
    for number, line in enumerate(lines):
        mark = f"_{number // 2 % DIALECTS}" if number % 2 else ""
        yield " ".join(word + mark for word in line.split())


def a_tenth(lines: list[str]) -> Iterable[str]:
    return lines[::10]


def in_threes(lines: list[str]) -> Iterable[str]:
    for words in map(str.split, lines):
        yield from (" ".join(words[at:at + 3]) for at in range(0, len(words), 3))


@dataclass(frozen=True)
class Task:
    """What gensim does. Shapes of the same task share one run of it."""
    job: Job = SKIPGRAM
    rewrite: Callable[[list[str]], Iterable[str]] = iter
    sliced: bool = False
    prefix: tuple[str, ...] = ()  # of its command


@dataclass(frozen=True)
class Shape:
    task: Task = Task()
    vertical: bool = False
    prefix: tuple[str, ...] = ()
    as_ranks: bool = False


SHAPES = {
    "plain": Shape(),
    "vertical-gz": Shape(vertical=True),
    "avx2": Shape(Task(prefix=AVX2), prefix=AVX2),
    "avx2-alone": Shape(prefix=AVX2),
    "mpirun": Shape(as_ranks=True),
    **{f"dim-{n}": Shape(Task(replace(SKIPGRAM, dim=n))) for n in (50, 128, 300)},
    **{f"window-{n}": Shape(Task(replace(SKIPGRAM, window=n))) for n in (2, 10)},
    "negative-15": Shape(Task(replace(SKIPGRAM, negative=15))),
    "vocabulary": Shape(Task(replace(SKIPGRAM, min_count=1), in_dialects)),
    "million": Shape(Task(replace(SKIPGRAM, epochs=25), a_tenth)),
    "million-short": Shape(Task(rewrite=a_tenth)),
    "slices": Shape(Task(sliced=True)),
    "three-words": Shape(Task(rewrite=in_threes)),
}


class Corpus:
    """A task's text, in a folder that the scorer can take for its data."""

    def __init__(self, bench: Bench, task: Task, scorer: Path | None) -> None:
        self.bench, self.task, self.scorer = bench, task, scorer
        self.folder = bench.scratch / "shape"
        self.text, self.slices = self.folder / "bench_en.txt", self.folder / "slices"
        self.vectors = self.folder / "vectors.bin"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.slices.mkdir(parents=True)
        (self.folder / "eval").symlink_to(bench.data.resolve() / "eval")
        whole = (bench.data / "bench_en.txt").read_text(encoding="utf-8").splitlines()
        self.lines = [line + "\n" for line in task.rewrite(whole[::3])]
        self.text.write_text("".join(self.lines), encoding="utf-8")
        for number in range(SLICES if task.sliced else 0):
            path = self.slices / f"{1801 + number}.txt"
            path.write_text("".join(self.lines[number::SLICES]), encoding="utf-8")

    def as_vertical(self) -> Path:
        path = self.folder / "text.vert.gz"
        if path.exists():
            return path
        with gzip.open(path, "wt", compresslevel=6, encoding="utf-8") as file:
            for line in self.lines:
                tokens = "".join(f"{word}\tX\t{word}\n" for word in line.split())
                file.write(f"<s>\n{tokens}</s>\n")
        return path

    def gensim(self, python: Path) -> Trial:
        slices = [f"slices={str(self.slices)!r}"] if self.task.sliced else []
        usage = run_gensim(self.bench, [*self.task.prefix, python], self.text, self.task.job,
                           self.vectors, *slices)
        return Trial(usage, score(self.folder, self.scorer, self.vectors))

    def ours(self, shape: Shape, epochs: int, seeds: int) -> list[Trial]:
        job, out = replace(self.task.job, epochs=epochs), self.folder / "run"
        options = our_options(self.text, job)
        if self.task.sliced:
            options = [*our_options(self.slices, job), "--slice-by", "file", "--controls", 0,
                       "--min-slice-tokens", 1]
        if shape.vertical:
            options = [*our_options(self.as_vertical(), job, "vertical"),
                       "--columns", "word,pos,lemma"]
        ranks = self.bench.cores if shape.as_ranks else 1
        trials = []
        for seed in range(1, seeds + 1):
            shutil.rmtree(out, ignore_errors=True)
            usage = measure([*shape.prefix, *self.bench.command(
                "train", *options, "--seed", seed, "--out", out,
                "--threads", self.bench.cores // ranks, ranks=ranks)])
            self.vectors.unlink(missing_ok=True)
            self.bench.lexdrift("export", out, "--to", self.vectors,
                                *(["--slice", "base"] if self.task.sliced else []))
            trials.append(Trial(usage, score(self.folder, self.scorer, self.vectors)))
        return trials


def at_quality(corpus: Corpus, shape: Shape, peer: dict[str, float],
               seeds: int) -> tuple[str, list[Trial]]:
    """The epochs that reach the peer's scores, and their trials."""
    tried = []
    for thirds in (3, 4, 5):
        epochs = corpus.task.job.epochs * thirds // 3
        tried.append(corpus.ours(shape, epochs, seeds))
        ours = scores(tried[-1])
        print(f"{epochs} epochs: {seconds(tried[-1]):.2f} s, {ours}", file=sys.stderr)
        if all(ours[name] >= peer[name] - (0.005 if name == "mean" else 0.025) for name in peer):
            return str(epochs), tried[-1]
    return f"{corpus.task.job.epochs}, missed", tried[0]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    add_shared_arguments(parser)


def run(bench: Bench, args: argparse.Namespace) -> None:
    rows = []
    for task in dict.fromkeys(SHAPES[name].task for name in args.shapes):
        corpus = Corpus(bench, task, args.scorer)
        peer = [corpus.gensim(args.python)]
        for name in (name for name in args.shapes if SHAPES[name].task == task):
            epochs, ours = at_quality(corpus, SHAPES[name], scores(peer), args.repeats)
            rows.append([name, f"{seconds(peer):.1f} s", epochs, f"{seconds(ours):.2f} s",
                         f"{seconds(peer) / seconds(ours):.1f}x",
                         *(" ".join(f"{value:.3f}" for value in scores(trials).values())
                           for trials in (peer, ours)),
                         megabytes(max(trial.usage.private for trial in ours))])
            print(*rows[-1], sep="  ", flush=True)
    print_table(["shape", "gensim", "our epochs", "lexdrift", "ratio", "gensim's scores", "ours",
                 "our memory"], rows)

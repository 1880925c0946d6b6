"""Whether the measures depend on the number of workers. Threads may exceed the cores.

The parts:
  skipgram    bench_en.txt, 3 epochs at sample 1e-4
  structured  bench_en.txt, 1 epoch at sample 0
  decades     the UN speeches by decade in the base regime, with default settings

Each run is compared with one worker's. Differences of means are over all measured words, and with
several slices they are those of the worst slice. Spearman's correlations are over the 10,000 most
frequent words, and are averaged over the slices.
"""

import argparse
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Sequence

from .harness import Bench, print_table
from .training import SKIPGRAM, STRUCTURED, our_options, score

PARTS = {"skipgram": [2, 8, 32, 64], "structured": [2, 8, 32], "decades": [2, 8, 32, 64]}
FREQUENT = 10_000


@dataclass
class Outcome:
    measures: dict[str, Any]  # slices x words
    quality: float | None


def run_once(bench: Bench, options: Sequence[object], scorer: Path | None) -> Outcome:
    import h5py

    out = bench.scratch / "run"
    shutil.rmtree(out, ignore_errors=True)
    bench.lexdrift("measure", *options, "--controls", 0, "--out", out)
    with h5py.File(out / "lexdrift.h5") as results:
        measures = {name: results["measures"][name][:] for name in ("ccs", "fcs", "base_distance")}
    return Outcome(measures, score(bench.data, scorer, out / "lexdrift.h5").get("mean"))


def describe(outcome: Outcome, reference: Outcome) -> list[str]:
    import numpy as np
    from scipy.stats import spearmanr

    def level(name: str) -> str:
        ours, theirs = (np.nanmean(o.measures[name], axis=1) for o in (outcome, reference))
        return f"{ours.mean():.3f} ({max(ours - theirs, key=abs):+.3f})"

    def agreement(name: str) -> str:
        pairs = list(zip(*(o.measures[name][:, :FREQUENT] for o in (outcome, reference))))
        found = [spearmanr(a[a == a], b[a == a])[0] for a, b in pairs if (a == a).any()]
        return f"{np.mean(found):.3f}" if found else ""

    return [level("ccs"), level("fcs"), agreement("ccs"), agreement("base_distance"),
            "" if outcome.quality is None else f"{outcome.quality:.3f}"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--workers", nargs="+", type=int, help="in place of each part's own")
    parser.add_argument("--scorer", type=Path, help="as for the training benchmark")
    parser.add_argument("--epochs", default="auto", help="for the decades")


def run(bench: Bench, args: argparse.Namespace) -> None:
    text = bench.data / "bench_en.txt"
    jobs = {"skipgram": our_options(text, SKIPGRAM), "structured": our_options(text, STRUCTURED),
            "decades": ["--input", bench.data / "un_debates" / "TXT", "--lowercase",
                        "--slice-by", "file", "--period", 10, "--epochs", args.epochs]}
    for part in args.parts:
        shapes = [(1, 1), *((workers, 1) for workers in args.workers or PARTS[part])]
        if part == "decades":
            shapes.append((1, 2))
        outcomes = [run_once(bench, [*jobs[part], "--threads", workers, "--seed", seed],
                             None if part == "decades" else args.scorer)
                    for workers, seed in shapes]
        print_table([f"{part}: workers", "seed", "mean CCS", "mean FCS", "Spearman of CCS",
                     "of base distance", "quality"],
                    ([*shape, *describe(outcome, outcomes[0])]
                     for shape, outcome in zip(shapes, outcomes)))

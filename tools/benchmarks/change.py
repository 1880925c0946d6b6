"""Whether change is told from noise, on real documents dealt at random into slices.

planted    Ten small slices and three that are ten times as large, in the last of which changes and
           decoys are planted. It gives the share found, and the p-values among the other slices.
intervals  Two slices of 500,000 tokens with 10 replicates: how often one's interval has the other's
           value.
regimes    Two halves with planted changes, under each regime and several rates.
time       A default run on the UN speeches by decade, against one with --controls 0.
"""

import argparse
import re
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Callable, Collection, Sequence

import h5py
import numpy as np

from .harness import Bench, print_table
from .planting import LEVEL, Corpus, Group, Ranking, Reals, q_values, targets_of

TARGETS = Group(200, 2000, share=0.5)
DECOYS = Group(200, 600, loss=0.6)
GROUPS = [DECOYS, TARGETS, Group(200, 2000, share=0.25), Group(200, 2000, share=0.1),
          Group(100, 140, share=0.5), Group(50, 70, share=0.5), Group(20, 28, share=0.5),
          Group(100, 200, loss=0.9)]
SIZES = {f"s{i}": 1 for i in range(10)} | {"a": 10, "b": 10, "planted": 10}
UNCHANGED = {"equal, large": [["--from", "a", "--to", "b"]],
             "equal, small": [["--from", f"s{i}", "--to", f"s{i + 1}"] for i in range(0, 10, 2)],
             "1 to 10": [["--from", f"s{i}", "--to", "a"] for i in range(5, 10)],
             "against the base": [["--slice", name] for name in ("s0", "s1", "a", "b")],
             "dynamism, ten slices": [["--by", "dynamism", "--from", "s0", "--to", "s9"]]}
REGIMES = ["", "--slice-alpha 0.0007", "--slice-alpha 0.01", "--regime chain",
           "--regime independent"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=[*PARTS, "time"], default=[*PARTS, "time"])
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--speeches", type=int, default=4200, help="of the UN's 10,568")


def un_speeches(data: Path, args: argparse.Namespace) -> Corpus:
    files = sorted((data / "un_debates/TXT").glob("*/[!.]*.txt"))
    chosen = np.random.default_rng(0).permutation(len(files))[:args.speeches]
    token = re.compile(r"([a-z]+)|[.?!]\s")
    return Corpus.of(token.findall(files[i].read_text("utf-8").lower()) for i in chosen)


def czech_verse(data: Path, _: argparse.Namespace) -> Corpus:
    """Lemmas, with a stanza for a sentence."""
    token = re.compile(r"(?m)^[^\t\n<]*\t(\w+)\t|^</p>")
    poems = (data / "czech_verse/ccv.vert").read_text("utf-8").split("<doc ")[1:]
    return Corpus.of(map(token.findall, poems))


def ranking(bench: Bench, out: Path, *arguments: object, without: Collection[str] = ()) -> Ranking:
    return Ranking(bench.lexdrift("rank", out, "--top", 0, *arguments).stdout, without)


def percents(shares: Sequence[float] | Reals, digits: int = 0) -> str:
    return ", ".join(f"{100 * share:.{digits}f}" for share in shares)


def measured(bench: Bench, *options: object) -> Path:
    out = bench.scratch / "run"
    shutil.rmtree(out, ignore_errors=True)
    bench.lexdrift("measure", *options, "--out", out)
    return out


def planted(bench: Bench, corpus: Corpus, seeds: list[int]) -> None:
    found, small, flagged = defaultdict(list), defaultdict(list), defaultdict(list)
    from_base = defaultdict(list)
    for seed in seeds:
        random = np.random.default_rng(seed)
        slices = corpus.deal(SIZES, random)
        chosen = corpus.plant(slices["planted"], GROUPS, random)
        out = measured(bench, *corpus.write(slices, bench.scratch / "text"), "--seed", seed)
        changes = ranking(bench, out, "--from", "b", "--to", "planted")
        against_base = ranking(bench, out, "--slice", "planted")
        for group in GROUPS:
            from_base[group].append(against_base.flagged(chosen, group))
            found[group].append(changes.flagged(chosen, group))
        for name, questions in UNCHANGED.items():
            for question in questions:
                unchanged = ranking(bench, out, *question, without=targets_of(chosen))
                small[name].append(unchanged.small_p_by_quartile())
                flagged[name].append(float(np.mean(q_values(unchanged["p"]) <= LEVEL)))
    print_table(["Count", "Planted", "Flagged, %", "By seed", "Against the base, %"],
                [[f"{group.least}-{group.most}",
                  f"a donor's share of {group.share:.0%}" if group.share
                  else f"decoys that lose {group.loss:.0%}",
                  percents([float(np.mean(shares))]), percents(shares),
                  percents([float(np.mean(from_base[group]))])]
                 for group, shares in found.items()])
    print_table(["Nothing planted", "Rankings", "Most flagged, %", "p < 0.05 by quartile, %",
                 "Least and most in one"],
                [[name, len(shares), percents([max(flagged[name])], 2),
                  percents(np.mean(shares, axis=0), 1),
                  percents(np.quantile(shares, [0, 1]), 1)] for name, shares in small.items()])


def intervals(bench: Bench, corpus: Corpus, seeds: list[int]) -> None:
    covered = defaultdict(list)
    tokens = sum(map(len, corpus.documents))
    for seed in seeds:
        random = np.random.default_rng(seed)
        slices = corpus.deal({"a": 5e5, "b": 5e5, "rest": tokens - 1e6}, random)
        del slices["rest"]
        out = measured(bench, *corpus.write(slices, bench.scratch / "text"), "--seed", seed,
                       "--controls", 0, "--replicates", 10)
        for by in ("ccs", "fcs", "distance"):
            a, b = (ranking(bench, out, "--by", by, "--slice", name) for name in slices)
            _, here, there = np.intersect1d(a.words, b.words, return_indices=True)
            other = b[by][there]
            inside = (a[f"{by}_low"][here] <= other) & (other <= a[f"{by}_high"][here])
            covered[by].append(inside.mean())
    print_table(["90% interval of", "Covers another deal, %, by seed"],
                [[by, percents(shares, 1)] for by, shares in covered.items()])


def shared_neighbours(out: Path, words: int) -> float:
    with h5py.File(out / "lexdrift.h5") as results:
        first, second = results["measures/neighbours"][:, :words]
    return float(((first[:, :, None] == second[:, None, :]).any(axis=2) & (first >= 0)).mean())


def regimes(bench: Bench, corpus: Corpus, seeds: list[int]) -> None:
    scores = defaultdict(list)
    for seed in seeds:
        random = np.random.default_rng(seed)
        slices = corpus.deal({"a": 1, "planted": 1}, random)
        chosen = corpus.plant(slices["planted"], [TARGETS], random)
        text = corpus.write(slices, bench.scratch / "text")
        out = bench.scratch / "regimes"
        for regime in REGIMES:
            bench.lexdrift("measure", *text, *regime.split(), "--seed", seed, "--out", out,
                           "--overwrite")
            changes = ranking(bench, out)
            distances, targets = changes["distance"], changes.has(chosen[TARGETS])
            like = ~targets & (changes["count_to"] >= TARGETS.least)
            scores[regime or "the defaults"].append([
                np.nan if "--regime" in regime else changes.flagged(chosen, TARGETS),
                np.mean(distances[targets] > np.quantile(distances[like], 0.99)),
                shared_neighbours(out, 1000)])
    print_table(["Options", "q <= 0.05", "Distance in the top 1%", "Neighbours in both slices"],
                [[name, *("NA" if np.isnan(mean) else f"{mean:.0%}" for mean in np.mean(rows, 0))]
                 for name, rows in scores.items()])


def time(bench: Bench) -> None:
    decades = ["run", "--input", bench.data / "un_debates/TXT", "--lowercase", "--slice-by", "file",
               "--period", 10]
    without = bench.lexdrift(*decades, "--controls", 0, "--out", bench.scratch / "without")
    default = bench.lexdrift(*decades, "--out", bench.scratch / "default")
    print_table(["", "--controls 0", "default", "Ratio"],
                [[name, f"{a:.0f} s", f"{b:.0f} s", f"{b / a:.2f}"] for name, a, b in
                 (("time", without.seconds, default.seconds),
                  ("CPU time", without.cpu_seconds, default.cpu_seconds))])
    print(bench.lexdrift("rank", bench.scratch / "default", "--from", "1950-1959",
                         "--to", "2010-2019", "--aligned").stdout)


CORPORA = {"un": un_speeches, "czech": czech_verse}
PARTS: dict[str, Callable[[Bench, Corpus, list[int]], None]] = {
    "planted": planted, "intervals": intervals, "regimes": regimes}


def run(bench: Bench, args: argparse.Namespace) -> None:
    parts = [PARTS[part] for part in args.parts if part in PARTS]
    for name in args.corpora if parts else []:
        corpus = CORPORA[name](bench.data, args)
        print(f"\n{name}: {len(corpus.documents):,} documents")
        for part in parts:
            part(bench, corpus, args.seeds)
    if "time" in args.parts:
        time(bench)

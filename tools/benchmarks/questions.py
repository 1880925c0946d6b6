"""The time of each question, from the start of its process, on the UN speeches by year.

It trains that run unless --run names one. Concordances and pair counts are also timed on --copies
of the speeches, which are barely trained, since that changes no time. Each time is the median of
five, with the files in the page cache.
"""

import argparse
import shutil
import statistics
from pathlib import Path

from .harness import Bench, print_table

BY_YEAR = ("--slice-by", "file", "--period", 1, "--lowercase", "--map-words", 0,
           "--controls", 0)
YEAR = "2015"
OF_VECTORS = ["neighbours climate", "neighbours climate --changes", "neighbours climate --top 100",
              "neighbourhood climate"]
OF_TEXT = ["collocates climate", "collocates the", "concordance climate", "concordance the",
           "concordance climate --with change", "concordance the --with of"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--run", type=Path, dest="source", help="a finished run of them by year")
    parser.add_argument("--copies", type=int, default=10, help="0 leaves that part out")


def timed(bench: Bench, out: Path, question: str, *more: str) -> str:
    command, *rest = question.split()
    times = [bench.lexdrift(command, out, *rest, *more) for _ in range(5)]
    return "{:.0f} ms ({:.0f} CPU)".format(
        1000 * statistics.median(usage.seconds for usage in times),
        1000 * statistics.median(usage.cpu_seconds for usage in times))


def both_times(bench: Bench, out: Path, question: str) -> list[str]:
    return [question, timed(bench, out, question, "--slice", YEAR), timed(bench, out, question)]


def run(bench: Bench, args: argparse.Namespace) -> None:
    out = args.source or bench.scratch / "years"
    if not args.source:
        bench.lexdrift("run", "--input", bench.data / "un_debates/TXT", *BY_YEAR, "--out", out)
    series = timed(bench, out, "series climate", "--from", YEAR, "--to", YEAR)
    print_table(["Question", "One slice", "All slices"],
                [["series climate", series, timed(bench, out, "series climate")],
                 both_times(bench, out, "rank --by ccs"),
                 *(both_times(bench, out, question) for question in OF_VECTORS + OF_TEXT),
                 ["info", "", timed(bench, out, "info")]])
    if not args.copies:
        return
    texts, out = bench.scratch / "texts", bench.scratch / "copies"
    for copy in range(args.copies):
        shutil.copytree(bench.data / "un_debates/TXT", texts / str(copy),
                        ignore=shutil.ignore_patterns(".*"))
    least = 5 * args.copies  # for the vocabulary of one copy
    bench.lexdrift("run", "--input", texts, *BY_YEAR, "--min-count", least,
                   "--slice-min-count", least, "--sample", 1e-6, "--epochs", 1,
                   "--slice-epochs", 0, "--out", out)
    print_table([f"At {args.copies} times the text", "One slice", "All slices"],
                [both_times(bench, out, question) for question in OF_TEXT])

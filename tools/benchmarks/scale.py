"""How time and memory grow with the corpus, and how well `plan` foresees them.

The text is bench_en.txt, repeated. The parts:
  tenfold  the skip-gram job on one copy and on ten, with the same vocabulary
  study    a whole run at the size of Čech et al.: 19 slices, about 100,000 words, a chain from
           scratch, one epoch. At 3 billion tokens it needs about 32 GB of disk.
"""

import argparse
import collections
import os
import re
import shutil
import sys
from pathlib import Path

from .harness import Bench, bytes_in, megabytes, print_table, seconds_in
from .training import MIN_COUNT, SKIPGRAM, our_options

PARTS = ("tenfold", "study")
YEARS = range(1996, 2015)
WORDS = 100_000
SLICE_WORDS = 50_000  # the study's slices have 37,000 to 69,000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--tokens", type=float, default=3e9, help="of the study; default 3e9")
    parser.add_argument("--text", type=Path, help="another file in place of bench_en.txt")


def copy_into(files: list[Path], folder: Path) -> Path:
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        shutil.copyfile(file, folder / f"{number}.txt")
    os.sync()  # or the program would pay for these writes
    return folder


def disk_used(folder: Path) -> int:
    return sum(path.stat().st_blocks * 512 for path in folder.rglob("*"))


def tenfold(bench: Bench, text: Path) -> None:
    used = []
    for copies in (1, 10):
        out = bench.scratch / "run"
        corpus = copy_into([text] * copies, bench.scratch / f"{copies} copies")
        used.append(bench.lexdrift("train", *our_options(corpus, SKIPGRAM),
                                   "--min-count", MIN_COUNT * copies, "--out", out))
        shutil.rmtree(out)
        shutil.rmtree(corpus)
    one, ten = used
    print_table(["", "1x", "10x", "growth"], [
        ["time", f"{one.seconds:.1f} s", f"{ten.seconds:.1f} s",
         f"{ten.seconds / one.seconds:.2f}x"],
        ["CPU time", f"{one.cpu_seconds:.1f} s", f"{ten.cpu_seconds:.1f} s",
         f"{ten.cpu_seconds / one.cpu_seconds:.2f}x"],
        ["peak private memory", megabytes(one.private), megabytes(ten.private),
         f"{ten.private / one.private:.2f}x"]])


def write_study(bench: Bench, text: Path, tokens: float) -> list[object]:
    """Each year is some copies of the text, and the start of one more. That is in capitals, since
    the text alone has too few words. Returns the options."""
    with open(text, encoding="utf-8") as lines:
        counts = collections.Counter(word for line in lines for word in line.split())
    copies = tokens / len(YEARS) / counts.total()
    rest = bench.scratch / "rest.txt"
    with open(text, "rb") as file:
        start = file.read(int(copies % 1 * text.stat().st_size)) + file.readline()
    rest.write_bytes(start.upper())
    for year in YEARS:
        copy_into([text] * int(copies) + [rest], bench.scratch / "years" / str(year))

    total = collections.Counter({word: count * int(copies) for word, count in counts.items()})
    total.update(rest.read_text(encoding="utf-8").split())
    least, slice_least = (total.most_common(words)[-1][1] for words in (WORDS, SLICE_WORDS))
    return ["--input", bench.scratch / "years", "--format", "tokens", "--slice-by", "folder",
            "--min-count", max(1, least * len(YEARS)), "--slice-min-count", slice_least,
            "--regime", "chain", "--chain-start", "scratch", "--epochs", 1]


def study(bench: Bench, text: Path, tokens: float) -> None:
    if shutil.disk_usage(bench.scratch).free < 11 * tokens + 4e9:
        sys.exit("too little free disk; give --scratch, or fewer --tokens")
    out = bench.scratch / "run"
    prepare = bench.lexdrift("prepare", *write_study(bench, text, tokens), "--out", out)
    shutil.rmtree(bench.scratch / "years")
    plan = bench.lexdrift("plan", "--out", out).stdout
    print(plan)
    rest = bench.lexdrift("run", "--out", out)
    print(rest.stderr)

    def planned(what: str) -> str:
        return str(re.findall(rf"(?m)^ *{what} .*", plan)[0])

    rows = [["prepare: time", f"{prepare.seconds:.0f} s", "", ""],
            ["prepare: peak private memory", megabytes(prepare.private), "", ""]]
    time = seconds_in(planned("time"))
    rows.append(["the rest: time", f"{rest.seconds:.0f} s", f"{time:.0f} s",
                 f"{time / rest.seconds - 1:+.0%}"])
    rows.append(["the rest: CPU time", f"{rest.cpu_seconds:.0f} s", "", ""])
    for name, key, size in (("the rest: peak private memory", "memory", rest.private),
                            ("disk", "disk", disk_used(out))):
        foreseen = bytes_in(planned(key))
        rows.append([name, megabytes(size), megabytes(foreseen), f"{foreseen / size - 1:+.0%}"])
    print_table(["", "measured", "plan", "plan's error"], rows)


def run(bench: Bench, args: argparse.Namespace) -> None:
    text = args.text or bench.data / "bench_en.txt"
    if "tenfold" in args.parts:
        tenfold(bench, text)
    if "study" in args.parts:
        study(bench, text, args.tokens)

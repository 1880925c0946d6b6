"""The time and memory of each stage, and how they grow.

Each stage is a command of its own in one folder, so its time includes the start of a job and the
writing of lexdrift.h5, which `results` gives alone. The parts:
  years    the UN speeches by year, with the defaults
  growth   made text at ten times the tokens, the slices and the vocabulary, with the questions
  shapes   made text in shapes that nothing was tuned to, beside the time that `plan` foresees
  reading  compressed files, one large table or XML file, and very small files
"""

import argparse
import os
import re
import shutil
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator, Sequence

import h5py
import numpy as np

from .browser import serving
from .harness import Bench, Usage, measure, megabytes, print_table, private_memory, seconds_in
from .made_text import FIRST_YEAR, MadeText, word_of_rank
from .prepare import best_prepare, size_of, write_small_files, write_speeches

PARTS = ("years", "growth", "shapes", "reading")
STAGES = {"prepare": ["prepare", "--controls", "0"], "train": ["train"], "measure": ["measure"],
          "map": ["map"], "controls and null": ["run", "--controls", "2"], "results": ["run"]}
BRIEF = ("--dim", 50, "--epochs", 1)
WORD = word_of_rank(200)
QUESTIONS = ("info", f"series {WORD}", "rank --by change", "rank --by dynamism",
             f"neighbours {WORD}", f"collocates {WORD}", f"concordance {WORD}",
             f"neighbourhood {WORD}", "coordinates")
PAGES = {"the overview": ["slices", "settings", "distances", "rank?by=change", "map"],
         "a word": [f"{name}?word={WORD}" for name in (
             "series", "neighbours", "collocates", "neighbourhood", "curve", "concordance")]}
COMPRESSORS = {"gz": ["gzip"], "bz2": ["bzip2"], "xz": ["xz", "-1"], "zst": ["zstd", "-q"]}
COMPRESSED_BYTES = 100_000_000
SMALL_FILE_BYTES = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", default="", help="of growth and shapes, those with this in "
                        "their names")


def by_stage(bench: Bench, options: Sequence[object], out: Path) -> dict[str, Usage]:
    return {name: bench.lexdrift(*command, *(options if name == "prepare" else ()), "--out", out)
            for name, command in STAGES.items()}


def years(bench: Bench) -> None:
    options = ["--input", bench.data / "un_debates/TXT", "--lowercase", "--slice-by", "file",
               "--period", 1]
    out = bench.scratch / "years"
    used = by_stage(bench, options, out)
    shutil.rmtree(out)
    used["all in one `run`"] = bench.lexdrift("run", *options, "--out", out)
    shutil.rmtree(out)
    print_table(["The speeches by year", "Time", "CPU", "Peak private memory"],
                [[name, f"{usage.seconds:.1f} s", f"{usage.cpu_seconds:.1f} s",
                  megabytes(usage.private)] for name, usage in used.items()])


@dataclass
class Case:
    text: MadeText
    options: Sequence[object] = ()
    ranks: int = 1
    simd: str = ""

    @contextmanager
    def written(self, bench: Bench) -> Iterator[tuple[list[object], Path]]:
        """The options of its job, and the folder for that."""
        folder = bench.scratch / "case"
        options = [*self.text.write(folder / "text"), *self.options]
        os.sync()  # or the program would pay for these writes
        yield options, folder / "run"
        shutil.rmtree(folder)


def tenfold_cases() -> dict[str, tuple[Case, Case]]:
    few_words = MadeText(4_000_000, 10, 10_000)
    few_slices = MadeText(1_200_000, 20, 10_000)
    small = MadeText(2_000_000, 4, 50_000)
    same_map = (*BRIEF, "--map-words", 3000)
    return {
        "tokens": (Case(few_words, same_map), Case(replace(few_words, tokens=40_000_000),
                                                   (*same_map, "--slice-min-count", 50))),
        "slices": (Case(few_slices, same_map),
                   Case(replace(few_slices, tokens=12_000_000, slices=200), same_map)),
        "vocabulary": (Case(small, (*BRIEF, "--min-count", 1, "--map-words", 5000)),
                       Case(replace(small, tokens=20_000_000, words=500_000),
                            (*BRIEF, "--min-count", 1, "--map-words", 50_000)))}


def ask(bench: Bench, command: str, *arguments: object) -> Usage:
    """The quickest of three. It is over too soon to be sampled, so GNU time gives its memory."""
    line = ["time", "--format", "%M", *bench.command(command, *arguments)]
    usage = min((measure(line) for _ in range(3)), key=lambda usage: usage.seconds)
    return replace(usage, private=int(usage.stderr.split()[-1]) * 1024)


def browse(bench: Bench, out: Path) -> Iterator[tuple[str, Usage]]:
    """The server's first answers to the questions of some views."""
    with serving(bench.build / "lexdrift", out) as server:
        def clocks() -> tuple[float, float]:
            ticks = Path(f"/proc/{server.pid}/stat").read_text().split()[13:15]
            return time.perf_counter(), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

        for page, paths in PAGES.items():
            before = clocks()
            if failed := [path for path in paths if server.get(f"/api/{path}")[0] != 200]:
                sys.exit(f"the server refused {failed}")
            seconds, cpu = (now - then for now, then in zip(clocks(), before))
            yield f"serve: {page}", Usage(seconds, max(cpu, 0.01), 0, private_memory(server.pid),
                                          "", "")


def work_of(out: Path) -> dict[str, float]:
    with h5py.File(out / "lexdrift.h5") as results:
        counts = results["vocabulary/count"][:]
        ratios = float(results.attrs["sample"]) * counts.sum() / counts
        measured = np.isfinite(results["measures/ccs"][:]).sum(axis=1)
        mapped = len(results["map/word"])
    return {"prepare: tokens": counts.sum(),
            "train: tokens that subsampling keeps": counts @ np.minimum(1, ratios ** 0.5 + ratios),
            "measure, controls: pairs of words": measured @ measured / 2,
            "map's descent: n log n": mapped * np.log2(mapped),
            "map's search: pairs of words": mapped * mapped / 2,
            "results, questions: slices x vocabulary": len(measured) * len(counts)}


def all_features(bench: Bench, case: Case) -> tuple[dict[str, Usage], dict[str, float]]:
    """What each used, and the sizes that their work follows."""
    with case.written(bench) as (options, out):
        used = by_stage(bench, options, out)
        for question in QUESTIONS:
            command, *rest = question.split()
            used[question.replace(f" {WORD}", "")] = ask(bench, command, out, *rest)
        used.update(browse(bench, out))
        vectors = out.parent / "vectors.txt"
        used["report"] = ask(bench, "report", out, WORD, "--to", out.parent / "report")
        used["export"] = ask(bench, "export", out, "--slice", "base", "--to", vectors)
        used["import"] = ask(bench, "import", f"{FIRST_YEAR}={vectors}", "--overwrite",
                             "--out", out.parent / "imported")
        return used, work_of(out)


def growth(bench: Bench, only: str) -> None:
    for axis, cases in tenfold_cases().items():
        if only not in axis:
            continue
        (ones, little), (tens, much) = (all_features(bench, case) for case in cases)
        print_table([f"Ten times the {axis}: the work", "1x", "10x", "Growth"],
                    [[name, f"{little[name]:,.0f}", f"{much[name]:,.0f}",
                      f"{much[name] / little[name]:.1f}x"] for name in little])
        print_table(["", "Time, 1x", "10x", "Growth", "CPU's", "Memory, 1x", "10x", "Growth"], [
            [name, f"{one.seconds:.2f} s", f"{ten.seconds:.2f} s",
             f"{ten.seconds / one.seconds:.1f}x", f"{ten.cpu_seconds / one.cpu_seconds:.1f}x",
             megabytes(one.private), megabytes(ten.private), f"{ten.private / one.private:.1f}x"]
            for name, one, ten in zip(ones, ones.values(), tens.values())])


def shape_cases() -> dict[str, Case]:
    text = MadeText(5_000_000, 5, 20_000)
    usual = ("--epochs", 2, "--map-words", 10_000)
    return {
        "5M tokens, 5 slices, 20,000 words, 2 epochs": Case(text, usual),
        **{f"dimension {dim}": Case(text, (*usual, "--dim", dim)) for dim in (50, 128, 300)},
        "sentences of three words": Case(replace(text, sentence=3), usual),
        "AVX2": Case(text, usual, simd="avx2"),
        "two ranks": Case(text, usual, ranks=2),
        "1M tokens, epochs `auto`": Case(replace(text, tokens=1_000_000)),
        "200 slices of 60,000 tokens": Case(replace(text, tokens=12_000_000, slices=200), usual),
        "one slice of 500,000 words, dimension 50, 1 epoch": Case(
            MadeText(20_000_000, 1, 500_000), (*BRIEF, "--min-count", 1, "--slice-min-count", 1))}


def shapes(bench: Bench, only: str) -> None:
    logged = {"prepare": "read", "measure": "measured", "null": "fitted", "map": "mapped"}
    rows = []
    for name, case in shape_cases().items():
        if only not in name:
            continue
        with case.written(bench) as (options, out):
            commands: list[list[object]] = [["run", *options], ["plan"]]
            whole, plan = (
                measure(["env", f"LEXDRIFT_SIMD={case.simd}",
                         *bench.command(*command, "--out", out, ranks=case.ranks)])
                for command in commands)
        seconds = [sum(map(seconds_in, re.findall(rf"\] {verb} .* in (\d[^:\n]* s)", whole.stderr)))
                   for verb in logged.values()]
        foreseen = seconds_in(re.findall(r"(?m)^ *time .*", plan.stdout)[0])
        rows.append([name, *(f"{part:.1f} s" for part in (
            whole.seconds, whole.cpu_seconds, *seconds, whole.seconds - sum(seconds))),
            megabytes(whole.private), f"{foreseen / (whole.seconds - seconds[0]) - 1:+.0%}"])
    print_table(["`run`", "Time", "CPU", *logged, "training and the rest", "Memory",
                 "`plan`'s error"], rows)


def reading(bench: Bench) -> None:
    rows = []

    def compare(name: str, path: Path, options: Sequence[object], other: str, its: float) -> None:
        ours = best_prepare(bench, 2, path, *options)
        rows.append([name, f"{ours.seconds:.2f} s", f"{ours.cpu_seconds:.2f} s", other,
                     f"{its:.2f} s", f"{ours.seconds / its:.2f}"])

    vertical = bench.scratch / "verse.vert"
    with open(bench.data / "czech_verse/ccv.vert", "rb") as file:
        vertical.write_bytes(file.read(COMPRESSED_BYTES).rpartition(b"<doc ")[0])
    for extension, compressor in COMPRESSORS.items():
        measure([*compressor, "--keep", vertical])
        os.sync()
        packed = Path(f"{vertical}.{extension}")
        compare(f"{megabytes(size_of(vertical))} of vertical, .{extension}", packed,
                ["--columns", "word,lemma,tag"], f"`{compressor[0]} --test`",
                measure([*compressor, "--test", packed]).seconds)

    speeches = write_speeches(bench)
    text = speeches["text"]
    small = write_small_files(text, bench.scratch / "small", size_of(text) // SMALL_FILE_BYTES)
    os.sync()
    plain = best_prepare(bench, 2, text).seconds
    for name, path in ("one CSV file", speeches["csv"]), ("one TEI file", speeches["tei"]):
        compare(f"{megabytes(size_of(path))} in {name}", path, [], "one text file", plain)
    compare("the same in files of 2 kB", small, [], "one text file", plain)
    print_table(["`prepare`", "Time", "CPU", "Beside", "Its time", "Time / its"], rows)


def run(bench: Bench, args: argparse.Namespace) -> None:
    if "years" in args.parts:
        years(bench)
    if "growth" in args.parts:
        growth(bench, args.only)
    if "shapes" in args.parts:
        shapes(bench, args.only)
    if "reading" in args.parts:
        reading(bench)

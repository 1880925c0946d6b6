"""The speed of reading each format: the whole of `lexdrift prepare`, with all that it writes.

Files are uncompressed and in the page cache. tokens, vertical and CoNLL-U are set beside `wc -w`,
and the others beside their parsing library plus ICU's words and sentences, on one thread.
"""

import argparse
import csv
import json
import os
import shutil
from pathlib import Path
from typing import Sequence
from xml.sax.saxutils import escape

from .harness import Bench, Usage, measure, megabytes, print_table

SMALL_FILES = 10_000
CONLLU_COPIES = 6
# ICU takes long, so the running text is every so many of the UN's speeches.
SPEECH_STEP = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repeats", type=int, default=3, help="the best time of each counts")


def files_of(path: Path) -> list[Path]:
    return sorted(path.iterdir()) if path.is_dir() else [path]


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in files_of(path))


def write_conllu(bench: Bench) -> Path:
    sources = [*bench.data.glob("formats/gum/dep/*"), *bench.data.glob("formats/ud/*/*.conllu")]
    path = bench.scratch / "treebanks.conllu"
    path.write_bytes(b"".join(source.read_bytes() for source in sorted(sources)) * CONLLU_COPIES)
    return path


def write_speeches(bench: Bench) -> dict[str, Path]:
    sources = sorted(bench.data.glob("un_debates/TXT/*/[!.]*.txt"))[::SPEECH_STEP]
    printable = {code: " " for code in range(32) if code != ord("\n")}
    texts = [source.read_text("utf-8-sig").translate(printable) for source in sources]
    paths = {name: bench.scratch / f"speeches.{name}" for name in ("text", "jsonl", "csv", "tei")}
    paths["text"].write_text("\n\n".join(texts), "utf-8")
    paths["jsonl"].write_text(
        "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts), "utf-8")
    with paths["csv"].open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("id", "text"), *enumerate(texts)])
    documents = "".join(f"<TEI><text><p>{escape(text)}</p></text></TEI>\n" for text in texts)
    paths["tei"].write_text(f"<teiCorpus>{documents}</teiCorpus>", "utf-8")
    return paths


def write_small_files(source: Path, folder: Path, files: int = SMALL_FILES) -> Path:
    folder.mkdir()
    measure(["split", "--number", f"l/{files}", "--numeric-suffixes", source, f"{folder}/"])
    return folder


def best_prepare(bench: Bench, repeats: int, path: Path, *options: object) -> Usage:
    out = bench.scratch / "run"
    usages = []
    for _ in range(repeats):
        usages.append(bench.lexdrift("prepare", "--input", path, "--out", out, *options))
        shutil.rmtree(out)
    return min(usages, key=lambda usage: usage.seconds)


def run(bench: Bench, args: argparse.Namespace) -> None:
    def prepare(path: Path, *options: object) -> Usage:
        return best_prepare(bench, args.repeats, path, *options)

    def cells(path: Path, ours: Usage) -> Sequence[str]:
        return [megabytes(size_of(path)), f"{ours.seconds:.2f} s", f"{ours.cpu_seconds:.2f} s",
                megabytes(size_of(path) / ours.seconds) + "/s"]

    tokens = bench.data / "bench_en.txt"
    conllu = write_conllu(bench)
    speeches = write_speeches(bench)
    small = write_small_files(tokens, bench.scratch / "small")
    os.sync()  # or our own fsync would wait for these
    header = ["Format", "Input", "Time", "CPU", "Speed"]

    rows = []
    vertical = bench.data / "czech_verse/ccv.vert"
    for name, path in ("tokens", tokens), ("vertical", vertical), ("conllu", conllu):
        options = ["--columns", "word,lemma,tag"] if path == vertical else []
        ours = prepare(path, "--format", name, *options)
        peer = measure(["env", "LC_ALL=C.UTF-8", "wc", "-w", path]).seconds
        rows.append([name, *cells(path, ours), f"{peer:.2f} s", f"{ours.seconds / peer:.2f}"])
    print_table([*header, "`wc -w`", "Time / its"], rows)

    rows = []
    for label, path in [*speeches.items(), ("tei, annotated", bench.data / "german_novels/level2")]:
        name = label.split(",")[0]
        ours = prepare(path, "--format", name)
        said = measure([bench.build / "tools/benchmarks/bench_parsers", name, *files_of(path)])
        library, icu = map(float, said.stdout.split()[:2])
        rows.append([label, *cells(path, ours), f"{library:.2f} + {icu:.2f} s",
                     f"{ours.seconds / (library + icu):.2f}",
                     f"{ours.cpu_seconds / said.cpu_seconds:.2f}"])
    print_table([*header, "Library + ICU", "Time / its", "CPU / its"], rows)

    rows = []
    for name in "tokens", "text":
        one, many = (prepare(path, "--format", name) for path in (tokens, small))
        rows.append([name, *cells(small, many), f"{one.seconds:.2f} s",
                     f"{many.seconds / one.seconds:.2f}",
                     f"{many.cpu_seconds / one.cpu_seconds:.2f}"])
    print_table([f"{SMALL_FILES:,} files", *header[1:], "One file", "Time / its", "CPU / its"],
                rows)

"""Makes tests/fixtures/format-N for the format that build/lexdrift writes.

    /usr/bin/python3 tests/e2e/fixture.py [--replace]

Run it when a version raises the format's number. Released formats keep their folders as they are;
--replace is for a format that no release has written yet.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from support import ROOT, Lexdrift, made_text, options

FIXTURES = ROOT / "tests" / "fixtures"
WORD = "žluťoučký"
QUESTIONS = [
    f"{command} {run} {arguments}".split() for command, run, arguments in [
        ("info", "run", ""),
        ("info", "run", "--table correlations"),
        ("info", "run", "--table settings"),
        ("series", "run", f"{WORD} lonely --to 2003"),
        ("rank", "run", "--by change --to 2003 --top 5"),
        ("rank", "run", "--by change --slice 2002 --top 5"),
        ("rank", "run", "--by dynamism --top 5"),
        ("rank", "run", "--by dynamism --to 2003 --top 5"),
        *(("rank", "run", f"--by {by} --top 5") for by in ["distance", "ccs", "fcs", "typicality"]),
        ("neighbours", "run", f"{WORD} --top 5"),
        ("collocates", "run", f"{WORD} --top 3"),
        ("concordance", "run", f"{WORD} --each --top 2"),
        ("coordinates", "run", ""),
        ("neighbourhood", "run", f"{WORD} --slice base --slice 2002 --top 5"),
        ("evaluate", "run", "--similarity pairs.txt"),
        ("rank", "earlier", "--by dynamism --top 5"),
        ("info", "imported", ""),
        ("neighbours", "imported", f"{WORD} --top 5")]]


def write_year(folder, year):
    """Six documents of running text, in which WORD changes its topic from year to year."""
    (folder / str(year)).mkdir(parents=True)
    for part in range(6):
        text = made_text(1200, year * 6 + part, topics=8).replace(f"t{year % 8}w0 ", WORD + " ")
        if year == 2002:
            text = text.replace("t7w1 ", "lonely, ")
        sentences = (line.capitalize() + "." for line in text.splitlines())
        (folder / str(year) / f"{part}.txt").write_text(" ".join(sentences) + "\n")


def make(lexdrift, home):
    """A run with an added slice; its results from before that, which alone have dynamism's noise
    floor; a run of imported vectors; and the answers."""
    with tempfile.TemporaryDirectory(prefix="lexdrift-") as work:
        work = Path(work)
        for year in (2001, 2002, 2003):
            write_year(work / "texts", year)
        lexdrift("run", "--input", work / "texts", "--slice-by", "folder", "--lowercase",
                 "--min-slice-tokens", 1000, "--model", "structured", "--dim", 8, "--window", 2,
                 "--sample", 0, "--epochs", 20, "--closest", 5, "--replicates", 2,
                 "--controls", 3, "--map-words", 40, "--perplexity", 5, "--threads", 1,
                 "--out", home / "run")
        (home / "earlier").mkdir()
        shutil.copy(home / "run" / "lexdrift.h5", home / "earlier")
        write_year(work / "texts", 2004)
        lexdrift("run", "--add-slices", "--input", work / "texts", "--threads", 1,
                 "--out", home / "run")
        for year in (2001, 2002):
            lexdrift("export", home / "run", "--slice", year, "--to", work / f"{year}.txt")
        lexdrift("import", "--out", home / "imported", "early/a=2001.txt", "late=2002.txt",
                 cwd=work)
        lexdrift("measure", "--out", home / "imported", "--closest", 5, "--threads", 1)
    (home / "pairs.txt").write_text("".join(
        f"t0w{i} t{i % 2}w{i + 1} {10 - 8 * (i % 2) + i / 10}\n" for i in range(8)))
    for lock in home.glob("*/lock"):
        lock.unlink()
    answers = ({"question": question,
                "answer": json.loads(lexdrift(*question, "--json", cwd=home).stdout)}
               for question in QUESTIONS)
    (home / "answers.jsonl").write_text("".join(
        json.dumps(answer, ensure_ascii=False) + "\n" for answer in answers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    replace = parser.parse_args().replace
    with tempfile.TemporaryDirectory(prefix="lexdrift-") as home:
        make(Lexdrift(ROOT / "build" / "lexdrift"), Path(home))
        fixture = FIXTURES / f"format-{options(Path(home) / 'run')['format_version']}"
        if fixture.exists():
            if not replace:
                parser.error(f"{fixture} exists; raise the format's number, or give --replace")
            shutil.rmtree(fixture)
        shutil.copytree(home, fixture)
        fixture.chmod(0o755)
        print(fixture)


if __name__ == "__main__":
    main()

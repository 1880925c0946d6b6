"""Every format that lexdrift has written still opens, and a later one is refused.

A failure here means that users' runs would no longer open, so mend the program and leave the
fixture. A new format raises the numbers that docs/format.md lists, keeps reading the old ones, and
adds its own fixture with fixture.py.
"""

import json
import re
import shutil
import subprocess
import sys

import h5py
import numpy as np
import pytest

from answers import Stored, assert_close
from benchmarks.browser import serving
from fixture import FIXTURES, QUESTIONS, WORD
from support import ROOT, bits, differing, messages, models, options

# What is computed anew from a random start, and differs between CPUs.
UNSTABLE = {"neighbourhood": {"x", "y"}}
MANIFEST_VERSION = 16  # the byte at which it stands


@pytest.fixture(params=sorted(path.name for path in FIXTURES.glob("format-*")))
def home(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / request.param)


def stored_answers(home):
    lines = map(json.loads, (home / "answers.jsonl").read_text().splitlines())
    return {" ".join(line["question"]): line["answer"] for line in lines}


def assert_same_answers(lexdrift, home, questions):
    """Later versions may add columns."""
    for question, expected in questions.items():
        found = json.loads(lexdrift(*question.split(), "--json", cwd=home).stdout)
        assert len(found) == len(expected) > 0, question
        columns = expected[0].keys() - UNSTABLE.get(question.split()[0], set())
        for row, stored in zip(found, expected):
            for name in columns:
                assert row[name] == pytest.approx(stored[name], rel=1e-4, abs=1e-6), (
                    f"{question}: {name} in {row}")


def test_todays_format_has_a_fixture(small_run):
    version = options(small_run)["format_version"]
    assert options(FIXTURES / f"format-{version}" / "run")["format_version"] == version
    assert f"format is **version {version}**" in (ROOT / "docs" / "format.md").read_text()


def test_the_numbers_rise_together(small_run):
    """Jobs go by run.txt, so an older program would write over later files that it let pass."""
    version = options(small_run)["format_version"]
    assert (small_run / "run.txt").read_text().startswith(f"lexdrift-run {version:x}\n")
    assert (small_run / "cache" / "0" / "manifest").read_bytes()[MANIFEST_VERSION] == version


def test_every_reading_command_is_tried(lexdrift):
    commands = re.findall(r"(?m)^  ([a-z]+)  ", lexdrift("--help").stdout)
    reading = {name for name in commands if f"lexdrift {name} DIR" in lexdrift("help", name).stdout}
    assert reading == {question[0] for question in QUESTIONS} | {"export", "report", "serve"}


def test_questions_get_the_stored_answers(lexdrift, home):
    answers = stored_answers(home)
    assert answers["rank run --by change --to 2003 --top 5"][0]["word"] == WORD
    assert answers["rank earlier --by dynamism --top 5"][0]["p"] > 0
    assert_same_answers(lexdrift, home, answers)


def test_export_report_and_serve(lexdrift, home):
    stored = Stored(home / "run")
    lexdrift("export", "run", "--slice", 2002, "--to", "vectors.txt", cwd=home)
    lines = [line.split() for line in (home / "vectors.txt").read_text().splitlines()[1:]]
    assert len(lines) == np.isfinite(stored.layer("2002")[:, 0]).sum()
    assert_close(np.array([line[1:] for line in lines], float),
                 stored.at(stored.layer("2002"), [line[0] for line in lines]))

    lexdrift("report", "run", WORD, "--with-text", "--to", "report", cwd=home)
    assert f'"word": "{WORD}"' in (home / "report" / "index.html").read_text()

    with serving(lexdrift.binary, home / "run") as server:
        status, body = server.get("/api/series.csv?word=lonely")
    assert status == 200
    assert body.decode() == lexdrift("series", home / "run", "lonely", "--csv").stdout


def test_h5py_reads_it_as_the_manual_says(home):
    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "python-and-r.md").read_text())
    script = example[1].replace("decades", "run").replace("freedom", WORD)
    said = subprocess.check_output([sys.executable, "-c", script], cwd=home, encoding="utf-8")
    *ccs, kept, computed = (line.split()[1:] for line in said.splitlines())

    answers = stored_answers(home)
    series = answers[f"series run {WORD} lonely --to 2003"]
    assert_close([float(value) for _, value in ccs[:3]], [row["ccs"] for row in series[:3]])
    neighbours = answers[f"neighbours run {WORD} --top 5"]
    assert kept == computed == [row["word"] for row in neighbours if row["slice"] == "2004"]


@pytest.mark.parametrize("run", ["run", "imported"])
def test_a_job_goes_on_from_it_without_training(lexdrift, home, run):
    before, trained = bits(home / run), models(home / run)
    (home / run / "lexdrift.h5").unlink()
    lexdrift("measure", "--out", home / run, "--threads", 1)
    after = bits(home / run)
    assert models(home / run) == trained
    assert not differing(before, {path: after[path] for path in before})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.name != "lock"}


def raise_version(path):
    if path.suffix == ".h5":
        with h5py.File(path, "r+") as file:
            file.attrs.modify("format_version", 99)
    elif path.name == "run.txt":
        path.write_text(re.sub(r"\d+", "99", path.read_text(), count=1))
    else:
        with path.open("r+b") as file:
            file.seek(MANIFEST_VERSION)
            file.write((99).to_bytes(8, "little"))


@pytest.mark.parametrize("files, command", [
    ("lexdrift.h5", ["info", "run"]),
    ("lexdrift.h5", ["serve", "run"]),
    ("models/*.h5", ["collocates", "run", WORD]),
    ("cache/*/manifest", ["concordance", "run", WORD]),
    ("run.txt", ["run", "--out", "run"]),
    ("run.txt", ["run", "--out", "run", "--dim", 9, "--overwrite"]),
])
def test_a_later_format_is_refused_and_left_alone(lexdrift, home, files, command):
    later = list(home.glob("run/" + files))
    for path in later:
        raise_version(path)
    before = contents(home)
    done = lexdrift(*command, cwd=home, status=1, timeout=30)
    [message] = messages(done.stderr)
    assert re.search("newer|later version", message) and any(p.name in message for p in later)
    assert done.stdout == "" and contents(home) == before

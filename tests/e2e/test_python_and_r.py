"""The examples of docs/python-and-r.md give the program's own answers."""

import os
import re
import subprocess
import sys

import pytest

from answers import assert_close, column, texts
from support import ROOT


@pytest.mark.parametrize("word", ["žluťoučký", "scarce"])
@pytest.mark.parametrize("language, program", [("python", sys.executable), ("r", "Rscript")])
def test_examples(lexdrift, stored, tmp_path, language, program, word):
    page = (ROOT / "docs" / "python-and-r.md").read_text()
    script = "".join(re.findall(rf"(?s)```{language}\n(.*?)```", page))
    (tmp_path / "script").write_text(script.replace("freedom", word))
    (tmp_path / "decades").symlink_to(stored.out)
    (tmp_path / "lexdrift").symlink_to(lexdrift.binary)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    done = subprocess.run([program, "script"], cwd=tmp_path, env=environment, capture_output=True,
                          text=True)
    assert done.returncode == 0, done.stderr

    *ccs, kept, computed, dynamic = (line.split()[1:] for line in done.stdout.splitlines())
    assert [name for name, _ in ccs] == stored.slices
    assert_close([float(value) for _, value in ccs],
                 column(lexdrift.table("series", stored.out, word), "ccs"))
    neighbours = lexdrift.table("neighbours", stored.out, word, "--slice", 2004, "--top", 5)
    assert kept == computed == texts(neighbours)
    assert dynamic == texts(lexdrift.table("rank", stored.out, "--by", "dynamism", "--top", 1))

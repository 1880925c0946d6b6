"""The commands of docs/tutorial.md, as written, lead to its finding."""

import os
import re
import subprocess

from benchmarks.browser import serving
from support import ROOT, TIMEOUT


def test_the_tutorial(lexdrift, data, tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text()
    fetch, *steps, serve = re.findall(r"(?s)```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?", page)
    # A copy of the same addresses is at hand.
    assert re.search(r"npm pack .*", (ROOT / "tools" / "demo").read_text())[0][:-1] in fetch[0]
    (tmp_path / "addresses").mkdir()
    for path in (data / "formats" / "sotu" / "data").glob("*.txt"):
        (tmp_path / "addresses" / path.name).symlink_to(path)
    (tmp_path / "lexdrift").symlink_to(lexdrift.binary)

    said = {}
    for commands, shown in steps:
        answer = subprocess.check_output(
            ["bash", "-ec", commands], cwd=tmp_path, text=True, timeout=TIMEOUT,
            env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"})
        heading = shown.partition("\n")[0].split()
        assert answer.split()[:len(heading)] == heading
        said[re.search(r"lexdrift (\w+)", commands)[1]] = answer

    economy = re.search(r"(?m)^\d+\teconomy\t.*", said["rank"])[0].split("\t")
    assert float(economy[said["rank"].split().index("q")]) < 0.05
    assert re.search(r"(?m)^1900-1919\t.*\befficiency\b", said["collocates"])
    assert re.search(r"(?m)^2000-2039\t.*\bgrowing\b", said["collocates"])
    assert (tmp_path / "findings" / "index.html").exists()

    assert serve[0] == "lexdrift serve periods\n"
    with serving(lexdrift.binary, tmp_path / "periods") as server:
        assert server.get("/")[0] == 200

"""The demo, what stops a run that would give wrong numbers, and what a job shows meanwhile."""

import os
import pty
import re
import subprocess
from contextlib import suppress

import numpy as np
import pytest

from support import (MPI_ENVIRONMENT, ROOT, TIMEOUT, arrays, finish, messages, models, options,
                     write_corpus)


@pytest.fixture(scope="module")
def demo(data, tmp_path_factory):
    """Its run and its findings, from a copy of the addresses that is at hand."""
    home = tmp_path_factory.mktemp("demo")
    (home / "addresses").symlink_to(data / "formats" / "sotu" / "data")
    environment = os.environ | MPI_ENVIRONMENT | {"LEXDRIFT_DEMO": str(home)}
    return home / "run", subprocess.check_output([ROOT / "tools" / "demo"], env=environment,
                                                 text=True, timeout=TIMEOUT)


def test_the_defaults_train_the_demo_corpus_enough(demo):
    results = arrays(demo[0])
    assert len(results["slices/name"]) == 11
    assert np.nanmean(results["measures/fcs"], axis=1).max() < 0.35
    assert options(demo[0])["ranks"] == 2


def test_the_demo_finds_what_history_books_say(demo):
    findings = demo[1]
    assert re.search(r"(?m)^  1960-1979 .*\bvietnam\b", findings)
    assert re.search(r"(?m)^  1940-1959 +atomic,", findings)
    changed = findings.split("changed most")[1].split("\n\n")[1].splitlines()[1:]
    assert len(changed) == 20 and all(float(line.split()[2]) <= 0.05 for line in changed)


def test_the_demo_ends_with_a_report_and_how_to_open_things(demo):
    report = demo[0].parent / "report" / "index.html"
    assert f"xdg-open '{report}'" in demo[1] and f"lexdrift serve '{demo[0]}'" in demo[1]
    assert '"word": "energy"' in report.read_text()


def test_all_slices_get_the_same_epochs(lexdrift, tmp_path):
    texts = write_corpus(tmp_path / "texts", years=[2001], tokens=50_000)
    write_corpus(texts, years=[2002], tokens=500_000)
    log = lexdrift("train", "--input", texts, "--format", "tokens", "--slice-by", "file",
                   "--dim", 8, "--controls", 0, "--out", tmp_path / "out").stderr
    small, large = re.findall(r"trained slice .* x (\d+) epochs", log)
    assert small == large == str(options(tmp_path / "out")["slice-epochs"])
    assert "inflates" not in log


def test_far_too_few_epochs_are_mentioned(lexdrift, small, tmp_path):
    log = lexdrift("train", *small, "--out", tmp_path).stderr
    assert re.search(r"--epochs is 2 where auto would take \d\d; .* inflates", log)


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("change, named", [
    (["--min-slice-tokens", 60_001], ["2001", "2003", "--period", "--merge", "--skip-slice"]),
    (["--slice-min-count", 2000], ["2002", "--slice-min-count", "--closest"]),
    (["--min-count", 1_000_000], ["vocabulary is empty", "--min-count"]),
    (["--alpha", 50], ["diverged", "lower --alpha"]),
    (["--alpha", 50, "--model", "structured"], ["diverged", "lower --alpha"]),
])
def test_a_run_that_would_mislead_stops_and_names_the_option(lexdrift, small, tmp_path, ranks,
                                                             change, named):
    said = lexdrift("run", *small, *change, "--out", tmp_path, ranks=ranks, status=1).stderr
    assert len(messages(said)) == 1
    assert not [word for word in named if word not in said]
    assert not models(tmp_path) and not (tmp_path / "lexdrift.h5").exists()


def test_a_terminal_gets_a_bar(lexdrift, small, tmp_path):
    screen, terminal = pty.openpty()
    process = lexdrift.start("train", *small, "--epochs", 2000, "--out", tmp_path,
                             stderr=terminal)
    os.close(terminal)
    bar = rb"\rtraining the base \[[#-]+\] +\d+% \S+ words/s, loss [\d.]+, [^\n]* left\x1b\[K"
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as output:  # at the job's end
        while chunk := output.read(4096):
            shown += chunk
            if b"words/s" in shown:
                process.terminate()
    finish(process, status=75)
    assert re.search(bar + rb"\r\x1b\[K\[0:\d\d:\d\d\] checkpoint", shown)


def test_a_log_gets_plain_timed_lines(lexdrift, small, tmp_path):
    done = lexdrift("run", *small, "--out", tmp_path, ranks=2)
    assert done.stdout == ""
    assert re.fullmatch(r"(\[\d:\d\d:\d\d\] [ -~]+\n){7,}", done.stderr)

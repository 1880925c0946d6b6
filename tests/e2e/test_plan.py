"""`plan`, and the refusal of a run that cannot fit. Times are judged in tools/benchmark."""

import re
import shutil

import numpy as np
import pytest

from benchmarks.harness import bytes_in, measure, seconds_in
from support import arrays, bits, differing, messages, models, write_corpus


def line(plan, start):
    return re.search(rf"(?m)^ *{start} .*", plan)[0]


def test_plan_shows_the_slices_and_trains_nothing(lexdrift, small, small_run, tmp_path):
    plan = lexdrift("plan", *small, "--out", tmp_path, "--ranks", 8, "--threads", 64).stdout
    results = arrays(small_run)
    for name, ccs in zip(results["slices/name"], results["measures/ccs"]):
        assert line(plan, name.decode()).split()[1:] == ["60000", str(np.isfinite(ccs).sum())]
    assert "--nodes=8" in plan and "--cpus-per-task=64" in plan
    assert not models(tmp_path)
    lexdrift("run", "--out", tmp_path, "--threads", 1)
    assert not differing(bits(tmp_path), bits(small_run))


def test_plan_foresees_memory_and_disk(lexdrift, tmp_path):
    texts = write_corpus(tmp_path / "texts", tokens=100_000, topics=300)
    out = tmp_path / "out"
    plan = lexdrift("plan", "--input", texts, "--format", "tokens", "--slice-by", "file",
                    "--model", "structured", "--epochs", 3, "--min-count", 1, "--threads", 1,
                    "--map-words", 0, "--out", out).stdout
    used = measure(lexdrift.command("run", "--out", out, "--threads", 1))
    assert bytes_in(line(plan, "memory")) == pytest.approx(used.private, rel=0.3)
    written = sum(path.stat().st_blocks * 512 for path in out.rglob("*"))
    assert bytes_in(line(plan, "disk")) == pytest.approx(written, rel=0.3)


def test_plan_shows_thin_slices_and_what_to_do(lexdrift, small, tmp_path):
    said = lexdrift("plan", *small, "--min-slice-tokens", 70_000, "--out", tmp_path,
                    status=1).stderr
    assert "--merge" in said and "60000" in line(said, "2003")


def test_plan_discards_no_result(lexdrift, small_run, tmp_path):
    out = shutil.copytree(small_run, tmp_path / "out")
    for change in (["--closest", 5], ["--dim", 8, "--overwrite"]):
        assert "another --out" in lexdrift("plan", "--out", out, *change, status=1).stderr
    assert not differing(bits(out), bits(small_run))


def test_plan_for_a_corpus_that_is_not_at_hand(lexdrift):
    plan = lexdrift("plan", "--assume-tokens", "9e9,80e6", "--assume-words", "1e6",
                    "--model", "structured", "--threads", 1, "--memory", "8G",
                    "--controls", 0).stdout
    assert line(plan, "corpus").split()[1:] == ["9080000000", "1000000"]
    # The base and one slice, of a million words with 11 vectors of 200 floats.
    assert bytes_in(line(plan, "memory")) == pytest.approx(2 * 8.8e9, rel=0.1)
    assert "does not fit" in plan
    assert seconds_in(line(plan, "base")) > 60


def test_plan_counts_controls_and_replicates(lexdrift):
    plan = lexdrift("plan", "--assume-tokens", "1e8,1e8", "--assume-words", "3e4", "--map-words", 0,
                    "--threads", 1, "--replicates", 5).stdout
    once = seconds_in(line(plan, "slices")) + seconds_in(line(plan, "measures"))
    assert seconds_in(line(plan, "controls")) == pytest.approx(2 * once, rel=0.1)
    assert seconds_in(line(plan, "replicates")) == pytest.approx(5 * once, rel=0.1)


def test_plan_says_when_the_network_outweighs_more_nodes(lexdrift):
    assumed = ["plan", "--assume-words", "3e4", "--map-words", 0, "--ranks", 4, "--assume-tokens"]
    assert "--ranks 1 takes" in lexdrift(*assumed, "1e8", "--threads", 64).stdout
    assert "--ranks 1" not in lexdrift(*assumed, "1e7,1e7,1e7,1e7", "--regime", "independent",
                                       "--threads", 1).stdout


def test_a_run_that_cannot_fit_says_so_before_it_trains(lexdrift, small, tmp_path):
    wide = ["run", *small, "--model", "structured", "--dim", 4096, "--window", 50,
            "--out", tmp_path]
    for limit in ({"env": {"SLURM_MEM_PER_NODE": "1024"}}, {"ranks": 2}):
        given = ["--memory", "2G"] if "ranks" in limit else []
        (message,) = messages(lexdrift(*wide, *given, status=1, timeout=60, **limit).stderr)
        assert "--min-count" in message and "of memory" in message
    assert not models(tmp_path)

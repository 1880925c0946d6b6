"""Controls, replicates and --equal-size as parts of a job: reruns, stops, and where they end."""

import re
import shutil
import signal

import h5py
import numpy as np
import pytest
from scipy import stats

from answers import Stored, assert_close, column, texts, unit
from support import bits, differing, finish, models, options, wait_until, write_corpus


@pytest.fixture(scope="module")
def tested(small):
    return [*small[:small.index("--controls")], "--replicates", 3]


@pytest.fixture(scope="module")
def reference(lexdrift, tested, tmp_path_factory):
    out = tmp_path_factory.mktemp("tested") / "run"
    assert "blocks of consecutive sentences" in lexdrift("run", *tested, "--out", out).stderr
    return out


@pytest.fixture
def copy(reference, tmp_path):
    return shutil.copytree(reference, tmp_path / "run")


def trained(done):
    return sorted(re.findall(r"trained (.*?):", done.stderr))


def test_controls_leave_a_null_and_no_vectors(lexdrift, reference, small_run):
    assert options(reference)["controls"] == 2 and options(reference)["dealt"] == "blocks"
    assert not list(reference.rglob("control*"))
    changed = differing(bits(reference), bits(small_run))
    assert {path.split("/")[0] for path in changed} == {"null", "replicates"}
    run = Stored(reference)
    dealt = run["null/controls/1/count"]
    assert_close(dealt.sum(axis=1) / run["slices/tokens"], np.ones(3), 0.03)
    assert (dealt.sum(axis=0) <= run["vocabulary/count"]).all()
    assert np.mean(dealt.sum(axis=0) == run["vocabulary/count"]) > 0.8
    assert "blocks of sentences" in lexdrift("rank", reference).stderr


def test_the_null_is_the_same_whether_workers_share_slices_or_take_whole_ones(lexdrift, small,
                                                                              tmp_path):
    corpus = write_corpus(tmp_path / "corpus", years=range(2001, 2011))
    given = small[small.index("--input") + 2:small.index("--controls")]
    lexdrift("train", "--input", corpus, *given, "--out", tmp_path / "trained")
    results = []
    for ranks, threads in (1, 3), (1, 2), (2, 1):
        out = shutil.copytree(tmp_path / "trained", tmp_path / f"{ranks} x {threads}")
        lexdrift("measure", "--out", out, "--threads", threads, ranks=ranks)
        results.append(bits(out))
    assert any(path.startswith("null/between_slices") for path in results[0])
    assert results[0] == results[1] == results[2]


def test_only_what_is_missing_is_trained(lexdrift, reference, copy):
    def rerun(*change):
        return trained(lexdrift("run", "--out", copy, "--threads", 1, *change))

    before = models(copy)
    assert rerun() == rerun("--controls", 0) == []
    assert not [path for path in bits(copy) if path.startswith("null")]
    assert rerun("--controls", 2, "--replicates", 4) == [f"replicate-4 of 200{i}" for i in "123"]
    assert len(rerun("--controls", 1, "--replicates", 3)) == 3
    assert len(rerun("--controls", 2, "--closest", 5)) == len(rerun("--closest", 20)) == 6
    (copy / "measures" / "null.h5").write_bytes(b"damaged")
    assert len(rerun()) == 6
    assert models(copy) == before and not differing(bits(copy), bits(reference))


def test_another_pace_trains_all_but_the_base_anew(lexdrift, tested, copy, tmp_path):
    change = ["--slice-alpha", 0.02, "--threads", 1]
    assert len(trained(lexdrift("run", "--out", copy, *change, "--overwrite"))) == 3 * 6
    lexdrift("run", *tested, "--slice-alpha", 0.02, "--out", tmp_path / "fresh")
    assert not differing(bits(copy), bits(tmp_path / "fresh"))


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_job_that_stops_among_the_controls_goes_on(lexdrift, tested, tmp_path, ranks):
    command = ["run", *tested, "--replicates", 2, "--slice-epochs", 24, "--equal-size"]
    lexdrift(*command, "--out", tmp_path / "whole", ranks=ranks)
    out = tmp_path / "stopped"
    job = lexdrift.start(*command, "--out", out, "--checkpoint-every", 0, ranks=ranks)
    wait_until(lambda: job.poll() is not None or list(out.glob("checkpoints/control-*.h5")),
               "a control's checkpoint")
    job.send_signal(signal.SIGUSR1)
    finish(job, status=75)
    assert not [name for name in trained(lexdrift(*command, "--out", out, ranks=ranks))
                if name.startswith(("slice", "the base"))]
    assert not differing(bits(out), bits(tmp_path / "whole"))


def test_an_added_slice_gets_intervals_and_no_p(lexdrift, reference, copy, tmp_path):
    new = write_corpus(tmp_path / "new", years=[2000])
    done = lexdrift("run", "--out", copy, "--add-slices", "--input", new, "--threads", 1)
    assert trained(done) == [f"replicate-{i} of 2000" for i in (1, 2, 3)] + ["slice 2000"]
    for by in ("change", "dynamism"):
        assert "2000 was added later" in lexdrift("rank", copy, "--by", by).stderr
        rows = lexdrift.table("rank", copy, "--by", by)
        assert set(texts(rows, "p")) == {"NA"} and "NA" not in list(rows[0].values())[-2:]
        now = lexdrift.table("rank", copy, "--by", by, "--from", 2001)
        before = lexdrift.table("rank", reference, "--by", by)
        assert texts(now) == texts(before)
        for name in ("expected", "z", "p", "q"):
            assert_close(column(now, name), column(before, name))


@pytest.mark.parametrize("change, why", [
    (["--controls", 0], "--controls is 0"), (["--regime", "chain"], "--regime base"),
    (["--regime", "independent"], "--regime base"), (["--slice-epochs", 0], "--slice-epochs"),
    (["--min-count", 1500, "--closest", 5], "measured words")])
def test_without_a_null_there_is_no_p(lexdrift, tested, tmp_path, change, why):
    lexdrift("run", *tested[:-2], *change, "--out", tmp_path)
    assert why in lexdrift("rank", tmp_path).stderr
    rows = lexdrift.table("rank", tmp_path)
    assert {row[name] for row in rows for name in ("z", "p", "q", "expected")} == {"NA"}
    assert (np.diff(column(rows, "distance")) <= 0).all()
    assert "control" not in lexdrift("info", tmp_path, "--table", "methods").stdout


def test_domains_are_compared_with_the_base(lexdrift, small, corpus, tmp_path):
    (tmp_path / "texts").mkdir()
    for name, path in zip(("law", "news", "sport"), sorted(corpus.iterdir())):
        shutil.copy(path, tmp_path / "texts" / name)
    out = tmp_path / "run"
    lexdrift("run", "--input", tmp_path / "texts", *small[2:6], *small[8:-2], "--out", out)
    each = lexdrift.table("rank", out, "--each", "--top", 0)
    rows = lexdrift.table("rank", out, "--top", 0)
    assert set(texts(rows, "from")) == {"base"}
    best = {row["word"]: row["to"] for row in sorted(each, key=lambda row: float(row["z"]))}
    assert {row["word"]: row["to"] for row in rows} == best
    pair = lexdrift.table("rank", out, "--from", "sport", "--to", "law")
    assert np.isfinite(column(pair, "p")).all()
    assert "both --from and --to" in lexdrift("rank", out, "--to", "law", status=2).stderr


def test_intervals_take_their_width_from_the_replicates(lexdrift, reference):
    def of_replicates(name):
        return np.array([run[f"replicates/{i}/{name}"] for i in (1, 2, 3)], float)

    def reach(values):
        return stats.t.ppf(0.95, 2) * np.sqrt(2) * np.std(values, axis=0, ddof=1)

    run = Stored(reference)
    word, rows = run.id["t3w2"], lexdrift.table("series", reference, "t3w2")
    for name in ("fcs", "ccs"):
        assert_close(column(rows, name) - column(rows, f"{name}_low"),
                     1.2 * reach(of_replicates(name))[:, word])
    assert_close(np.log(column(rows, "base_distance") / column(rows, "base_distance_low")),
                 reach(np.log(of_replicates("base_distance")))[:, word], 1e-4)
    ranked = lexdrift.table("rank", reference, "--by", "dynamism")
    dynamism = np.abs(np.diff(of_replicates("ccs"), axis=1)).sum(axis=1)
    assert_close(column(ranked, "dynamism_high") - column(ranked, "dynamism"),
                 run.at(reach(dynamism), texts(ranked)))
    # One comes from the replicates' stored measures, and the other from their vectors.
    stored, computed = (
        {row["word"]: float(row["distance_low"])
         for row in lexdrift.table("rank", reference, "--by", by, "--slice", 2002, "--top", 0)}
        for by in ("distance", "change"))
    assert computed == pytest.approx(stored, rel=1e-3)


def test_recurrence_counts_the_replicates_with_that_neighbour(lexdrift, reference):
    run = Stored(reference)
    rows = lexdrift.table("neighbours", reference, "t3w2", "--slice", 2002, "--top", 22)
    times = np.zeros(len(run.words))
    for path in reference.glob("samples/replicate-*-2002-*.h5"):
        with h5py.File(path) as model:
            vectors = unit(model["model/input"][:])
        cosines = np.nan_to_num(vectors @ vectors[run.id["t3w2"]], nan=-1)
        times[np.argsort(-cosines)[1:21]] += 1
    assert_close(column(rows, "recurrence"), [*run.at(times, texts(rows[:20])) / 3, np.nan, np.nan])


def test_equal_size_samples_down_and_measures_shared_words(lexdrift, tested, tmp_path):
    folder = write_corpus(tmp_path / "texts", years=[2001], topics=150)
    write_corpus(folder, years=[2002], tokens=200_000, topics=150)
    command = ["run", "--input", folder, *tested[2:-2], "--equal-size", "--out", tmp_path / "out"]
    log = lexdrift(*command).stderr
    run = Stored(tmp_path / "out")
    sampled = run["slices/sample_count"]
    assert (sampled[0] == run["slices/count"][0]).all() and (sampled <= run["slices/count"]).all()
    assert_close(sampled.sum(axis=1), [60_000, 60_000], 1000)
    assert re.search(r"trained slice 2002: (59|60|61)k tokens", log)
    shared = (sampled >= 5).all(axis=0)
    assert 0 < shared.mean() < 0.9 and (np.isfinite(run["measures/ccs"]) == shared).all()
    p = column(lexdrift.table("rank", run.out, "--top", 0), "p")
    assert np.mean(p < 0.05) == pytest.approx(0.05, abs=0.03)
    lacking = run.words[np.flatnonzero(~shared & (run["slices/count"][1] > 5))[0]]
    assert "--equal-size" in lexdrift("neighbours", run.out, lacking, "--slice", 2002,
                                      status=1).stderr
    write_corpus(folder, years=[2003])
    assert "--equal-size" in lexdrift(*command, "--add-slices", status=1).stderr


@pytest.mark.parametrize("change", [["--replicates", 1], ["--replicates", 5, "--regime", "chain"]])
def test_replicates_that_give_no_interval_are_refused(lexdrift, small, tmp_path, change):
    assert "--replicates" in lexdrift("run", *small, *change, "--out", tmp_path, status=2).stderr

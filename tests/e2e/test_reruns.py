"""A second job in a run's folder: what it keeps, redoes and refuses."""

import os
import shutil
from collections import Counter

import numpy as np
import pytest

from support import arrays, bits, differing, made_text, models, options, write_corpus


@pytest.fixture
def out(small_run, tmp_path):
    return shutil.copytree(small_run, tmp_path / "a run")


@pytest.fixture
def texts(corpus, tmp_path):
    return shutil.copytree(corpus, tmp_path / "texts")


@pytest.fixture
def on_texts(small, texts, out):
    """The small run's own command, on a copy of its corpus that the test may change."""
    return ["run", "--input", texts, *small[2:], "--out", out]


def everything(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_a_moved_run_and_corpus_are_not_trained_again(lexdrift, on_texts, out, small_run):
    lexdrift(*on_texts, "--threads", 2)
    assert models(out) == models(small_run)
    assert not differing(bits(out), bits(small_run))
    assert options(out)["fingerprint"] == options(small_run)["fingerprint"]


def test_stages_go_on_from_out_alone_without_the_input(lexdrift, small, texts, small_run, tmp_path):
    out = tmp_path / "stages"
    lexdrift("prepare", "--input", texts, *small[2:], "--out", out)
    assert not models(out)
    shutil.rmtree(texts)
    lexdrift("train", "--out", out, "--threads", 1)
    assert "measures/ccs" not in arrays(out)
    lexdrift("measure", "--out", out)
    assert not differing(bits(out), bits(small_run))


@pytest.mark.parametrize("change, said", [
    (["--dim", 32], "--dim was 24 and is now 32"),
    (["--lowercase"], "--lowercase was false and is now true"),
    (["--skip-slice", 2002], "--skip-slice was not set and is now 2002"),
    (["--slice-epochs", 7], "--slice-epochs was auto and is now 7"),
])
def test_changed_options_are_refused_by_name(lexdrift, small, out, change, said):
    before = everything(out)
    for command in (small, []):
        assert said in lexdrift("run", *command, *change, "--out", out, status=1).stderr
    assert everything(out) == before


def test_changed_input_is_refused_by_name(lexdrift, on_texts, texts, out):
    lexdrift(*on_texts)
    before = everything(out)
    path = texts / "2002.txt"
    times = path.stat()
    path.write_text(path.read_text().replace("c1 ", "c2 ", 1))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "2002.txt was changed" in lexdrift(*on_texts, status=1).stderr
    (texts / "2003.txt").rename(texts / "2004.txt")
    said = lexdrift(*on_texts, ranks=2, status=1).stderr
    assert "2004.txt was added" in said and "2003.txt was removed" in said
    assert everything(out) == before
    assert "as it was first read" in lexdrift("run", "--out", out).stderr


def test_a_changed_metadata_table_is_refused(lexdrift, small, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("file,year\n2001.txt,1\n2002.txt,2\n2003.txt,3\n")
    command = ["train", *small, "--metadata", table, "--out", tmp_path / "out"]
    lexdrift(*command)
    table.write_text("file,year\n2001.txt,2\n2002.txt,1\n2003.txt,3\n")
    assert "--metadata table was changed" in lexdrift(*command, status=1).stderr


def test_another_closest_redoes_the_measures_alone(lexdrift, out, small_run):
    lexdrift("run", "--out", out, "--closest", 5)
    assert models(out) == models(small_run)
    closest = arrays(small_run)["measures/similarity"][:, :, :5]
    np.testing.assert_allclose(arrays(out)["measures/ccs"], closest.mean(axis=2), atol=1e-6)


def test_anything_may_change_before_training(lexdrift, small, small_run, tmp_path):
    out = tmp_path / "out"
    assert "--merge" in lexdrift("run", *small, "--min-count", 99, "--dim", 5,
                                 "--min-slice-tokens", 70_000, "--out", out, status=1).stderr
    lexdrift("run", *small, "--out", out)
    assert not differing(bits(out), bits(small_run))


@pytest.mark.parametrize("change, kept", [
    (["--min-count", 200], 0), (["--seed", 2], 0), (["--slice-epochs", 1], 1)])
def test_overwrite_gives_what_a_new_run_does(lexdrift, small, out, tmp_path, change, kept):
    before = models(out)
    lexdrift("run", *small, *change, "--out", out, "--overwrite")
    lexdrift("run", *small, *change, "--out", tmp_path / "new")
    assert not differing(bits(out), bits(tmp_path / "new"))
    assert len(before.items() & models(out).items()) == kept


@pytest.mark.parametrize("typo, said, ranks", [
    (["--min-count", 500_000], "vocabulary is empty", 1),
    (["--period", 2, "--min-slice-tokens", 500_000], "too thin", 2),
    (["--slice-pattern", "(20..) "], "--slice-pattern", 1),
    (["--slice-min-count", 5000], "too thin", 1),
    (["--closest", 1000], "too thin", 1),
    (["--dim", 2400, "--memory", "10M"], "memory", 1),
    (["--regime", "independent", "--dim", 300], "aligning", 1),
    (["--sample", 1e-12], "nearly every token", 1),
])
def test_options_that_fail_on_the_text_cost_nothing(lexdrift, out, typo, said, ranks):
    before = everything(out)
    assert said in lexdrift("run", "--out", out, *typo, "--overwrite", ranks=ranks, status=1).stderr
    assert everything(out) == before


def test_overwrite_reads_the_text_once_and_never_takes_a_killed_jobs(lexdrift, out):
    shutil.copytree(out / "cache", out / "trial.partial" / "cache")
    said = lexdrift("train", "--out", out, "--min-count", 200, "--overwrite").stderr
    assert said.count(" documents from ") == 1
    assert arrays(out)["vocabulary/count"].min() >= 200
    assert not list(out.glob("*.partial"))


@pytest.mark.parametrize("gone, more, said", [
    ("*", [], "models are missing"), ("*", ["--overwrite", "--memory", "1M"], "memory"),
    ("*-2002-*", ["--memory", "1M"], "memory"),
    ("*-base.h5", ["--overwrite", "--memory", "1M"], "memory")])
def test_a_copy_without_models_keeps_its_results(lexdrift, out, gone, more, said):
    for model in out.glob("models/" + gone):
        model.unlink()
    before = everything(out)
    assert said in lexdrift("map", "--out", out, *more, status=1).stderr
    assert everything(out) == before


def test_a_deleted_model_takes_its_measures_along(lexdrift, out):
    before = models(out)
    next(out.glob("models/*-2002-*")).unlink()
    lexdrift("train", "--out", out, "--threads", 2)
    assert len(before.items() & models(out).items()) == 3
    assert "measures/ccs" not in arrays(out)
    assert "measured 1 of 3" in lexdrift("measure", "--out", out).stderr


@pytest.mark.parametrize("regime, needed, spare", [
    ("base", "base.h5", "2003-*"), ("chain", "2002-*", "2001-*"),
    ("independent", "2001-*", "2003-*")])
def test_slices_do_not_outlive_the_model_they_build_on(lexdrift, small, tmp_path, regime, needed,
                                                       spare):
    out = tmp_path / "out"
    job = "run", *small, "--regime", regime, "--out", out
    lexdrift(*job)
    whole = bits(out)
    next(out.glob("models/*-" + spare)).unlink()
    lexdrift(*job)
    missing = next(out.glob("models/*-" + needed))
    missing.unlink()
    before = everything(out)
    assert f"{missing} is missing" in lexdrift(*job, ranks=2, status=1).stderr
    assert everything(out) == before
    lexdrift(*job, "--overwrite")
    assert not differing(bits(out), whole)


def test_a_cache_that_is_made_again_must_have_the_models_words(lexdrift, on_texts, texts, out,
                                                               small_run):
    shutil.rmtree(out / "cache")
    lexdrift(*on_texts)
    assert models(out) == models(small_run)
    write_corpus(texts, years=[2004])
    lexdrift(*on_texts, "--add-slices")
    before = bits(out)
    shutil.rmtree(out / "cache")
    assert "was made again" in lexdrift(*on_texts, status=1).stderr
    assert not differing(bits(out), before)
    lexdrift(*on_texts, "--overwrite")
    assert arrays(out)["vocabulary/count"].sum() == 4 * 60_000


def test_a_finished_base_outlives_slices_that_diverge(lexdrift, small, small_run, tmp_path):
    out = tmp_path / "out"
    said = lexdrift("run", *small, "--slice-alpha", 50, "--out", out, status=1).stderr
    assert "lower --slice-alpha" in said
    base = models(out)
    lexdrift("run", *small, "--out", out)
    assert len(base) == 1 and base.items() <= models(out).items()
    assert not differing(bits(out), bits(small_run))


def test_files_that_are_not_ours_are_left_alone(lexdrift, small, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "thesis.txt").write_text("years of work")
    assert "models is in the way" in lexdrift(
        "run", *small, "--out", tmp_path, "--overwrite", status=1).stderr
    assert (tmp_path / "models" / "thesis.txt").exists()


def test_a_run_inside_its_input_is_not_read_as_text(lexdrift, small, texts, small_run):
    for _ in range(2):
        lexdrift("run", "--input", ".", *small[2:], "--out", "result", cwd=texts)
    assert not differing(bits(texts / "result"), bits(small_run))


def test_a_damaged_record_is_noticed(lexdrift, out):
    record = out / "run.txt"
    record.write_text(record.read_text().replace('dim "24"', 'dim "32"'))
    assert "run.txt is damaged" in lexdrift("run", "--out", out, status=1).stderr


def test_a_damaged_file_is_made_again_or_named(lexdrift, small_run, tmp_path):
    reference = bits(small_run)
    (base,) = small_run.glob("models/*-base.h5")
    (trained,) = small_run.glob("models/*-2002-*")
    (measured,) = small_run.glob("measures/*-2002-*")
    stream = small_run / "cache" / "0" / "stream"
    # Each with what must be missing for the job to read it, and the status that follows.
    for damaged, missing, status in [(stream, trained, 1), (base, trained, 1),
                                     (trained, measured, 1), (measured, None, 0),
                                     (small_run / "lexdrift.h5", None, 0)]:
        out = shutil.copytree(small_run, tmp_path / damaged.parent.name / damaged.name)
        content = bytearray(damaged.read_bytes())
        content[5000::1000] = bytes(byte ^ 0x10 for byte in content[5000::1000])
        (out / damaged.relative_to(small_run)).write_bytes(content)
        if missing:
            (out / missing.relative_to(small_run)).unlink()
        said = lexdrift("run", "--out", out, "--threads", 1, status=status).stderr
        if status == 0:
            assert not differing(bits(out), reference)
        else:
            assert "damaged" in said and str(out / damaged.relative_to(small_run).parent) in said


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_new_year_trains_that_slice_alone(lexdrift, on_texts, texts, out, small_run, ranks):
    (texts / "2004.txt").write_text(made_text(60_000, 2004) + "blog c1\n" * 80)
    assert "--add-slices" in lexdrift(*on_texts, status=1).stderr
    assert "blog" in lexdrift(*on_texts, "--add-slices", ranks=ranks).stderr

    assert len(models(out).items() - models(small_run).items()) == 1
    before, after = arrays(small_run), arrays(out)
    assert list(after["slices/name"]) == [b"2001", b"2002", b"2003", b"2004"]
    assert not [path for path in differing(bits(small_run), bits(out)) if path in before
                and path.startswith(("base", "embeddings", "vocabulary/word"))]
    np.testing.assert_array_equal(after["measures/ccs"][:3], before["measures/ccs"])
    steps = np.abs(np.diff(after["measures/ccs"], axis=0))
    np.testing.assert_allclose(after["measures/dynamism"], steps.sum(axis=0), atol=1e-6)

    added = bits(out)
    for again in (["--add-slices"], []):
        lexdrift(*on_texts, *again)
        assert not differing(bits(out), added)


def test_a_new_year_is_counted_and_quoted_like_the_others(lexdrift, on_texts, texts, out):
    write_corpus(texts, years=[2004])
    lexdrift(*on_texts, "--add-slices")
    results = arrays(out)
    words = [word.decode() for word in results["vocabulary/word"]]
    years = [Counter(path.read_text().split()) for path in sorted(texts.iterdir())]
    counts = np.array([[year[word] for word in words] for year in years])
    np.testing.assert_array_equal(results["slices/count"], counts)
    p, q = counts / counts.sum(axis=1, keepdims=True), counts.sum(axis=0) / counts.sum()
    np.testing.assert_allclose(results["measures/typicality"], p * np.log2(p / q), atol=1e-7)
    lines = lexdrift.table("concordance", out, "t3w7", "--slice", 2004, "--top", 0)
    assert [line["document"] for line in lines] == ["2004.txt"] * years[3]["t3w7"]


def test_a_job_that_dies_while_it_adds_a_year_goes_on(lexdrift, on_texts, texts, out, tmp_path):
    write_corpus(texts, years=[2004])
    whole = shutil.copytree(out, tmp_path / "whole")
    lexdrift(*on_texts, "--add-slices", "--out", whole)
    # The cache has the year already, and the record does not.
    shutil.copytree(whole / "cache", out / "cache", dirs_exist_ok=True)
    lexdrift(*on_texts, "--add-slices")
    assert not differing(bits(out), bits(whole))


def test_a_new_year_needs_only_its_own_files(lexdrift, out, tmp_path):
    for year in (2004, 2000):
        new = write_corpus(tmp_path / str(year), years=[year])
        lexdrift("run", "--out", out, "--add-slices", "--input", new)
    assert list(arrays(out)["slices/name"]) == [b"2000", b"2001", b"2002", b"2003", b"2004"]


def test_a_new_base_learns_from_the_added_years_too(lexdrift, on_texts, texts, out, tmp_path):
    write_corpus(texts, years=[2004])
    lexdrift(*on_texts, "--add-slices")
    lexdrift("run", "--out", out, "--seed", 2, "--threads", 1, "--overwrite")
    lexdrift(*on_texts, "--seed", 2, "--out", tmp_path / "new")
    assert not differing(bits(out), bits(tmp_path / "new"))


def test_a_new_year_cannot_change_the_old_ones(lexdrift, on_texts, texts, out, small_run):
    write_corpus(texts, years=[2004], tokens=1000)
    assert "2004" in lexdrift(*on_texts, "--add-slices", status=1).stderr
    assert "--dim was" in lexdrift(*on_texts, "--add-slices", "--dim", 8, status=1).stderr
    (texts / "2004.txt").rename(texts / "more of 2003.txt")
    assert "2003" in lexdrift(*on_texts, "--add-slices", status=1).stderr
    (texts / "2001.txt").write_text("c1 c2\n")
    assert "2001.txt was changed" in lexdrift(*on_texts, "--add-slices", status=1).stderr
    lexdrift("run", "--out", out)
    assert not differing(bits(out), bits(small_run))


def test_a_chain_takes_no_new_year(lexdrift, small, texts, tmp_path):
    command = ["train", "--input", texts, *small[2:], "--regime", "chain", "--out", tmp_path / "o"]
    lexdrift(*command)
    write_corpus(texts, years=[2004])
    assert "--regime base" in lexdrift(*command, "--add-slices", status=1).stderr


def test_runs_inside_the_corpus_are_not_read_as_text(lexdrift, small_run, tmp_path):
    (tmp_path / "verbs").mkdir()
    (tmp_path / "verbs/run.txt").write_text("they run\n")
    shutil.copytree(small_run, tmp_path / "first")
    job = "prepare", "--input", tmp_path, "--include", "*.txt", "--min-count", 1
    lexdrift(*job, "--out", tmp_path / "second")
    assert arrays(tmp_path / "second")["vocabulary/word"].tolist() == [b"run", b"they"]
    before = sorted(tmp_path.iterdir())
    assert "folder of --input" in lexdrift(*job, "--out", tmp_path, status=2).stderr
    assert sorted(tmp_path.iterdir()) == before

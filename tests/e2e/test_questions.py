"""The answers from the measures and the vectors, against numpy on the stored arrays."""

import re
import shutil
import unicodedata

import numpy as np
import pytest
from scipy.stats import pearsonr, spearmanr

from answers import assert_close, column, number, prose_options, texts


def test_info(lexdrift, stored):
    rows = lexdrift.table("info", stored.out)
    assert texts(rows, "slice") == stored.slices
    counts = stored["slices/count"]
    p, q = counts / counts.sum(axis=1, keepdims=True), counts.sum(axis=0) / counts.sum()
    distance = stored["measures/base_distance"].astype(float)
    expected = {"tokens": stored["slices/tokens"], "types": (counts > 0).sum(axis=1),
                "measured": (counts >= 5).sum(axis=1),
                "kl_divergence": (p * np.log2(np.where(p > 0, p / q, 1))).sum(axis=1),
                "mean_fcs": np.nanmean(stored["measures/fcs"].astype(float), axis=1),
                "mean_ccs": np.nanmean(stored["measures/ccs"].astype(float), axis=1),
                "mean_distance": np.nanmean(distance, axis=1),
                "median_distance": np.nanmedian(distance, axis=1)}
    for name, values in expected.items():
        assert_close(column(rows, name), values, 1e-7)
    frequent = lexdrift.table("info", stored.out, "--most-frequent", 51)
    assert_close(column(frequent, "median_distance"), np.nanmedian(distance[:, :51], axis=1), 1e-7)

    correlations = lexdrift.table("info", stored.out, "--table", "correlations")
    assert len(correlations) == 6
    for row in correlations:
        pair = expected[row["size"]], expected[row["measure"]]
        assert_close(number(row["pearson"]), pearsonr(*pair)[0])
        assert_close(number(row["spearman"]), spearmanr(*pair)[0])
    settings = lexdrift.table("info", stored.out, "--table=settings")
    assert {"setting": "dim", "value": "19"} in settings


def test_series(lexdrift, stored):
    rows = lexdrift.table("series", stored.out, "t1w2", "scarce")
    for word, its in (("t1w2", rows[:4]), ("scarce", rows[4:])):
        i = stored.id[word]
        assert (texts(its), texts(its, "slice")) == ([word] * 4, stored.slices)
        counts = stored["slices/count"][:, i]
        assert_close(column(its, "count"), counts)
        assert_close(column(its, "per_million"), counts * 1e6 / stored["slices/tokens"])
        for name in ("fcs", "ccs", "base_distance", "typicality"):
            assert_close(column(its, name), stored[f"measures/{name}"][:, i], 0)
        assert_close(column(its, "dynamism"), [stored["measures/dynamism"][i]] * 4, 0)
    rows = lexdrift.table("series", stored.out, "c1", "--from", 2002, "--to", 2003)
    assert_close(column(rows, "dynamism"), [abs(np.diff(column(rows, "ccs")))[0]] * 2)


@pytest.mark.parametrize("by", ["dynamism", "distance", "ccs", "fcs", "typicality"])
def test_rank_over_slices(lexdrift, stored, by):
    path = "measures/" + {"dynamism": "ccs", "distance": "base_distance"}.get(by, by)
    for arguments, chosen in [([], slice(None)), (["--from", 2002, "--to", 2003], slice(1, 3))]:
        values, counts = stored[path][chosen].astype(float), stored["slices/count"][chosen]
        rows = lexdrift.table("rank", stored.out, "--by", by, "--top", 0, *arguments)
        if by in ("distance", "typicality"):
            expected = np.fmax.reduce(values)
            where = np.nan_to_num(values, nan=-1).argmax(axis=0)
            names = np.array(stored.slices[chosen])[where]
            assert texts(rows, "slice") == list(stored.at(names, texts(rows)))
            count = counts[where, np.arange(len(where))]
        else:
            steps = abs(np.diff(values, axis=0))
            expected = steps.sum(axis=0) if by == "dynamism" else values.mean(axis=0)
            count = counts.sum(axis=0)
            assert_close(column(rows, "least_count"), stored.at(counts.min(axis=0), texts(rows)))
        assert sorted(texts(rows)) == sorted(stored.best(expected))
        assert_close(column(rows, by), stored.at(expected, texts(rows)), 1e-7)
        assert (np.diff(column(rows, by)) <= 0).all()
        assert_close(column(rows, "count"), stored.at(count, texts(rows)))


def test_rank_with_filters(lexdrift, stored):
    def ranked(*arguments):
        return texts(lexdrift.table("rank", stored.out, "--by", "ccs", "--top", 7, *arguments))

    ccs = stored.of("measures/ccs", "2002")
    assert ranked("--each") == sum((stored.best(row, 7) for row in stored["measures/ccs"]), [])
    assert ranked("--slice", 2002, "--ascending") == stored.best(-ccs, 7)
    ones = np.array([bool(re.search(r"w1\d", word)) for word in stored.words])
    for arguments, admitted in [(["--min-count", 60], stored.counts("2002") >= 60),
                                (["--most-frequent", 30], np.arange(len(ccs)) < 30),
                                (["--match", r"w1\d"], ones), (["--exclude", r"w1\d"], ~ones)]:
        expected = stored.best(np.where(admitted, ccs, np.nan), 7)
        assert ranked("--slice", 2002, *arguments) == expected != stored.best(ccs, 7)


@pytest.mark.parametrize("top", [5, 21, 0])  # stored; just past the stored; the whole curve
def test_neighbours(lexdrift, stored, top):
    rows = lexdrift.table("neighbours", stored.out, "t2w3", "--top", top)
    before = None
    for name in ["base", *stored.slices]:
        its = [row for row in rows if row["slice"] == name]
        cosines = stored.cosines(name, "t2w3")
        words = stored.best(cosines, top)
        assert texts(its) == words
        assert_close(column(its, "rank"), np.arange(len(words)) + 1)
        assert_close(column(its, "similarity"), stored.at(cosines, words))
        assert_close(column(its, "count"), stored.at(stored.counts(name), words))
        assert texts(its, "change") == [
            "NA" if not before else "kept" if word in before else "gained" for word in words]
        assert its == lexdrift.table("neighbours", stored.out, "t2w3", "--top", top,
                                     "--slice", name)
        before = words if name != "base" else None


def test_neighbours_gained_and_lost(lexdrift, stored):
    now, then = stored.cosines("2003", "c4"), stored.cosines("base", "c4")
    rows = lexdrift.table("neighbours", stored.out, "c4", "--slice", 2003, "--against", "base",
                          "--changes")
    gained = [word for word in stored.best(now, 20) if word not in stored.best(then, 20)]
    lost = [word for word in stored.best(then, 20) if word not in stored.best(now, 20)]
    assert gained and texts(rows) == gained + lost
    assert texts(rows, "change") == ["gained"] * len(gained) + ["lost"] * len(lost)
    assert_close(column(rows, "similarity"), stored.at(now, gained + lost))
    assert_close(column(rows, "against_similarity"), stored.at(then, gained + lost))
    assert_close(column(rows, "against_count"), stored.at(stored.counts("base"), gained + lost))
    shown = lexdrift("neighbours", stored.out, "c4", "--against", "base", "--aligned").stdout
    assert all(f"+ {word} " in shown for word in gained) and all(f"- {w}" in shown for w in lost)


def test_words_are_found_as_typed(lexdrift, stored):
    typed = unicodedata.normalize("NFD", "Žluťoučký")
    assert set(texts(lexdrift.table("series", stored.out / "lexdrift.h5", typed))) == {"žluťoučký"}


@pytest.mark.parametrize("question, status, message", [
    ("series seldom", 1, "seen 3 times, where the least count is 5"),
    ("series zlutoucky", 1, "never seen in the corpus; nearest spellings: žluťoučký"),
    ("concordance c1 --with alpah", 1, "nearest spellings: alpha"),
    ("series 1c", 1, "nearest spellings: c1"),
    ("neighbours scarce --slice 2001", 1, "occurs 3 times in 2001, where the least count is 5"),
    ("collocates lonely --slice 2001", 1, "does not occur in 2001"),
    ("neighbours scarce", 0, "all 3 slices without it"),
    ("neighbours c1 --slice 2005", 2, "the slices are: 2001, 2002"),
    ("neighbours c1 c2", 2, "unexpected argument 'c2'"),
    ("neighbours c1 --slize 2001", 2, "did you mean --slice?"),
    ("neighbours c1 --top -1", 2, "--top cannot be '-1'"),
    ("neighbours", 2, "too few arguments"),
    ("rank --from 2002 --to 2002", 2, "two slices or more"),
    ("rank --by dynamism --slice 2001", 2, "two slices or more"),
    ("rank --by ccs --from 2003 --to 2001", 2, "comes after"),
    ("rank --by ccs --match (", 2, "not a regular expression"),
    ("collocates c1 --positions=4", 2, "-3 to -1 and 1 to 3"),
    ("collocates c1 --positions=1,x", 2, "expected a list"),
    ("info --json --csv", 2, "only one of"),
])
def test_a_question_without_an_answer_says_why(lexdrift, stored, question, status, message):
    command, *rest = question.split()
    answer = lexdrift(command, stored.out, *rest, status=status)
    assert message in answer.stderr
    assert (answer.stdout == "") == (status != 0)


def test_an_unfinished_run_says_what_is_missing(lexdrift, prose, stored, tmp_path):
    assert "no run in" in lexdrift("info", tmp_path, status=1).stderr
    lexdrift("prepare", *prose_options(prose), "--out", tmp_path)
    assert set(texts(lexdrift.table("info", tmp_path), "mean_ccs")) == {"NA"}
    assert len(lexdrift.table("concordance", tmp_path, "c1")) == 20
    assert "not trained yet" in lexdrift("neighbours", tmp_path, "c1", status=1).stderr
    lexdrift("train", "--out", tmp_path)
    assert "lexdrift measure" in lexdrift("series", tmp_path, "c1", status=1).stderr
    unmeasured = lexdrift.table("neighbours", tmp_path, "c1")
    lexdrift("measure", "--out", tmp_path)
    assert unmeasured == lexdrift.table("neighbours", tmp_path, "c1")
    assert "lexdrift map" in lexdrift("coordinates", tmp_path, status=1).stderr

    shutil.rmtree(tmp_path / "cache")
    assert "is missing" in lexdrift("concordance", tmp_path, "c1", status=1).stderr
    assert set(texts(lexdrift.table("collocates", tmp_path, "c1"), "pairs")) == {"NA"}


def test_a_second_slice_or_filter_is_not_dropped(lexdrift, stored):
    for question in (["neighbours", stored.out, "alpha", "--slice", 2001, "--slice", 2002],
                     ["rank", stored.out, "--by", "ccs", "--exclude", "a", "--exclude", "b"]):
        assert "only once" in lexdrift(*question, status=2).stderr

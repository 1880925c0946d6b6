"""Change against chance: planted changes are found, and nothing else is."""

import shutil

import h5py
import numpy as np
import pytest

from answers import Stored, assert_close, column, texts, unit
from benchmarks.planting import END, Corpus, Group, Ranking, q_values

TARGETS = Group(200, 600, share=0.5)
DECOYS = Group(100, 200, loss=0.6)


def made_documents(random, documents, topics=100, topic_words=24, common_words=30):
    """Ten sentences each, on three topics, so that words come in clumps as real ones do."""
    def zipf(words):
        weights = 1 / np.arange(2, words + 2)
        return random.choice(words, (documents, 10, 11), p=weights / weights.sum())

    own = random.integers(topics, size=(documents, 3))
    topic = np.take_along_axis(own, random.integers(3, size=(documents, 10)), axis=1)
    strays = random.integers(topics, size=(documents, 10, 11))
    topic = np.where(random.random(strays.shape) < 0.4, strays, topic[:, :, None])
    topical = common_words + topic * topic_words + zipf(topic_words)
    ids = 1 + np.where(random.random(topical.shape) < 0.3, zipf(common_words), topical)
    ids[:, :, -1] = END
    return Corpus([f"w{i}" for i in range(ids.max() + 1)], list(ids.reshape(documents, -1)))


def dealt_run(lexdrift, folder, sizes, groups):
    """The run, and the words that were changed in its last slice."""
    random = np.random.default_rng(1)
    corpus = made_documents(random, 300 * sum(sizes.values()))
    slices = corpus.deal(sizes, random)
    chosen = corpus.plant(slices[list(sizes)[-1]], groups, random)
    log = lexdrift("run", *corpus.write(slices, folder / "text"), "--dim", 48, "--epochs", 8,
                   "--sample", 3e-4, "--min-slice-tokens", 1000, "--threads", 2,
                   "--out", folder / "run").stderr
    assert "too few documents" not in log
    return Stored(folder / "run"), chosen


@pytest.fixture(scope="module")
def planted(lexdrift, tmp_path_factory):
    return dealt_run(lexdrift, tmp_path_factory.mktemp("planted"),
                     {"s9": 1, "a": 10, "b": 10, "planted": 10}, [TARGETS, DECOYS])


@pytest.fixture(scope="module")
def unchanged(lexdrift, tmp_path_factory):
    sizes = {f"s{i}": 2 for i in range(10)} | {"a": 20}
    return dealt_run(lexdrift, tmp_path_factory.mktemp("unchanged"), sizes, [])[0]


@pytest.fixture
def rank(lexdrift, planted):
    return lambda *given: Ranking(lexdrift("rank", planted[0].out, "--top", 0, *given).stdout)


def test_targets_are_found_and_decoys_are_not(planted, rank):
    changes = rank("--from", "b")
    assert changes.flagged(planted[1], TARGETS) >= 0.9
    assert changes.flagged(planted[1], DECOYS) <= 0.1
    assert rank("--slice", "planted").flagged(planted[1], DECOYS) <= 0.1


@pytest.mark.parametrize("questions", [
    [["--slice", name] for name in ("s0", "s1", "a")],
    [["--from", f"s{i}", "--to", f"s{i + 1}"] for i in range(0, 10, 2)],
    [["--from", f"s{i}", "--to", "a"] for i in range(5)],
    [["--by", "dynamism", "--from", "s0", "--to", "s9"]]])
def test_p_is_uniform_where_nothing_changed(lexdrift, unchanged, questions):
    rankings = [Ranking(lexdrift("rank", unchanged.out, "--top", 0, *question).stdout)
                for question in questions]
    p = np.concatenate([each["p"] for each in rankings])
    q = np.concatenate([q_values(each["p"]) for each in rankings])
    assert np.sum(q <= 0.05) <= max(1, len(q) / 1000)
    assert np.mean(p < 0.5) == pytest.approx(0.5, abs=0.1)
    # From 3% to 7%, give or take two standard errors of so few words.
    quartiles = np.mean([each.small_p_by_quartile() for each in rankings], axis=0)
    assert np.abs(quartiles - 0.05).max() <= 0.02 + 2 * np.sqrt(0.05 * 0.95 / (len(p) / 4))
    value = "distance" if "distance" in rankings[0].rows[0] else "dynamism"
    ratios = np.concatenate([each[value] / each["expected"] for each in rankings])
    assert ratios.mean() == pytest.approx(1, abs=0.1)


def test_the_columns_follow_from_the_stored_arrays(planted, rank):
    run, changes = planted[0], rank("--from", "s9", "--to", "b")
    first, last = unit(run.layer("s9")), unit(run.layer("b"))
    distances = 1 - (first * last).sum(axis=1)
    assert sorted(changes.words) == sorted(run.best(distances))
    assert_close(changes["distance"], run.at(distances, changes.words))
    shifts = (((last - first) @ run["null/axes"].reshape(48, 48)) ** 2).sum(axis=1)
    assert_close(changes["shift"], run.at(shifts, changes.words))
    assert_close(changes["count_from"], run.at(run.counts("s9"), changes.words))
    assert_close(changes["q"], q_values(changes["p"]))
    assert (np.diff(changes["z"]) <= 0).all() and (np.diff(changes["p"]) >= 0).all()


def test_a_range_names_the_step_of_the_change(lexdrift, planted, rank):
    few = lexdrift.table("rank", planted[0].out, "--from", "a")
    for rows in (few, rank("--from", "a").rows[:20]):
        assert set(texts(rows)) <= set(planted[1][TARGETS])
        assert {(row["step_from"], row["step_to"]) for row in rows} == {("b", "planted")}
    steps = lexdrift.table("rank", planted[0].out, "--from", "a", "--each", "--top", 1)
    assert texts(steps, "to") == ["b", "planted"]


def test_filters_leave_q_as_it_is(rank):
    whole, some = rank("--from", "b"), rank("--from", "b", "--match", "7$", "--min-count", 50)
    assert 0 < len(some.words) < len(whole.words) / 5
    assert_close(some["q"], whole["q"][whole.has(some.words)])


@pytest.mark.parametrize("by", ["change", "dynamism"])
def test_max_q_keeps_the_words_up_to_it(lexdrift, planted, by):
    question = ("rank", planted[0].out, "--by", by, "--top", 0)
    rows = lexdrift.table(*question)
    q = column(rows, "q")
    cut = (np.nanmin(q) + np.nanmax(q)) / 2
    expected = [row["word"] for row, own in zip(rows, q) if own <= cut]
    assert 0 < len(expected) < len(rows)
    assert texts(lexdrift.table(*question, "--max-q", cut)) == expected


def test_series_has_the_noise_floor_of_rank(lexdrift, planted):
    ranked = lexdrift.table("rank", planted[0].out, "--by", "dynamism", "--top", 5)
    rows = lexdrift.table("series", planted[0].out, *texts(ranked))[::4]
    for name in ("expected", "excess", "z", "p", "q"):
        assert_close(column(rows, f"dynamism_{name}"), column(ranked, name))
    assert_close(column(ranked, "excess"), column(ranked, "dynamism") - column(ranked, "expected"))


def test_the_stored_noise_floor_is_what_a_question_fits(lexdrift, planted, tmp_path):
    out = shutil.copytree(planted[0].out, tmp_path / "out")
    question = "rank", out, "--by", "dynamism", "--top", 0
    stored = lexdrift.table(*question)
    assert_close(column(stored, "z"), planted[0].at(planted[0]["null/dynamism/z"], texts(stored)))
    with h5py.File(out / "lexdrift.h5", "r+") as results:
        del results["null/dynamism"]
    fitted = lexdrift.table(*question)
    for name in ("expected", "excess", "z", "p", "q"):
        np.testing.assert_allclose(column(stored, name), column(fitted, name), rtol=1e-4)


def test_info_describes_the_method(lexdrift, planted):
    (row,) = lexdrift.table("info", planted[0].out, "--table", "methods")
    for fact in ("4 slices", "48 dimensions", "8 epochs", "2 controls in which documents"):
        assert fact in row["methods"]
    assert row["methods"] in lexdrift("info", planted[0].out, "--aligned").stdout

"""The regimes, and results that depend neither on the run nor on the number of workers."""

import platform

import numpy as np
import pytest
from scipy.stats import spearmanr

from support import arrays, bits, differing, messages

YEARS = ("2001", "2002", "2003")


def cosines(first, second):
    return (first * second).sum(1) / np.linalg.norm(first, axis=1) / np.linalg.norm(second, axis=1)


def changed(options, **values):
    """The options with other values, since none may be given twice."""
    pairs = dict(zip(options[::2], options[1::2]))
    pairs |= {"--" + name.replace("_", "-"): value for name, value in values.items()}
    return [word for pair in pairs.items() for word in pair]


@pytest.fixture
def run(lexdrift, small, tmp_path):
    def run(name, ranks=1, **values):
        lexdrift("run", *changed(small, **values), "--out", tmp_path / name, ranks=ranks)
        return tmp_path / name
    return run


@pytest.mark.parametrize("model", ["skipgram", "structured"])
@pytest.mark.parametrize("ranks, threads", [(1, 4), (2, 2)])
def test_two_runs_give_the_same_bits(run, model, ranks, threads):
    first, second = (bits(run(name, ranks, model=model, threads=threads)) for name in "ab")
    assert not differing(first, second)


def test_another_seed_gives_other_vectors(run, small_run):
    assert "base/input" in differing(bits(small_run), bits(run("other", seed=2)))


@pytest.mark.parametrize("model", ["skipgram", "structured"])
@pytest.mark.parametrize("regime", ["base", "chain", "independent"])
def test_slices_find_the_topics_and_are_comparable(run, model, regime):
    stored = arrays(run("run", 2, model=model, regime=regime, epochs=4))
    topics = np.array([str(word, "utf-8").split("w")[0] for word in stored["vocabulary/word"]])
    topical = np.char.startswith(topics, "t")
    for neighbours in stored["measures/neighbours"]:
        assert (topics[neighbours[topical, :5]] == topics[topical, None]).mean() > 0.95
    first, last = (stored[f"embeddings/{year}/input"] for year in YEARS[::2])
    assert cosines(first, last)[topical].mean() > 0.85
    assert cosines(first, last[::-1])[topical].mean() < 0.6
    assert stored["embeddings/2001/output"].shape[1] == (10 if model == "structured" else 1)
    assert np.isnan(stored["measures/base_distance"]).all() == (regime == "independent")


@pytest.mark.parametrize("threads", [1, 6])
def test_a_slice_that_learns_nothing_stays_at_the_base(run, threads):
    stored = arrays(run("run", threads=threads, slice_alpha=1e-9))
    assert np.abs(stored["measures/base_distance"]).max() < 1e-6


@pytest.mark.parametrize("order, first", [("newest-first", 2), ("oldest-first", 0)])
def test_a_chain_leaves_the_base_link_by_link(run, small_run, order, first):
    chain, base = arrays(run("run", regime="chain", chain_order=order)), arrays(small_run)
    same = [np.array_equal(chain[path], base[path])
            for path in (f"embeddings/{year}/input" for year in YEARS)]
    assert same == [index == first for index in range(3)]


def test_independent_slices_need_enough_shared_words(lexdrift, small, tmp_path):
    failed = lexdrift("run", *changed(small, regime="independent", dim=300), "--out", tmp_path,
                      status=1)
    assert "aligning 300 dimensions takes 600" in failed.stderr
    assert "trained" not in failed.stderr


def test_diverging_weights_stop_the_run(lexdrift, small, tmp_path):
    failed = lexdrift("run", *small, "--alpha", 1, "--out", tmp_path, status=1)
    (message,) = messages(failed.stderr)
    assert "diverged" in message and "--alpha" in message
    assert not (tmp_path / "lexdrift.h5").exists()


def test_a_sample_that_leaves_no_text_stops_the_run(lexdrift, small, tmp_path):
    failed = lexdrift("run", *changed(small, sample=1e-12), "--out", tmp_path, status=1)
    assert "--sample 1e-12 drops nearly every token" in failed.stderr


@pytest.mark.parametrize("model, workers, size, dim, least", [
    ("skipgram", (2, 8), 24_000_000, 48, 20), ("structured", (8,), 24_000_000, 48, 20),
    ("skipgram", (2,), 6_000_000, 200, 5)])
def test_workers_leave_the_measures_alone(lexdrift, data, tmp_path, model, workers, size, dim,
                                          least):
    text = tmp_path / "text.txt"
    with open(data / "bench_en.txt") as whole:
        text.write_text("".join(whole.readlines(size)))

    def measures(count):
        out = tmp_path / str(count)
        ranks = 2 if count > 2 else 1
        done = lexdrift("measure", "--input", text, "--format", "tokens", "--model", model,
                        "--dim", dim, "--window", 3, "--min-count", least,
                        "--threads", count // ranks, "--out", out, ranks=ranks)
        assert f"on {count} worker" in done.stderr
        stored = arrays(out)
        return stored["measures/ccs"][0], stored["measures/fcs"][0]

    ccs, fcs = measures(1)
    for count in workers:
        their_ccs, their_fcs = measures(count)
        assert abs(their_ccs.mean() - ccs.mean()) < 0.01
        assert abs(their_fcs.mean() - fcs.mean()) < 0.02
        assert spearmanr(their_ccs, ccs)[0] >= 0.95


def test_a_narrower_instruction_set_learns_the_same(lexdrift, small, small_run, tmp_path):
    refused = lexdrift("run", *small, "--out", tmp_path, env={"LEXDRIFT_SIMD": "fast"}, status=2)
    assert "LEXDRIFT_SIMD is 'fast'" in refused.stderr
    if platform.machine() != "x86_64":
        pytest.skip("the narrower sets are x86's")
    lexdrift("run", *small, "--out", tmp_path, env={"LEXDRIFT_SIMD": "sse4"})
    wide, narrow = (arrays(out)["base/input"] for out in (small_run, tmp_path))
    assert not np.array_equal(wide, narrow)
    assert cosines(wide, narrow).min() > 0.999

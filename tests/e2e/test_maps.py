"""The run's map, and the small map of a word's neighbours."""

import shutil

import numpy as np
from scipy.spatial import KDTree

from answers import Stored, assert_close, column, prose_options, texts, unit
from support import bits, differing


def nearest(points, k):
    return KDTree(points).query(points, k + 1)[1][:, 1:]


def test_the_map_keeps_topics_together(lexdrift, stored):
    rows = lexdrift.table("coordinates", stored.out)
    assert texts(rows) == stored.words[:220] and list(stored["map/word"]) == list(range(220))
    positions = stored["map/position"]
    assert_close(np.transpose([column(rows, "x"), column(rows, "y")]), positions)
    assert_close(column(rows, "count"), stored["vocabulary/count"][:220])
    typical = stored["measures/typicality"].argmax(axis=0)[:220]
    assert texts(rows, "typical_slice") == [stored.slices[s] for s in typical]
    topics = np.array([word[:2] if word[0] == "t" else "common" for word in texts(rows)])
    assert (topics[nearest(positions, 5)] == topics[:, None]).mean() > 0.9


def test_the_map_is_redone_only_when_its_options_change(lexdrift, stored, tmp_path):
    out = shutil.copytree(stored.out, tmp_path / "run")
    assert "mapped" not in lexdrift("run", "--out", out).stderr
    lexdrift("map", "--out", out, "--perplexity", 5)
    assert differing(bits(out), bits(stored.out)) == ["map/position"]
    lexdrift("map", "--out", out, "--map-words", 1)
    assert len(lexdrift.table("coordinates", out)) == 1
    lexdrift("map", "--out", out, "--map-words", 0)
    assert differing(bits(out), bits(stored.out)) == ["map/position", "map/slice", "map/word"]


def test_without_a_base_the_map_shows_the_largest_slice(lexdrift, prose, tmp_path):
    lexdrift("run", *prose_options(prose), "--regime", "independent", "--map-words", 1000,
             "--out", tmp_path)
    run = Stored(tmp_path)
    assert run["map/slice"][0] == b"2004"
    assert list(run["map/word"]) == list(np.flatnonzero(run.counts("2004") >= 5))


def test_neighbourhoods_share_one_plane(lexdrift, stored):
    rows = lexdrift.table("neighbourhood", stored.out, "t1w0", "--slice", "base", "--slice", 2003,
                          "--top", 40)
    assert [(row["slice"], row["word"]) for row in rows] == [
        (name, word) for name in ("base", "2003")
        for word in ["t1w0", *stored.best(stored.cosines(name, "t1w0"), 40)]]
    vectors = unit([stored.layer(row["slice"])[stored.id[row["word"]]] for row in rows])
    positions = np.transpose([column(rows, "x"), column(rows, "y")])
    kept = (nearest(vectors, 10)[:, :, None] == nearest(positions, 10)[:, None]).any(axis=2)
    assert kept.mean() > 0.5  # by chance 0.12
    for top in (1, 2):
        rows = lexdrift.table("neighbourhood", stored.out, "c1", "--slice", 2001, "--top", top)
        assert len(set(column(rows, "x"))) == top + 1 and np.isfinite(column(rows, "x")).all()

"""Every stored measure can be recomputed from the stored vectors, by any program."""

import shutil
import subprocess

import numpy as np
import pytest

from answers import Stored, assert_close, unit
from support import bits, differing, made_text


def check_measures(run, closest, least_count=5):
    """Against float64 brute force."""
    counts = run["slices/count"].astype(float)
    all_ccs = []
    for s, name in enumerate(run.slices):
        vectors = unit(run.layer(name))
        measured = counts[s] >= least_count
        assert (np.isnan(vectors).any(axis=1) == ~measured).all()
        assert np.isnan(vectors[~measured]).all()
        cosines = vectors @ vectors.T
        np.fill_diagonal(cosines, np.nan)
        order = np.argsort(-cosines, axis=1, kind="stable")[:, :closest]
        nearest = np.take_along_axis(cosines, order, axis=1)
        all_ccs.append(nearest.mean(axis=1))
        fcs = np.where(measured, np.nansum(cosines, axis=1) / (measured.sum() - 1), np.nan)
        assert (run["measures/neighbours"][s] == np.where(measured[:, None], order, -1)).all()
        assert_close(run["measures/similarity"][s], nearest)
        assert_close(run["measures/ccs"][s], all_ccs[-1])
        assert_close(run["measures/fcs"][s], fcs)
        base = unit(run.layer("base")) if "base/input" in run.arrays else np.nan
        assert_close(run["measures/base_distance"][s], 1 - (vectors * base).sum(axis=1))
        p, q = counts[s] / counts[s].sum(), run["vocabulary/count"] / run["vocabulary/count"].sum()
        assert_close(run["measures/typicality"][s], p * np.log2(np.where(p > 0, p / q, 1)), 1e-9)
    assert_close(run["measures/dynamism"], np.abs(np.diff(all_ccs, axis=0)).sum(axis=0))


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    """A slice whose words fill several tiles of the search, one that leaves ranks without a tile,
    and one of a single block of text, whose three words leave a rank without a row."""
    folder = tmp_path_factory.mktemp("uneven")
    (folder / "1.txt").write_text(made_text(50_000, 1, topics=70))
    (folder / "2.txt").write_text(made_text(5_000, 2))
    (folder / "3.txt").write_text("c0 c1 c2\n" * 40)
    return ["--input", folder, "--format", "tokens", "--slice-by", "file", "--slice-pattern",
            r"(\d)", "--dim", 21, "--epochs", 2, "--sample", 0, "--threads", 1, "--closest", 2,
            "--min-slice-tokens", 100, "--map-words", 0]


@pytest.mark.parametrize("ranks, regime", [
    (1, "base"), (2, "chain"), (3, "chain --chain-start scratch"), (4, "base")])
def test_measures_match_brute_force(lexdrift, uneven, tmp_path, ranks, regime):
    lexdrift("run", *uneven, "--regime", *regime.split(), "--out", tmp_path, ranks=ranks)
    run = Stored(tmp_path)
    sizes = (run["slices/count"] >= 5).sum(axis=1)
    assert sizes[0] > 1024 and sizes[1] < 512 and sizes[2] == 3
    check_measures(run, 2)


def test_measures_and_map_do_not_depend_on_the_workers(lexdrift, stored, tmp_path):
    check_measures(stored, 20)
    for ranks, threads in [(1, 3), (3, 2)]:
        out = shutil.copytree(stored.out, tmp_path / str(ranks))
        shutil.rmtree(out / "measures")
        lexdrift("run", "--out", out, "--threads", threads, ranks=ranks)
        assert not differing(bits(out), bits(stored.out))


def test_a_word_of_one_slice_is_missing_in_the_others(lexdrift, stored):
    word = stored.id["lonely"]
    for row in lexdrift.table("series", stored.out, "lonely"):
        name, absent = row["slice"], row["slice"] != "2002"
        assert (row["count"] == "0") == absent
        assert [row[key] == "NA" for key in ("fcs", "ccs", "base_distance")] == [absent] * 3
        assert row["dynamism"] == "NA"
        for which in ("input", "output"):
            assert (np.isnan(stored.layer(name, which)[word]) == absent).all()
        neighbours = stored.of("measures/neighbours", name)
        assert ((neighbours[word] == -1) == absent).all()
        assert not (absent and (neighbours == word).any())


def test_other_programs_read_a_moved_run(lexdrift, stored, tmp_path):
    made = shutil.copytree(stored.out, tmp_path / "made")
    lexdrift("measure", "--out", made, "--closest", 3)
    before = bits(made)
    (tmp_path / "some place").mkdir()
    moved = made.rename(tmp_path / "some place" / "ž")
    assert bits(moved) == before
    for path in ("embeddings/2003/input", "embeddings/2003/output", "base/input", "measures/fcs"):
        subprocess.run(["h5dump", "-d", path, "-b", "LE", "-o", "dump", moved / "lexdrift.h5"],
                       cwd=tmp_path, check=True, capture_output=True)
        dumped = np.fromfile(tmp_path / "dump", "<f4")
        assert np.array_equal(dumped, stored[path].ravel(), equal_nan=True)
    whole = subprocess.run(["h5dump", moved / "lexdrift.h5"], check=True, capture_output=True)
    assert b'"lonely"' in whole.stdout and not whole.stderr
    for question in ("collocates", "concordance"):
        assert lexdrift(question, moved, "c1").stdout == lexdrift(question, stored.out, "c1").stdout

"""export and import, against gensim and scipy; and tables of awkward words."""

import csv
import gzip
import io
import json
import os
import pty
import shutil

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.linalg import orthogonal_procrustes

from answers import Stored, assert_close, column, texts, unit
from support import bits

AWKWARD = ["NA", '"quoted', "=1+1", "-ing", "back\\slash", "New York", "New_York", "中文", "a,b"]


def word2vec(words, vectors):
    lines = [" ".join([word, *map(repr, map(float, row))]) for word, row in zip(words, vectors)]
    return f"{len(words)} {len(vectors[0])}\n" + "\n".join(lines) + "\n"


@pytest.mark.parametrize("name, kind", [("2002", "word2vec"), ("base", "word2vec-binary")])
def test_gensim_finds_the_same_neighbours_in_an_export(lexdrift, stored, tmp_path, name, kind):
    lexdrift("export", stored.out, "--slice", name, "--to", tmp_path / "v", "--as", kind)
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v", binary=kind != "word2vec")
    measured = ~np.isnan(stored.layer(name)[:, 0])
    assert loaded.index_to_key == list(np.array(stored.words)[measured])
    assert (loaded.vectors == stored.layer(name)[measured]).all()
    rows = lexdrift.table("neighbours", stored.out, "alpha", "--slice", name)
    words, cosines = zip(*loaded.most_similar("alpha", topn=20))
    assert texts(rows) == list(words)
    assert_close(column(rows, "similarity"), cosines)


def test_a_large_export_has_every_vector_in_its_place(lexdrift, tmp_path):
    given = KeyedVectors(1000)
    values = np.random.default_rng(1).standard_normal((700, 1000), np.float32)
    given.add_vectors([f"w{i}" for i in range(len(values))], values)
    given.save_word2vec_format(str(tmp_path / "in.bin"), binary=True)
    lexdrift("import", f"a={tmp_path / 'in.bin'}", "--out", tmp_path / "run")
    lexdrift("export", tmp_path / "run", "--to", tmp_path / "out.txt")
    found = KeyedVectors.load_word2vec_format(str(tmp_path / "out.txt"))
    assert found.index_to_key == given.index_to_key and np.array_equal(found.vectors, values)


def test_an_export_never_replaces_a_part_of_the_run(lexdrift, stored, tmp_path):
    out = shutil.copytree(stored.out, tmp_path / "run")
    for own in (out / "lexdrift.h5", next((out / "models").iterdir())):
        lexdrift("export", out, "--slice", "base", "--to", own, status=2)
    assert bits(out) == bits(stored.out)


def test_an_export_replaces_vectors_and_nothing_else(lexdrift, stored, tmp_path):
    to = tmp_path / "v.txt"
    to.write_text("1990 was a year\n")
    lexdrift("export", stored.out, "--slice", "base", "--to", to, status=2)
    assert to.read_text() == "1990 was a year\n"
    for old in "", "1 2\nold 0.5 0.5\n":
        to.write_text(old)
        lexdrift("export", stored.out, "--slice", "base", "--to", to)
        assert KeyedVectors.load_word2vec_format(to).index_to_key == stored.words
    lexdrift("export", stored.out, "--slice", "base", "--to", tmp_path / "v.txt.gz", status=2)


@pytest.fixture(scope="module")
def awkward(lexdrift, tmp_path_factory):
    """A run whose one slice is named "base"."""
    folder = tmp_path_factory.mktemp("awkward")
    (folder / "base").mkdir()
    words = np.random.default_rng(1).choice(AWKWARD, (200, 6))
    (folder / "base/a.vert").write_text("".join("<s>\n" + "\n".join(s) + "\n</s>\n" for s in words))
    lexdrift("run", "--input", folder / "base", "--columns", "word", "--slice-by", "folder",
             "--dim", 5, "--epochs", 1, "--closest", 2, "--min-slice-tokens", 10, "--threads", 1,
             "--out", folder / "run")
    return folder / "run"


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_an_export_loads_whatever_its_words_contain(lexdrift, awkward, tmp_path, name):
    assert "'New_York_'" in lexdrift("export", awkward, "--to", tmp_path / name).stderr
    loaded = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "v.bin")
    run = Stored(awkward)
    assert loaded.index_to_key == [word.replace("New York", "New_York_") for word in run.words]
    assert (loaded.vectors == run["embeddings/base/input"]).all()


def test_every_form_of_table_keeps_words_as_text(lexdrift, awkward):
    question = ["series", awkward, *AWKWARD]
    tsv = lexdrift(*question).stdout
    assert texts(lexdrift.table(*question)) == AWKWARD
    assert tsv.splitlines()[1].startswith('"NA"\tbase\t') and tsv.splitlines()[1].endswith("\tNA")
    rows = json.loads(lexdrift(*question, "--json").stdout)
    assert texts(rows) == AWKWARD and rows[0]["dynamism"] is None
    assert texts(rows, "ccs") == list(column(lexdrift.table(*question), "ccs"))
    sheet = lexdrift(*question, "--csv").stdout
    assert sheet[0] == "\ufeff"
    assert texts(csv.DictReader(io.StringIO(sheet[1:]))) == [
        "'" * (word[0] in "=-") + word for word in AWKWARD]

    screen, terminal = pty.openpty()
    lexdrift(*question, stdout=terminal)
    lines = os.read(screen, 65536).decode().splitlines()
    os.close(screen)
    os.close(terminal)
    assert {line.replace("中文", "wide").index(" base") for line in lines[1:]} == {
        lines[0].index(" slice")}


def test_import_aligns_and_measures(lexdrift, stored, tmp_path):
    random = np.random.default_rng(2)
    files = {}
    for name in ("2004", "2001", "2002"):
        keep = ~np.isnan(stored.layer(name)[:, 0])
        rotation = np.linalg.qr(random.standard_normal((19, 19)))[0]
        files[name] = KeyedVectors(19)
        files[name].add_vectors(list(np.array(stored.words)[keep]),
                                stored.layer(name)[keep] @ rotation)
    files["2004"].save_word2vec_format(str(tmp_path / "a.bin"), binary=True)
    files["2001"].save_word2vec_format(str(tmp_path / "b.txt.gz"))
    files["2002"].save_word2vec_format(str(tmp_path / "c=.vec"))
    operands = ["2004=a.bin", "2001=b.txt.gz", "2002=c=.vec"]
    lexdrift("import", "--out", "run", *operands, cwd=tmp_path)
    out = tmp_path / "run"
    assert len(lexdrift.table("neighbours", out, "c1")) == 60
    lexdrift("run", "--out", out, ranks=2)

    run = Stored(out)
    assert run.slices == ["2001", "2002", "2004"]
    largest = max(files, key=lambda name: (len(files[name]), -int(name)))
    for name, vectors in files.items():
        words = vectors.index_to_key
        shared = [word for word in words if word in files[largest]]
        rotation = orthogonal_procrustes(unit(vectors[shared]), unit(files[largest][shared]))[0]
        assert_close(run.at(run.layer(name), words), vectors.vectors @ rotation, 1e-4)
        assert np.isnan(run.layer(name)[:, 0]).sum() == len(run.words) - len(words)
        for path in ("measures/ccs", "measures/fcs"):
            assert_close(run.at(run.of(path, name), words), stored.at(stored.of(path, name), words))
    assert run["map/slice"][0].decode() == largest
    assert set(texts(lexdrift.table("rank", out, "--by", "dynamism"), "count")) == {"NA"}
    assert set(texts(lexdrift.table("info", out), "kl_divergence")) == {"NA"}
    for question, lack in [("collocates c1", "output layer"), ("concordance c1", "the text"),
                           ("rank --by typicality", "counts"), ("rank --by distance", "no base"),
                           ("rank --by ccs --min-count 2", "counts"), ("series zzz", "imported")]:
        command, *rest = question.split()
        assert lack in lexdrift(command, out, *rest, status=1).stderr

    before = bits(out)
    refusal = lexdrift("import", "--out", out, *operands, cwd=tmp_path, status=1)
    assert "--overwrite" in refusal.stderr
    lexdrift("import", "--out", out, "--overwrite", "x=missing", cwd=tmp_path, status=1)
    assert bits(out) == before
    lexdrift("import", "--out", out, "--overwrite", "--no-align", "--ordered", "z=a.bin",
             "a/%=c=.vec", cwd=tmp_path)
    run = Stored(out)
    assert run.slices == ["z", "a/%"]
    for name, vectors in zip(run.slices, (files["2004"], files["2002"])):
        assert (run.at(run.layer(name), vectors.index_to_key) == vectors.vectors).all()


def test_import_takes_a_file_as_people_save_it(lexdrift, tmp_path):
    text = word2vec(["é", "b", "e\u0301", "pad"], [[1, 2], [3, 1e-60], [5, 6], [0, 0]])
    (tmp_path / "v").write_text(text.replace("\n", " \r\n") + "\r\n", encoding="utf-8-sig")
    said = lexdrift("import", "--out", tmp_path / "run", f"x={tmp_path}/v").stderr
    run = Stored(tmp_path / "run")
    assert (run.words, run.layer("x").tolist()) == (["é", "b"], [[1, 2], [3, 0]])
    assert "left out 2 entries" in said


ONE = np.ones(2, "<f4").tobytes()


@pytest.mark.parametrize("name, content, message", [
    ("v", b"a 1 2\nb 3 4\n", "GloVe"),
    ("v", b"", "does not start as"),
    ("v", b"9999999999 2\na 1 2\n", "entry 2 of 9999999999 is missing"),
    ("v", b"1 2\na 1 2\nb 3 4\n", "one more"),
    ("v", b"1 2\nNew York 1 2\n", "entry 1 is not a word and 2 numbers"),
    ("v", b"1 2\na 1 2 3\n", "not a word and 2 numbers"),
    ("v", b"1 2\na 1,5 2\n", "not a word and 2 numbers"),
    ("v", b"1 2\na nan 2\n", "not finite"),
    ("v", b"1 3\na 1 2 3\n", "has 2 dimensions and"),
    ("v", b"4 2\nA 1 2\nB 3 4\nC 5 6\na 7 8\n", "shares 1 words with v, and aligning 2"),
    ("v", b"1 99999999\na 1\n", "the limit is"),
    ("v", b"1 2\na " + ONE, "--as word2vec-binary"),
    ("v.bin", b"2 2\na " + ONE + b"b " + ONE[:5], "cut short"),
    ("v.bin", b"1 2\n\xe9 " + ONE, "UTF-8"),
    ("v.bin", b"1 2\na 0.1234 0.5678\n", "--as word2vec"),
    ("v.bin", b"2 2\na 0.5 0.25\nb 0.1 0.75\n", "--as word2vec"),
    ("v.bin", gzip.compress(b"1 2\na " + ONE, mtime=0), "unpack it"),
])
def test_import_refuses_a_bad_file(lexdrift, tmp_path, name, content, message):
    (tmp_path / "good").write_text("1 2\na 1 2\n")
    (tmp_path / name).write_bytes(content)
    refusal = lexdrift("import", "--out", "run", "a=good", f"b={name}", cwd=tmp_path, status=1)
    assert message in refusal.stderr
    assert not (tmp_path / "run").exists()

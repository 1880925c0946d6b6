"""For the tests of measures and questions: made prose, and a run's arrays in float64."""

import re
from urllib.parse import unquote

import numpy as np

from support import arrays, made_text

WINDOW = 3
PROSE_SLICES = {"2001": 12_000, "2002": 16_000, "2003": 9_000, "2004": 22_000}


def write_prose(folder):
    """Running text, three files a year, with capitals, commas and words that occur once.

    In it "beta" always follows "alpha", only 2002 has "lonely", "scarce" is too rare everywhere
    but in 2004, and "seldom" occurs three times. Each file has a sentence longer than a block.
    """
    random = np.random.default_rng(7)
    for year, tokens in PROSE_SLICES.items():
        (folder / year).mkdir(parents=True)
        for part in range(3):
            lines = made_text(tokens // 3, int(year) * 3 + part, topics=10).splitlines()
            sentences = [line.split() for line in lines]
            extras = ["alpha beta"] * 60 + ["žluťoučký"] * 4 + ["lonely"] * 9 * (year == "2002")
            extras += ["scarce"] * (9 if year == "2004" else 1) + ["seldom"] * (year == "2001")
            for extra in extras + [f"once{year}x{part}x{i}" for i in range(150)]:
                sentences[random.integers(len(sentences))].insert(random.integers(10), extra)
            sentences[5:205] = [sum(sentences[5:205], [])]
            text = " ".join(
                " ".join(w + "," * (random.random() < 0.1) for w in sentence[:-1]).capitalize()
                + f" {sentence[-1]}." for sentence in sentences)
            (folder / year / f"part{part}.txt").write_text(text + "\n")
    return folder


def prose_options(folder):
    return ["--input", folder, "--slice-by", "folder", "--lowercase", "--min-slice-tokens", 1000,
            "--dim", 19, "--window", WINDOW, "--epochs", 8, "--slice-epochs", 4, "--sample", 0,
            "--threads", 1, "--map-words", 0, "--controls", 0]


def sentences_of(path):
    """Each sentence of a file of prose, as the matches of its words."""
    text = path.read_text()
    words = re.compile(r"\w+")
    return [list(words.finditer(text, *found.span())) for found in re.finditer(r"[^.]+", text)]


def number(cell):
    return np.nan if cell == "NA" else float(cell)


def column(rows, name):
    return np.array([number(row[name]) for row in rows])


def texts(rows, name="word"):
    return [row[name] for row in rows]


def assert_close(found, expected, tolerance=1e-5):
    """NaN must stand in the same places."""
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=tolerance)


def unit(vectors):
    vectors = np.asarray(vectors, float)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


class Stored:
    """What lexdrift.h5 holds. The base is one more slice, named "base"."""

    def __init__(self, out):
        self.out = out
        self.arrays = {unquote(path): array for path, array in arrays(out).items()}
        self.words = [word.decode() for word in self["vocabulary/word"]]
        self.slices = [name.decode() for name in self["slices/name"]]
        self.id = {word: i for i, word in enumerate(self.words)}

    def __getitem__(self, path):
        return self.arrays[path]

    def layer(self, name, which="input"):
        group = "base" if name == "base" else f"embeddings/{name}"
        return self[f"{group}/{which}"].astype(float)

    def counts(self, name):
        return self["vocabulary/count"] if name == "base" else self.of("slices/count", name)

    def of(self, path, name):
        return self[path][self.slices.index(name)]

    def cosines(self, name, word):
        """To every word; NaN for itself and for those that the slice lacks."""
        vectors = unit(self.layer(name))
        cosines = vectors @ vectors[self.id[word]]
        cosines[self.id[word]] = np.nan
        return cosines

    def best(self, values, top=0):
        """The words by falling value, without those that have none."""
        order = [i for i in np.argsort(-values, kind="stable") if not np.isnan(values[i])]
        return [self.words[i] for i in order[:top or None]]

    def at(self, values, words):
        return values[[self.id[word] for word in words]]

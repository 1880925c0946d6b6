"""Collocates and concordances, against numpy and a plain scan of the text."""

import re
from collections import Counter

import numpy as np
import pytest

from answers import WINDOW, Stored, assert_close, column, prose_options, sentences_of, texts

POSITIONS = [p for p in range(-WINDOW, WINDOW + 1) if p != 0]


def hits(prose, name, word, positions=POSITIONS):
    """Each place of the word in a slice or the base: its file, its match and the words around."""
    for path in sorted(prose.glob("*/*" if name == "base" else f"{name}/*")):
        for sentence in sentences_of(path):
            for i, match in enumerate(sentence):
                if match[0].lower() == word:
                    around = [sentence[i + p] for p in positions if 0 <= i + p < len(sentence)]
                    yield str(path.relative_to(prose)), match, [m[0].lower() for m in around]


def activations(run, name, word):
    return 1 / (1 + np.exp(-run.layer(name, "output") @ run.layer(name)[run.id[word]]))


def check_pairs(run, prose, rows, name, word, positions=POSITIONS):
    counted = Counter(other for *_, near in hits(prose, name, word, positions) for other in near)
    pairs = np.array([counted[other] or np.nan for other in texts(rows)])
    assert_close(column(rows, "pairs"), np.nan_to_num(pairs), 0)
    counts = run.at(run.counts(name), texts(rows))
    assert_close(column(rows, "count"), counts, 0)
    dice = 2 * pairs / (counts + run.counts(name)[run.id[word]])
    assert_close(column(rows, "log_dice"), 14 + np.log2(dice))


@pytest.mark.parametrize("name, word, score, positions", [
    ("2001", "c0", "mean", POSITIONS), ("base", "t3w9", "sum", [-2, 1, 3]),
    ("2004", "scarce", "max", [-1]), ("2002", "alpha", "mean", [1, 2])])
def test_collocates(lexdrift, stored, prose, name, word, score, positions):
    rows = lexdrift.table("collocates", stored.out, word, "--slice", name, "--score", score,
                          "--top", 0, "--threshold", 0.05, "--itself",
                          "--positions=" + ",".join(f"{p:+}" for p in reversed(positions)))
    profile = activations(stored, name, word)[:, [POSITIONS.index(p) for p in positions]]
    mean = np.ma.masked_where(~(profile > 0.05), profile).mean(axis=1).filled(np.nan)
    scores = {"mean": mean, "sum": profile.sum(axis=1), "max": profile.max(axis=1)}[score]
    assert texts(rows) == stored.best(scores)
    assert_close(column(rows, "score"), stored.at(scores, texts(rows)))
    assert_close(np.transpose([column(rows, f"{p:+}") for p in positions]),
                 stored.at(profile, texts(rows)))
    check_pairs(stored, prose, rows, name, word, positions)


def test_a_word_that_always_follows_is_a_collocate_on_that_side_only(lexdrift, stored):
    def at(position, word="alpha"):
        return lexdrift.table("collocates", stored.out, word, "--positions", position, "--top", 3)

    first = [row for row in at(1) if row["rank"] == "1"]
    assert texts(first) == ["beta"] * 5 and min(column(first, "score")) > 0.9
    assert texts(first, "pairs") == ["720"] + ["180"] * 4
    assert set(texts(first, "log_dice")) == {"14"}
    assert "beta" not in texts(at(-1))
    assert texts(at(-1, "beta"))[::3] == ["alpha"] * 5


def test_collocates_with_least_counts(lexdrift, stored):
    def ask(*arguments):
        return lexdrift.table("collocates", stored.out, "t1w1", "--slice", 2002, *arguments)

    kept = [row["word"] for row in ask("--top", 0)
            if int(row["count"]) >= 40 and int(row["pairs"]) >= 25]
    assert texts(ask("--min-count", 40, "--min-pairs", 25, "--top", 5)) == kept[:5]


def test_collocates_of_plain_skip_gram(lexdrift, prose, tmp_path):
    lexdrift("run", *prose_options(prose), "--out", tmp_path)
    run = Stored(tmp_path)
    rows = lexdrift.table("collocates", tmp_path, "t0w0", "--slice", 2003)
    scores = activations(run, "2003", "t0w0")[:, 0]
    assert "t0w0" in run.best(scores, 20)
    scores[run.id["t0w0"]] = np.nan
    assert texts(rows) == run.best(scores, 20) and "+1" not in rows[0]
    assert_close(column(rows, "score"), run.at(scores, texts(rows)))
    check_pairs(run, prose, rows, "2003", "t0w0")
    refusal = lexdrift("collocates", tmp_path, "c1", "--positions", 1, status=2)
    assert "--model structured" in refusal.stderr


def line_of(document, match, context):
    """Punctuation marks are tokens too."""
    reach = 40 * context
    before, after = match.string[:match.start()][-reach:], match.string[match.end():][:reach]
    left = re.findall(r"(?:\w+|[,.]) ?", before)[-context:]
    right = re.findall(r" ?(?:\w+|[,.])", after)[:context]
    return {"slice": document[:4], "document": document, "left": "".join(left).strip(),
            "word": match[0], "right": "".join(right).strip()}


@pytest.mark.parametrize("name, word", [("2003", "c0"), ("base", "scarce"), ("2001", "lonely")])
def test_a_concordance_has_every_hit_as_the_text_has_it(lexdrift, stored, prose, name, word):
    expected = [line_of(document, match, 5) for document, match, _ in hits(prose, name, word)]
    answer = lexdrift.table("concordance", stored.out, word, "--slice", name, "--top", 0,
                            "--context", 5)
    assert answer == expected
    assert len(answer) == stored.counts(name)[stored.id[word]]


def test_lines_are_spread_over_all_hits(lexdrift, stored, prose):
    def spread(name, top):
        lines = [line_of(document, match, 8) for document, match, _ in hits(prose, name, "t4w1")]
        return [lines[len(lines) * (2 * i + 1) // (2 * top)] for i in range(top)]

    assert lexdrift.table("concordance", stored.out, "t4w1") == spread("base", 20)
    each = lexdrift.table("concordance", stored.out, "t4w1", "--each", "--top", 3)
    assert each == sum((spread(name, 3) for name in stored.slices), [])


@pytest.mark.parametrize("other, positions", [("c1", POSITIONS), ("c1", [-3]), ("c0", [2, 3])])
def test_a_concordance_of_a_pair(lexdrift, stored, prose, other, positions):
    expected = [line_of(document, match, 8)
                for document, match, around in hits(prose, "2004", "c0", positions)
                if other in around]
    question = ["concordance", stored.out, "c0", "--with", other, "--slice", 2004, "--top", 0,
                "--positions", ",".join(map(str, positions))]
    assert expected and lexdrift.table(*question) == expected
    for row in lexdrift.table(*question, "--context", 0):
        assert other in re.findall(r"\w+", f"{row['left']} {row['right']}".lower())


def test_lines_of_a_lemma_show_word_forms(lexdrift, tmp_path):
    def sentence(*tokens):
        return "".join("\t".join([*token.split(), *"_______"]) + "\n" for token in tokens) + "\n"

    text = sentence("1 Sie sie", "2 ging gehen", "3-4 zum _", "3 zu zu", "4 dem der", "5 Tor Tor")
    (tmp_path / "a.conllu").write_text("# newdoc id = first\n" + text)
    out = tmp_path / "run"
    lexdrift("prepare", "--input", tmp_path / "a.conllu", "--min-count", 1, "--out", out)
    for lemma, line in [("gehen", ["Sie", "ging", "zum Tor"]), ("zu", ["Sie ging", "zum", "Tor"]),
                        ("der", ["Sie ging", "zum", "Tor"])]:
        (row,) = lexdrift.table("concordance", out, lemma)
        assert list(row.values()) == ["all", "first", *line]
    assert "nearest spellings: Tor" in lexdrift("concordance", out, "tOR", status=1).stderr


def test_text_outside_the_slices_and_added_text_is_found_once(lexdrift, prose, tmp_path):
    first = [prose / year for year in ("2001", "2002", "2003")]
    lexdrift("run", *prose_options(prose)[2:], "--input", *first, "--skip-slice", 2002,
             "--out", tmp_path)
    lexdrift("run", "--out", tmp_path, "--add-slices", "--input", prose / "2004")
    rows = lexdrift.table("concordance", tmp_path, "alpha", "--top", 0)
    assert Counter(texts(rows, "slice")) == {"2001": 180, "2003": 180, "2004": 180, "NA": 180}
    rows = lexdrift.table("collocates", tmp_path, "alpha", "--min-pairs", 180)
    scanned = [sum(near.count("beta") for *_, near in hits(prose, year, "alpha"))
               for year in ("2001", "2002", "2003", "2004")]
    assert {row["slice"]: int(row["pairs"]) for row in rows if row["word"] == "beta"} == {
        "base": sum(scanned[:3]), "2001": scanned[0], "2003": scanned[2], "2004": scanned[3]}

"""evaluate, against gensim on an export and against scipy."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import pearsonr, spearmanr

from answers import assert_close, column, number, texts, unit


@pytest.fixture(scope="module")
def exported(lexdrift, stored, tmp_path_factory):
    path = tmp_path_factory.mktemp("exported") / "2003.bin"
    lexdrift("export", stored.out, "--slice", 2003, "--to", path)
    return KeyedVectors.load_word2vec_format(path, binary=True)


def made_pairs(stored):
    """With tied scores, words in upper case, and words that a slice or the whole run lacks."""
    random = np.random.default_rng(3)
    words = [*stored.words, "ALPHA", "unknown"]
    pairs = [[*random.choice(words, 2, replace=False), f"{random.integers(20) / 4}"]
             for _ in range(150)]
    return pairs + [["lonely", "c1", "1"], ["unknown", "c1", "2"]]


@pytest.mark.parametrize("most_frequent", [0, 120])
def test_similarity_and_analogies(lexdrift, stored, exported, tmp_path, most_frequent):
    pairs, analogies = tmp_path / "pairs", tmp_path / "analogies"
    pairs.write_text("".join("\t".join(pair) + "\n" for pair in made_pairs(stored)))
    random = np.random.default_rng(4)
    lines = []
    for section in ("one", "two"):
        lines += [f": {section}", "c1 c2 c3 unknown"]
        for _ in range(150):
            a, b, c = random.choice(exported.index_to_key, 3, replace=False)
            near = exported.most_similar([b, c], [a], topn=2)
            lines.append(f"{a} {b} {c} {near[random.integers(2)][0]}")
    analogies.write_text("\n".join(lines) + "\n")

    similarity, *solved = lexdrift.table(
        "evaluate", stored.out, "--slice", 2003, "--similarity", pairs, "--analogies", analogies,
        "--sections", "--most-frequent", most_frequent)
    limit = most_frequent or len(exported)
    linear, ranked, missing = exported.evaluate_word_pairs(pairs, restrict_vocab=limit)
    assert_close([number(similarity[key]) for key in ("score", "pearson", "coverage")],
                 [ranked[0], linear[0], 1 - missing / 100])
    score, (*sections, total) = exported.evaluate_word_analogies(analogies, restrict_vocab=limit)
    right, wrong = (np.array([len(part[key]) for part in (total, *sections)])
                    for key in ("correct", "incorrect"))
    assert 0.2 < score < 0.9
    assert_close(column(solved, "score"), right / (right + wrong))
    assert_close(column(solved, "used"), right + wrong)
    assert texts(solved, "items") == ["302", "151", "151"]


def test_graded_change(lexdrift, stored, tmp_path):
    words = [*stored.words[:60], "lonely"]
    gold = np.random.default_rng(5).random(len(words)).round(1)
    (tmp_path / "gold").write_text("".join(f"{w}\t{g}\n" for w, g in zip(words, gold)) + "zzz\t1\n")
    for ends, arguments in [(("2001", "2004"), []),
                            (("base", "2003"), ["--from=base", "--to=2003"])]:
        (row,) = lexdrift.table("evaluate", stored.out, "--change", tmp_path / "gold", *arguments)
        first, last = (unit(stored.at(stored.layer(name), words[:-1])) for name in ends)
        pair = 1 - (first * last).sum(axis=1), gold[:-1]
        assert_close([number(row[key]) for key in ("score", "pearson", "used", "items")],
                     [spearmanr(*pair)[0], pearsonr(*pair)[0], 60, 62])


def test_a_set_as_people_save_it_gives_the_same_score(lexdrift, stored, tmp_path):
    def saved(separator, quote="", point="."):
        return "".join(f"{quote}{a}{quote}{separator}{quote}{b}{quote}{separator}"
                       f"{score.replace('.', point)}\n" for a, b, score in made_pairs(stored))

    variants = [saved("\t").encode(), saved(" ", point=",").encode(), saved(", ").encode(),
                ("Word 1;Word 2;Mean\n;;\n" + saved(";", point=",")).encode("utf-8-sig"),
                ("# a comment\n\n" + saved(",", '"')).replace("\n", "\r\n").encode("utf-16")]
    arguments = []
    for i, content in enumerate(variants):
        (tmp_path / str(i)).write_bytes(content)
        arguments += ["--similarity", tmp_path / str(i)]
    rows = lexdrift.table("evaluate", stored.out, "--slice", "base", *arguments)
    assert [row | {"set": ""} for row in rows] == [rows[0] | {"set": ""}] * len(variants)
    for option, content, message in [
            ("--similarity", "c1 c2 1\nc1 c2 N 3.5\n", "bad:2: expected 2 words and a score"),
            ("--similarity", "c1 c2 1,5\nc1 c2 3 4,5\n", "bad:2: expected 2 words and a score"),
            ("--change", saved("\t"), "expected 1 word and a score"),
            ("--change", saved(" ", point=","), "expected 1 word and a score"),
            ("--change", saved(","), "expected 1 word and a score"),
            ("--analogies", "", "has no line of 4 words")]:
        (tmp_path / "bad").write_text(content)
        refusal = lexdrift("evaluate", stored.out, option, tmp_path / "bad", status=1)
        assert message in refusal.stderr


def test_published_sets_are_read_whole(lexdrift, stored, data):
    sets = [("--change", "semeval2020_gold/task2/english.txt", 37),
            ("--change", "semeval2020_gold/task2/german.txt", 48),
            ("--similarity", "wordsim/EN-WS-353-ALL.txt", 353),
            ("--similarity", "wordsim/EN-MEN-TR-3k.txt", 3000),
            ("--similarity", "wordsim/EN-SIMLEX-999.txt", 999),
            ("--analogies", "analogy/questions-words.txt", 19544)]
    arguments = [f"{option}={data / 'eval' / name}" for option, name, _ in sets]
    rows = lexdrift.table("evaluate", stored.out, "--slice", 2001, *arguments)
    assert [(int(row["items"]), row["used"], row["score"]) for row in rows] == [
        (items, "0", "NA") for _, _, items in sets]

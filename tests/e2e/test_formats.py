"""What each format's reader takes as text, and that all of them agree."""

import unicodedata

import pytest

from corpora import (COMPRESSORS, WRITERS, compressed, conllu_line, count, counts_of,
                     made_documents, tei, write_documents)

DOCUMENTS = made_documents()
VERTICAL = ["--columns", "word,pos,lemma"]


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_every_format_and_compression_gives_the_same_counts(prepare, kind, suffix):
    # Each format, and each compression, meets every number of ranks.
    ranks = 1 + (list(WRITERS).index(kind) + list(COMPRESSORS).index(suffix)) % 4
    corpus = write_documents(prepare, kind, DOCUMENTS, lambda t: compressed(t.encode(), suffix),
                             suffix)
    assert prepare(*corpus, ranks=ranks) == counts_of(DOCUMENTS)
    assert list(prepare.whole) == sorted(prepare.whole, key=lambda w: (-prepare.whole[w], w))


@pytest.mark.parametrize("kind, suffix", [*((kind, "") for kind in WRITERS), ("vert", ".zst")])
def test_workers_share_a_large_file_and_write_the_same_cache(prepare, kind, suffix):
    documents = made_documents(3, 2000)
    size = len(WRITERS[kind](documents[:1] if kind in ("tok", "txt") else documents))
    documents *= 1 + 9_000_000 // size
    corpus = write_documents(prepare, kind, documents, lambda t: compressed(t.encode(), suffix),
                             suffix)
    once = counts_of(documents[:3])
    expected = {year: {word: n * len(documents) // 3 for word, n in counts.items()}
                for year, counts in once.items()}
    caches = []
    for ranks, threads in (1, 1), (3, 2):
        assert prepare(*corpus, "--threads", threads, ranks=ranks) == expected
        caches.append({path.name: path.read_bytes() for path in prepare.out.glob("cache/0/*")})
    assert caches[0] and caches[0] == caches[1]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_archives_joined_by_cat_are_read_to_the_end(prepare, suffix):
    path = prepare.file(f"a.txt{suffix}", b"".join(compressed(t, suffix) for t in (b"a ", b"b")))
    assert prepare(path) == {"all": count("a b")}


@pytest.mark.parametrize("kind", WRITERS)
def test_nfc_and_nfd_are_one_word(prepare, kind):
    def half_decomposed(text):
        middle = len(text) // 2
        return (text[:middle] + unicodedata.normalize("NFD", text[middle:])).encode()

    corpus = write_documents(prepare, kind, DOCUMENTS, half_decomposed)
    assert prepare(*corpus) == counts_of(DOCUMENTS)


def test_running_text(prepare):
    path = prepare.file("a.txt", "“It's 3.5 km—far,” ÖL\fsaid.\u00a0Co\u00adop öl; 東京に行く。")
    assert prepare(path)["all"] == count("It's 3.5 km far ÖL said Coop öl 東京 に 行く")
    assert prepare(path, "--lowercase", "--keep-punctuation")["all"] == count(
        "“ it's 3.5 km — far , ” öl said . coop öl ; 東京 に 行く 。")


def test_tokens_are_not_cut_further(prepare):
    path = prepare.file("a.txt", "New_York\u00a0e.g.\tco-op ,\n\u3000<unk>\u2003\u2003 --\n")
    assert prepare(path, "--format", "tokens")["all"] == count("New_York e.g. co-op <unk>")


ANNOTATED = [("Cats", "cat", "N"), ("saw", "see", "V"), ("saws", "saw", "N"), ("Ab", "_", "N"),
             ("Cd", "--", "N"), ("Ef", "<unknown>", "N"), (".", "--", "$."), ("!", "!", "PUNCT")]


@pytest.mark.parametrize("name, text, options", [
    ("a.vert", "".join(f"{w}\t{pos}\t{lemma}\n" for w, lemma, pos in ANNOTATED), VERTICAL),
    ("a.conllu", "".join(conllu_line(n, *token) for n, token in enumerate(ANNOTATED, 1)), []),
    ("a.xml", tei("".join(f'<w lemma="{lemma.replace("<", "&lt;")}" pos="{pos}">{w}</w>'
                          for w, lemma, pos in ANNOTATED)), []),
], ids=["vertical", "conllu", "tei"])
def test_units(prepare, name, text, options):
    path = prepare.file(name, text)
    assert prepare(path, *options)["all"] == count("cat see saw Ab Cd Ef")
    assert "stands in for the lemma of 3 tokens" in prepare.log
    assert prepare(path, *options, "--unit", "word")["all"] == count("Cats saw saws Ab Cd Ef")
    assert prepare(path, *options, "--unit", "lemma+pos", "--lowercase")["all"] == count(
        "cat_N see_V saw_N ab_N cd_N ef_N")


def test_ranges_and_empty_nodes_are_not_counted(prepare):
    rows = [("1-2", "im"), (1, "in", "in"), (2, "dem", "der"), ("2.1", "ist", "sein"), (3, "#x")]
    path = prepare.file("a.conllu", "".join(conllu_line(*row) for row in rows))
    assert prepare(path)["all"] == count("in der #x")


def test_vertical_is_not_xml(prepare):
    path = prepare.file("a.vrt", '<?xml version="1.0"?>\n<!-- note -->\n'
                        '<text title="a "b" & c" year=1990>\n<s>\n<hi>\nAT&T\tN\tAT&amp;T\n</s>\n'
                        '<\t$\t<\n<g/>\n</hi>\n<unk>\tX\t<unknown>\n'
                        "<text year='1991'><p>\nNew York\tN\tNew York\n")
    assert prepare(path, *VERTICAL, "--slice-by", "year") == {
        "1990": count("AT&T <unk>"), "1991": {"New York": 1}}


def test_tags_cannot_be_taken_for_lemmas(prepare):
    path = prepare.file("a.vert", "<s>\n" + "Cats\tNNS\tcat\nsaw\tVBD\tsaw\n" * 10)
    message = prepare.refusal(path)
    assert "a.vert:2" in message and "NNS" in message and "--columns word,pos,lemma" in message
    assert "column 3" in prepare.refusal(path, "--columns", "word,lemma,pos")
    assert "lemma" in prepare.refusal(path, "--columns", "word,pos,lema", status=2)
    assert prepare(prepare.file("b.vert", "<s>\none\ntwo\n")) == {"all": count("one two")}


def test_tei_gives_the_text_as_a_reader_sees_it(prepare):
    body = ('<head>Title</head><p>One<note>remark</note>t<hi>w</hi>o di-<lb break="no"/>\n vided'
            '<lb/>caf&#xE9; <choice><sic>teh</sic><corr>the</corr></choice> <![CDATA[a<b]]></p>')
    path = prepare.file("a.xml", tei(body, "<title>Header</title>"))
    assert prepare(path)["all"] == count("Title One two divided café the a b")
    assert prepare(path, "--skip-elements", "head")["all"] == count(
        "One remark two divided café the a b")


def test_punctuation_that_i5_puts_inside_a_word_is_no_part_of_it(prepare):
    body = "<w>Haar<c>;</c> </w><w><c>H</c>aa<c>r</c></w><w>it<c>'</c>s<c>.</c></w><w><c>!</c></w>"
    assert prepare(prepare.file("a.xml", tei(body)))["all"] == count("Haar Haar it's")


def test_xml_names_its_own_encoding(prepare):
    text = '<?xml version="1.0" encoding="ISO-8859-15"?>\n' + tei("<p>œuvre</p>")
    assert prepare(prepare.file("a.xml", text.encode("iso-8859-15")))["all"] == count("œuvre")


def test_encoding_option(prepare):
    path = prepare.file("a.txt", "žluťoučký kůň".encode("cp1250"))
    assert prepare(path, "--encoding", "windows-1250")["all"] == count("žluťoučký kůň")


def test_json_as_lines_or_as_an_array(prepare):
    records = ['{"body": "caf\\u00e9\\nb",\n "meta": {"year": 1990}}',
               '{"meta": {"year": ["1991"]}, "body": "c"}', '{"body": null}']
    for name, text in ("a.jsonl", "\n".join(records)), ("a.json", f"[{','.join(records)}]"):
        assert prepare(prepare.file(name, text), "--text-field", "body", "--slice-by",
                       "meta.year") == {"1990": count("café b"), "1991": count("c")}


def test_tables_with_quotes(prepare):
    path = prepare.file("a.csv", 'text,year\n"a, ""b""\nc",1990\n')
    assert prepare(path, "--slice-by", "year") == {"1990": count("a b c")}
    path = prepare.file("a.tsv", 'year\ttext\n1990\t"a\n1991\tb" c\n')
    assert prepare(path, "--slice-by", "year") == {"1990": count("a"), "1991": count("b c")}


def test_which_files_are_read(prepare):
    for name in "a.txt", "deep/er/b", "README.md", "LICENSE", ".hidden.txt", ".git/c", "job.ini":
        prepare.file(f"in/{name}", "word")
    folder = prepare.folder / "in"
    (folder / "again.txt").symlink_to("a.txt")
    (folder / "deep/loop").symlink_to("..")
    found = prepare(folder, "--input", folder / "a.txt", "--slice-by", "path")
    assert found == {name: count("word") for name in ("a.txt", "again.txt", "deep/er/b")}
    assert list(prepare(folder, "--slice-by", "path", "--include", "deep/*")) == ["deep/er/b"]

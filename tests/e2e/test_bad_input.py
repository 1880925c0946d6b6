"""Bad input stops the job, with the file, the line and a remedy."""

import io
import tarfile
import zipfile

import pytest

from corpora import WRITERS, as_tokens, compressed, conllu_line, count, made_documents, tei

DOCUMENTS = made_documents()
COLUMNS = ["--columns", "word,pos,lemma"]
ARCHIVES = [".gz", ".bz2", ".xz", ".zst"]


def options_for(name):
    return COLUMNS if name.endswith("vert") else []


@pytest.mark.parametrize("kind", WRITERS)
def test_invalid_bytes(prepare, kind):
    lines = WRITERS[kind](DOCUMENTS).encode().split(b"\n")
    lines[6] += b"\xe9"
    message = prepare.refusal(prepare.file(f"a.{kind}", b"\r\n".join(lines)), *options_for(kind))
    assert f"a.{kind}:7: byte 0xE9" in message and "--encoding" in message


@pytest.mark.parametrize("name, line, bad", [
    ("a.tok", b"one two three\n", b"\xff"), ("a.vert", b"one\tN\tone\n", b"two\tN\n"),
    ("a.conllu", conllu_line(1, "one").encode() + b"\n", b"two\n"),
    ("a.jsonl", b'{"text": "one"}\n', b'{"text": }\n'),
], ids=["tokens", "vertical", "conllu", "jsonl"])
def test_the_line_is_right_deep_in_a_shared_file(prepare, name, line, bad):
    before = line * (9_000_000 // len(line))
    path = prepare.file(name, before + bad + line)
    number = before.count(b"\n") + 1
    assert f"{name}:{number}: " in prepare.refusal(path, *options_for(name), ranks=2)


@pytest.mark.parametrize("bad, said", [(b"1990,a,b", "3 cells"), (b"1990,\xff", "0xFF"),
                                       (b"1990-1991,a", "--slice-pattern")])
def test_the_line_is_right_deep_in_a_shared_table(prepare, bad, said):
    row = b'1990,"one\n1991,two ' + b"three " * 100 + b'"\n'
    before = b"year,text\n" + row * (9_000_000 // len(row))
    path = prepare.file("a.csv", before + bad + b"\n" + row)
    message = prepare.refusal(path, "--slice-by", "year", "--period", 1, "--threads", 3)
    assert "a.csv:{}: ".format(before.count(b"\n") + 1) in message and said in message


@pytest.mark.parametrize("suffix", ARCHIVES)
def test_damaged_archives(prepare, suffix):
    whole = compressed(as_tokens(DOCUMENTS).encode(), suffix)
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 4]) + whole[middle + 1:]
    for content in b"", whole[:3], whole[:middle], whole[:-1], flipped:
        message = prepare.refusal(prepare.file(f"a.txt{suffix}", content), "--encoding", "latin1")
        assert f"a.txt{suffix}:" in message and "cut short or damaged" in message


def test_only_zeros_or_another_stream_may_follow_gzip_data(prepare):
    first, second = compressed(b"one ", ".gz"), compressed(b"two", ".gz")
    padded = first + bytes(200_000) + second + bytes(3)
    assert prepare(prepare.file("a.txt.gz", padded)) == {"all": count("one two")}
    for rest in b"two", b"\0\0two", second[1:], second[:1]:
        message = prepare.refusal(prepare.file("b.txt.gz", first + rest))
        assert "b.txt.gz:" in message and "cut short or damaged" in message


@pytest.mark.parametrize("suffix", ARCHIVES)
def test_a_damaged_later_stream_is_not_the_end(prepare, suffix):
    first, second = compressed(b"one ", suffix), compressed(b"two", suffix)
    assert prepare(prepare.file(f"a.txt{suffix}", first + second)) == {"all": count("one two")}
    for rest in b"two", b"X" + second[1:]:
        message = prepare.refusal(prepare.file(f"b.txt{suffix}", first + rest))
        assert "cut short or damaged" in message


def test_binary_bytes_are_never_text(prepare):
    text = as_tokens(DOCUMENTS)
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", text)
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        archive.add(prepare.file("a.txt", text))
    for content in zipped.getvalue(), tarred.getvalue(), text.encode("utf-16-le"):
        assert "binary" in prepare.refusal(prepare.file("b.txt", content), "--encoding", "latin1")


def test_compression_is_told_by_content(prepare):
    assert prepare(prepare.file("a.txt", compressed(b"one", ".gz"))) == {"all": count("one")}


@pytest.mark.parametrize("name, text, line, said", [
    ("a.xml", tei("<p>a\n<hi>b</p>"), 3, "xmllint"),
    ("a.xml", tei("<p>a</p>")[:-10], 2, "ends too early"),
    ("a.xml", tei("<p>a&nbsp;b</p>"), 2, "entity"),
    ("a.xml", tei('<xi:include href="b.xml"/>'), 2, "never loaded"),
    ("a.xml", "<text>\nCats\tN\tcat\n</text>", 1, "--format vertical"),
    ("a.csv", "id,text\n1,a\n\n2,b,c\n", 4, "3 cells"),
    ("a.csv", 'id,text\n1,a\n2,"b\n3,c\n', 3, "quote"),
    ("a.csv", "id,body\n1,a\n", 1, "--text-field"),
    ("a.tsv", 'id\ttext\n1\t"a\n2\tb"\n', 2, "--quote none"),
    ("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}\n', 2, "not valid"),
    ("a.jsonl", '{"text": "a"}\n\n{"body": "b"}\n', 3, "--text-field"),
    ("a.jsonl", '{"text": ["a", "b"]}\n', 1, "no string"),
    ("a.conllu", conllu_line(1, "a") + "2\tb\tb\n", 2, "3 columns"),
    ("a.conllu", conllu_line(1, "a").replace("\t", " "), 1, "tabs"),
    ("a.conllu", conllu_line("x", "a"), 1, "number"),
    ("a.vert", "a\tN\ta\nb\tN\n", 2, "2 columns"),
    ("a.vert", 'a\tN\ta\n<doc id="1"\n year="1990">\n', 2, "one line"),
    ("a.vert", b'<?xml encoding="\xffUTF7"?>', 1, "byte 0xFF"),
    ("a.vert", "a N a\nb N b\n", 1, "tabs"),
])
def test_broken_files(prepare, name, text, line, said):
    message = prepare.refusal(prepare.file(name, text), *options_for(name))
    assert f"{name}:{line}: " in message and said in message


def test_external_entities_are_not_loaded(prepare):
    other = prepare.file("other.txt", "outside")
    dtd = prepare.file("other.dtd", '<!ENTITY e "outside">')
    for doctype in f'[<!ENTITY e SYSTEM "{other}">]', f'SYSTEM "{dtd}"':
        path = prepare.file("a.xml", f"<!DOCTYPE TEI {doctype}>" + tei("<p>a &e;</p>"))
        assert "never loaded" in prepare.refusal(path)
    path = prepare.file("a.xml", f'<!DOCTYPE TEI SYSTEM "{dtd}" [<!ENTITY own "b">]>'
                        + tei("<p>a &own;</p>"))
    assert prepare(path) == {"all": count("a b")}


def test_entities_cannot_multiply_without_end(prepare):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n}; " * 10}">' for n in range(12))
    path = prepare.file("a.xml", f'<!DOCTYPE TEI [<!ENTITY e0 "a">{entities}]>' + tei("&e12;"))
    assert "amplification" in prepare.refusal(path)


@pytest.mark.parametrize("name, make, said", [
    ("a.tok", lambda: "a\n" + "b" * 65_537, "a.tok:2: the token"),
    ("a.txt", lambda: "a\n" + "b" * 65_537, "a.txt:2: the token"),
    ("a.txt", lambda: "a" + "\u0301\u0316" * 2_000_000, "a.txt:1: the token"),
    ("a.txt", lambda: "b" * 40_000_000, "64 KiB"),
    ("a.vert", lambda: "a\tN\ta\n<" + "b " * 9_000_000, "a.vert:2: the line is longer"),
    ("a.vert", lambda: "<hi>\n" * 1001, "a.vert:1001: more than the limit of 1000"),
    ("a.xml", lambda: tei("<hi>" * 1000), "limit of 1000"),
    ("a.jsonl", lambda: '{"a":' * 2000 + "1" + "}" * 2000, "limit of 1024"),
])
def test_limits(prepare, name, make, said):
    assert said in prepare.refusal(prepare.file(name, make()), *options_for(name))


def test_too_many_slices(prepare):
    path = prepare.file("a.csv", "id,text\n" + "".join(f"{n},a\n" for n in range(2001)))
    assert "--period or --slice-pattern" in prepare.refusal(path, "--slice-by", "id", status=2)


@pytest.mark.parametrize("name, frame", [("a.tok", "%s"), ("a.txt", "%s"), ("a.csv", "text\n%s"),
                                         ("a.jsonl", '{"text": "%s"}'), ("a.xml", tei("%s"))],
                         ids=["tokens", "text", "csv", "jsonl", "tei"])
def test_a_whole_corpus_on_one_line_is_ordinary(prepare, name, frame):
    longest = "b" * 65_536
    path = prepare.file(name, frame % ("Größe kůň " * 1_500_000 + longest))
    assert prepare(path) == {"all": {"Größe": 1_500_000, "kůň": 1_500_000, longest: 1}}


def test_input_without_words(prepare):
    assert "holds no words" in prepare.refusal(prepare.file("a.txt", ""))
    assert "holds no words" in prepare.refusal(prepare.file("b.txt", "... !\n"))
    assert "missing" in prepare.refusal(prepare.folder / "missing")
    assert "--format" in prepare.refusal(prepare.file("a.docx", "a"), status=2)


def test_utf8_is_not_garbled_in_a_corpus_of_mixed_encodings(prepare):
    prepare.file("in/old.txt", "café naïve".encode("cp1252"))
    options = prepare.folder / "in", "--encoding", "windows-1252"
    assert prepare(*options) == {"all": count("café naïve")}
    for text in "café", "plain " * 50_000 + "café", "a" + "é " * 100_000:
        prepare.file("in/new.txt", text)
        assert "new.txt:1: the file is in UTF-8" in prepare.refusal(*options)


@pytest.mark.parametrize("name, text, said", [
    ("corpus", WRITERS["vert"](DOCUMENTS), "--format vertical"),
    ("a.txt", "Cats\tNNS\tcat\r\n" * 5000, "--format vertical"),
    ("a.txt", "<doc>\n" + "cats\n" * 8, "--format vertical"),
    ("a.txt", WRITERS["conllu"](DOCUMENTS), "--format conllu"),
    ("a.txt", WRITERS["xml"](DOCUMENTS), "--format tei"),
    ("a.txt", "\ufeff" + WRITERS["jsonl"](DOCUMENTS), "--format jsonl"),
    ("a.txt", "<!doctype html><p>Cats</p>", "HTML"),
    ("a.txt", r"{\rtf1\ansi Cats\par}", "RTF"),
], ids=["vertical", "columns", "tags", "conllu", "tei", "jsonl", "html", "rtf"])
def test_markup_is_not_text_for_its_name_alone(prepare, name, text, said):
    path = prepare.file(name, text)
    assert said in prepare.refusal(path, status=2)
    assert prepare(path, "--format", "text")


def test_text_that_only_resembles_markup(prepare):
    for text in "1.\tA point\n" * 20, "word\n" * 20, "<Applause>\n" + "Thank you\n" * 20, "# A":
        assert prepare(prepare.file("a.txt", text))

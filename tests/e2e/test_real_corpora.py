"""Every set of the data folder, prepared with options alone, against a plain count in Python."""

import csv
import html
import json
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from xml.etree import ElementTree

import icu
import pytest

BREAKS = icu.BreakIterator.createWordInstance(icu.Locale.getRoot())


@cache
def unit(form, lemma="_", pos=""):
    """What a token counts as; None for punctuation."""
    if pos == "PUNCT" or not any(unicodedata.category(c)[0] in "LN" for c in form):
        return None
    word = form if lemma in ("", "_", "--", "<unknown>") else lemma
    return unicodedata.normalize("NFC", word.replace("\u00ad", "").replace("’", "'"))


def segments(text):
    text = icu.UnicodeString(unicodedata.normalize("NFC", text.replace("\ufeff", "")))
    BREAKS.setText(text)
    ends = list(BREAKS)
    return [unit(str(text[begin:end])) for begin, end in zip([0, *ends], ends)]


def tally(items_by_slice, units_of):
    """Counts units, asking once for those of each different item."""
    units_of = cache(units_of)
    slices = defaultdict(Counter)
    for name, items in items_by_slice.items():
        for item, times in items.items():
            for word in units_of(item):
                slices[name][word] += times
    return without_punctuation(slices)


def without_punctuation(slices):
    for counts in slices.values():
        del counts[None]
    return {name: dict(counts) for name, counts in slices.items() if counts}


def gather(pairs):
    slices = defaultdict(Counter)
    for name, items in pairs:
        slices[name].update(items)
    return slices


def test_tokens(prepare, data):
    path = data / "bench_en.txt"
    with path.open("rb") as file:
        tokens = gather(("all", b"".join(lines).split())
                        for lines in iter(lambda: file.readlines(1 << 20), []))
    assert prepare(path, "--format", "tokens") == tally(tokens, lambda t: [unit(t.decode())])
    assert sum(prepare.whole.values()) == 30_974_220


def test_un_debates(prepare, data):
    files = (data / "un_debates").glob("TXT/*/[!.]*.txt")
    runs = gather((path.stem[-4:], path.read_bytes().split()) for path in files)
    found = prepare(data / "un_debates", "--slice-by", "file", "--period", 1)
    assert list(found) == [str(year) for year in range(1946, 2023)]
    assert found == tally(runs, lambda run: segments(run.decode()))


def test_newsgroups(prepare, data):
    files = (data / "newsgroups").glob("*/*")
    runs = gather((path.parent.name, path.read_bytes().split()) for path in files)
    found = prepare(data / "newsgroups", "--slice-by", "folder", "--encoding", "latin1")
    assert len(found) == 20 and found == tally(runs, lambda run: segments(run.decode("latin1")))
    assert "--encoding" in prepare.refusal(data / "newsgroups")


def vertical_units(word, lemma, pos):
    def units_of(line):
        columns = [html.unescape(column.strip()) for column in line.split("\t")]
        return [unit(columns[word], columns[lemma], columns[pos])] if len(columns) > 1 else []

    return units_of


def test_czech_verse(prepare, data):
    def decade(poem):
        year = re.match(r'.*? year="\D*(\d{3})\d\D*"', poem[:poem.index("\n")])
        return f"{year[1]}0-{year[1]}9" if year else "none"

    poems = (data / "czech_verse/ccv.vert").read_text().split("<doc ")[1:]
    expected = tally(gather((decade(p), p.split("\n")[1:]) for p in poems), vertical_units(0, 1, 2))
    undated = expected.pop("none")
    assert prepare(data / "czech_verse", "--columns", "word,lemma,tag", "--slice-by", "year",
                   "--period", 10) == expected
    assert prepare.whole == sum(map(Counter, expected.values()), Counter(undated))
    assert "neuveden" in prepare.log


def local_name(element):
    return element.tag.rpartition("}")[2]


def tei_tokens(element):
    """Of annotated TEI. The words of a contraction stand inside it."""
    for child in element:
        name = local_name(child)
        if name == "w" and "lemma" in child.attrib:
            form = child.get("norm") or "".join(child.itertext()).strip()
            yield form, child.get("lemma").strip(), child.get("pos", "")
        elif name not in ("teiHeader", "note", "desc"):
            yield from tei_tokens(child)


def test_german_novels(prepare, data):
    table = data / "german_novels/ELTeC-deu_metadata.tsv"
    with table.open() as rows:
        slots = {row["filename"]: row["time-slot"] for row in csv.DictReader(rows, delimiter="\t")}
    tokens = gather((slots[path.stem], tei_tokens(ElementTree.parse(path).getroot()))
                    for path in (data / "german_novels/level2").iterdir())
    expected = tally(tokens, lambda token: [unit(*token)])
    novels = data / "german_novels"
    assert prepare(novels, "--metadata", table, "--slice-by", "time-slot") == expected
    assert prepare(novels, "--include", "*.xml", "--slice-by", "timeSlot") == expected
    assert "firstEdition.date" in prepare.refusal(novels / "level2", "--slice-by", "date")


def conllu_units(path, lemmas=True):
    rows = (line.split("\t") for line in path.read_text().split("\n"))
    return [unit(row[1], row[2] if lemmas else "_", row[3]) for row in rows if row[0].isdigit()]


@pytest.mark.parametrize("folder", ["ud", "korap", "gum/dep"])
@pytest.mark.parametrize("kind", ["lemma", "word"])
def test_conllu(prepare, data, folder, kind):
    folder = data / "formats" / folder
    expected = gather((p.stem, conllu_units(p, kind == "lemma")) for p in folder.rglob("*.conllu"))
    assert prepare(folder, "--include", "*.conllu", "--slice-by", "file", "--unit",
                   kind) == without_punctuation(expected)


def test_gum_is_the_same_in_both_its_formats(prepare, data):
    gum = data / "formats/gum"
    lines = gather((p.stem.split("_")[1], p.read_text().split("\n")) for p in gum.glob("xml/*"))
    vertical = prepare(gum / "xml", "--format", "vertical", "--columns", "word,-,lemma,-,pos",
                       "--slice-by", "text.type")
    assert vertical == tally(lines, vertical_units(0, 2, 4))
    assert vertical == prepare(gum / "dep", "--slice-by", "genre")


def test_germaparl(prepare, data):
    folder = data / "formats/vertical"
    speeches = next(folder.rglob("*.vrt")).read_text().split("<speaker ")[1:]
    lines = gather((re.search('party="(.*?)"', s)[1], s.split("\n")) for s in speeches)
    expected = tally(lines, vertical_units(0, 2, 1))
    expected.pop("NA", None)
    assert prepare(folder, "--columns", "word,pos,lemma", "--slice-by", "party") == expected


def running_text(element):
    name = local_name(element)
    if name in ("teiHeader", "idsHeader", "note", "desc", "figDesc"):
        return " "
    inner = (element.text or "") + "".join(running_text(c) + (c.tail or "") for c in element)
    inline = name in ("hi", "ref", "ptr", "name", "date", "title", "foreign", "term", "c")
    if element.get("break") == "no":
        return "\0"
    return inner if inline else " " + re.sub(r"-?\s*\0\s*", "", inner) + " "


@pytest.mark.parametrize("folder, glob", [("korap/i5", "*.xml"), ("parlamint_cz", "*[0-9].xml")])
def test_plain_tei_and_i5(prepare, data, folder, glob):
    folder = data / "formats" / folder
    expected = gather((path.stem, segments(running_text(ElementTree.parse(path).getroot())))
                      for path in folder.glob(glob))
    if tagged := expected.get("goe_sample_tagged.i5"):  # its <w> takes these quotes into the token
        tagged['"Kriegstheater"'] = tagged.pop("Kriegstheater")
    assert prepare(folder, "--include", glob, "--slice-by", "file") == without_punctuation(expected)


def test_annotated_parlamint(prepare, data):
    folder = data / "formats/parlamint_cz"
    tokens = gather((path.name[13:17], tei_tokens(ElementTree.parse(path).getroot()))
                    for path in folder.glob("*_*.ana.xml"))
    assert prepare(folder, "--include", "*.ana.xml", "--slice-by", "file", "--slice-pattern",
                   r"_(\d{4})") == tally(tokens, lambda token: [unit(*token)])
    assert "--include" in prepare.refusal(folder)


def test_10kgnad(prepare, data):
    folder = data / "formats/10kgnad"
    with (folder / "test.csv").open(newline="") as file:
        rows = csv.reader(file, delimiter=";", quotechar="'")
        expected = without_punctuation(gather((label, segments(text)) for label, text in rows))
    options = ["--columns", "label,text", "--slice-by", "label"]
    assert prepare(folder, *options, "--quote", "'") == expected
    assert "--quote" in prepare.refusal(folder, *options)


def test_leipzig(prepare, data):
    path = next((data / "formats/leipzig").iterdir())
    lines = path.read_text().rstrip("\n").split("\n")
    expected = without_punctuation(gather(("all", segments(n.split("\t")[1])) for n in lines))
    assert prepare(path, "--format", "tsv", "--columns", "id,text") == expected


def test_state_of_the_union(prepare, data):
    folder = data / "formats/sotu"
    speeches = (json.loads(path.read_text()) for path in folder.glob("data/*.json"))
    runs = gather((str(speech["year"]), speech["text"].encode().split()) for speech in speeches)
    expected = tally(runs, lambda run: segments(run.decode()))
    assert prepare(folder, "--include", "*.json", "--slice-by", "year") == expected
    assert prepare(folder, "--include", "*.txt", "--slice-by", "file", "--period", 1) == expected
    assert "--include" in prepare.refusal(folder, status=2)

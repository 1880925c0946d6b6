"""Files as people, Windows and spreadsheets save them give the clean file's result."""

import codecs

import pytest

from corpora import WRITERS, as_csv, count, counts_of, made_documents, write_documents

DOCUMENTS = made_documents()
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf16le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "letter case": lambda text: text.replace("year", "YEAR").encode(),
    "curly apostrophes": lambda text: text.replace("don't", "don’t").encode(),
}
# Of a table with semicolons and three columns.
TABLES = {
    "semicolons": lambda text: text,
    "title": lambda text: 'The "best" speeches, by year\n\n' + text,
    "padded title": lambda text: "year;;\nExported 2024;;\n;;\n" + text,
    "separator line": lambda text: "sep=;\n" + text,
    "empty cells": lambda text: text.replace("\n", "\n;;\n"),
    "upper case header": lambda text: text.replace(text.split()[0], text.split()[0].upper()),
    "spaces": lambda text: text.replace(";", " ; "),
    "empty columns": lambda text: text.replace("\n", ";;\n"),
    "two files joined": lambda text: text.replace("\n", "\n\ufeff" + text.split()[0] + "\n", 2),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_corpus_files(prepare, kind):
    for name, save in SAVED.items():
        corpus = write_documents(prepare, kind, DOCUMENTS, save)
        assert prepare(*corpus) == counts_of(DOCUMENTS), name


@pytest.mark.parametrize("change", TABLES)
def test_a_corpus_from_a_spreadsheet(prepare, change):
    path = prepare.file("a.csv", TABLES[change](as_csv(DOCUMENTS, ";")))
    assert prepare(path, "--slice-by", "Year") == counts_of(DOCUMENTS)


@pytest.mark.parametrize("change", [*SAVED, *TABLES])
def test_metadata_tables(prepare, change):
    for name in "á", "b":
        prepare.file(f"in/{name}.txt", name)
    text = "author;file;year\nKing, M.;á;1990\nMann;b;1991\n"
    table = prepare.file("meta.csv", (SAVED | TABLES)[change](text))
    assert prepare(prepare.folder / "in", "--metadata", table, "--slice-by", "year") == {
        "1990": count("á"), "1991": count("b")}


def test_either_apostrophe_finds_both_and_lines_keep_their_own(prepare, lexdrift):
    prepare(prepare.file("a.txt", "The world's end.\n\nThe world’s start."))
    for typed in "world's", "world’s":
        lines = lexdrift.table("concordance", prepare.out, typed)
        assert [line["word"] for line in lines] == ["world's", "world’s"]

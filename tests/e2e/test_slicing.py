"""Slicing options, dates and the metadata table."""

import json

import pytest

from corpora import conllu_line, count, tei


def with_values(prepare, values, field="date"):
    """A corpus whose nth document is the word "wn"."""
    records = (json.dumps({field: value, "text": f"w{n}"}) for n, value in enumerate(values))
    return prepare.file("a.jsonl", "\n".join(records)), "--slice-by", field


def words(slices):
    return [(name, " ".join(sorted(counts))) for name, counts in slices.items()]


def test_dates_as_people_write_them(prepare):
    dates = ["2013-05-02", "2.5.2013", "5/2/2013", "20130502", 20130502, "[2013]", 2013, 2013.0,
             "2 May 2013", " 2013?", "2013-05-02T10:15:00.1234+0100", "20130502T1015", "2013/14",
             "Thu, 02 May 2013 10:15:00 -0400"]
    found = prepare(*with_values(prepare, dates), "--period", 1)
    assert list(found) == ["2013"] and len(found["2013"]) == len(dates)


def test_documents_without_a_value_count_towards_the_base_only(prepare):
    corpus = with_values(prepare, [1990, "neuveden", "", None, "NA", "2.5.13"])
    assert prepare(*corpus, "--period", 10) == {"1990-1999": count("w0")}
    assert prepare.whole == count("w0 w1 w2 w3 w4 w5")
    assert "5 documents" in prepare.log and 'a.jsonl:2 ("neuveden")' in prepare.log


def test_an_ambiguous_date_asks_for_a_pattern(prepare):
    corpus = with_values(prepare, ["1990", "1840-1859"])
    message = prepare.refusal(*corpus, "--period", 1)
    assert all(part in message for part in ("a.jsonl:2", "1840 or 1859", "--slice-pattern"))
    assert words(prepare(*corpus, "--slice-pattern", r"(\d+)$")) == [("1859", "w1"), ("1990", "w0")]


@pytest.mark.parametrize("options, expected", [
    ([], [("999", "w4"), ("1989", "w1"), ("1990", "w2"), ("1996", "w3"), ("2001", "w0")]),
    (["--period", 10], [("1980-1989", "w1"), ("1990-1999", "w2 w3"), ("2000-2009", "w0")]),
    (["--period", 1, "--merge", "1989-1996"], [("1989-1996", "w1 w2 w3"), ("2001", "w0")]),
    (["--period", 10, "--merge", "1990-2009", "--skip-slice", "1980-1989"],
     [("1990-2009", "w0 w2 w3")]),
    (["--period", 100, "--merge", ""], [("1900-1999", "w1 w2 w3"), ("2000-2099", "w0")]),
    (["--merge", "odd=999,1989,2001", "--order", "1996,odd,1990"],
     [("1996", "w3"), ("odd", "w0 w1 w4"), ("1990", "w2")]),
])
def test_periods_merges_and_order(prepare, options, expected):
    corpus = with_values(prepare, [2001, 1989, 1990, 1996, 999])
    assert words(prepare(*corpus, *options)) == expected
    assert len(prepare.whole) == 5


@pytest.mark.parametrize("options, said", [
    (["--merge", "1995-2004", "--period", 10], "try --merge 1990-2009"),
    (["--merge", "1990-1995", "--merge", "1995-2001"], "overlaps"),
    (["--merge", "1700-1799"], "The slices are 1990, 2001"),
    (["--merge", "a=1990,2002"], '"2002", which is no slice'),
    (["--skip-slice", "1991"], '"1991", which is no slice'),
    (["--order", "1990"], 'lacks the slice "2001"'),
    (["--slice-pattern", "("], "--slice-pattern"),
    (["--where", "date"], "FIELD=VALUE"),
    (["--where", "genre=news"], "Its fields are file, folder, path, date, text"),
])
def test_options_that_do_not_fit(prepare, options, said):
    assert said in prepare.refusal(*with_values(prepare, [1990, 2001]), *options, status=2)


def test_file_folder_and_path(prepare):
    for n, name in enumerate(["x/b 1990.txt", "x/a 2001.txt", "y/a 2001.txt"]):
        prepare.file(f"in/{name}", f"w{n}")

    def by(*options):
        return words(prepare(prepare.folder / "in", "--slice-by", *options))

    assert by("file") == [("a 2001", "w1 w2"), ("b 1990", "w0")]
    assert by("folder") == [("x", "w0 w1"), ("y", "w2")]
    assert by("path", "--slice-pattern", r"(./.)") == [("x/a", "w1"), ("x/b", "w0"), ("y/a", "w2")]
    assert by("file", "--period", 1, "--where", "folder=x") == [("1990", "w0"), ("2001", "w1")]


def test_where(prepare):
    path, *_ = with_values(prepare, ["a", "b", "c", None], "genre")
    for conditions, kept in (["genre=a", "genre=c"], "w0 w2"), (["genre!=a"], "w1 w2 w3"):
        assert prepare(path, *(f"--where={c}" for c in conditions)) == {"all": count(kept)}
        assert prepare.whole == count(kept)
    assert "no text passes --where" in prepare.refusal(path, "--where", "genre=d")


@pytest.mark.parametrize("other", ["NEWS", "news.", "ｎｅｗｓ"])
def test_values_that_are_spelt_nearly_alike(prepare, other):
    path, *by_genre = with_values(prepare, ["news", other], "genre")
    assert "--merge" in prepare.refusal(path, *by_genre)
    assert words(prepare(path, *by_genre, "--merge", f"news=news,{other}")) == [("news", "w0 w1")]
    assert words(prepare(path, *by_genre, "--merge", f"x={other}")) == [("news", "w0"), ("x", "w1")]
    assert f'a.jsonl:2: genre "{other}"' in prepare.refusal(path, "--where", "genre=news")
    assert prepare(path, "--where=genre=news", f"--where=genre!={other}") == {"all": count("w0")}


@pytest.mark.parametrize("conditions", [["genre!=new"], ["genre=blog", "genre=new"]])
def test_a_condition_that_nothing_meets_is_reported(prepare, conditions):
    path, *_ = with_values(prepare, ["news", "blog"], "genre")
    prepare(path, *(f"--where={c}" for c in conditions))
    assert 'no document has genre "new"' in prepare.log and '"blog"' not in prepare.log


def test_the_innermost_element_gives_the_value(prepare):
    path = prepare.file("a.vert", '<corpus type="c">\nw0\n<doc type="d">\nw1\n<s type="s">\nw2\n'
                        '</s>\nw3\n</doc>\n<doc>\nw4\n</doc>\n')
    assert words(prepare(path, "--slice-by", "type")) == [("c", "w0 w4"), ("d", "w1 w3"),
                                                          ("s", "w2")]
    assert words(prepare(path, "--slice-by", "doc.type")) == [("d", "w1 w2 w3")]
    assert "corpus.type, doc.type, s.type" in prepare.refusal(path, "--slice-by", "typ", status=2)


def test_a_conllu_comment_holds_until_the_next_document(prepare):
    comments = ["# meta::year = 1990\n# newdoc id = a\n", "", "# year = 1991\n", "# newdoc\n"]
    text = "".join(f"{lines}{conllu_line(1, f'w{n}')}\n" for n, lines in enumerate(comments))
    found = prepare(prepare.file("a.conllu", text), "--slice-by", "year")
    assert words(found) == [("1990", "w0 w1"), ("1991", "w2")]


def test_a_tei_header_with_several_dates(prepare):
    header = ('<publicationStmt><date when="2021-04-09">April</date></publicationStmt>'
              '<bibl type="firstEdition"><date>1853</date></bibl><timeSlot key="T1"/>')
    path = prepare.file("a.xml", tei("<p>w</p>", header))
    message = prepare.refusal(path, "--slice-by", "date")
    assert "publicationStmt.date = 2021-04-09, firstEdition.date = 1853" in message
    for field, value in ("firstEdition.date", "1853"), ("timeSlot", "T1"):
        assert list(prepare(path, "--slice-by", field)) == [value]


def test_a_table_joins_on_file_names(prepare):
    for n, name in enumerate(["a.txt", "b.txt", "x/c.txt", "d.txt"]):
        prepare.file(f"in/{name}", f"w{n}")
    table = prepare.file("in/meta.csv", "year,file\n1990,a\n1991,b.txt\n1992,x\\c.txt\n1993,gone\n")
    found = prepare(table.parent, "--metadata", table, "--slice-by", "year")
    assert words(found) == [("1990", "w0"), ("1991", "w1"), ("1992", "w2")]
    assert "d.txt (no value)" in prepare.log
    prepare(table.parent, "--metadata", table, "--where", "year=1990")
    assert "no row for some documents, such as d.txt" in prepare.log


def test_a_table_joins_on_document_ids(prepare):
    path, *_ = with_values(prepare, ["a", "b", 7], "id")
    table = prepare.file("meta.tsv", "n\tsigle\tyear\tgenre\n1\ta\t1990\tx\n2\tb\t1991\ty\n"
                         "3\t7\t1992\tx\n")
    options = [path, "--metadata", table, "--slice-by", "year", "--where", "genre=x"]
    assert words(prepare(*options, "--metadata-key", "sigle")) == [("1990", "w0"), ("1992", "w2")]
    assert "--metadata-key" in prepare.refusal(*options)


@pytest.mark.parametrize("table, said", [
    ("file,year\na,1990\na,1991\n", "meta.csv:3: an earlier row has other values"),
    ("file,year\na,1990,x\n", "meta.csv:2: the row has 3 cells"),
    ("file,Year,year\na,1990,1991\n", "two columns"),
    ("file,jahr\na,1990\n", "Its columns are file, jahr"),
    ("file,year\n", "no rows"),
    ("file,year\nä,1990\n".encode("cp1252"), "meta.csv:2: these bytes are not UTF-8"),
])
def test_bad_tables(prepare, table, said):
    assert said in prepare.refusal(prepare.file("a.txt", "w"), "--slice-by", "year", "--metadata",
                                   prepare.file("meta.csv", table))

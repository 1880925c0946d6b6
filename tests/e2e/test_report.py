"""The folder that lexdrift report writes. test_explorer.py opens its page."""

import os
import shutil

from pages import ODD_WORDS, csv_rows


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_holds_the_tables_and_text_only_when_asked(lexdrift, stored, prose, tmp_path):
    [line, *_] = lexdrift.table("concordance", stored.out, "alpha", "--top", 25)
    quoted = line["right"].encode()
    printed = lexdrift("report", stored.out, "--to", tmp_path, "--with-text", "alpha").stdout
    assert printed == f"{tmp_path / 'index.html'}\n"
    assert {name for name, content in contents(tmp_path).items() if quoted in content} == {
        "index.html", "1-alpha-concordance.csv"}

    (tmp_path / "notes.csv").write_text("mine")
    lexdrift("report", stored.out, "--to", tmp_path, "alpha")
    files = contents(tmp_path)
    assert not any(quoted in each or str(prose).encode() in each for each in files.values())
    assert files["notes.csv"] == b"mine"
    assert csv_rows(files["slices.csv"]) == lexdrift.table("info", stored.out)
    assert csv_rows(files["1-alpha-series.csv"]) == lexdrift.table("series", stored.out, "alpha")


def test_it_changes_nothing_when_it_refuses(lexdrift, stored, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "not from a report" in lexdrift("report", stored.out, "--to", tmp_path, status=1).stderr
    unknown = lexdrift("report", stored.out, "--to", tmp_path / "new", "alpah", status=1)
    assert "nearest spellings: alpha" in unknown.stderr
    assert "--to" in lexdrift("report", stored.out, status=2).stderr
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_any_word_makes_a_file_of_its_own_in_the_folder(lexdrift, odd_run, tmp_path):
    lexdrift("report", odd_run, "--to", tmp_path / "report", "--", *ODD_WORDS)
    words = [csv_rows(path.read_bytes())[0]["word"]
             for path in sorted(tmp_path.rglob("*series.csv"))]
    assert words == [word.replace("=", "'=") for word in ODD_WORDS]
    assert [path.name for path in tmp_path.iterdir()] == ["report"]


def test_folders_in_another_encoding_leave_answers_in_utf8(lexdrift, small, corpus, tmp_path):
    folder = shutil.copytree(corpus, tmp_path / os.fsdecode(b"d\xe9j\xe0") / "texts").parent
    lexdrift("run", "--input", folder / "texts", *small[2:], "--out", folder)
    assert "\ufffd" not in lexdrift("info", folder, "--table", "settings", "--json").stdout
    lexdrift("report", folder, "--to", tmp_path / "report")
    assert '"name": "d...' in (tmp_path / "report/index.html").read_text(encoding="utf-8")

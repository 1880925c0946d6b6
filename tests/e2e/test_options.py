"""The command line, INI files and help."""

import codecs
import os
import re
import shutil

import pytest

from support import ROOT, messages, options, write_corpus

CLEAN = """input = my texts
format = tokens
slice-by = file
slice-pattern = (\\d+)#?;?
lowercase = true
sample = 0.001
dim = 8
"""
SAVED_AS = {
    "byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.strip().encode(),
    "blank rows and tabs": CLEAN.replace("\n", " \n\n\t").replace(" = ", "\t=\t").encode(),
    "comments": ("; A study\n# of words\n" + CLEAN.replace("\n", " ; why = so\n")).encode(),
    "tight comment after a number": CLEAN.replace("= 8", "= 8 #small").encode(),
    "sections": ("[corpus]\n" + CLEAN.replace("dim", "[ Training ] # now\ndim")).encode(),
    "letter case": re.sub(r"(?m)^\S+|true", lambda key: key[0].upper(), CLEAN).encode(),
    "underscores": CLEAN.replace("slice-", "slice_").encode(),
    "dashes": re.sub(r"(?m)^(?=.)", "--", CLEAN).encode(),
    "colons": CLEAN.replace(" = ", ": ").encode(),
    "quotes": re.sub(r"= (.*)", r'= "\1"', CLEAN).encode(),
    "curly quotes": re.sub(r"= (.*)", r"= “\1”", CLEAN).encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "bare flag": CLEAN.replace("lowercase = true", "lowercase").encode(),
    "other spellings": CLEAN.replace("0.001", "1E-3").replace("true", "yes").encode(),
}


@pytest.fixture
def study(tmp_path):
    write_corpus(tmp_path / "my texts", tokens=1000)
    (tmp_path / "study.ini").write_text(CLEAN)
    return tmp_path / "study.ini"


def prepared(lexdrift, out, *arguments, **call):
    lexdrift("prepare", *arguments, "--out", out, **call)
    return options(out) | {"run_id": None}


def test_an_ini_file_as_people_save_it_gives_the_clean_result(lexdrift, study, tmp_path):
    clean = prepared(lexdrift, tmp_path / "clean", study)
    assert (clean["dim"], clean["slice-pattern"]) == (8, "(\\d+)#?;?")
    for name, content in SAVED_AS.items():
        study.write_bytes(content)
        assert prepared(lexdrift, tmp_path / name, study) == clean, name


@pytest.mark.parametrize("line, said", [
    ("windwo = 3", "study.ini:8: unknown key 'windwo'; did you mean 'window'?"),
    ("dimensions = 3", "did you mean 'dim'?"),
    ("My first study", "study.ini:8: expected 'key = value'"),
    ("window", "study.ini:8: expected 'key = value'"),
    ("dim = 9", "study.ini:8: dim is set again"),
    ("alpha = 0,05", "with a point and no comma"),
    ("min-count = 1.000", "study.ini:8: min-count cannot be '1.000'"),
    ("window =", "study.ini:8: window cannot be ''"),
    ("where = title=Issue #2", "put the value in double quotes"),
])
def test_a_doubtful_line_is_refused_with_its_place(lexdrift, study, tmp_path, line, said):
    study.write_text(CLEAN + line)
    assert said in lexdrift("prepare", study, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_the_command_line_wins_and_paths_follow_the_file(lexdrift, study, tmp_path):
    study.write_text(CLEAN + "out = result\n")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    lexdrift("prepare", "../study.ini", "--dim=16", "--no-lowercase", cwd=elsewhere)
    stored = options(tmp_path / "result")
    assert (stored["dim"], stored["lowercase"], stored["sample"]) == (16, "false", 0.001)
    assert stored["input"] == str(tmp_path / "my texts")

    shutil.copy(tmp_path / "my texts" / "2001.txt", elsewhere)
    stored = prepared(lexdrift, tmp_path / "one", study, "--input", "2001.txt", cwd=elsewhere)
    assert stored["input"] == str(elsewhere / "2001.txt")


@pytest.mark.parametrize("arguments, said", [
    (["--dim", "0"], "--dim cannot be '0': expected a whole number from 1 to"),
    (["--dim", "-5"], "--dim cannot be '-5'"),
    (["--seed", "99999999999999999999"], "--seed cannot be"),
    (["--epochs", "many"], "or auto"),
    (["--sample", "nan"], "--sample cannot be 'nan'"),
    (["--model", "cbow"], "--model cannot be 'cbow': expected one of skipgram, structured"),
    (["--memory", "64"], "--memory cannot be '64'"),
    (["--regim", "base"], "did you mean --regime?"),
    (["-dim", "5"], "did you mean --dim?"),
    (["--window"], "--window"),
    (["--format", "docx"], "--format"),
    (["other.ini"], "unexpected argument 'other.ini'"),
    (["--input", "texts", "other.ini"], "put the INI file before the options"),
])
def test_wrong_usage_names_the_option(lexdrift, study, tmp_path, arguments, said):
    assert said in lexdrift("run", study, "--out", tmp_path / "out", *arguments, status=2).stderr
    assert not (tmp_path / "out").exists()


def test_what_is_missing_is_named(lexdrift, corpus, tmp_path):
    assert "--out" in lexdrift("run", "--input", corpus, status=2).stderr
    assert "--input" in lexdrift("run", "--out", tmp_path / "out", status=2).stderr
    for misplaced in (corpus, corpus / "2001.txt"):
        assert "with --input" in lexdrift("run", misplaced, status=2).stderr
    assert "did you mean 'train'" in lexdrift("trian", status=2).stderr
    assert "Usage" in lexdrift(status=2).stderr


def test_wrong_usage_is_said_once_by_many_ranks(lexdrift):
    assert len(messages(lexdrift("run", "--dim", "x", ranks=3, status=2).stderr)) == 1


def test_threads_default_to_the_cores_of_the_rank(lexdrift, study, tmp_path):
    cores = os.sched_getaffinity(0)
    assert prepared(lexdrift, tmp_path / "a", study)["threads"] == len(cores)
    assert prepared(lexdrift, tmp_path / "b", study, ranks=2)["threads"] == max(1, len(cores) // 2)
    pinned = prepared(lexdrift, tmp_path / "c", study,
                      preexec_fn=lambda: os.sched_setaffinity(0, {min(cores)}))
    assert pinned["threads"] == 1


def test_every_command_has_help_with_an_example(lexdrift):
    commands = re.findall(r"(?m)^  (\w+)  +\S", lexdrift("--help").stdout)
    assert {"run", "plan", "info"} <= set(commands)
    for command in commands:
        assert lexdrift(command, "--help").stdout.count(f"lexdrift {command} ") >= 2, command


def test_the_docs_have_every_option(lexdrift):
    docs = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    offered = re.findall(r"(?m)^  (--[a-z-]+)", lexdrift("plan", "--help").stdout)
    assert len(offered) > 30
    assert not [option for option in offered if not re.search(option + r"(?![a-z-])", docs)]


def test_output_that_cannot_be_written_is_a_failure(lexdrift):
    with open("/dev/full", "w") as full:
        assert "cannot write" in lexdrift("--version", stdout=full, status=1).stderr

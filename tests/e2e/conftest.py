"""Fixtures for the tests that drive the real program."""

import os
from pathlib import Path

import pytest

from answers import Stored, prose_options, write_prose
from corpora import Prepare
from support import ROOT, Lexdrift, write_corpus


@pytest.fixture(scope="session")
def lexdrift():
    """Runs the program: see support.Lexdrift. LEXDRIFT_BINARY names another build of it."""
    binary = Path(os.environ.get("LEXDRIFT_BINARY", ROOT / "build" / "lexdrift"))
    assert binary.exists(), f"{binary} is missing; run tools/build"
    return Lexdrift(binary.resolve())


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if not os.environ.get("LEXDRIFT_DATA"):
        pytest.skip("LEXDRIFT_DATA does not name the folder of real corpora")
    return Path(os.environ["LEXDRIFT_DATA"])


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A made corpus of 2001.txt, 2002.txt and 2003.txt. Tests must not change it."""
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def small(corpus):
    """Options, all but --out, that take the made corpus through a run in a moment."""
    return [
        "--input", corpus, "--format", "tokens", "--slice-by", "file", "--period", 1,
        "--dim", 24, "--epochs", 2, "--sample", 0, "--threads", 1, "--map-words", 0,
        "--controls", 0,
    ]


@pytest.fixture(scope="session")
def small_run(lexdrift, small, tmp_path_factory):
    """The folder of a finished run with those options. Copy it before changing it."""
    out = tmp_path_factory.mktemp("small") / "run"
    lexdrift("run", *small, "--out", out)
    return out


@pytest.fixture
def prepare(lexdrift, tmp_path):
    """Reads a corpus and tells what was counted: see corpora.Prepare."""
    return Prepare(lexdrift, tmp_path)


@pytest.fixture(scope="session")
def prose(tmp_path_factory):
    """The folder of answers.write_prose."""
    return write_prose(tmp_path_factory.mktemp("prose"))


@pytest.fixture(scope="session")
def stored(lexdrift, prose, tmp_path_factory):
    """A structured run on it, with a map: see answers.Stored. Copy it before changing it."""
    out = tmp_path_factory.mktemp("stored") / "run"
    lexdrift("run", *prose_options(prose), "--model", "structured", "--map-words", 220,
             "--out", out)
    return Stored(out)

"""Fixtures for the tests that drive the real program."""

import os
import subprocess
from pathlib import Path

import pytest

from answers import Stored, prose_options, write_prose
from benchmarks.browser import chromium, serving
from corpora import Prepare
from pages import ODD_WORDS, Page
from support import ROOT, Lexdrift, made_text, write_corpus


@pytest.fixture(scope="session")
def lexdrift():
    """Runs the program: see support.Lexdrift. LEXDRIFT_BINARY names another build of it."""
    binary = Path(os.environ.get("LEXDRIFT_BINARY", ROOT / "build" / "lexdrift"))
    assert binary.exists(), f"{binary} is missing; run tools/build"
    return Lexdrift(binary.resolve())


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The build, installed and then moved to a path with a space."""
    home = tmp_path_factory.mktemp("install")
    # By components, or CMake would replace the list of what the user has installed.
    for component in ("program", "dev"):
        subprocess.check_output(["cmake", "--install", ROOT / "build", "--prefix", home / "first",
                                 "--component", component])
    return (home / "first").rename(home / "moved here")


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


@pytest.fixture(scope="session")
def odd_run(lexdrift, tmp_path_factory):
    """The folder of a run on two domains, whose names and words look like markup and formulas."""
    folder = tmp_path_factory.mktemp("odd")
    for seed, domain in enumerate(["<b>old", "=new"]):
        text = made_text(8000, seed, topics=4)
        for i, word in enumerate(ODD_WORDS):
            text = text.replace(f"t0w{i} ", word + " ")
        (folder / "texts" / domain).mkdir(parents=True)
        (folder / "texts" / domain / "<i>.txt").write_text(text)
    lexdrift("run", "--input", folder / "texts", "--format", "tokens", "--slice-by", "folder",
             "--keep-punctuation", "--min-slice-tokens", 1000, "--dim", 16, "--sample", 0,
             "--epochs", 5, "--threads", 1, "--out", folder / "run")
    return folder / "run"


@pytest.fixture(scope="module")
def server(lexdrift, stored):
    """lexdrift serve on the stored run: see benchmarks.browser.Server."""
    with serving(lexdrift.binary, stored.out) as running:
        yield running


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with chromium(downloads, "--force-prefers-reduced-motion") as session:
        yield Page(session, downloads)


@pytest.fixture
def page(browser):
    """Chromium: see pages.Page. The test fails if it leaves an error in the console."""
    yield browser
    assert browser.console() == []

"""The build as users get it: installed and then moved, and as Debian packages."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.browser import serving
from support import ROOT, Lexdrift, bits, differing


def output(*command, **options):
    done = subprocess.run([str(word) for word in command], text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    if not shutil.which("dpkg-deb"):
        pytest.skip("Debian packages need dpkg")
    home = tmp_path_factory.mktemp("packages")
    output("cpack", "--config", ROOT / "build" / "CPackConfig.cmake", "-B", home)
    return {path.name.split("_")[0]: path for path in home.glob("*.deb")}


def test_the_package_runs_and_serves(lexdrift, packages, small, small_run, tmp_path):
    output("dpkg-deb", "--extract", packages["lexdrift"], tmp_path)
    program = Lexdrift(tmp_path / "usr" / "bin" / "lexdrift")
    # It cannot lean on the checkout or the build folder if it does not know where they are.
    assert bytes(ROOT) + b"/" not in program.binary.read_bytes()
    program("run", *small, "--out", "run", cwd=tmp_path)
    assert not differing(bits(tmp_path / "run"), bits(small_run))
    with serving(program.binary, tmp_path / "run") as server:
        assert b"<script" in server.get("/")[1]
        assert server.get("/api/series.csv?word=c1") == (
            200, lexdrift("series", small_run, "c1", "--csv").stdout.encode())


def test_the_packages_name_what_they_need(packages):
    def needs(name):
        field = output("dpkg-deb", "--field", packages[name], "Depends")
        return {entry.split()[0] for entry in field.split(",")}

    assert "openmpi-bin" in needs("lexdrift")
    assert any(name.startswith("libhdf5-openmpi") for name in needs("lexdrift"))
    assert not any(name.endswith("-dev") for name in needs("lexdrift"))
    assert {"libhdf5-openmpi-dev", "libcsv-dev", "pkg-config"} <= needs("lexdrift-dev")


def test_it_finds_its_configs_and_scripts(prefix, small, tmp_path):
    (tmp_path / "link").symlink_to(prefix / "bin" / "lexdrift")
    program = Lexdrift(tmp_path / "link")
    data = Path(program("--data-dir").stdout.rstrip("\n"))
    assert data == prefix / "share" / "lexdrift"
    for folder in ("configs", "slurm"):
        assert sorted(os.listdir(data / folder)) == sorted(os.listdir(ROOT / folder))

    plan = program("plan", *small, "--out", tmp_path / "run").stdout
    words = shlex.split(plan[plan.index("export LEXDRIFT"):].replace("\\\n", ""))
    assert f"LEXDRIFT={prefix / 'bin' / 'lexdrift'}" in words
    assert str(data / "slurm" / "job.sbatch") in words
    assert os.access(data / "slurm" / "stages", os.X_OK)
    assert (prefix / "share" / "bash-completion" / "completions" / "lexdrift").exists()


def test_the_documents_are_whole(prefix):
    documents = prefix / "share" / "doc" / "lexdrift"
    links = [(page, target) for page in documents.rglob("*.md")
             for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert len(links) > 20
    assert not [link for link in links if not (link[0].parent / link[1]).exists()]
    licences = (documents / "copyright").read_text()
    assert (ROOT / "LICENSE").read_text() in licences
    assert re.search(r"(?m)^@observablehq/plot\nCopyright", licences)
    assert re.search(r"(?m)^d3-scale\nCopyright", licences)


def write_example(folder):
    page = (ROOT / "docs" / "library.md").read_text()
    for name, text in re.findall(r"(?s)`(\S+)`:\n\n```\w+\n(.*?)```", page):
        (folder / name).write_text(text)


def test_another_project_links_the_library(lexdrift, prefix, stored, tmp_path):
    write_example(tmp_path)
    output("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    output("cmake", "--build", "build", cwd=tmp_path)
    example = Lexdrift(tmp_path / "build" / "example")
    assert example(stored.out, "Žluťoučký").stdout == lexdrift(
        "neighbours", stored.out, "žluťoučký", "--slice", 2004, "--top", 5).stdout
    assert "nearest spellings: alpha" in example(stored.out, "alphq", status=1).stderr
    for path in prefix.rglob("*.cmake"):
        assert f"{ROOT}/" not in path.read_text()


def test_a_later_version_is_not_taken_for_found(prefix, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(example NONE)\nfind_package(lexdrift 99)\n")
    said = output("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    assert "not accepted" in " ".join(said.split())

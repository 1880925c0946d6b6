"""Completion in a real interactive bash."""

import os
import pty
import re
import select
import shutil
import subprocess

import pytest

from support import ROOT

TAB = "\t"
ALL = "\x1b*"  # puts every completion on the line


@pytest.fixture(scope="module")
def home(lexdrift, odd_run, small_run, tmp_path_factory):
    home = tmp_path_factory.mktemp("completion")
    (home / "my bin").mkdir()
    (home / "my bin" / "lexdrift").symlink_to(lexdrift.binary)
    shutil.copytree(small_run, home / "the run")
    shutil.copytree(odd_run, home / "odd")
    (home / "the study.ini").touch()
    (home / "vectors").write_text("3 2\na 1 0\nb 0 1\nc 1 1\n")
    lexdrift("import", "--out", "named", "--no-align", "a b $(touch ran)=vectors",
             'late "news"=vectors', "new york=vectors", cwd=home)
    return home


@pytest.fixture(scope="module")
def complete(home):
    """Types a line, and gives the words that the shell would pass on, without the program."""
    terminal, its_side = pty.openpty()
    environment = {"HOME": str(home), "PATH": f"{home / 'my bin'}:{os.environ['PATH']}",
                   "TERM": "dumb", "INPUTRC": os.devnull,
                   "SCRIPT": str(ROOT / "completion" / "lexdrift.bash")}
    (home / ".bashrc").write_text('source "$SCRIPT"; PS1="ready> "')
    shell = subprocess.Popen(["bash", "-i"], cwd=home, env=environment, stdin=its_side,
                             stdout=its_side, stderr=its_side, start_new_session=True)

    def read_until(pattern):
        said = b""
        while not re.search(pattern, said):
            assert select.select([terminal], [], [], 30)[0], said
            said += os.read(terminal, 4096)
        return said.decode()

    def words(keys):
        os.write(terminal, f"{keys}\x01printf '\\2%s\\3' \n".encode())
        said = read_until(rb"(?s)\x03[^\x02]*ready> $")
        return re.findall("\x02(.*?)\x03", said)[1:]

    read_until(b"ready> $")
    yield words
    shell.kill()
    shell.wait()
    os.close(terminal)
    os.close(its_side)


@pytest.mark.parametrize("typed, expected", [
    ("conc", ["concordance"]),
    ("--v", ["--version"]),
    ("help ran", ["help", "rank"]),
    ("run --lowe", ["run", "--lowercase"]),
    ("run --no-l", ["run", "--no-lock"]),
    ("run --model st", ["run", "--model", "structured"]),
    ("run --model=st", ["run", "--model=structured"]),
    ("run --epochs ", ["run", "--epochs", "auto"]),
    ("run --dim the", ["run", "--dim", "the"]),
    ("run the\\ s", ["run", "the study.ini"]),
    ("run --input 'the s", ["run", "--input", "the study.ini"]),
    ("run --input odd the\\ r", ["run", "--input", "odd", "the run/"]),
    ("run --out th", ["run", "--out", "the run/"]),
    ("run --out=th", ["run", "--out=the run/"]),
    ("info th", ["info", "the run/"]),
    ("series odd th", ["series", "odd", "th"]),
    ("rank odd --by dy", ["rank", "odd", "--by", "dynamism"]),
    ("export odd --to vec", ["export", "odd", "--to", "vectors"]),
    ("rank odd --slice \\<", ["rank", "odd", "--slice", "<b>old"]),
    ("rank named --to new\\ y", ["rank", "named", "--to", "new york"]),
    ("rank named --to 'new y", ["rank", "named", "--to", "new york"]),
    ("rank named --slice=l", ["rank", "named", '--slice=late "news"']),
    ("nonsense --", ["nonsense", "--"]),
])
def test_one_completion(complete, typed, expected):
    assert complete(f"lexdrift {typed}{TAB}") == expected


@pytest.mark.parametrize("run", ["the\\ run", "'the run'", "~/the\\ run/"])
def test_slices_come_from_the_run(complete, run):
    assert complete(f"~/my\\ bin/lexdrift rank {run} --from {ALL}")[3:] == ["2001", "2002", "2003"]


def test_a_name_stays_text(complete, home):
    assert complete(f"lexdrift rank named --slice a{TAB}")[-1] == "a b $(touch ran)"
    assert not (home / "ran").exists()


def test_every_command_and_option_is_offered(lexdrift, complete):
    commands = complete(f"lexdrift {ALL}")
    assert {"run", "plan", "info", "neighbourhood", "serve", "import"} <= set(commands)
    for command in commands:
        offered = complete(f"lexdrift {command} --{ALL}")[1:]
        listed = re.findall(r"(?m)^ {1,4}(--\S+)", lexdrift(command, "--help").stdout)
        assert sorted(offered) == sorted([*listed, "--help"]) and listed, command

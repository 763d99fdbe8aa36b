"""A shell in an empty folder, and transcripts to be played in it."""

import json
import re
import shlex
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from genesys_journal import Journal
from genesys_journal_cli.main import run
from playing import example

EXAMPLES = Path(__file__).parents[1] / "examples"


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in (
        "GENESYS_JOURNAL",
        "COLUMNS",
        "NO_COLOR",
        "FORCE_COLOR",
        "LANGUAGE",
        "LC_ALL",
        "LC_MESSAGES",
    ):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path


@pytest.fixture
def gj(folder, capsys, monkeypatch):
    """Runs a command line, split as a shell would. `@10` stands for the path of example 10."""
    read = Journal.from_notation
    # So `-j @10` costs a copy, and not another load of the same file.
    monkeypatch.setattr(
        Journal, "from_notation", lambda it: (example if Path(it).parent == EXAMPLES else read)(it)
    )

    def path_of(found):
        return shlex.quote(str(next(EXAMPLES.glob(f"{found[1]}-*.txt"))))

    def command(line):
        status = run(shlex.split(re.sub(r"@([0-9]{2})\b", path_of, line)))
        return Answer(status, *capsys.readouterr())

    return command


@pytest.fixture
def transcript(gj):
    """After each `$ gj …` stands all that it prints, where `...` is any text. `[1]` is an exit status."""

    def play(text):
        for part in re.split(r"^\$ gj ?", textwrap.dedent(text), flags=re.MULTILINE)[1:]:
            line, _, expected = part.partition("\n")
            answer = gj(line)
            assert answer.status or not answer.err
            said = answer.out + answer.err + (f"[{answer.status}]" if answer.status else "")
            pattern = ".*".join(map(re.escape, re.split(r"\n?\.\.\.\n?", expected.strip("\n"))))
            if answer.status and not expected.rstrip().endswith("]"):
                pytest.fail(f"gj {line}\n{said}")
            if not re.fullmatch(pattern, said.strip("\n"), re.DOTALL):
                assert said.strip("\n") == expected.strip("\n"), f"gj {line}"

    return play

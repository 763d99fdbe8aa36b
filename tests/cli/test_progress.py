"""Long work shows a line of progress on a terminal, leaves none behind, and shows none anywhere else."""

import sys
from pathlib import Path

import pexpect
import pyte
import pytest

from genesys_journal import backup
from genesys_journal_cli.terminal import progress
from playing import play
from systems import needs_posix

IMPATIENT = """
from genesys_journal_cli import main
from genesys_journal_cli.terminal import progress
progress.PATIENCE = 0
main.main()
"""


@pytest.fixture
def campaign(folder):
    Path("notes.txt").write_text(notes := "\n".join(f"note {number}." for number in range(600)))
    backup(play(after=notes), "campaign.db")


@pytest.mark.parametrize(
    ("line", "work", "answer"),
    [
        ("verify", "Reading the journal… ", "The journal is sound"),
        ("load notes.txt -j new.db --lang pt-BR", "Registrando as linhas… 0%", "O diário new.db"),
    ],
)
def test_a_terminal_sees_it_and_is_left_clean(gj, campaign, line, work, answer):
    needs_posix("drives a terminal")
    gj("init -j new.db")
    child = pexpect.spawn(sys.executable, ["-c", IMPATIENT, *line.split()], encoding="utf-8")
    written, screen = child.read(), pyte.Screen(80, 24)
    child.close()
    pyte.Stream(screen).feed(written)
    assert work in written
    assert screen.display[0].startswith(answer)
    assert not {"…", "%"} & set("".join(screen.display))


def test_a_pipe_sees_none(gj, campaign, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    assert gj("verify")[::2] == (0, "")

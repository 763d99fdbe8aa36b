"""Tab in a shell: what is offered, what is left alone, and the scripts in the shells themselves."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from genesys_journal_cli.terminal.commands.start import INSTALLING
from genesys_journal_cli.terminal.names import COMMANDS
from genesys_journal_cli.terminal.shell import peeking

CAST = """player Ana, João, "Zé $(Maria)"
character "Old Tom" of Ana
character Érica of João
character D'Arc of João
skill "Old Tom": "Heavy Guns" Good
skill Érica: Direção Good
secret npc Spy: Stealth Good
"""


@pytest.fixture
def tab(gj, folder, monkeypatch):
    (folder / "the cast.txt").write_text(CAST, encoding="utf-8")
    gj("init")
    gj("load 'the cast.txt'")

    def rows(line, shell="fish"):
        monkeypatch.setenv("GJ_LINE", line)
        answer = gj(f"--complete {shell}")
        assert (answer.status, answer.err) == (0, "")
        kind, *found = answer.out.splitlines() or [""]
        return kind if kind == "files" else [row.partition("\t")[0] for row in found]

    return rows


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("gj ", list(COMMANDS)),
        ("genesys-journal -j campaign.db hist", ["history"]),
        ("gj --v", ["--version"]),
        ("gj replay --a", ["--as-recorded", "--at"]),
        ("gj --lang ", ["en", "pt-BR"]),
        ("gj export --format=j", ["--format=jsonl"]),
        ("gj init --game c", ["cthulhu"]),
        ("gj completion z", ["zsh"]),
        ("gj serve --revoke a", ["Ana", "all"]),
        ("gj sheet --at 3 joa", ["João"]),
        ("gj sheet Ana ", []),
        ("gj recap --short 'Old", ["Old Tom"]),
        ("gj help atta", ["attack"]),
        ("gj --lang pt do ata", ["ataque"]),
        ("gj do skill ol", ["Old Tom:"]),
        ("gj do t eri.d", ["Érica.Direção"]),
        (r"gj do t Old\ Tom.h", ['"Old Tom"."Heavy Guns"']),
        ("gj do 'test eri", ["test Érica."]),
        ("gj do 'test Érica.Direção vs' gre", ["Great"]),
        ("gj odds Érica.Direção vs gre", ["Great"]),
        ("gj do -j 'the cast.txt' t eri", ["Érica."]),
        ("gj load ", "files"),
        ("gj status -j ", "files"),
        ("gj export --format html -o ", "files"),
        ("gj recap > ", "files"),
        ("gj nonsense ", []),
    ],
)
def test_what_is_offered(tab, line, offered):
    assert tab(line) == offered


@pytest.mark.parametrize("line", ["sheet ", "sheet --view mesa ", "do secret test ", "do reveal ", "odds "])
def test_no_secret_is_offered(tab, line):
    offered = " ".join(tab(f"gj {line}"))
    assert "Érica" in offered
    assert "Spy" not in offered


def test_no_file_is_made_or_changed(tab, gj, folder):
    for number in range(12):
        gj(f"do note {number}")
    with closing(sqlite3.connect("campaign.db")) as database, database:
        assert database.execute("DELETE FROM stored_snapshots").rowcount
    (folder / "broken.db").write_text("no database")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert tab("gj sheet eri") == ["Érica"]
    for name in ("missing.db", "broken.db", "nosuch://x"):
        assert tab(f"gj -j {name} do atta") == ["attack"]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_locked_journal_is_not_waited_for(tab, monkeypatch):
    monkeypatch.setattr(peeking, "PATIENCE", 0.05)
    with closing(sqlite3.connect("campaign.db")) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert tab("gj do atta") == ["attack"]


def test_powershell_gets_ascii_and_a_quote_that_stays_open_until_the_word_is_whole(tab):
    rows = [
        *tab("gj do t ol", "powershell"),
        *tab("gj sheet d", "powershell"),
        *tab("gj audit j", "powershell"),
    ]
    assert all(row.isascii() for row in rows)
    assert [json.loads(row)["text"] for row in rows] == ['\'"Old Tom".', "'D''Arc' ", "João "]


def test_an_unknown_shell_is_wrong_usage(gj):
    answer = gj("completion csh")
    assert (answer.status, answer.out) == (2, "")
    assert "bash, zsh, fish or powershell" in answer.err


def test_the_manual_gives_the_lines_that_the_program_gives():
    page = (Path(__file__).parents[2] / "docs" / "terminal.md").read_text("utf-8").replace(r"\|", "|")
    assert [line for line in INSTALLING.values() if f"`{line}`" not in page] == []


@pytest.fixture
def bash(folder):
    """Its environment: this folder as the home, and the program on the path."""
    if not shutil.which("bash"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs bash")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"HOME": str(folder), "PATH": path, "TERM": "dumb", "SHELL": "/bin/zsh"}


def test_tab_in_bash(tab, gj, bash):
    pexpect = pytest.importorskip("pexpect")
    subprocess.run(["bash", "-c", "gj completion > rc; true"], env=bash, check=True)  # It finds out which.
    child = pexpect.spawn("bash", ["--rcfile", "rc"], env=bash, encoding="utf-8", timeout=60)
    child.send("genesys-journal do t ol\th\tgood 0000\n")
    child.send("gj do 'test eri.d\tgood 0000'\n")
    child.send("gj do grant z\t1\n")
    child.send("gj sheet d\t-j the\t> sheet.txt\nexit\n")
    child.expect(pexpect.EOF)
    child.close()
    assert [entry["line"] for entry in gj("history --json").json[-3:]] == [
        't "Old Tom"."Heavy Guns" good 0000',
        "test Érica.Direção good 0000",
        'grant "Zé $(Maria)" 1',
    ]
    assert Path("sheet.txt").read_text("utf-8").startswith("D'Arc")

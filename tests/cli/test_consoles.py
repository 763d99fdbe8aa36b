"""Whatever the console: narrow, in another encoding, forced to colour, or with nobody reading."""

import io
import json
import os
import shlex
import subprocess
import sys
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from genesys_journal import Journal
from genesys_journal_cli.main import run
from genesys_journal_cli.terminal.commands.demo import sample_path
from genesys_journal_cli.terminal.layout import cells, rows_for
from genesys_journal_cli.terminal.output import Terminal, writable
from genesys_journal_projections.common.lines import Line, Styled

CHECKOUT = Path(__file__).parents[2]
VIEWS = (
    *("--help", "do --help", "help", "help attack", "status", "sheet", "experience", "validate", "replay"),
    *("audit", "audit Lia", "history", "search trem", "stats", "verify", "sheeet"),
    "do teste Dalva.Coisa contra Boa dados 0000 -- uma linha comprida demais para a tela",
)

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with Journal.create(path := tmp_path_factory.mktemp("sample") / "sample.db") as journal:
        journal.load(sample_path("pt-BR"))
    return shlex.quote(str(path))


def printed(line, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    with redirect_stdout(stream), redirect_stderr(stream):
        run(shlex.split(line))
    return stream.buffer.getvalue()


def unread(line):
    """The status of a command whose streams both lead to a reader who has left."""
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as stream, redirect_stdout(stream), redirect_stderr(stream):
        return run(shlex.split(line))


@pytest.mark.parametrize(("width", "encoding"), [(20, "utf-8"), (30, "cp850"), (40, "ascii")])
def test_every_view_fits_a_narrow_screen(sample, monkeypatch, width, encoding):
    monkeypatch.setenv("COLUMNS", str(width))
    rows = [row for view in VIEWS for row in printed(f"-j {sample} {view}", encoding).splitlines()]
    assert len(rows) > 1000
    assert [row for row in rows if cells(row.decode(encoding)) > width] == []


def test_a_wide_lead_stands_above_its_text_on_a_narrow_screen():
    rows = rows_for(Line("The journal to read.", lead="  -j, --journal FILE    "), 20)
    shown = ["".join(piece.text for piece in row) for row in rows]
    assert shown == ["  -j, --journal FILE", "    The journal to", "    read."]


def test_the_caret_stays_under_its_word_among_lookalikes(gj, monkeypatch):
    gj("init")
    monkeypatch.setenv("COLUMNS", "40")
    names = ", ".join(f"Jogador{number}" for number in range(9))
    *_, line, caret = printed(f"do 'player {names}, Jogador7, Zé'", "ascii").decode().splitlines()
    assert line.startswith("    ...")
    assert line[caret.index("^") : len(caret)] == "Jogador7"


def test_every_character_of_the_catalogues_has_a_lookalike():
    pages = (CHECKOUT / "genesys_journal").rglob("*.toml")
    characters = {character for page in pages for character in page.read_text("utf-8")} - {"?"}
    assert "ç" in characters
    assert {character for character in characters if writable(character, "ascii") == "?"} == set()


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252", "cp850"])
def test_json_and_exports_lose_nothing_in_any_encoding(sample, encoding):
    status = f"-j {sample} status --json"
    assert json.loads(printed(status, encoding).decode()) == json.loads(printed(status))
    for line in ("export --format text", "export --format jsonl", "audit --csv"):
        assert printed(f"-j {sample} {line}", encoding) == printed(f"-j {sample} {line}")


def test_json_escapes_control_codes_and_loses_none():
    value, stream = ["ação \x1b\x7f\x9b\u202e\ud800\n"], io.StringIO()
    Terminal(stream).show_json(value)
    assert json.loads(stream.getvalue()) == value
    assert stream.getvalue().replace("\n", "").isprintable()


def test_a_recap_sent_to_a_file_is_utf8(sample):
    with Path("recap.md").open("w", encoding="cp850") as file, redirect_stdout(file):
        run(shlex.split(f"-j {sample} recap"))
    assert Path("recap.md").read_bytes().splitlines() == printed(f"-j {sample} recap").splitlines()


def test_piped_lines_are_utf8_whatever_the_consoles_encoding(gj, monkeypatch):
    gj("init")
    lines = "note ação Á\n".encode() + "note ação Á\n".encode("cp1252")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines), "cp1252"))
    assert "<stdin>:2:" in gj("play").err
    assert [entry["line"] for entry in gj("history --json").json] == ["note ação Á"]


@pytest.mark.parametrize(
    ("force", "refuse", "is_styled"),
    [("", "", False), ("0", "", False), ("1", "", True), ("1", "1", False)],
)
def test_colour_can_be_forced_into_a_pipe(monkeypatch, force, refuse, is_styled):
    monkeypatch.setenv("FORCE_COLOR", force)
    monkeypatch.setenv("NO_COLOR", refuse)
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as stream:
        Terminal(stream).show([Line(Styled("Ana", "good"))])
    with os.fdopen(reading) as stream:
        assert stream.read() == ("\x1b[32mAna\x1b[0m\n" if is_styled else "Ana\n")


def test_a_reader_that_leaves_costs_no_line_and_hides_no_failure(gj, monkeypatch):
    gj("init")
    monkeypatch.setattr(sys, "stdin", io.StringIO("note one\nnote two\nnote three\n"))
    assert unread("play") == 0
    assert len(gj("history --json").json) == 3
    assert unread("export --format jsonl") == 0
    assert unread("verify --json --seal 1-00000000000000000000") == 1
    assert unread("nonsense") == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that closes streams")
def test_closed_streams_count_as_the_null_device(gj):
    gj("init")
    closed = ["sh", "-c", '"$0" -m genesys_journal_cli do note Rain <&- >&- 2>&-', sys.executable]
    assert subprocess.run(closed, check=False).returncode == 0
    assert [entry["line"] for entry in gj("history --json").json] == ["note Rain"]


def test_the_version_is_the_projects(gj):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert gj("--version").out == gj("status --version").out == f"genesys-journal {project['version']}\n"

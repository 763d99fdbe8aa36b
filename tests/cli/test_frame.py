"""What all commands share: options, help, language, the shape of errors and exit statuses."""

import sqlite3
import sys
from contextlib import closing

import pytest

from genesys_journal.core.messages import LANGUAGES
from genesys_journal_cli.terminal.layout import cells, rows_for
from genesys_journal_cli.terminal.names import COMMANDS
from genesys_journal_projections.common.lines import Line, Styled


def test_wrong_usage_says_what_to_do_and_exits_with_2(transcript):
    transcript("""
        $ gj histroy
        gj: There is no command “histroy”. Did you mean history? See: gj --help
        [2]
        $ gj history --sesion 2
        gj: There is no option --sesion here. Did you mean --session? See: gj history --help
        [2]
        $ gj sheet Old Tom
        gj: “Tom” is one argument too many. Put a name of several words in quotes. See: gj sheet --help
        [2]
        $ gj load
        gj: FILE is missing. See: gj load --help
        [2]
        $ gj do ' '
        gj: LINE is missing. See: gj do --help
        [2]
        $ gj status --at
        gj: --at needs a value after it.
        [2]
        $ gj status --json=yes
        gj: --json takes no value.
        [2]
        $ gj replay --session 0
        gj: --session takes a session's number, from 1 up, not “0”.
        [2]
        $ gj status --lang klingon
        gj: --lang takes en or pt-BR, not “klingon”.
        [2]
        $ gj --lang pt status --view tv
        gj: --view aceita mesa ou players, e não “tv”.
        [2]
    """)


@pytest.mark.parametrize("line", ["--view players backup b.db", "load x --view=players", "--json init"])
def test_a_shared_option_that_a_command_does_not_take_is_refused(gj, folder, line):
    answer = gj(line)
    assert (answer.status, list(folder.iterdir())) == (2, [])
    assert "There is no option" in answer.err


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_has_help_that_fits_the_screen(gj, language):
    overview = gj(f"--lang {language} --help")
    for name in COMMANDS:
        answer = gj(f"{name} -h --lang {language}")
        assert f"  {name} " in overview.out
        assert (answer.status, answer.err) == (0, "")
        assert f"{'Usage' if language == 'en' else 'Uso'}: gj {name}" in answer.out
        assert max(map(len, (answer.out + overview.out).splitlines())) <= 80


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_in_the_help_of_do_work_in_their_order(gj, language):
    lines = [line.strip() for line in gj(f"do --help --lang {language}").out.splitlines()]
    examples = [line.removeprefix("gj ") for line in lines if line.startswith("gj do")]
    gj("init")
    assert [gj(example).err for example in examples] == [""] * 8


def test_the_journal_is_the_option_else_the_variable_else_campaign_db(gj, monkeypatch):
    gj("init Default")
    gj("init Variable -j variable.db")
    gj("-j option.db init Option")
    assert gj("status --json").json["campaign"] == "Default"
    monkeypatch.setenv("GENESYS_JOURNAL", "variable.db")
    assert gj("status --json").json["campaign"] == "Variable"
    for line in (
        "-j option.db --json status",
        "status --json --journal=option.db",
        "status --json -joption.db",
    ):
        assert gj(line).json["campaign"] == "Option"


def test_the_language_is_the_option_else_the_contract_else_the_locale(gj, monkeypatch):
    gj("init")
    assert "Preparation" in gj("status").out
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert "Preparação" in gj("status").out
    gj("do contract language en")
    assert "Preparation" in gj("status").out
    assert "Preparação" in gj("status --lang pt-BR").out


@pytest.mark.parametrize("line", ["status", "history", "replay", "sheet", "do note Hi", "load @04"])
def test_what_is_no_journal_is_neither_created_nor_touched(gj, folder, line):
    with closing(sqlite3.connect("other.db")) as database:
        database.execute("CREATE TABLE recipes (name)")
    (folder / "photo.png").write_bytes(b"\x89PNG\0\0\0")
    (folder / "notes.db").write_text("note Hello")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for name in ("missing.db", "other.db", "photo.png", "notes.db", "nowhere/x.db"):
        answer = gj(f"{line} -j {name}")
        assert (answer.status, answer.out) == (1, "")
        assert name in answer.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_notation_file_is_a_journal_that_can_only_be_read(gj, folder):
    (folder / "night.txt").write_text("player Ana\ngrant Ana 2\n")
    assert gj("status -j night.txt --json").json["pcn"] == {"Ana": 5}
    refused = gj("do grant Ana 1 -j night.txt")
    assert refused.status == 1
    assert "gj load night.txt" in refused.err
    assert (folder / "night.txt").read_text() == "player Ana\ngrant Ana 2\n"


@pytest.mark.parametrize(
    "line",
    [
        "note use --lang en please",
        "note use --lang=en or -j x.db please",
        "note --json --help --version are options",
        "note meet --at 5 -- sharp",
    ],
)
def test_options_in_the_middle_of_a_line_are_its_words(gj, line):
    gj("init")
    assert gj(f"do --lang en {line} --json").json["line"] == line


def test_options_at_the_end_of_a_line_are_not_taken_in_silence(gj, monkeypatch):
    gj("init")
    assert gj("do note try --version").status == 2
    assert "Nothing was recorded" in gj("do note try --help").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "“--lang en” was taken as an option" in gj("do note use --lang en").err
    assert [gj(f"do {line} --lang en").err for line in ("player Ana", "'note use'")] == ["", ""]
    assert len(gj("history --json").json) == 3


def test_an_address_in_the_middle_of_a_line_is_not_recorded(gj):
    gj("init")
    answer = gj("do note a -j postgresql://ana:hunter2@/campaign b")
    assert answer.status == 2
    assert "hunter2" not in answer.err
    assert gj("history --json").json == []


def test_an_address_is_not_repeated_with_its_password(gj):
    answer = gj("status -j nosuch://ana:hunter2@/campaign")
    assert answer.status == 1
    assert "nosuch://" in answer.err
    assert "hunter2" not in answer.err


def test_users_text_is_never_interpreted(gj):
    gj("init")
    text = "[bold]{owner}[/] :smile: %s \\n"
    assert text in gj(f"do 'note {text}'").out
    assert all(text in gj(view).out for view in ("history", "replay"))
    for line in ("do 'note \x1b[2J'", "sheet '\x1b[2J'", "load '\x1b[2J'", "'\x1b[2J'"):
        answer = gj(line)
        assert answer.status
        assert "\x1b" not in answer.err


def test_the_caret_stays_under_the_fault_of_a_long_line(gj):
    gj("init")
    names = ", ".join(f"Player{number}" for number in range(30))
    _, line, caret = gj(f"do 'player {names}, Player7, {names.upper()}'").err.splitlines()
    assert len(line) <= 80
    assert line[caret.index("^") : len(caret)] == "Player7"


@pytest.mark.parametrize("width", [20, 41, 80])
@pytest.mark.parametrize("text", ["some words, " * 30, "x" * 200, "ação 骰子" * 40])
def test_a_line_fits_any_width_and_loses_nothing(width, text):
    rows = rows_for(Line(Styled(text, "bold"), lead="  12  ", aside="Ana 3 → 2"), width)
    shown = ["".join(piece.text for piece in row) for row in rows]
    assert max(map(cells, shown)) <= width
    assert "".join(shown).replace("Ana 3 → 2", "").replace(" ", "") == "12" + text.replace(" ", "")


def test_placeholders_and_the_systems_reasons_are_in_portuguese_too(gj, folder):
    (folder / "pasta").mkdir()
    assert "gj audit [JOGADOR|N|PALAVRA]" in gj("audit --help --lang pt-BR").out
    assert "--journal ARQUIVO" in gj("--help --lang pt-BR").out
    assert "Falta LINHA" in gj("do --lang pt-BR").err
    assert "Falta ARQUIVO" in gj("check --lang pt-BR").err
    assert "(é uma pasta)" in gj("check pasta --lang pt-BR").err

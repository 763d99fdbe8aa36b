"""The replay on a real terminal, and as it was recorded."""

from pathlib import Path

import pytest

from genesys_journal import Journal, Voice
from genesys_journal_cli.terminal.layout import cells
from genesys_journal_cli.terminal.viewer.controls import Cursor, Viewer
from genesys_journal_cli.terminal.viewer.screen import screen
from genesys_journal_projections.replay import ReplayPages
from terminals import DOWN, END, HOME, LEFT, RIGHT, UP, Console

EVENINGS = next((Path(__file__).parents[1] / "examples").glob("10-*.txt"))


@pytest.fixture
def console(folder):
    opened = []

    def start(*words, size=(80, 24)):
        opened.append(Console("replay", "-j", str(EVENINGS), *words, size=size))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


def test_every_way_of_moving(console):
    viewer = console()
    viewer.press("", "entry 1 of 102", "q quit")
    for keys, *awaited in (
        (LEFT, "This is the start."),
        ("s", "entry 19 of"),
        ("ccc", "entry 36 of", "Session 1 · A sacristia alagada"),
        (
            RIGHT * 4,
            "entry 41–44 of",
            "Caio 2 → 1",
            "» Vitality □ □ □ ■ □ □",
            "Briga Good: Força +1 (entry 38)",
        ),
        (UP * 2, "entry 42 of", "Caio 2 → 3", "» Esquiva Mediocre → Small"),
        (DOWN, "entry 43 of", "Caio 3 → 1"),
        (LEFT, "entry 39–40 of"),
        ("C", "entry 36 of"),
        ("/SACRISTAO batismo\r", "entry 73 of"),
        ("/corredeira\r", "entry 30 of"),
        ("/zebra\r", "Nothing has “zebra”."),
        ("gs1\r", "entry s1 of", "(secret)"),
        ("999\r", "999", "102"),
        ("47\r", "Press r to see it."),
        (END, "entry 102 of"),
        ("S", "entry 62 of"),
        (HOME, "entry 1 of"),
        ("99\r++p", "playing, speed 5"),
        ("", "entry 102 of", "This is the end."),
    ):
        viewer.press(keys, *awaited)
    viewer.press("q")
    assert viewer.status() == 0


def test_a_console_that_is_not_utf8_gets_lookalikes(console, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    viewer = console("41")
    viewer.press("", "|  41  Goblin3 attacks", "[0 0 0 0] > Fair", "====", "^v entry")
    viewer.press("q")
    assert viewer.status() == 0


def test_resizing_help_sheets_and_mistakes_in_portuguese(console):
    viewer = console("40", "--as-recorded", "--lang", "pt-BR", "--view", "players", size=(120, 30))
    viewer.press("", "entrada 40 de 102", "│ PCN", "✗ Algo que foi retirado", "q sair")
    assert viewer.first_cell_of("Algo que foi retirado").strikethrough
    assert not viewer.first_cell_of("Jurema sofre dano Ruim").strikethrough
    viewer.press("?", "As teclas da reprise")
    viewer.press("\x1b", "│ PCN")
    viewer.press("\t", "personagem de Bia")
    viewer.press("\t/capanga\r", "Nada contém “capanga”.")
    viewer.screen.resize(20, 44)
    viewer.resize(44, 20)
    viewer.press("", "─" * 44 + "\nPCN  Bia 3")
    viewer.press("\x03")
    assert viewer.status() == 0


def test_a_flag_prints_on_a_terminal_too(console):
    viewer = console("101", "--print")
    viewer.press("", "101  Bia counts", "The session ends")
    assert viewer.status() == 0


@pytest.mark.parametrize("size", [(120, 30), (80, 24), (30, 10), (3, 2)])
def test_every_step_fits_the_screen(size):
    with Journal.from_notation(EVENINGS) as journal:
        moment = journal.read()
        viewer = Viewer(Cursor.at_exchange(ReplayPages(moment, None, True), 1), Voice("pt-BR", moment.state))
        while not viewer.message:
            rows = screen(viewer, *size)
            assert [sum(cells(piece.text) for piece in row) for row in rows] == [size[0]] * size[1]
            viewer.press("right")
    assert viewer.cursor.steps[-1].number == "102"


def test_as_recorded_shows_each_mistake_and_each_correction_in_its_place(transcript, gj):
    for line in ("init", "do note Rain", "do note Snow", "do undo", "do amend 1 note Hail"):
        gj(line)
    transcript("""
        $ gj replay --as-recorded
           1  ✗ Rain (replaced by 4)
           1  Hail (corrected by 4)
           2  ✗ Snow (undone by 3)
           3  Entry 2 is undone: note Snow
           4  Entry 1 is amended to read: note Hail
                Hail
        $ gj replay 3 -j @10 --session 2
        gj: Entry 3 is not in session 2. Leave out --session to see it.
        [1]
    """)
    undone = gj("replay 2 --as-recorded --json").json[0]["entries"][0]
    assert undone["struck"] == [{"line": "note Snow", "text": "Snow", "by": "3"}]


def test_nothing_is_said_twice(gj):
    printed = gj("replay -j @10").out
    assert "Jurema's Percepção rises to Decent" in printed
    assert "Jurema · Percepção" not in printed
    assert "Sino's Resgate is marked at Amarrar  ■ □ □□\n\n" in printed

"""The prompt on a real terminal, and from standard input."""

import io
import sys

import pytest

from genesys_journal import Journal
from genesys_journal_cli.terminal.prompt import dialogue
from terminals import DOWN, UP, Console

TABLE = """
player Ana, Ben
character Iara of Ana
skill Iara: Direção Good, "Armas de Fogo" Decent, Dodge Fair
minutia Iara: Health Fair
track Iara.Wounds from Health
npc Guard: Club Good, Damage Poor
session Night train
scene The platform
secret npc Spy: Stealth Great
"""
CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture
def table(folder):
    with Journal.create("campaign.db") as journal:
        journal.record_all(TABLE)


@pytest.fixture
def start(folder):
    opened = []

    def start(*words, size=(100, 60)):
        opened.append(Console("play", *words, size=size))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def prompt(table, start):
    console = start()
    console.press("", "PCN Ana 3 · Ben 3")
    return console


def recorded():
    with Journal.open("campaign.db") as journal:
        return [step.line for step in journal.read().steps()][len(TABLE.strip().splitlines()) :]


def test_completion_the_hint_and_the_bar(prompt):
    assert "Session 1: Night train" in prompt.text
    assert "The platform" in prompt.text
    prompt.press("t dire", "Iara.Direção", "test REF vs LEVEL")
    prompt.press("\tfa\t0000\r", "succeeds")
    prompt.press("t i.fog\t mediocre 0000\r", "Armas de Fogo Decent [")
    prompt.press("skill ia\t: Swim go\t, Run poor\r", "Run Poor")
    prompt.press("grant ", "all")
    prompt.press(f"{DOWN}{DOWN}\t2\r", "PCN Ana 3 · Ben 5")
    prompt.press("a clu\tia\tfair 0000\r", "Club Good [")
    prompt.press("d \t", "> d Iara.", "defend REF", "Iara.Dodge")
    assert prompt.text.count("Iara may defend") == 2  # In the answer, and in the bar.
    prompt.press(f"{CTRL_C}{CTRL_D}", "Everything is saved")
    assert prompt.status() == 0
    assert recorded() == [
        "t Iara.Direção Fair 0000",
        't Iara."Armas de Fogo" mediocre 0000',
        "skill Iara: Swim Good, Run poor",
        "grant Ben 2",
        "a Guard.Club on Iara fair 0000",
    ]


def test_a_refused_line_comes_back_with_the_cursor_at_the_fault(prompt):
    prompt.press("grant en 1\r", "^^", "Mend the line")
    prompt.press("B\r", "Ben 4")
    assert recorded() == ["grant Ben 1"]


def test_one_key_answers_a_question_and_escape_brings_the_line_back(prompt):
    prompt.press("somebody knocks at the door\r", "1  note somebody knocks at the door", "Press its key")
    assert recorded() == []
    prompt.press("\x1b", "Mend the line")
    prompt.press(CTRL_C)
    prompt.press("the train leaves now\r", "1  note the train leaves now", "Press its key")
    prompt.press("1", "9  the train leaves now")
    assert recorded() == ["note the train leaves now"]


def test_another_line_typed_at_a_question_picks_nothing(prompt):
    prompt.press("somebody knocks at the door\r", "Press its key")
    prompt.press("Ben spends 1 PCN\r", "Not recorded", "Ben 2")
    assert recorded() == ["Ben spends 1 PCN"]


def test_a_new_line_typed_into_a_refused_one_comes_back_alone(prompt):
    prompt.press("grant en 1\r", "drop it with Ctrl-C")
    prompt.press("note the train leaves\r", "Here is the new one alone")
    assert recorded() == []
    prompt.press("\r", "9  the train leaves")
    assert recorded() == ["note the train leaves"]


def test_tab_after_amend_brings_the_old_line_with_its_free_text(prompt):
    prompt.press("grant Ben 1 -- for the pizza\r", "Ben 4")
    prompt.press("amend 9 \t", "> amend 9 grant Ben 1 -- for the pizza")
    prompt.press(" run\r", "is amended")
    assert recorded()[-1] == "amend 9 grant Ben 1 -- for the pizza run"


@pytest.mark.parametrize("frame", ["\x1b[200~{}\x1b[201~\r", "{}\r"], ids=["bracketed", "as keys"])
def test_a_paste_stops_at_a_refused_line_and_goes_on_once_it_is_mended(prompt, frame):
    prompt.press(frame.format("n one\r# skipped\rgrant en 1\rn two\rn three"), "2 more lines are waiting")
    assert recorded() == ["n one"]
    prompt.press("B\r", "Ben 4", "12  three")
    assert recorded() == ["n one", "grant Ben 1", "n two", "n three"]


def test_views_news_from_elsewhere_and_history(prompt, folder):
    prompt.press("she\tia\t\r", "Wounds")
    prompt.press("odds dire\tgo\t\r", "%")
    prompt.press("n half a li", "> n half a li")
    with Journal.open("campaign.db") as other:
        other.record("charge Ben 2", author="Ben")
    prompt.press("", "From elsewhere, by Ben", "PCN Ana 3 · Ben 1")
    prompt.press("ne\r", "10  half a line")
    assert prompt.text.count("From elsewhere") == 1
    prompt.press(UP * 4, "> secret npc Spy")
    prompt.press(f"{CTRL_C}quit\r")
    assert prompt.status() == 0
    assert recorded() == ["charge Ben 2", "n half a line"]
    assert [path.name for path in folder.iterdir()] == ["campaign.db"]


@pytest.mark.parametrize(("language", "rolled"), [("en", "Robin tests Climbing"), ("pt-BR", "Iara testa")])
def test_a_newcomer_reaches_a_first_test_with_tab_and_enter(start, language, rolled):
    console = start("--lang", language)
    console.press("", "/n]")
    console.press("\r", "(Enter")
    console.press("Night Train\r", "Ana, Be")
    console.press("\t\r" * 4, rolled, "“not")
    with Journal.open("campaign.db") as journal:
        assert journal.read().state.title == "Night Train"


def test_declining_creates_nothing(start, folder):
    console = start()
    console.press("", "Start one?")
    console.press("n\r", "Nothing was created")
    assert (console.status(), list(folder.iterdir())) == (0, [])


@pytest.fixture
def piped(table, gj, monkeypatch):
    def piped(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        return gj("play")

    return piped


def test_standard_input_goes_on_after_a_refusal(piped):
    answer = piped(b"n one\n\ngrant Zed 1\nn \xff\nserve\nn two\nquit\nn never\n")
    assert answer.status == 1
    assert "<stdin>:3:7: " in answer.err
    assert "3 lines were refused" in answer.err
    assert recorded() == ["n one", "n two"]


def test_the_colon_tells_the_verb_from_the_view(piped, gj):
    answer = piped('experience Iara: "Lost the train"\nexperiência Iara\nauditoria --json\n'.encode())
    assert recorded() == ['experience Iara: "Lost the train"']
    assert answer.out.endswith(gj("experience Iara").out + gj("audit --json").out)


def test_a_views_options_hold_for_that_view_alone(piped, folder):
    (folder / "other.txt").write_text("player Zed")
    answer = piped(b"history -j other.txt\nhistory --view players\nhistory\nn after\n")
    assert (answer.status, answer.out.count("Zed"), answer.out.count("Spy:")) == (0, 1, 1)
    assert recorded() == ["n after"]


def test_a_crash_costs_one_line(piped, monkeypatch):
    real = dialogue.view_in
    monkeypatch.setattr(dialogue, "view_in", lambda line, game: 1 / 0 if "boom" in line else real(line, game))
    answer = piped(b"n boom\nn after\n")
    assert "ZeroDivisionError" in answer.err
    assert "Traceback" not in answer.err
    assert recorded() == ["n after"]


def test_without_a_terminal_no_journal_is_created(gj, folder):
    assert (gj("play").status, list(folder.iterdir())) == (1, [])

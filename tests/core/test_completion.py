"""Completion, as the line that its first suggestion makes."""

import runpy
from pathlib import Path
from statistics import median

import pytest

from genesys_journal.guidance.completion import MOST, complete, current_form
from playing import play

ROOT = Path(__file__).parents[2]
EVENINGS = ROOT / "tests/examples/10-two-evenings.txt"
TABLE = """
contract vitality Saúde
player Bia, Téo, Tadeu
absent Téo
character Jurema of Bia
character "Zé Grande" of Téo
quale Jurema exist: Saúde Decente
skill Jurema: Direção Boa, Armas de Fogo Ruim, Reflexos Bons, "Bom" Ruim
predicate Jurema: "O rio me deve um irmão" 3
counter Jurema: Balas 6
npc Goblin x3: Saúde Pequena, Mordida Boa
element Sino
track Sino.Resgate stages Amarrar 1, Içar 2
thread Quem tocou o sino?
secret npc Espião: Furtividade Boa
secret minutia Jurema: Maldição Grande
damage Goblin3 Legendary
attack Goblin1.Mordida on Jurema vs Poor damage Poor dice 0000
"""


@pytest.fixture(scope="module")
def state():
    return play(TABLE).read().state


def lines(text, state, language="en"):
    return [text[: found.start] + found.replacement for found in complete(text, state, language)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("", "defend "),
        ("t", "test "),
        ("habil", "habilidade "),
        ("t JU", "t Jurema."),
        ("t j.direc", "t Jurema.Direção "),
        ("t fogo", 't Jurema."Armas de Fogo" '),
        ('t jur."armas d', 't Jurema."Armas de Fogo" '),
        ("t jur.bom", 't Jurema."Bom" '),
        ("t jur.dir go", "t jur.dir Good "),
        ("t jur.dir boa e irm", 't jur.dir boa e "O rio me deve um irmão" '),
        ("t jur.dir boa on res", "t jur.dir boa on Sino.Resgate "),
        ("t jur.dir boa extrao", "t jur.dir boa Extraordinary "),
        ("a jur.fogo", 'a Jurema."Armas de Fogo" on '),
        ("a jur.fogo on g2", "a jur.fogo on Goblin2 "),
        ("d ", "d Jurema."),
        ("say ze", 'say "Zé Grande": '),
        ("give si", "give Sino to "),
        ("grant t", "grant Tadeu "),
        ("present t", "present Téo "),
        ("contest Bia,t", "contest Bia, Tadeu"),
        ("count jur.", "count Jurema.Balas "),
        ("mark sino.resgate ic", "mark sino.resgate Içar "),
        ("npc Orc: mo", "npc Orc: Mordida "),
        ("resolve toc", "resolve 13 "),
        ("contract game g", "contract game genesys "),
        ("ruling amend 3 t refl", "ruling amend 3 t Jurema.Reflexos "),
        ("expect pcn b", "expect pcn Bia "),
        ("expect refused t refl", "expect refused t Jurema.Reflexos "),
        ("secret t furt", "secret t Espião.Furtividade "),
        ("amend s1 t furt", "amend s1 t Espião.Furtividade "),
        ("reveal ", "reveal Espião"),
    ],
)
def test_the_first_suggestion(state, typed, line):
    assert lines(typed, state)[0] == line


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("skill jur: Natação b", "Boa"),
        ("skill jur: Reflexos med", "Medíocres"),
        ("t jur.Saltos=b", "Bons "),
        ("t jur.reflexos b", "Boa "),
        ("a jur.dir em goblin1 boa dano b", "Bom "),
        ("t jur.dir boa ev", "evocar "),
        ("give si", "Sino para "),
    ],
)
def test_portuguese_words_agree(state, typed, word):
    assert complete(typed, state, "pt-BR")[0].replacement == word


@pytest.mark.parametrize(
    "typed",
    ["n ju", "say jur: ju", "t jur.dir boa -- ju", "character ju", "t jur.bal", "nonsense ju", "."],
)
def test_nothing_is_offered_where_nothing_fits(state, typed):
    assert lines(typed, state) == []


@pytest.mark.parametrize("typed", ["t esp", "t furt", "t jur.mald", "npc Orc: furt", "expect refused t esp"])
def test_a_public_line_is_offered_no_secret(state, typed):
    assert lines(typed, state) == []


def test_those_in_the_scene_come_first_and_the_defeated_last(state):
    assert [found.display for found in complete("a jur.dir on gob", state)] == [
        f"Goblin{n}" for n in (1, 2, 3)
    ]


def test_a_descriptor_comes_with_its_level(state):
    assert complete("t jur.refl", state, "pt-BR")[0][2:] == ("Jurema.Reflexos", "Bons")


def test_the_form_is_the_innermost_verbs(state):
    assert current_form("secret amend s1 t ju", state).startswith("test REF")
    assert current_form("expect pcn ", state, "pt-BR").startswith("conferir pcn")
    assert current_form("xyz", state) == ""


def test_a_crowd_gives_a_short_list_that_still_finds_anyone():
    crowd = play("\n".join(f"npc Horde{letter} x50: Bite Good" for letter in "ABCD")).read().state
    assert len(complete("t ", crowd)) == MOST
    assert lines("t hordea7.b", crowd) == ["t HordeA7.Bite "]


def test_no_half_of_a_real_line_breaks_it():
    state = play(EVENINGS.read_text(encoding="utf-8")).read().state
    for line in EVENINGS.read_text(encoding="utf-8").splitlines():
        for end in range(0, min(len(line), 50), 3):
            assert all(0 <= found.start <= end for found in complete(line[:end], state))


def test_two_evenings_take_under_18_keys_a_line():
    counted = runpy.run_path(str(ROOT / "benchmarks/keystrokes.py"))["count"](EVENINGS, letters=2)
    assert median(line.completed for line in counted) < 18

"""A line for each of the core's refusals: what it points at, and what it says."""

import pytest

from answers import error_of, key_of, pointed_at
from genesys_journal import Malformed, Refused, Unmet
from genesys_journal.core.messages import catalogue_page
from genesys_journal.core.registry import GAMES
from playing import play

TABLE = """
player Ana, Beto
character Iara of Ana
element Barco
skill Iara: Remo Bom, Rede Ruim
"""

# The key, the lines after the table's four (the last is refused), what the caret is under, some of its words.
REFUSALS = [
    ("ambiguous", "remove Iara.re", "re", "could be Remo or Rede"),
    ("unknown_near", "grant Bento 1", "Bento", "no player named “Bento”. Did you mean “Beto”?"),
    ("unknown", "remove Xyz", "Xyz", "Choose from: Iara, Barco."),
    ("unknown_none", "resolve mapa", "mapa", "no open thread named “mapa”"),
    ("reserved_name", "player mesa", "mesa", "Choose another name"),
    ("reserved_name", "rename Ana to Todos", "Todos", "Choose another name"),
    ("reserved_name", "element Mesa", "Mesa", "Choose another name"),
    ("reserved_name", "rename Iara to all", "all", "Choose another name"),
    ("name_of_a_player", "create Ana element Ana", "Ana", "Ana is a player"),
    ("name_of_a_player", "rename Barco to Beto", "Beto", "Beto is a player"),
    ("name_of_a_player", "t Ana.Nado=Bom Boa 0000", "Ana", "Name their character"),
    ("name_of_an_element", "player Barco", "Barco", "Barco is already an Element"),
    ("name_of_an_element", "rename Beto to Barco", "Barco", "Barco is already an Element"),
    ("old_or_new", "t Ia.Nado=Bom Boa 0000", "Ia", "could be Iara, or somebody new"),
    ("player_exists", "player Caio, ANA", "ANA", "Ana is already at the table"),
    ("player_exists", "rename Beto to Ana", "Ana", "Ana is already at the table"),
    ("owner_exists", "character barco", "barco", "Barco is already in the game"),
    ("owner_exists", "rename Barco to Iára", "Iára", "Iara is already in the game"),
    ("part_exists", "rename Iara.Remo to rede", "rede", "Iara's sheet already has “Rede”"),
    ("named_twice", "tally Ana 3, an 3", "an", "Ana is named twice"),
    ("not_a_character", "element Vela\ngive Vela to Barco", "Barco", "Barco is an Element"),
    ("already_kept", "give Iara to Ana", "Iara", "Iara already belongs to Ana"),
    ("already_kept", "give Barco to Mesa", "Barco", "Barco already belongs to Mesa"),
    ("stand_in_is_absent", "absent Beto\nabsent Ana by Beto", "Beto", "Beto cannot stand in"),
    ("not_absent", "present Ana", "Ana", "Ana is already present"),
    ("nobody_present", "absent Ana\nabsent Beto\ngrant all 1", None, "there are none"),
    ("no_open_thread", "thread Quem?\nresolve 5\nresolve 5", "5", "Entry 5 is not an open thread"),
    ("nothing_to_star", "secret star", None, "no entry to star"),
    ("overdrawn", "charge Ana 4", None, "Ana has 3 PCN and this costs 4"),
    ("pays_self", "transfer Ana 1 to an", "Ana", "both sides"),
    ("no_open_dispute", "settle", None, "no open dispute"),
    ("no_dispute_there", "dispute Ana\nsettle 2", "2", "Open disputes are at: 5."),
    ("no_such_entry", "undo 5", "5", "no entry 5"),
    ("no_such_entry", "star 0", "0", "no entry 0"),
    ("no_such_entry", "dispute Ana on 9", "9", "no entry 9"),
    ("no_such_entry", "reveal s1", "s1", "no entry s1"),
    ("not_in_story", "undo 3\nstar 3", "3", "Entry 3 is not part of the story"),
    ("nothing_to_undo", "secret undo", None, "nothing to undo"),
    ("already_undone", "undo 3\nundo 3", "3", "entry 5 took it back"),
    ("not_an_import", "imported end 4", "4", "No import begins at entry 4"),
    ("not_an_import", "imported from Discord\nsecret imported end 5", "5", "secret if this line is"),
    (
        "import_is_undone",
        "imported from A\nimported end 5\nundo\nimported from A\nimported end 8\nundo 7",
        "7",
        "import it again",
    ),
    ("undo_of_reversal", "undo 3\nundo 5\nundo 6", "6", "Make that correction again"),
    ("amended_since", "amend 3 note A\namend 3 note B\nundo 5", "5", "Undo 6 first"),
    (
        "has_dependents",
        "undo 2",
        "2",
        "4 (skill Iara: Remo Bom, Rede Ruim). To take them back too, type: undo 2",
    ),
    (
        "would_be_refused",
        "charge Beto 3\namend 1 player Ana",
        "1",
        "entry 5 (charge Beto 3) would be refused",
    ),
    (
        "would_turn",
        "t Iara.Remo Boa ++00\namend 4 skill Iara: Remo Ruim",
        "4",
        "entry 5 (t Iara.Remo Boa ++00)",
    ),
    ("amend_with_correction", "amend 3 undo 2", "undo 2", "a line of play"),
    ("dispute_names_no_entry", "dispute Ana\nsettle refund", None, "names no spend"),
    ("nothing_to_refund", "note Oi.\ndispute Ana on 3\nsettle refund", None, "nothing to refund"),
    ("secret_remedy", "dispute Ana\nsettle after 3 secret note Psiu.", None, "cannot be secret"),
    ("secret_correction_of_public", "secret undo 3", "3", "Entry 3 is public"),
    ("secret_changes_public", "secret remove Barco", None, "(Barco leaves the game)"),
    ("reveal_is_public", "secret note Psiu.\nsecret reveal s1", None, "always public"),
    ("reveal_is_public", "secret note Um.\nsecret note Dois.\namend s2 reveal s1", None, "always public"),
    ("already_public", "reveal Iara.Remo", "Iara.Remo", "Remo is already public"),
    ("already_public", "reveal 3", "3", "3 is already public"),
    (
        "parts_are_secret",
        "secret skill Iara: Faca Boa\nreveal Iara",
        "Iara",
        "`reveal Iara all`, or one with `reveal Iara.Faca`",
    ),
    (
        "not_revealable",
        "secret character Boto\nsecret remove Boto\nreveal s2",
        "s2",
        "nothing in it to reveal",
    ),
    ("secret_bears", "secret element Vela\nelement Vela", None, "a secret would change"),
    ("sounds_secret", "note Secret door ahead", "Secret", "everyone would see it"),
    (
        "twin_is_public",
        "secret element Vela\npublic element Vela\nreveal Vela",
        "Vela",
        "secret rename Vela to",
    ),
    ("unmet", "expect disputes 2", None, "open disputes to be 2, but the journal says 0."),
    ("was_not_refused", "expect refused charge Ana 3", "charge Ana 3", "the rules allow it"),
    ("expect_is_never_refused", "expect refused expect disputes 1", "expect disputes 1", "true or false"),
]
PARTS_OF_OTHERS = {"dependent", "fact.disputes", "reveal_first", "reveal_line", "ruling_overrides"}
PARTS_OF_OTHERS |= {"reveal_or_go_on", "secret_or_public"}
NEED_MORE_THAN_LINES = {
    "already_refunded",
    "before_all_that_is_public",
    "dice_not_given",
    "for_the_mesa",
    "game_is_fixed",
    "no_entry_to_show",
}


@pytest.mark.parametrize(("key", "lines", "caret", "words"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_refusal(key, lines, caret, words):
    before, _, line = lines.rpartition("\n")
    error = error_of(play(TABLE + before), line)
    assert isinstance(error, Unmet if line.startswith("expect") else Refused)
    assert error.message.key == f"refusal.{key}"
    assert (error.span and pointed_at(error)) == caret
    assert words in str(error)


IN_OTHER_GAMES = {"no_currency": "cthulhu", "no_character_present": "3det"}


@pytest.mark.parametrize(("key", "game"), IN_OTHER_GAMES.items())
def test_a_grant_needs_a_currency_and_somebody_to_hold_it(key, game):
    assert key_of(play(f"contract game {game}\nplayer Ana"), "grant all 1") == f"refusal.{key}"


def test_no_refusal_is_left_out():
    keys = {key.removeprefix("refusal.") for key in catalogue_page("en", "refusal")}
    assert keys == {row[0] for row in REFUSALS} | PARTS_OF_OTHERS | NEED_MORE_THAN_LINES | set(IN_OTHER_GAMES)


def test_the_game_is_fixed_once_it_is_played(monkeypatch):
    monkeypatch.setitem(GAMES, "another", GAMES["genesys"])
    assert key_of(play(TABLE), "contract game another") == "refusal.game_is_fixed"


def test_a_malformed_line_does_not_count_as_refused():
    error = error_of(play(TABLE), "expect refused grnat Ana 1")
    assert (type(error), pointed_at(error)) == (Malformed, "grnat")

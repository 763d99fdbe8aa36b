import pytest

from answers import balances, error_of, key_of, numbers, owners, sentences, standing, step_of
from genesys_journal.core.dice import Throw
from genesys_journal.journal.timeline.events import EntryReplaced
from playing import play

# Five entries.
TABLE = """
player Ana, Beto
character Iara of Ana
quale Iara existir: Saúde Boa
skill Iara: Remo Decente, Fôlego Grande
track Iara.Vitalidade from Saúde
"""


def after(*lines):
    return play("\n".join(lines), after=TABLE)


def story(journal, at=None):
    return standing(journal, at=at)[5:]


def replaced(receipt):
    events = receipt.step.events
    return [event.entry for event in events if isinstance(event, EntryReplaced) and event.reason != "carried"]


def throws(journal, number):
    return {throw for event in step_of(journal, number).events for throw in event.mentions(Throw)}


def test_a_correction_is_a_new_entry_and_erases_nothing():
    journal = after("grant Ana 2", "undo")
    assert (journal.read().entries, balances(journal)["Ana"], story(journal)) == (7, 3, [])
    (old,) = step_of(journal, 6).superseded
    assert (old.line, old.undone_by, old.events[0].amount) == ("grant Ana 2", "7", 2)


def test_undo_alone_walks_back_through_what_still_counts():
    journal = after("note A", "note B", "amend 6 note C", "undo")
    assert story(journal) == ["note A", "note B"]
    journal.record("undo")
    assert story(journal) == ["note A"]
    journal.record("undo")
    assert story(journal) == []


def test_a_different_balance_alone_is_no_dependence():
    journal = after("grant Ana 2", "charge Ana 3", "undo 6")
    assert balances(journal)["Ana"] == 0


def test_a_different_derived_level_alone_is_no_dependence():
    journal = after("quale Iara existir: Vigor Ruim", "quale Iara existir: Porte Bom")
    assert replaced(journal.record("undo 6")) == ["6"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("grant Ana 2", "charge Ana 4"),
        ("character Tui", "say Tui: Oi"),
        ("absent Beto", "grant all 1"),
        ("damage Iara Ruim", "damage Iara Ruim"),
        ("skill Iara: Remo Bom", "test Iara.Remo vs Ruim dice 0"),
        ("give Iara to Beto", "evoke Iara.Remo with Fôlego +1"),
        ("thread Quem?", "resolve quem"),
        ("note A ponte cai.", "star"),
        ("dispute Ana", "settle"),
    ],
)
def test_an_entry_that_would_be_refused_or_differ_depends(first, second):
    journal = after(first, "off Pizza?", second)
    assert f"depend on it: 8 ({second})." in str(error_of(journal, "undo 6"))
    assert replaced(journal.record("undo 6 cascade")) == ["6", "8"]
    assert story(journal) == ["off Pizza?"]


def test_a_cascade_takes_the_dependents_of_dependents():
    journal = after("grant Ana 2", "transfer Ana 5 to Beto", "charge Beto 8", "grant Ana 1")
    assert replaced(journal.record("desfazer cascata 6")) == ["6", "7", "8"]
    assert balances(journal) == {"Ana": 4, "Beto": 3}


def test_a_long_list_of_dependents_names_them_all():
    journal = after("character Tui", *["say Tui: Oi"] * 10)
    assert "14 (say Tui: Oi); and 15, 16. " in str(error_of(journal, "undo 6"))


def test_the_end_of_a_scene_does_not_depend_on_what_it_cleared():
    journal = after("evoke Iara.Remo with Fôlego +1", "scene Outra", "end", "undo 6")
    assert balances(journal)["Ana"] == 3


def test_a_short_name_keeps_its_meaning_when_a_rival_comes_back():
    journal = after("player Bernardo", "undo", "grant be 1", "undo 7")
    assert balances(journal) == {"Ana": 3, "Beto": 4, "Bernardo": 3}


def test_a_rule_that_has_changed_since_makes_no_entry_look_dependent(monkeypatch):
    journal = after("note A", "player Caio")
    monkeypatch.setattr("genesys_journal.games.genesys.rules.pcn.STARTING_PCN", 5)
    assert replaced(journal.record("undo 6")) == ["6"]
    journal.record("player Duda")
    assert balances(journal) == {"Ana": 3, "Beto": 3, "Caio": 3, "Duda": 5}


def test_undoing_a_session_renumbers_the_later_ones():
    journal = after("session Um", "session Engano", "note A", "session Dois", "undo 7")
    assert journal.read().state.session.number == 2
    assert [step.number for step in journal.read().steps(session=1)] == ["6", "7", "8"]


def test_after_amend_the_game_goes_on_as_if_the_line_had_been_the_entry():
    journal = after("grant Ana 2", "charge Ana 1", "amend 6 grant Beto 1")
    assert balances(journal) == {"Ana": 2, "Beto": 4}
    assert story(journal) == ["grant Beto 1", "charge Ana 1"]
    step = step_of(journal, 6)
    assert (step.corrected_by, [old.line for old in step.superseded]) == ("8", ["grant Ana 2"])


def test_the_new_line_is_judged_where_the_old_one_stood():
    journal = after("note A", "grant Ana 5", "player Caio")
    assert key_of(journal, "amend 6 charge Ana 4") == "refusal.overdrawn"
    assert key_of(journal, "amend 6 grant Caio 1").startswith("refusal.unknown")


def test_the_new_line_may_use_todays_names():
    journal = after("grant Ana 1", "rename Beto to Roberto", "amend 6 grant Roberto 1")
    assert balances(journal) == {"Ana": 3, "Roberto": 4}


@pytest.mark.parametrize("line", ["ruling amend 6 charge Ana 5", "amend 6 ruling charge Ana 5"])
def test_an_amendment_may_be_a_ruling(line):
    journal = after("charge Ana 1", line, "undo 5")
    assert balances(journal)["Ana"] == -2


def test_amend_keeps_the_dice_unless_it_gives_some():
    journal = after()
    journal.dice = lambda sides: 3
    journal.record("test Iara.Remo vs Boa")
    journal.dice = lambda sides: 1
    journal.record("amend 6 test Iara.Fôlego vs Boa")
    assert throws(journal, 6) == {Throw(0, (1, 1, 1, 1), 4, physical=False)}
    journal.record("amend 6 test Iara.Fôlego vs Boa dice -1")
    assert throws(journal, 6) == {Throw(0, (), -1, physical=True)}


@pytest.mark.parametrize("diceless", ["note Ela atravessa.", "test Iara.Remo auto"])
def test_an_entry_keeps_its_dice_through_an_amendment_that_needed_none(diceless):
    journal = after(
        "test Iara.Remo vs Boa dice --0-", f"amend 6 {diceless}", "amend 6 test Iara.Remo vs Ruim"
    )
    assert throws(journal, 6) == {Throw(0, (-1, -1, 0, -1), -3, physical=True)}


def test_dependents_are_worked_out_again_with_their_own_dice_and_the_answer_says_so():
    journal = after()
    journal.dice = lambda sides: 3
    journal.record("test Iara.Remo vs Ruim -- atravessa")
    journal.dice = lambda sides: 1
    receipt = journal.record("amend 4 skill Iara: Remo Ruim, Fôlego Grande")
    assert sentences(receipt.step)[-1] == "Entry 6 is worked out again"
    assert throws(journal, 6) == {Throw(0, (1, 1, 1, 1), 4, physical=False)}
    assert step_of(journal, 6).corrected_by == "7"


def test_what_merely_moves_in_a_list_is_not_reported_as_changed():
    journal = after("grant Beto 1", "test Iara.Remo vs Ruim dice 0")
    assert replaced(journal.record("amend 1 player Caio, Beto, Ana")) == ["1"]
    assert balances(journal) == {"Caio": 3, "Beto": 4, "Ana": 3}
    assert step_of(journal, 6).superseded == ()


def test_amend_is_refused_if_a_later_entry_would_be_refused_or_would_turn():
    journal = after("grant Ana 2", "charge Ana 5", "test Iara.Remo vs Boa dice 0")
    assert "7 (charge Ana 5) would be refused: Ana has 4" in str(error_of(journal, "amend 6 grant Ana 1"))
    assert key_of(journal, "amend 4 skill Iara: Remo Grande") == "refusal.would_turn"


def test_the_amended_entry_itself_may_turn():
    journal = after("test Iara.Remo vs Boa dice 0", "expect failure", "amend 6 test Iara.Remo vs Ruim")
    assert journal.record("expect success") is None


def test_the_latest_amendment_wins_and_undo_strikes_the_entry_with_them_all():
    journal = after("grant Ana 1", "amend 6 grant Ana 2", "amend 6 grant Ana 4")
    assert balances(journal)["Ana"] == 7
    journal.record("undo 6")
    assert (balances(journal)["Ana"], story(journal)) == (3, [])
    assert key_of(journal, "undo 8") == "refusal.already_undone"
    journal.record("undo 9")
    assert story(journal) == ["grant Ana 4"]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("amend 6 note B", "not_in_story"),
        ("amend 7 note B", "not_in_story"),
        ("amend 5 undo 4", "amend_with_correction"),
        ("amend 5 amend 4 note B", "amend_with_correction"),
        ("amend 5 expect disputes 0", "amend_with_correction"),
    ],
)
def test_only_an_entry_that_stands_is_amended_and_only_by_a_line_of_play(line, key):
    assert key_of(after("note A", "undo"), line) == f"refusal.{key}"


def test_undoing_an_undo_brings_back_all_that_it_took():
    journal = after("grant Ana 2", "charge Ana 5", "undo 6 cascade", "undo 8")
    assert (story(journal), balances(journal)["Ana"]) == (["grant Ana 2", "charge Ana 5"], 0)
    assert key_of(journal, "undo 8") == "refusal.already_undone"


def test_undoing_an_undo_is_under_the_same_check():
    journal = after("charge Ana 3", "undo", "charge Ana 2")
    assert "8 (charge Ana 2)" in str(error_of(journal, "undo 7"))
    journal.record("undo 7 cascade")
    assert story(journal) == ["charge Ana 3"]


def test_what_no_longer_fits_is_not_brought_back():
    journal = after("character Tui", "say Tui: Oi", "undo 7", "undo 6")
    assert key_of(journal, "undo 8 cascade") == "refusal.would_be_refused"


def test_undoing_an_amendment_amends_back_to_the_line_before():
    journal = after("damage Iara Ruim", "damage Iara Ruim", "amend 6 damage Iara Decente")
    journal.record_all("amend 6 damage Iara Bom\nundo 9\nexpect marks Iara Decente, Ruim")
    assert replaced(journal.record("undo 8")) == ["6", "7"]
    journal.record("expect marks Iara Ruim, Medíocre")


@pytest.mark.parametrize("correction", ["undo 6", "amend 6 note B"])
def test_a_reversal_cannot_be_undone_but_the_correction_can_be_made_again(correction):
    journal = after("note A", correction, "undo 7")
    assert key_of(journal, "undo 8") == "refusal.undo_of_reversal"
    journal.record(correction)
    assert "note A" not in story(journal)


@pytest.mark.parametrize("cure", ["undo 6", "amend 6 charge Beto 2"])
def test_arguments_about_the_books_never_block_the_cure(cure):
    journal = after("charge Ana 2", "tally Ana 3, Beto 3", "dispute Ana on 6", "settle -- tem razão")
    assert replaced(journal.record(cure)) == ["6"]
    assert sentences(step_of(journal, 7))[0] == "Ana counts 3 in hand, but the ledger says 1"
    assert [dispute.entry for dispute in journal.read().state.disputes] == ["7"]


def test_arguments_about_the_books_depend_on_the_players_that_they_name():
    journal = after("player Caio", "tally Caio 3", "dispute Caio", "dispute Ana", "settle 8", "settle")
    assert replaced(journal.record("undo 6 cascade")) == ["6", "7", "8", "10"]


def test_at_shows_what_stood_then_before_any_later_correction():
    journal = after("grant Ana 2", "character Tui", "amend 6 grant Ana 1", "undo 7", "undo 6")
    assert [balances(journal, at)["Ana"] for at in range(5, 11)] == [3, 5, 5, 4, 4, 3]
    assert story(journal, at=7) == ["grant Ana 2", "character Tui"]
    assert story(journal, at=8) == ["grant Ana 1", "character Tui"]
    assert (owners(journal), numbers(journal)[-1]) == (["Iara"], "10")


def test_the_answer_to_a_correction_has_the_present_without_it_and_with_it():
    step = after("grant Ana 2", "charge Ana 1").record("undo 6 -- foi engano").step
    ana = next(iter(step.after.players.values())).handle
    assert (step.before.balance(ana), step.after.balance(ana)) == (4, 2)
    assert "foi engano" in sentences(step)

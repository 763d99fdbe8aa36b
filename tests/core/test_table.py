"""What every game has: the story, the players, the cast, the ledger and its disputes."""

import pytest

from answers import balances, error_of, key_of, numbers, owners, sentences, step_of
from genesys_journal import JournalError, Transfer, Voice
from genesys_journal.core.names import MESA
from playing import play

TABLE = """
player Ana, Beto, Caio
character Iara of Ana
element Remo of Iara
skill Iara: Nado Bom
thread Quem furou o barco?
"""


@pytest.fixture
def journal():
    return play(after=TABLE)


def state(journal):
    return journal.read().state


def controller(journal, name):
    now = state(journal)
    player = now.controller(next(owner for owner in now.owners.values() if owner.name == name).handle)
    return player and player.name


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("campaign O Rio", "The campaign is named “O Rio”"),
        ("contract game genesys", "The group plays GeneSys"),
        ("contrato idioma português", "The table's language is Portuguese"),
        ("session", "A session begins"),
        ("session 2026-03-14 A cheia", "A session begins on 14 March 2026: A cheia"),
        ("scene O cais", "Scene: O cais"),
        ("end", "The session ends"),
        ("say iar: Remem!", "Iara: “Remem!”"),
        ("say Beto: Eu remo.", "Beto: “Eu remo.”"),
        ("off Quem pede a pizza?", "Table talk: Quem pede a pizza?"),
        ("star 2 -- Iara chega", "Entry 2 is a moment to remember: Iara chega"),
        ("off Pizza?\nstar 2\nstar", "Entry 5 is a moment to remember"),
        ("note Engano.\nundo\nstar", "Entry 5 is a moment to remember"),
        ("thread E o mapa?", "A thread opens: E o mapa?"),
        ("resolve barco -- O guia.", "The thread “Quem furou o barco?” is resolved: O guia."),
        ("resolve 5", "The thread “Quem furou o barco?” is resolved"),
        ("absent Ana by Beto", "Ana is absent, and Beto stands in"),
        ("absent Ana\npresent Ana", "Ana is back at the table"),
        ("character Tui of Beto -- um pescador", "Tui enters the story, played by Beto: um pescador"),
        ("character Guia of Mesa", "Guia enters the story"),
        ("element Rede of Iara", "Rede enters the story as an Element of Iara"),
        ("give Iara to Beto", "Iara passes from Ana to Beto"),
        ("give Remo to Mesa", "Remo passes from Iara to the Mesa"),
        ("rename Iara to Yara", "Iara is now called Yara"),
        ("rename Iara.Nado to Mergulho", "On Iara's sheet, “Nado” is now called “Mergulho”"),
        ("remove Iara.Nado", "Nado leaves Iara's sheet"),
        ("remove Remo", "Remo leaves the game"),
        ("tally Ana 3", "Ana counts 3 in hand, and the ledger agrees"),
        ("tally Ana 4", "Ana counts 4 in hand, but the ledger says 3 / Ana disputes the balance"),
        ("dispute Ana on 1 -- eram 4", "Ana disputes entry 1: eram 4"),
        ("dispute Ana\nsettle -- fica", "The Mesa settles Ana's dispute from entry 6: fica"),
        ("ruling note Sim.", "Sim. / The Mesa allows it by a ruling"),
        ("undo", "Entry 5 is undone: thread Quem furou o barco? / Entry 5 no longer counts"),
        ("amend 5 note Nada.", "Entry 5 is amended to read: note Nada. / Entry 5 is worked out again"),
        ("secret note Foi o guia.\nreveal s1", "Foi o guia. / The Mesa reveals entry s1"),
    ],
)
def test_each_line_is_told_in_a_plain_sentence(lines, told):
    *_, step = play(TABLE + lines).read().steps()
    assert " / ".join(sentences(step)) == told
    assert sentences(step, "pt-BR") != sentences(step) or lines.startswith("say")


def test_a_session_ends_the_one_before_and_lines_outside_are_preparation(journal):
    journal.record_all("session Um\nscene A\nsession Dois\nscene B\nscene C\nend\nnote Depois.\nsession Três")
    moment = journal.read()
    assert [step.session for step in moment.steps()] == [None] * 5 + [1, 1, 2, 2, 2, 2, None, 3]
    assert [step.after.scene for step in moment.steps(session=2)] == [None, "B", "C", None]
    assert list(moment.steps(session=4)) == list(moment.steps(session=0)) == []


def test_end_gives_the_seal(journal):
    assert journal.record("session Um").seal is None
    seal = journal.record("end").seal
    assert seal == journal.seal()
    assert seal.startswith("7-")


def test_expect_makes_no_entry(journal):
    assert journal.record("expect disputes 0") is None
    assert journal.record("conferir recusado cobrar Ana 4") is None
    assert journal.record("note Seis.").step.number == "6"


def test_an_entry_keeps_its_author(journal):
    journal.record("note Eu remo.", author="Ana")
    assert [step_of(journal, number).author for number in (5, 6)] == ["Mesa", "Ana"]


def test_a_moment_is_not_changed_by_later_entries(journal):
    moment = journal.read()
    journal.record_all("undo 5\nremove Remo")
    assert (moment.entries, len(moment.state.threads), len(moment.state.owners)) == (5, 1, 2)
    assert not any(step.is_struck for step in moment.steps())


@pytest.mark.parametrize("at", [0, 6, -1, "s1", "x", "", "²", "9" * 5000], ids=lambda at: str(at)[:5])
def test_there_is_no_moment_at_an_entry_that_was_never_made(journal, at):
    with pytest.raises(JournalError, match="the journal has 5 entries"):
        journal.read(at=at)


def test_a_resolved_thread_is_closed(journal):
    journal.record_all("thread Onde está o mapa?\nresolve barco")
    assert [thread.name for thread in state(journal).threads.values()] == ["Onde está o mapa?"]


def test_a_player_starts_with_a_move_from_the_mesa(journal):
    journal.record("contract starting-pcn 5")
    (move,) = [event for event in journal.record("player Duda").step.events if isinstance(event, Transfer)]
    assert (move.payer, move.payee.name, move.amount) == (MESA, "Duda", 5)
    assert balances(journal) == {"Ana": 3, "Beto": 3, "Caio": 3, "Duda": 5}


@pytest.mark.parametrize("back", ["present Ana", "end", "session Dois"])
def test_a_stand_in_answers_for_the_absent_until_they_are_back(journal, back):
    journal.record_all("session Um\nabsent Ana by Beto")
    assert controller(journal, "Iara") == controller(journal, "Remo") == "Beto"
    journal.record(back)
    assert controller(journal, "Iara") == "Ana"


def test_a_stand_in_who_leaves_hands_on_those_they_stood_for(journal):
    journal.record_all("absent Ana by Beto\nabsent Beto by Caio")
    assert controller(journal, "Iara") == "Caio"


def test_what_is_given_keeps_all_it_has(journal):
    journal.record_all("give Iara to Beto\nexpect level Iara.Nado Bom")
    assert controller(journal, "Remo") == "Beto"
    journal.record("give Iara to Mesa")
    assert controller(journal, "Remo") is None


def test_views_use_the_new_name_throughout_and_the_old_one_still_finds_it(journal):
    journal.record_all("rename Iara to Yara\nrename Ana to Aninha\nsay Iara: Oi\ngrant Ana 1")
    assert balances(journal)["Aninha"] == 4
    entered = step_of(journal, 2).events[0].sentence()
    assert Voice("en", state(journal)).text(entered) == "Yara enters the story, played by Aninha"


def test_an_old_name_yields_to_whoever_takes_it(journal):
    journal.record_all("rename Iara to Yara\ncharacter Iara\nremove Iara")
    assert owners(journal) == ["Yara", "Remo"]


def test_rename_means_an_owner_before_a_player(journal):
    journal.record_all("character Ana\nrename Ana to Sósia")
    assert (owners(journal)[-1], next(iter(balances(journal)))) == ("Sósia", "Ana")


def test_the_name_of_something_removed_is_free_again(journal):
    journal.record_all("remove Iara\ncharacter Iara of Beto")
    assert controller(journal, "Remo") is None
    assert key_of(journal, "remove Iara.Nado").startswith("refusal.unknown")


def test_every_move_has_two_sides(journal):
    journal.record_all("grant Ana 2\ncharge Beto 3\ntransfer Ana 4 to Caio\ntransfer Caio 1 to Mesa")
    assert balances(journal) == {"Ana": 1, "Beto": 0, "Caio": 6}
    assert state(journal).balance(MESA) == -7


def test_all_is_everyone_present(journal):
    journal.record_all("absent Beto\ngrant all 2\ncobrar todos 1")
    assert balances(journal) == {"Ana": 4, "Beto": 3, "Caio": 4}


def test_a_ruling_lets_a_balance_go_below_zero_and_says_so(journal):
    assert "starting the line with “ruling”" in str(error_of(journal, "charge Ana 5"))
    step = journal.record("ruling charge Ana 5").step
    assert sentences(step)[-1] == "The Mesa allows it by a ruling (a balance goes below zero)"
    journal.record("grant Ana 1")
    assert balances(journal)["Ana"] == -1


def test_a_ruling_overrides_no_hard_check(journal):
    assert key_of(journal, "ruling transfer Ana 1 to Ana") == "refusal.pays_self"


def open_disputes(journal):
    return [(dispute.entry, dispute.player.name) for dispute in state(journal).disputes]


def test_a_tally_opens_a_dispute_for_each_count_that_differs_and_moves_nothing(journal):
    journal.record("tally Ana 2, Beto 3, Caio 4")
    assert open_disputes(journal) == [("6", "Ana"), ("6", "Caio")]
    assert set(balances(journal).values()) == {3}


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("settle", [("6", "Ana"), ("6", "Caio")]),
        ("settle 6", [("8", "Beto")]),
        ("settle 6 of Caio", [("6", "Ana"), ("8", "Beto")]),
        ("settle 7", [("6", "Ana"), ("6", "Caio")]),
    ],
)
def test_settle_closes_the_latest_dispute_or_those_of_an_entry(journal, line, left):
    journal.record_all(f"tally Ana 2, Caio 4\ncharge Beto 1\ndispute Beto on 7\n{line}")
    assert open_disputes(journal) == left
    assert numbers(journal)[-1] == "9"

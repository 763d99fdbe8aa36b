"""What a correction says that it changed, and what players and the as-recorded replay show of it."""

import pytest

from genesys_journal import Voice
from genesys_journal_projections.common.view import view_of
from genesys_journal_projections.history import history_of
from genesys_journal_projections.replay import replay_of
from genesys_journal_projections.surroundings import surroundings
from genesys_journal_projections.telling import tell
from playing import play


def record(gj, *lines):
    gj("init")
    for line in lines:
        assert gj(f"do '{line}'").status == 0, line


def players_lines(journal):
    return [entry.line for entry in history_of(journal.read("players"))]


def test_an_undone_secret_is_the_mesas_alone(gj, transcript):
    record(gj, "roll 1d6 dice 5 -- the MURDERER")
    transcript("""
        $ gj do undo
           2  Entry 1 is undone: roll 1d6 dice 5 -- the MURDERER
        $ gj replay --as-recorded --view players
           1  ✗ Something that was taken back, with the dice [5] (undone by 2)
           2  Entry 1 is undone
        $ gj history --view players --at 1
           1  … [5] (undone by 2) ...
        $ gj search murderer --view players
        No entry has ...
        $ gj search murderer
        ...2 entries with “murderer”.
    """)


def test_what_comes_back_is_shown_again_and_the_undos_remark_goes():
    journal = play("note Rain\nundo 1 -- the MURDERER\nundo 2")
    assert players_lines(journal) == ["note Rain", "undo 1", "undo 2"]


@pytest.mark.parametrize("undo", ["undo 1 cascade", "undo CASCADE 1", "desfazer 1 cascata -- uma cascata"])
def test_cascade_is_shown_only_with_a_public_dependent(undo):
    test = "test Guard.Sight vs Good dice 0000"
    assert players_lines(play(f"npc Guard: Sight Fair\n{test}\n{undo}"))[-1] == undo
    plain = "desfazer 1 -- uma cascata" if "--" in undo else "undo 1"
    assert players_lines(play(f"npc Guard: Sight Fair\nsecret {test}\n{undo}")) == ["…", plain]


def test_the_account_of_somebody_who_was_taken_back_has_no_name(gj):
    record(gj, "player Ana", "player MURDERER", "transfer Ana 1 to MURDERER", "undo 2 cascade")
    moves = gj("audit --json --view players").json["moves"]
    assert [(move["from"], move["to"], move["amount"]) for move in moves] == [
        ("Mesa", "Ana", 3),
        ("Mesa", "?", 3),
        ("Ana", "?", 1),
    ]
    assert gj("status --json --view players --at 3").json["pcn"] == {"Ana": 2}


@pytest.mark.parametrize(
    ("before", "amendment"),
    [
        ("player Ana, Ben\ngrant Ana 2\ngrant all 1", "amend 1 player Ben, Ana"),
        ("npc Guard: Sight Fair, Might Good", "amend 1 npc Guard: Might Good, Sight Fair"),
        ("contract game cthulhu\nnpc Guard: DEX 12, POW 9", "amend 2 npc Guard: POW 9, DEX 12"),
        ("contract game 3det\nnpc Guard: Poder 2, Habilidade 1", "amend 2 npc Guard: Habilidade 1, Poder 2"),
    ],
)
def test_reordering_a_list_changes_nothing(before, amendment):
    step = play(before).record(amendment).step
    assert (tell(step).balances, tell(step).changes) == ([], ())
    assert all(len(set(change.trail)) == 1 for change in surroundings([step]).balances)


def test_an_amendment_does_not_take_one_thing_for_another():
    told = tell(play("npc Guard: Sight Fair").record("amend 1 npc Guard: Might Good").step)
    changes = [(change.part.name, bool(change.before), bool(change.after)) for change in told.changes]
    assert changes == [("Sight", True, False), ("Might", False, True)]


def test_an_amendment_says_when_it_turns_a_roll():
    journal = play("npc Guard: Sight Good\ntest Guard.Sight vs Fair dice 0000")

    def notices(line):
        return [Voice().text(notice) for notice in journal.record(line).notices]

    assert notices("amend 2 test Guard.Sight vs Poor") == []
    assert notices("amend 2 test Guard.Sight vs Great") == ["Entry 2 was a success, and is now a failure."]
    assert notices("undo 4") == ["Entry 2 was a failure, and is now a success."]


@pytest.mark.parametrize("view", ["mesa", "players"])
def test_as_recorded_the_balances_are_those_that_the_table_saw(gj, view):
    record(gj, "player Ana", "grant Ana 5", "note The table saw 8", "charge Ana 1", "undo 2")
    exchanges = gj(f"replay --as-recorded --json --view {view}").json
    assert [exchange["pcn"]["Ana"] for exchange in exchanges] == [3, 8, 8, 7, 2]
    moves = [(b["before"], b["after"]) for it in exchanges for b in it["entries"][0]["balances"]]
    assert moves == [(0, 3), (3, 8), (8, 7), (7, 2)]


def test_as_recorded_the_mesas_sheets_are_those_that_the_table_saw():
    moment = play("npc Guard: Sight Fair\nnote Dawn\namend 1 npc Guard: Sight Good").read()

    def sight(state):
        (guard,) = state.owners.values()
        return next(Voice().text(row.value) for row in view_of(state).readings(state, guard))

    exchanges = list(replay_of(moment, as_recorded=True))
    assert [sight(exchange.after) for exchange in exchanges] == ["Fair", "Fair", "Good"]
    assert [change.part.name for change in exchanges[-1].entries[0].changes] == ["Sight"]

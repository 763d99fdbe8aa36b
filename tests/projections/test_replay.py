"""How entries fall into exchanges, and what each is said to have changed."""

from pathlib import Path

import pytest

from genesys_journal import Journal
from genesys_journal_projections.replay import replay_of
from genesys_journal_projections.telling import balances

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.txt"))
TABLE = """
player Ana, Ben
character Iara of Ana
quale Iara exist: Health Good
track Iara.Vitality from Health
skill Iara: Oars Fair, Dodge Fair
predicate Iara: "Stubborn" 2
npc Rat: Bite Good, Damage Poor
scene The river
"""


def grouped(*lines):
    """The places, among these lines, of the entries in each exchange."""
    with Journal.in_memory() as journal:
        first = journal.record_all(TABLE) + 1
        journal.record_all("\n".join(lines))
        places = [[int(entry.number) - first for entry in e.entries] for e in replay_of(journal.read())]
    return [exchange for exchange in places if exchange[0] >= 0]


def test_an_attack_takes_its_uses_its_defence_and_its_reductions():
    assert grouped(
        "a rat.bite on iara fair 0000",
        "compel iara.dodge with stubborn -1",
        "refuse",
        "d iara.dodge 0000",
        "absorb iara to Small",
        "t iara.oars fair 0000",
    ) == [[0, 1, 2, 3, 4], [5]]


def test_a_use_goes_with_the_roll_that_follows_even_while_an_older_attack_is_unanswered():
    assert grouped(
        "a rat.bite on iara fair 0000",
        "t iara.oars fair 0000",
        "evoke iara.oars with stubborn +1",
        "t iara.oars fair 0000",
        "t iara.oars fair 0000",
    ) == [[0], [1], [2, 3], [4]]


def test_a_creation_takes_its_contest_and_declarations_fold():
    assert grouped(
        'create Ana event "Fog"', "contest Ben", "insist", "npc Eel x3", "skill Iara: Song Good", "note Night"
    ) == [[0, 1, 2], [3, 4], [5]]


def test_a_correction_does_not_break_an_exchange():
    assert grouped("a rat.bite on iara fair 0000", "note Oops", "undo", "take iara") == [[0, 3]]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_each_standing_entry_is_told_once_and_the_balances_shown_join_up(example):
    with Journal.in_memory() as journal:
        journal.load(example)
        moment = journal.read()
        entries = [entry for exchange in replay_of(moment) for entry in exchange.entries]
        standing = [step.number for step in moment.steps() if step.events and not step.is_correction]
        closing = {balance.holder: balance.amount for balance in balances(moment.state)}
    assert [entry.number for entry in entries] == standing
    running = dict.fromkeys(closing, 0)
    for change in (change for entry in entries for fact in entry.facts for change in fact.balances):
        assert change.trail[0] == running[change.holder]
        running[change.holder] = change.trail[-1]
    assert running == closing

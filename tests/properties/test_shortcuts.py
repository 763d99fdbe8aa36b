"""What keeps a long campaign quick must give what looking at everything gives."""

from genesys_journal.names import matching
from genesys_journal.readings import Boxes
from genesys_journal_projections.changes import sheet_changes


def catches_the_eye(row):
    return any(marked for *_, marked in row.value.stages) if isinstance(row.value, Boxes) else not row.part


def test_a_name_finds_among_the_likely_what_it_finds_among_all(played):
    owners = played.journal.read().state.owners
    names = [name for owner in owners.values() for name in (owner.name, *owner.aliases)]
    assert names
    for typed in {name[start:end] for name in names for end in range(12) for start in range(end)} | {*names}:
        assert matching(typed, owners.named_like(typed)) == matching(typed, owners.values())


def test_a_glance_shows_every_condition_and_marked_track(played):
    for step in played.journal.read().steps():
        state = step.after
        rows = {key: state.game.readings(state, owner) for key, owner in state.owners.items()}
        striking = {key: list(filter(catches_the_eye, found)) for key, found in rows.items()}
        assert state.game.glances(state) == {key: found for key, found in striking.items() if found}


def test_no_sheet_changes_but_those_said_to_be_unlike(played):
    for step in (typed.answer.step for typed in played.accepted):
        everyone = [owner.handle for owner in step.after.owners.values()]
        changed = {change.owner.id for change in sheet_changes(step.before, step.after, everyone)}
        assert changed <= set(step.after.owners_unlike(step.before))

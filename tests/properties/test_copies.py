"""Whatever was played, its exports give it back, and `verify` finds nothing wrong with it."""

from genesys_journal import Journal, export_jsonl, export_text, restore, verify
from genesys_journal.core.dice import no_dice
from genesys_journal.core.names import is_secret
from genesys_journal.journal.recording.slips import SecretsPassedOver
from properties.random_games import EVENING, VIEWS, rows, states


def facts(events):
    """A text has no authors, so nor what the Mesa was told about a player's line."""
    return [event for event in events if not isinstance(event, SecretsPassedOver)]


def story(journal, view):
    return [
        (
            step.number,
            step.corrected_by,
            [old.undone_by for old in step.superseded],
            # A correction quotes lines as they were typed, and the export spells them out.
            [event.topic for event in step.events] if step.is_correction else facts(step.events),
            [facts(old.events) for old in step.superseded],
        )
        for step in journal.read(view).steps()
    ]


def test_the_mesas_text_loads_back_to_the_same_game(played):
    doubts, again = [], Journal.in_memory(no_dice)
    again.clock = lambda: EVENING
    text = "".join(export_text(played.journal, on_doubt=doubts.append))
    assert doubts == []
    assert again.record_all(text) == played.entries
    assert states(again) == states(played.journal)
    for view in VIEWS:
        assert story(again, view) == story(played.journal, view)


def test_a_jsonl_restores_the_same_rows(played, tmp_path):
    (tmp_path / "copy.jsonl").write_bytes(b"".join(export_jsonl(played.journal)))
    copied = restore(tmp_path / "copy.jsonl", tmp_path / "again.db")
    with Journal.open(tmp_path / "again.db") as restored:
        assert (rows(restored), copied.seal, copied.damage) == (
            rows(played.journal),
            played.journal.seal(),
            None,
        )


def test_the_snapshots_of_every_moment_pass(played):
    journal = played.copy()
    for typed in played.accepted[::3]:
        for view in ("mesa",) if is_secret(typed.number) else VIEWS:
            assert journal.read(view, typed.number).state.entry
    found = verify(journal, journal.seal())
    assert (found.entries, found.seal) == (played.entries, played.journal.seal())
    assert found.snapshots > len(played.accepted) // 10

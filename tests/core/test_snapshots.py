import datetime as dt
import zlib
from hashlib import sha256
from pathlib import Path

import pytest

from databases import sql
from genesys_journal import Journal
from genesys_journal.core.dice import no_dice
from genesys_journal.core.entries import Entry
from genesys_journal.journal.timeline import snapshots
from playing import timeline_of

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.txt"))
TWO_EVENINGS = EXAMPLES[-1]


def stored(place, example):
    with Journal.create(place) as journal:
        journal.load(example)
        journal.read("mesa")
    return place


def state_on_opening(path, view="mesa", at=None):
    with Journal.open(path) as journal:
        return repr(journal.read(view, at).state)


def entries_decoded_on_opening(path, monkeypatch):
    decoded, from_row = [], Entry.from_row
    with monkeypatch.context() as patch:
        patch.setattr(Entry, "from_row", lambda row: decoded.append(row.position) or from_row(row))
        state_on_opening(path)
    return len(decoded)


@pytest.mark.parametrize(
    ("place", "example"),
    [*(("sqlite", example) for example in EXAMPLES), ("postgres", EXAMPLES[7]), ("postgres", EXAMPLES[8])],
    indirect=["place"],
    ids=lambda value: Path(value).stem,
)
@pytest.mark.parametrize("view", ["mesa", "players"])
def test_a_state_from_a_snapshot_is_the_state_folded_from_the_start(place, example, view):
    path = stored(place, example)
    with Journal.open(path) as journal:
        moments = [*range(3, journal.read().entries, 7), None]
    from_snapshots = [state_on_opening(path, view, at) for at in moments]
    for at, state in zip(moments, from_snapshots, strict=True):
        sql(path, "DELETE FROM stored_snapshots")
        assert state_on_opening(path, view, at) == state


def test_opening_reads_only_the_entries_since_the_last_snapshot(place, monkeypatch):
    assert entries_decoded_on_opening(stored(place, TWO_EVENINGS), monkeypatch) < 5


def test_a_correction_that_reaches_behind_a_snapshot_is_counted(place):
    path = stored(place, TWO_EVENINGS)
    with Journal.open(path) as journal:
        journal.record("amend 1 campaign O Sino Afogado")
    with Journal.open(path) as journal:
        assert journal.read().state.title == "O Sino Afogado"
        assert journal.read(at=90).state.title == "O Sino de Água Funda"


@pytest.mark.parametrize(
    ("place", "damage"),
    [
        *(("sqlite", damage) for damage in ("x'00'", "substr(state, 1, 40)", "NULL", "'text'")),
        *(("postgres", damage) for damage in ("''", "substr(state, 1, 40)")),
    ],
    indirect=["place"],
)
def test_damaged_snapshots_are_made_again(place, monkeypatch, damage):
    path = stored(place, TWO_EVENINGS)
    whole = state_on_opening(path)
    sql(path, f"UPDATE stored_snapshots SET state = {damage}")
    assert state_on_opening(path) == whole
    assert entries_decoded_on_opening(path, monkeypatch) < 5


def test_snapshots_of_another_version_are_not_read_and_are_dropped(place, monkeypatch):
    path = stored(place, TWO_EVENINGS)
    monkeypatch.setattr(snapshots, "VERSION", "later")
    assert entries_decoded_on_opening(path, monkeypatch) > 100
    assert sql(path, "SELECT DISTINCT topic FROM stored_snapshots") == [("later",)]


def test_the_version_is_raised_whenever_a_snapshot_would_hold_something_else():
    """If this fails, raise `snapshots.VERSION`, and only then write the new digest here."""
    digest = sha256()
    for path in [*EXAMPLES, *sorted((Path(__file__).parents[2] / "sample_sessions").glob("*.txt"))]:
        journal = Journal.in_memory(no_dice)
        journal.clock = lambda: dt.datetime(2026, 1, 1, tzinfo=dt.UTC)
        journal.load(path)
        states = [step.after for view in ("players", "mesa") for step in journal.read(view).steps()]
        for value in (*states[::5], timeline_of(journal).index):
            digest.update(zlib.decompress(snapshots.packed(value)))
    assert (snapshots.VERSION, digest.hexdigest()[:12]) == ("11", "4dacc3039b9d")

"""Games for tests, written in the user's notation."""

from functools import cache

from genesys_journal import Journal, LinesRejected
from genesys_journal.backups.chain import store_of
from genesys_journal.core.dice import no_dice, system_dice
from genesys_journal.journal.timeline.timeline import Timeline
from genesys_journal.store import SQLiteStore, create_store


def play(text="", dice=None, *, after=""):
    """A journal in memory with these lines recorded. Its `expect` lines are the assertions.

    `after` is an opening that many tests share. It rolls no dice, and is played only once and then copied.
    """
    journal = copy_of(_opening(after)) if after else Journal.in_memory()
    journal.dice = dice or system_dice
    try:
        journal.record_all(text)
    except LinesRejected as rejected:
        faults = (f"line {error.line_number}: {error.line.strip()}\n    {error}" for error in rejected.errors)
        raise AssertionError("\n".join(faults)) from None
    return journal


@cache
def _opening(text):
    return play(text, no_dice)


@cache
def _loaded(path):
    journal = Journal.in_memory(no_dice)
    journal.load(path)
    return journal


def example(path, place=None):
    """A new journal that holds this file, which is loaded only once and then copied."""
    return copy_of(_loaded(path), place)


def copy_of(journal, place=None):
    """With the same rows and snapshots, in memory or else at a place."""
    with store_of(journal) as store:
        rows = list(store.read())
        with store.transaction("read") as sql:
            snapshots = sql("SELECT * FROM stored_snapshots", ())
    twin = create_store(place, rows) if place else SQLiteStore.in_memory(rows)
    with twin.transaction("append") as sql:
        for name, *rest in snapshots:
            sql(
                "INSERT INTO stored_snapshots VALUES (?, ?, ?, ?)",
                (twin.stream + name.removeprefix(store.stream), *rest),
            )
    return Journal(twin, journal.dice)


def timeline_of(journal):
    """A second reader of its store, for what no step shows: canonical lines and asides."""
    with store_of(journal) as store:
        timeline = Timeline(store)
    timeline.catch_up()
    return timeline

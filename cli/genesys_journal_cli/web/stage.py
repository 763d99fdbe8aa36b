"""Who is on stage. A long campaign has thousands of sheets, and a page has use for a few."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from genesys_journal.model.names import Handle
from genesys_journal.model.state import Owner, State

STORY_ENTRIES = 100
"""How far back the live story goes. The replay has the rest."""
SMALL_CAST = 40
OTHERS_ON_STAGE = 15


def on_stage(state: State, named: Iterable[Handle]) -> list[Owner]:
    """The players' characters, then whoever the story named last, or all of a small cast. Nothing held."""
    owners = state.owners
    if len(owners) <= SMALL_CAST:
        found = [owner for owner in owners.values() if owner.keeper not in owners]
        return sorted(found, key=lambda owner: (owner.keeper is None, not owner.is_character))
    latest = (owners[handle.id] for handle in reversed(list(named)) if handle.id in owners)
    holders = (owners.get(owner.keeper or "", owner) for owner in latest)
    others = islice(dict.fromkeys(owner for owner in holders if owner.keeper is None), OTHERS_ON_STAGE)
    # By name, so that the sheets stay where they are from one entry to the next.
    return [
        *(o for player in state.players for o in owners.kept_by(player)),
        *sorted(others, key=lambda o: o.name),
    ]

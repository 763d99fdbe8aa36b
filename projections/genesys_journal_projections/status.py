"""The table at a glance: where the story is, who has what, and what is still open."""

from collections.abc import Set

from genesys_journal import Handle, Message, Moment, State
from genesys_journal.core import Frozen
from genesys_journal.games import game_of
from genesys_journal.games.common.cast import whole_cast
from .common import Reading, view_of

LATELY = 100
"""For how many entries, about a session, someone stays in play after being named."""


class Status(Frozen):
    state: State
    entries: int
    standings: dict[Handle, list[Reading]]
    """What is worth a glance on each sheet: its conditions, and its Tracks that have marks."""
    out_of_play: int
    """How many more of the Mesa's characters and Elements have something worth a glance."""


def status_of(moment: Moment) -> Status:
    state = moment.state
    glances = view_of(state).glances(state)
    shown = whole_cast(state, among=_in_play(moment, glances.keys()))
    standings = {owner.handle: glances[owner.id] for owner in shown}
    return Status(state, moment.entries, standings, len(glances) - len(shown))


def _in_play(moment: Moment, owners: Set[str]) -> Set[str]:
    """Of these: the players' characters, whoever was named lately, and what they all hold."""
    state = moment.state
    found = {key for key in named_lately(moment, moment.length) if key in state.owners}
    for keepers in (state.players, found):
        found |= {owner.id for keeper in keepers for owner in state.owners.kept_by(keeper)}
    return {key for key in found if key in owners}


def named_lately(moment: Moment, place: int) -> dict[str, int]:
    """By id, whoever is named in the last entries up to a place, and where they last were."""
    places = range(max(place - LATELY, 0) + 1, place + 1)
    return {it.id: at for at in places for event in moment.events_at(at) for it in event.mentions(Handle)}


def order_line(state: State) -> list[Message]:
    """The turn order as one sentence, or none."""
    order = game_of(state).turn_order(state)
    return [Message("sheet.status.in_order", order=order)] if order else []

"""Sheets, as functions of a state. What is on one is the game's to say."""

from collections.abc import Iterator

from genesys_journal import Handle, Message, State
from genesys_journal.core import Frozen, Owner
from genesys_journal.games.common.cast import keeper_of, owners_named, whole_cast
from .common import Reading, view_of
from .telling import Balance, balances, owners_unlike


class Row(Frozen):
    reading: Reading
    under_it: tuple[Reading, ...]


class Section(Frozen):
    heading: Message
    rows: tuple[Row, ...]


class Sheet(Frozen):
    owner: Handle
    is_character: bool
    keeper: Handle | None
    concept: str
    balances: tuple[Balance, ...]
    """Its own, or those of the character's player."""
    conditions: tuple[Reading, ...]
    """What is so of the owner itself, such as a defeat."""
    sections: tuple[Section, ...]
    holdings: "tuple[Sheet, ...]"


def sheets_of(state: State, name: str | None = None) -> list[Sheet]:
    """The sheet of an owner, those of a player, or all. An Element that is held is on its holder's."""
    owners = owners_named(state, name) if name else whole_cast(state)
    return [sheet_of(state, owner) for owner in owners if name or owner.keeper not in state.owners]


def sheet_of(state: State, owner: Owner) -> Sheet:
    readings = view_of(state).readings(state, owner)
    if state.characters_hold_accounts:
        holders = [owner.handle] if owner.id in state.character_accounts else []
    else:
        holders = [state.players[owner.keeper].handle] if owner.keeper in state.players else []
    return Sheet(
        owner.handle,
        owner.is_character,
        keeper_of(state, owner),
        owner.concept,
        balances(state, holders),
        tuple(reading for reading in readings if reading.part is None),
        tuple(_sections([reading for reading in readings if reading.part])),
        tuple(sheet_of(state, held) for held in state.owners.kept_by(owner.id)),
    )


def sheets_unlike(before: State, after: State) -> Iterator[str]:
    """The ids of the owners whose sheets may differ, and of their holders."""
    for key in {*owners_unlike(before, after), *owners_unlike(after, before)}:
        yield key
        yield from (state.owners[key].keeper or "" for state in (before, after) if key in state.owners)


def _sections(readings: list[Reading]) -> Iterator[Section]:
    ids = {reading.part.id for reading in readings if reading.part}
    rows: dict[str, list[Row]] = {}
    under: dict[str | None, list[Reading]] = {}
    for reading in readings:
        under.setdefault(reading.under, []).append(reading)
    for reading in readings:
        if reading.part and reading.under not in ids:
            under_it = tuple(under.get(reading.part.id, ()))
            rows.setdefault(reading.section, []).append(Row(reading, under_it))
    return (Section(Message(key), tuple(found)) for key, found in rows.items())

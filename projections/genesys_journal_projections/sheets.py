"""Sheets, as functions of a state. What is on one is the game's to say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from genesys_journal import Handle, JournalError, Message, State
from genesys_journal.model.names import exactly, fold, matching, nearest
from genesys_journal.model.state import Owner, Player
from genesys_journal.rules.readings import Reading
from genesys_journal.table.cast import keeper_of
from genesys_journal_projections.changes import Balance, balances


@dataclass(frozen=True, slots=True)
class Row:
    reading: Reading
    under_it: tuple[Reading, ...]


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    """The catalogue key of its heading."""
    rows: tuple[Row, ...]

    @property
    def heading(self) -> Message:
        return Message(self.key)


@dataclass(frozen=True, slots=True)
class Sheet:
    owner: Handle
    is_character: bool
    keeper: Handle | None
    concept: str
    balances: tuple[Balance, ...]
    """Its own, or those of the character's player."""
    conditions: tuple[Reading, ...]
    """What is so of the owner itself, such as a defeat."""
    sections: tuple[Section, ...]
    holdings: tuple[Sheet, ...]


def sheets_of(state: State, name: str | None = None) -> list[Sheet]:
    """The sheet of an owner, those of a player, or all. An Element that is held is on its holder's."""
    owners = owners_named(state, name) if name else [o for o in cast(state) if o.keeper not in state.owners]
    return [sheet_of(state, owner) for owner in owners]


def sheet_of(state: State, owner: Owner) -> Sheet:
    readings = state.game.readings(state, owner)
    return Sheet(
        owner.handle,
        owner.is_character,
        keeper_of(state, owner),
        owner.concept,
        balances(state, _holders_on(state, owner)),
        tuple(reading for reading in readings if reading.part is None),
        tuple(_sections([reading for reading in readings if reading.part])),
        tuple(sheet_of(state, held) for held in state.owners.kept_by(owner.id)),
    )


def cast(state: State, among: Iterable[str] | None = None) -> list[Owner]:
    """The players' characters, then the Mesa's, then the Elements."""
    owners = [state.owners[key] for key in (state.owners if among is None else state.owners.in_order(among))]
    return sorted(owners, key=lambda o: (not o.is_character, o.keeper not in state.players))


def owners_named(state: State, typed: str) -> list[Owner]:
    """The owner that a name means, and any secret twin; or else the characters of the player so named."""
    owners, players = state.owners.named_like(typed), state.players.values()
    found: Sequence[Owner | Player] = matching(typed, owners)
    if not found or (exactly(typed, players) and not exactly(typed, owners)):
        found = matching(typed, players)
    if len(found) > 1:
        raise JournalError("refusal.ambiguous", typed=typed, names=[thing.name for thing in found])
    if not found:
        names = [owner.name for owner in cast(state)] + [player.name for player in players]
        guess = nearest(typed, names)
        key = "unknown_near" if guess else "unknown" if names else "unknown_none"
        some = names if len(names) <= 12 else [*names[:11], "…"]
        raise JournalError(f"refusal.{key}", typed=typed, kind=Message("sheet.kind"), guess=guess, names=some)
    if isinstance(found[0], Player):
        return state.owners.kept_by(found[0].id)
    return [owner for owner in owners if fold(owner.name) == fold(found[0].name)]


def _holders_on(state: State, owner: Owner) -> list[Handle]:
    if state.game.characters_hold_accounts:
        return [owner.handle] if owner.id in state.character_accounts else []
    return [state.players[owner.keeper].handle] if owner.keeper in state.players else []


def _sections(readings: list[Reading]) -> Iterator[Section]:
    ids = {reading.part.id for reading in readings if reading.part}
    rows: dict[str, list[Row]] = {}
    for reading in readings:
        if reading.part and reading.under not in ids:
            under_it = tuple(other for other in readings if other.under == reading.part.id)
            rows.setdefault(reading.section, []).append(Row(reading, under_it))
    return (Section(key, tuple(found)) for key, found in rows.items())

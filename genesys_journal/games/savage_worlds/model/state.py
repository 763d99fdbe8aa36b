"""A Savage Worlds table at one moment."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from genesys_journal.games.savage_worlds.model.cards import Deck
from genesys_journal.games.savage_worlds.model.runners import Chase
from genesys_journal.games.savage_worlds.model.sheet import EXTRA, SECTIONS, WILD_CARD
from genesys_journal.model.names import Handle, Part
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import Keyword
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit import Section, SheetState


@dataclass(frozen=True, slots=True)
class Outcome:
    total: int
    success: bool
    raises: int


@dataclass
class SavageState(SheetState):
    game_name: ClassVar[str] = "savage-worlds"
    sections: ClassVar[tuple[Section, ...]] = SECTIONS

    table_deck: Deck = field(default_factory=Deck)
    mesa_deck: Deck = field(default_factory=Deck)
    """For secret lines. In the players' state it is always whole."""
    chase: Chase | None = None
    escaped: tuple[Handle, ...] = ()
    """From the latest chase."""
    shaken: dict[str, bool] = field(default_factory=dict)
    outcome: Outcome | None = None
    """Of the latest trait roll."""

    @property
    def running(self) -> Chase:
        assert self.chase
        return self.chase

    def change(self, owner: Handle, **changes: Any) -> None:
        self.chase = self.running.changed(owner, **changes)

    def deck(self, secret: bool) -> Deck:
        return self.mesa_deck if secret else self.table_deck

    def put_deck(self, secret: bool, deck: Deck) -> None:
        if secret:
            self.mesa_deck = deck
        else:
            self.table_deck = deck

    def has(self, owner: Handle, word: Keyword) -> bool:
        return self.stat(owner, word) is not None

    def die(self, trait: Part) -> int:
        stat = self.stat(trait.owner, trait)
        assert stat
        return stat.number

    def is_wild_card(self, owner: Handle) -> bool:
        """A player's character is one, unless its sheet says otherwise."""
        is_played = self.owners[owner.id].keeper in self.players
        return self.has(owner, WILD_CARD) or (is_played and not self.has(owner, EXTRA))

    def reads_alike(self, other: Self, owner: str) -> bool:
        mine, theirs = (
            (s.chase, s.sheets.get(owner), owner in s.shaken, owner in s.owners) for s in (self, other)
        )
        return mine == theirs

    def owners_unlike(self, other: Self) -> Iterable[str]:
        runners = [r.owner.id for state in (self, other) if state.chase for r in state.chase.runners]
        return self.owners.in_order([*super().owners_unlike(other), *runners, *self.shaken, *other.shaken])

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self.shaken.pop(owner.id, None)
        self.chase = self.chase and self.chase.without(owner)

    def unveil(self, public: Owner, secret: Owner | None) -> None:
        super().unveil(public, secret)
        if secret:
            self.shaken.pop(secret.id, None)


SavageTurn = Turn[SavageState]

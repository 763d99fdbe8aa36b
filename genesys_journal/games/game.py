"""A game is one value. The journal and the notation know no more of it than this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn

from genesys_journal.core import Event, Handle, Message, Owner, Part, Refused, State
from genesys_journal.core.registry import import_game

from .offers import Taps
from .suggestions import Suggestions
from .turn import Turn

if TYPE_CHECKING:
    from .command import Command

Pay = Callable[[Turn[Any], Handle, Handle, int, str], None]
"""Moves an amount from one account to another, for a cause."""


def refuse_payment(*_: object) -> NoReturn:
    raise Refused("refusal.no_currency")


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """It needs a name, a state and its verbs. The defaults are those of a game that has no such thing."""

    name: str
    title: str = ""
    """What people call it, if that is not its name."""
    state: type[State]
    subjects: Mapping[str, tuple[type[Command], ...]]
    """Its verbs, under the catalogue keys of the headings that help gives them."""
    settings: tuple[type[Command], ...] = ()
    """What may follow `contract`."""
    facts: tuple[type[Command], ...] = ()
    """What may follow `expect`."""
    pay: Pay = refuse_payment
    """For the first of its state's currencies."""
    pay_others: Mapping[str, Pay] = field(default_factory=dict)
    starting_balance: Callable[[Any], int] = lambda state: 0
    disclose: Callable[[Any, Owner, Part | None], list[str]] = lambda state, owner, part: []
    """The public lines that say how an owner stands, if it is secret, and declare one part of its sheet."""
    awaiting: Callable[[Any], list[Message]] = lambda state: []
    """What waits for somebody's answer."""
    advice: Callable[[Any, Sequence[Event]], list[Message]] = lambda state, events: []
    """What the table may want to type after these events."""
    turn_order: Callable[[Any], list[Message]] = lambda state: []
    """Who acts in which order, first to last, while there is one."""
    suggestions: type[Suggestions[Any]] = Suggestions
    """What completion offers for the game's own slots, and what it puts first."""
    taps: Taps = field(default_factory=Taps)
    """What each person may do now from a page."""

    @property
    def verbs(self) -> tuple[type[Command], ...]:
        return tuple(verb for verbs in self.subjects.values() for verb in verbs)


def load_game(name: str) -> Game:
    game: Game = import_game(name).GAME
    return game


def game_of(state: State) -> Game:
    return load_game(state.game_name)


def title_of(name: str) -> str:
    return load_game(name).title or name

"""What only a game can tell the audit: why a movement was made, under which rule, and what came of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from genesys_journal.core.hidden import TakenBack

if TYPE_CHECKING:
    from genesys_journal import Event, Message, Step, Transfer


@dataclass(frozen=True, slots=True)
class Rule:
    text: Message
    is_house: bool = False
    """Ours, where the book is silent or unclear."""


@dataclass(frozen=True, slots=True)
class Effect:
    """Something that an entry's movements brought about, in that entry or a later one."""

    entry: str
    text: Message
    decisive: bool | None = None
    """For a roll: whether it would have ended the other way without them."""


class Accounting:
    def __init__(
        self,
        words: Callable[[Transfer, Sequence[Event]], Message],
        rules: Callable[[Transfer, Sequence[Event]], Iterable[Rule]],
        effects: Callable[[Step, Iterator[Step]], Iterable[Effect]],
        refusals: frozenset[str] = frozenset(),
    ) -> None:
        self._words, self._rules = words, rules
        self.effects = effects
        """What an entry bought. It is given the later steps, and reads no more of them than it needs."""
        self.refusals = refusals
        """The causes by which a player pays to say no. Tables argue about them, so the audit lists them."""

    def words(self, move: Transfer, events: Sequence[Event]) -> Message:
        """A movement among its entry's events, with no subject: "evoked Força: Briga from Fair to Good"."""
        return move.reason() if _is_a_trace(events) else self._words(move, events)

    def rules(self, move: Transfer, events: Sequence[Event]) -> Iterable[Rule]:
        """What it was made under, with the arithmetic filled in."""
        return () if _is_a_trace(events) else self._rules(move, events)


def _is_a_trace(events: Sequence[Event]) -> bool:
    """Players no longer see what such a movement paid for."""
    return any(isinstance(event, TakenBack) for event in events)


NO_ACCOUNTING = Accounting(
    lambda move, events: move.reason(), lambda move, events: (), lambda step, later: ()
)
"""Each movement is told by its cause alone."""

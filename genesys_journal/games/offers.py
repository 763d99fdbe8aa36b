"""What a game tells the pages: who may use which verb, what waits for whom, and how a fight stands."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from itertools import islice
from typing import Any, Self

from genesys_journal.core import MESA, Event, Frozen, Handle, Keyword, Message, Owner, Part, State
from genesys_journal.notation.tokens import QUOTES, quote

SMALL_CAST = 40
OTHERS_ON_STAGE = 15
SHEET, PLEDGE = "sheet", "pledge"
"""The two forms that are no verb's."""


class Offer(Frozen):
    """A button: a form with some answers in it."""

    form: Keyword | str
    """A verb, or `SHEET`."""
    answers: Mapping[str, str] = field(default_factory=dict)
    label: object = None
    """If it is not the form's title."""
    players: Sequence[Handle] = ()
    """Whose it is. The Mesa has everyone's, for a table without phones."""
    entry: str | None = None
    """It stands beside this entry in the story. With no entry, it is always at hand."""
    lead: Message | None = None
    """What it answers."""
    at_once: bool = False
    """One tap records it, if it lacks no answer."""
    urgent: bool = False
    """The table waits for it, so it stays in sight, and completion puts it first."""
    owner: Handle | None = None
    """Of whom it is awaited."""
    pooled: int = 0
    """A price that its players pay together. Its verb is then written `VERB PLAYER AMOUNT, … on ENTRY`."""

    @classmethod
    def to(cls, state: State, who: Handle, verb: Keyword, lead: Message, entry: str | None = None) -> Self:
        """A verb that the table awaits of an owner, for whoever plays that one."""
        answers, players = {"who": quote(state.name_of(who))}, [state.controller(who) or MESA]
        return cls(verb, answers, players=players, entry=entry, lead=lead, urgent=True, owner=who)


class PendingAttack(Frozen):
    entry: str
    attacker: Handle
    target: Handle
    force: Message

    @property
    def lead(self) -> Message:
        return Message("web.board.attack", it=self)


class Fight(Frozen):
    order: Sequence[Handle] = ()
    due: Handle | None = None
    """Whose turn it is."""
    attacks: Sequence[PendingAttack] = ()
    intents: Mapping[Handle, str] = field(default_factory=dict)
    is_out: Callable[[Handle], bool] = lambda owner: False


Recent = Callable[[], Iterable[Event]]
"""The events of the last entries, the latest first."""
Tapped = tuple[Sequence[Keyword], Mapping[str, str]]
"""The verbs for something on a sheet, the likeliest first, and the answers that they start with."""


class Taps(Frozen, eq=False, kw_only=True):
    """A game that says nothing still has a form for each verb, and the rest of the page."""

    usual: Sequence[Keyword] = ()
    """The verbs that are always at hand."""
    players: Sequence[Keyword] = ()
    """Those that a player may use. Their forms say which fields must be the player's own."""
    offers: Callable[[Any, Recent], Iterable[Offer]] = lambda state, recent: ()
    from_sheet: Callable[[Any, Owner, Part | None], Tapped] = lambda state, owner, part: ((), {})
    fight: Callable[[Any], Fight] = lambda state: Fight()
    sheet: str = "character <name> [of <player!>] [-- <concept:text>]"
    """The sheet builder, as a template of several lines."""
    dice: str = "d6"
    """What a free roll starts with."""
    opening: Message | None = None
    """A line that a campaign needs if it is to start from a page."""
    chance: Callable[[Sequence[Event]], float | None] = lambda events: None
    """The exact odds of the roll among these events, had its dice not been thrown."""
    actors: Callable[[Any, Sequence[Event]], Iterable[Handle | None]] = lambda state, events: ()
    """The players for whom some events act, as a second check on a player's line. None is the Mesa."""
    owed: frozenset[str] = frozenset()
    """Causes of payments that the rules make between others on one player's action."""
    returned: frozenset[str] = frozenset()
    """Causes by which the Mesa only gives back what was paid."""
    shuts_out: Callable[[Any, Sequence[Event]], bool] = lambda state, events: False
    """Whether these events end a contest that somebody could still have joined."""

    def pool(self, state: State, entry: str) -> Offer | None:
        return next((it for it in self.offers(state, tuple) if it.pooled and it.entry == entry), None)


def on_stage(state: State, named: Iterable[Handle]) -> list[Owner]:
    """The players' characters and the others named last, or all of a small cast, without what they hold."""
    owners = state.owners
    if len(owners) <= SMALL_CAST:
        found = [owner for owner in owners.values() if owner.keeper not in owners]
        return sorted(found, key=lambda owner: (owner.keeper is None, not owner.is_character))
    latest = (owners[handle.id] for handle in reversed(list(named)) if handle.id in owners)
    holders = (owners.get(owner.keeper or "", owner) for owner in latest)
    others = islice(dict.fromkeys(owner for owner in holders if owner.keeper is None), OTHERS_ON_STAGE)
    # By name, so that the sheets stay where they are from one entry to the next.
    return state.played() + sorted(others, key=lambda owner: owner.name)


def phrase(text: str) -> str:
    """A text in quotes, which nothing in it can close."""
    return '"' + re.sub(f"[{QUOTES}]", "'", text) + '"'

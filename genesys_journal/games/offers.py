"""What a person can do with a tap. A page sends an offer's id and its answers, and never any notation."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Literal

from genesys_journal.core import Event, Frozen, Handle, JournalError, Message, Owner, State
from genesys_journal.notation.tokens import QUOTES, tidy

TEXT_CHARACTERS = 500
SMALL_CAST = 40
OTHERS_ON_STAGE = 15

Answers = Mapping[str, Any]
Words = Sequence[object]
"""Texts, and whatever a `Voice` can say, such as keywords and levels."""
Cast = Callable[[], list[Owner]]
"""The owners on stage, found only when a form needs them."""
Pledges = dict[str, dict[Handle, int]]
"""By the entry that they are about: what each player has promised to pay."""


class Option(Frozen):
    """A choice in a field. Its `value` never reaches the page."""

    id: str
    label: object
    value: object
    group: object = None


class Field(Frozen):
    name: str
    label: Message
    kind: Literal["list", "chips", "text", "dice"]
    options: Sequence[Option] = ()
    default: str = ""
    required: bool = False
    when: tuple[str, ...] = ()
    """Another field, and the answers to it that call for this one. With none listed, any will do."""
    tucked: bool = False
    """Seldom needed, so it is collapsed at first."""


class Offer(Frozen):
    """A button, with the form that it opens if it has `fields`."""

    id: str
    label: Message
    words: Callable[[Answers], Words | None]
    """Makes the line from the answers, or None if there is none yet."""
    fields: Callable[[], Sequence[Field]] | None = None
    entry: str | None = None
    """It stands beside this entry in the story. With no entry, it is always at hand."""
    lead: Message | None = None
    """What it answers."""
    urgent: bool = False
    """The table waits for it, so it stays in sight."""
    icon: str = ""


class Taps(Frozen):
    """What a game adds to the live table. A game that adds nothing still gets the rest of the page."""

    for_player: Callable[[Any, Handle, Pledges, Cast], Iterable[Offer]] = lambda *arguments: ()
    for_mesa: Callable[[Any], Iterable[Offer]] = lambda state: ()
    actors: Callable[[Any, Sequence[Event]], Iterable[Handle | None]] = lambda state, events: ()
    """The players for whom an entry acts. None is the Mesa."""
    owed: frozenset[str] = frozenset()
    """Causes of payments that the rules take from one player on another's action."""
    pledges_standing: Callable[[Any, Pledges], Pledges] = lambda state, pledges: {}


def answers(offer: Offer, sent: Mapping[str, str]) -> Answers:
    """Each choice becomes the value of an option that is on offer now, so it can name nothing else."""
    found: dict[str, Any] = {}
    fields = offer.fields() if offer.fields else ()
    sent = {field.name: sent.get(field.name, field.default) for field in fields}
    for field in fields:
        if field.when:
            answer = sent[field.when[0]]
            if not answer or (field.when[1:] and answer not in field.when[1:]):
                continue
        found[field.name] = _answer(field, sent[field.name])
    return found


def on_stage(state: State, named: Iterable[Handle]) -> list[Owner]:
    """The players' characters and the others named last, or all of a small cast, without what they hold."""
    owners = state.owners
    if len(owners) <= SMALL_CAST:
        found = [owner for owner in owners.values() if owner.keeper not in owners]
        return sorted(found, key=lambda owner: (owner.keeper is None, not owner.is_character))
    latest = (owners[handle.id] for handle in reversed(list(named)) if handle.id in owners)
    holders = (owners.get(owner.keeper or "", owner) for owner in latest)
    others = islice(dict.fromkeys(owner for owner in holders if owner.keeper is None), OTHERS_ON_STAGE)
    played = [owner for player in state.players for owner in owners.kept_by(player)]
    # By name, so that the sheets stay where they are from one entry to the next.
    return played + sorted(others, key=lambda owner: owner.name)


def phrase(text: str) -> str:
    """A text in quotes, which nothing in it can close."""
    return '"' + re.sub(f"[{QUOTES}]", "'", text) + '"'


def free_text(text: str) -> Words:
    return ("--", text) if text else ()


def _answer(field: Field, sent: str) -> object:
    if field.kind == "text":
        if len(sent) > TEXT_CHARACTERS:
            raise JournalError("web.refused.long", field=field.label, limit=TEXT_CHARACTERS)
        text = " ".join(tidy(sent).split())
        if field.required and not text:
            raise JournalError("web.refused.empty", field=field.label)
        return text
    if field.kind == "dice" and re.fullmatch(r"([-+0]{4})?", sent):
        return sent
    for option in field.options:
        if option.id == sent:
            return option.value
    raise JournalError("web.refused.choice", field=field.label)

"""What one record of Foundry's says: its words, its rolls, and who may read them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from operator import attrgetter

from genesys_journal.chat.foundry.markup import (
    inline_rolls,
    is_laid_out,
    shown_and_hidden,
    take_drawn_rolls,
    words,
)
from genesys_journal.chat.foundry.records import listed, number, string
from genesys_journal.chat.foundry.rolls import fatex_roll, only_restates, spelling, stored_roll
from genesys_journal.chat.log import ChatLog, ChatMessage, ChatRoll, Manner
from genesys_journal.chat.loose_json import Record, within
from genesys_journal.chat.markup import Element

_OUT_OF_CHARACTER, _IN_CHARACTER, _EMOTE = 1, 2, 3
_MARKED_AS_TABLE_TALK = re.compile(r"\(\(|[(\[]ooc\b|ooc\s*:|\(off\)|\[off\]|off\s*:", re.I)


def messages_of(record: Record, envelope: ChatMessage, log: ChatLog) -> Iterator[ChatMessage]:
    """The message, and after it a private one for its secret blocks. Counts unread rolls in `log`."""
    content, hidden = shown_and_hidden(string(record.get("content")))
    flavor, hidden_flavor = shown_and_hidden(string(record.get("flavor")))
    stored = _stored_rolls(record, content)
    secret_text = ""
    secret_rolls: tuple[ChatRoll, ...] = ()
    if hidden.children or hidden_flavor.children:
        hidden.children[:0] = hidden_flavor.children
        secret_text, secret_rolls = _said(hidden, Element(""), [], log)
        secrets = set(map(_whole, secret_rolls))
        stored = [roll for roll in stored if isinstance(roll, str) or _whole(roll) not in secrets]
    text, rolls = _said(content, flavor, stored, log)
    manner = _manner(record, content, text)
    message = replace(envelope, manner=manner, text=text, rolls=rolls, is_private=_is_private(record))
    yield message
    if secret_text or secret_rolls:
        yield secret_part(message, secret_text, secret_rolls)


def secret_part(message: ChatMessage, text: str, rolls: tuple[ChatRoll, ...] = ()) -> ChatMessage:
    return replace(message, id=f"{message.id}:secret", text=text, rolls=rolls, is_private=True)


def _is_private(record: Record) -> bool:
    return record.get("whisper") not in (None, []) or record.get("blind") not in (None, False)


def _stored_rolls(record: Record, content: Element) -> list[ChatRoll | str]:
    if stored := [roll for roll in listed(record.get("rolls") or record.get("roll")) if roll]:
        return [stored_roll(roll) for roll in stored]
    if not (fatex := listed(within(record, "flags", "fatex", "chatCard", "rolls"))):
        return []
    totals = [number(total.text()) for total in content.find_all("fatex-roll__total")]
    stated = totals if len(totals) == len(fatex) else [None] * len(fatex)
    rolls = [fatex_roll(roll, total) for roll, total in zip(fatex, stated, strict=True)]
    if all(isinstance(roll, ChatRoll) for roll in rolls):
        for drawn in (*content.find_all("fatex-roll"), *content.find_all("fatex-headline")):
            drawn.children.clear()
    return rolls


def _said(
    content: Element, flavor: Element, stored: list[ChatRoll | str], log: ChatLog
) -> tuple[str, tuple[ChatRoll, ...]]:
    inline = [*inline_rolls(flavor), *inline_rolls(content)]
    drawn = [*take_drawn_rolls(flavor), *take_drawn_rolls(content)]
    unread = [roll for roll in stored if isinstance(roll, str)]
    log.unread_rolls += len(unread) + sum(isinstance(roll, str) for roll in inline)
    if not stored:
        log.unread_rolls += drawn.count(None)

    main = [roll for roll in stored if isinstance(roll, ChatRoll)]
    # An invoke changes the stored total alone, and a system may draw a formula in its own way.
    main += _not_among(main, list(filter(None, drawn)), _whole, attrgetter("formula"), attrgetter("total"))
    asides = _not_among(main, [roll for roll in inline if isinstance(roll, ChatRoll)], _whole)
    heading, body = words(flavor), words(content)
    if only_restates(heading, main):
        heading = ""
    if only_restates(body, main or asides) or (main and body == heading):
        body = ""
    rolls = [*(_with_purpose(roll, heading) for roll in main), *(_with_purpose(roll, "") for roll in asides)]
    if main or body.startswith(heading):
        heading = ""
    return " — ".join(filter(None, (heading, body, *unread))), tuple(rolls)


def _not_among(
    known: list[ChatRoll], shown: list[ChatRoll], *likenesses: Callable[[ChatRoll], Hashable]
) -> list[ChatRoll]:
    """A card often shows the very rolls that its message stores. Each pairs off with one at most."""
    for likeness in likenesses:
        if known and shown:
            known, shown = _without(known, shown, likeness), _without(shown, known, likeness)
    return shown


def _without(
    rolls: list[ChatRoll], others: list[ChatRoll], likeness: Callable[[ChatRoll], Hashable]
) -> list[ChatRoll]:
    twins = Counter(map(likeness, others))
    left = []
    for roll in rolls:
        twins[key := likeness(roll)] -= 1
        if twins[key] < 0:
            left.append(roll)
    return left


def _whole(roll: ChatRoll) -> Hashable:
    return spelling(roll.formula), roll.total


def _with_purpose(roll: ChatRoll, heading: str) -> ChatRoll:
    if not heading and not roll.purpose:
        return roll
    return replace(roll, purpose=heading or words(shown_and_hidden(roll.purpose)[0]))


def _manner(record: Record, content: Element, text: str) -> Manner:
    # From v12 `type` names a subtype, and the number is in `style`.
    style = record.get("style", record.get("type"))
    if style == _EMOTE or record.get("emote") is True:
        return "action"
    if within(record, "flags", "narrator-tools", "type") in ("narration", "description"):
        return "narration"
    if style not in (_OUT_OF_CHARACTER, _IN_CHARACTER) and text and is_laid_out(content):
        return "card"
    return spoken_manner(text)


def spoken_manner(text: str) -> Manner:
    """Foundry calls all that is typed without a token out of character, so only the writer's mark tells."""
    return "table_talk" if _MARKED_AS_TABLE_TALK.match(text) else "speech"

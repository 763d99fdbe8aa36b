"""What one record of Foundry's says: its words, its rolls, and who may read them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import replace
from operator import attrgetter

from ..common.log import ChatLog, ChatMessage, ChatRoll, Manner
from ..common.loose_json import Record, as_record, decoded, number, string, within
from ..common.markup import Element, parse
from .cards import DrawnRolls, inline_rolls, is_laid_out, looks_like_a_roll, shown_and_hidden, words
from .rolls import fatex_roll, listed, only_restates, roll_data, spelling, stored_roll

_OUT_OF_CHARACTER, _IN_CHARACTER, _EMOTE = 1, 2, 3
_MARKED_AS_TABLE_TALK = re.compile(r"\(\(|[(\[]ooc\b|ooc\s*:|\(off\)|\[off\]|off\s*:", re.I)
_KNOWN_TO_ALL = ("", "common", "comum")
Likeness = Callable[[ChatRoll], Hashable]


def messages_of(record: Record, envelope: ChatMessage, log: ChatLog) -> list[ChatMessage]:
    """The message, and after it a private one for what players are not shown. `log` gets the counts."""
    content, hidden = shown_and_hidden(string(record, "content"))
    flavor, hidden_flavor = shown_and_hidden(string(record, "flavor"))
    hidden[:0] = list(hidden_flavor)
    stored = _stored_rolls(record, content)
    # Lancer and Pathfinder mark so the damage that was undone.
    is_struck = len(content.take("strikethrough", "reverted")) > 0
    is_undone = is_struck and not (content.line() or stored or hidden.line())
    if is_undone or within(record, "flags", "pf2e", "appliedDamage", "isReverted"):
        log.skip("foundry.skipped.taken_back")
        return []
    veiled: list[ChatRoll | str] = []
    # Pathfinder then shows players nothing of a roll but its total.
    if any(within(decoded(it), "options", "showBreakdown") is False for it in roll_data(record)):
        stored, veiled = veiled, stored
        # Players get the totals as words, so that the rolls count once, in the secret part.
        read = [roll for roll in veiled if isinstance(roll, ChatRoll)]
        hidden.extend(flavor.take("modifiers"))
        if not only_restates(content.line(), read):
            hidden.append(deepcopy(content))
        content.rewrite(", ".join(str(roll.total) for roll in read))
    secret_text, secret_rolls = "", tuple[ChatRoll, ...]()
    if len(hidden) or veiled:
        secret_text, secret_rolls = _said(hidden, flavor if veiled else parse(""), veiled, log)
        secrets = set(map(_whole, secret_rolls))
        stored = [roll for roll in stored if isinstance(roll, str) or _whole(roll) not in secrets]
    text, rolls = _said(content, flavor, stored, log)
    manner = "card" if veiled else _manner(record, content, text)
    message = replace(envelope, manner=manner, text=text, rolls=rolls, is_private=_is_private(record))
    return message.with_secret(secret_text, secret_rolls)


def _is_private(record: Record) -> bool:
    """Polyglot scrambles a message for those who lack its language."""
    language = string(record, "flags", "polyglot", "language").casefold()
    is_whispered = record.get("whisper") not in (None, []) or record.get("blind") not in (None, False)
    return is_whispered or language not in _KNOWN_TO_ALL


def _stored_rolls(record: Record, content: Element) -> list[ChatRoll | str]:
    if stored := roll_data(record):
        # Better Rolls stores a roll of 0 in the place of those that it draws.
        return [roll for roll in map(stored_roll, stored) if isinstance(roll, str) or roll.formula != "0"]
    # Each fork of FateX keeps the same card under its own name.
    cards = (within(flags, "chatCard", "rolls") for flags in as_record(record.get("flags")).values())
    if not (fatex := listed(next(filter(None, cards), None))):
        return []
    totals = [number(total.line()) for total in content.find_all("fatex-roll__total")]
    stated = totals if len(totals) == len(fatex) else [None] * len(fatex)
    rolls = [fatex_roll(roll, total) for roll, total in zip(fatex, stated, strict=True)]
    if all(isinstance(roll, ChatRoll) for roll in rolls):
        content.take("fatex-roll", "fatex-headline")
    return rolls


def _said(
    content: Element, flavor: Element, stored: list[ChatRoll | str], log: ChatLog
) -> tuple[str, tuple[ChatRoll, ...]]:
    cards = [part for part in (flavor, content) if any(it.get("class") for it in part.descendants())]
    inline = [roll for card in cards for roll in inline_rolls(card)]
    main = [roll for roll in stored if isinstance(roll, ChatRoll)]
    drawn = DrawnRolls(main)
    for card in cards:
        drawn.take_from(card)
    unread = [roll for roll in stored if isinstance(roll, str)]
    missed = max(len(unread), drawn.unread) + sum(isinstance(roll, str) for roll in inline)
    may_hold_one = content in cards and not (main or drawn.rolls or inline)
    log.unread_rolls += missed or (may_hold_one and looks_like_a_roll(content))

    # An invoke changes the stored total alone, and a system may draw a formula in its own way.
    main += _not_among(main, drawn.rolls, _whole, attrgetter("formula"), attrgetter("total"))
    if main and drawn.discarded:
        main[0] = main[0].discarding(drawn.discarded)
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


def _not_among(known: list[ChatRoll], shown: list[ChatRoll], *likenesses: Likeness) -> list[ChatRoll]:
    """A card often shows the very rolls that its message stores. Each pairs off with one at most."""
    for likeness in likenesses:
        if known and shown:
            known, shown = _without(known, shown, likeness), _without(shown, known, likeness)
    return shown


def _without(rolls: list[ChatRoll], others: list[ChatRoll], likeness: Likeness) -> list[ChatRoll]:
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
    return replace(roll, purpose=" ".join((heading or words(shown_and_hidden(roll.purpose)[0])).split()))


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

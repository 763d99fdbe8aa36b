"""Foundry VTT's "Export Chat Log": a header and a body for each message, and hyphens between messages."""

import datetime as dt
import re
import unicodedata
from dataclasses import replace

from genesys_journal.core import FUDGE, Message
from ..common.log import HEAD, ChatDice, ChatLog, ChatMessage, ChatRoll, counted, digest_of, refusal
from ..common.loose_json import number
from ..common.rolls import LABEL
from .cards import shown_and_hidden, with_link_labels, words
from .message import spoken_manner
from .reader import TOOL
from .rolls import only_restates, spelling

# Saved in an encoding that lacks it, the narrow space before PM becomes a question mark.
_HEADER = re.compile(
    r"\[(?P<stamp>(\d\d?)/(\d\d?)/(\d{4}),?\s(\d\d?):(\d\d)(?::(\d\d))?[\s?]?(?P<half>[AaPp][Mm])?)\](?P<alias>.*)"
)
_START_OF_A_HEADER = re.compile(r"\[\d\d?/\d\d?/\d[^\]]*")
_CUT_HEADER = re.compile(r"\[(?:\d[\d/,:\s?APM]*)?")
_SEPARATOR = "-" * 27
_CUT_SEPARATOR = re.compile("-{4,26}")  # People type up to three.
_FORMULA = re.compile(r"[-+({\s]*+(?:\d|d[\dfc%]|[a-z]+\()", re.I)
_DICE = re.compile(r"(?<![a-z])d(?:\d|[fc](?![a-z]{3})|\()", re.I)
_PLAIN_DICE = re.compile(r"(\d{0,6})d([1-9]\d{0,8}|f)", re.I)
_OPERATOR = re.compile(r"[-+*/]")
_FIGURES = re.compile(r"(?>(?:[-+*/(){},.\d\s]++|(?<![a-z])d(?:f|\d+)[a-z<>=]*+)+)", re.I)
_TAG = re.compile(r"<[a-z][^<>]*>")


def recognises(text: str) -> bool:
    lines = [line for line in map(str.strip, text[:HEAD].split("\n")) if line]
    if lines[:1] == [_SEPARATOR]:
        del lines[0]
    if not lines or not _HEADER.match(lines[0]):
        return False
    # Messengers export such headers too, one after another.
    return _SEPARATOR in lines or not any(map(_HEADER.match, lines[1:]))


def read(text: str) -> ChatLog:
    log = ChatLog(TOOL, marks_whispers=False)
    undated = 0
    for header, body in counted(_blocks(text)):
        time, alias = _time(header), header["alias"].strip()
        undated += time is None
        parts = (time.isoformat() if time else header["stamp"], alias, " ".join(body))
        identity = unicodedata.normalize("NFC", "\n".join(" ".join(part.split()) for part in parts))
        digest = digest_of(identity)

        envelope = ChatMessage(f"foundry-text:{digest}:{log.copy_number(digest)}", time, alias)
        log.messages += _messages(body, envelope, log)
    if undated:
        log.warnings.append(Message("foundry.undated", count=undated))
    return log


def _blocks(text: str) -> list[tuple[re.Match[str], list[str]]]:
    """Hyphens part two messages only before a header: anywhere else, somebody typed them."""
    lines = [(at, line) for at, line in enumerate(map(str.strip, text.split("\n")), 1) if line]
    blocks: list[tuple[re.Match[str], list[str]]] = []
    previous = _SEPARATOR
    for at, line in lines:
        header = _HEADER.match(line) if previous == _SEPARATOR else None
        if header:
            if blocks:
                blocks[-1][1].pop()
            blocks.append((header, []))
        elif previous == _SEPARATOR and at == lines[-1][0] and _CUT_HEADER.fullmatch(line):
            raise refusal("foundry.cut_off", line=at)
        elif blocks and not (previous == _SEPARATOR and _START_OF_A_HEADER.fullmatch(line)):
            blocks[-1][1].append(line)
        elif line != _SEPARATOR:
            raise refusal("foundry.bad_header", line=at)
        previous = line
    if _CUT_SEPARATOR.fullmatch(previous):
        raise refusal("foundry.cut_off", line=lines[-1][0])
    if blocks and previous == _SEPARATOR:
        blocks[-1][1].pop()
    return blocks


def _time(header: re.Match[str]) -> dt.datetime | None:
    month, day, year, hour, minute, second = (int(part or 0) for part in header.groups()[1:7])
    if header["half"] and hour <= 12:
        hour = hour % 12 + (12 if header["half"].upper() == "PM" else 0)
    try:
        # American 24-hour clocks start the day at 24:00.
        return dt.datetime(year, month, day, 0 if hour == 24 else hour, minute, second)
    except ValueError:
        return None


def _messages(body: list[str], envelope: ChatMessage, log: ChatLog) -> list[ChatMessage]:
    rolls, unread = [], []
    while body and (parts := _parts_of_a_roll(body[-1], body[0])):
        formula, subtotals, stated = parts
        line = body.pop()
        if (total := number(stated)) is None:
            unread.append(line)
        else:
            rolls.append(ChatRoll(" ".join(formula.split()), total, _dice(formula, subtotals)))
    log.unread_rolls += len(unread)
    content, flavor = _content_and_flavor(body, rolls)
    purpose = secret = ""
    if flavor:
        purpose, secret = map(words, shown_and_hidden(" ".join(flavor)))
    text = with_link_labels("\n".join([*content, *reversed(unread)]))
    with_purpose = tuple(replace(roll, purpose=" ".join(purpose.split())) for roll in reversed(rolls))
    return replace(envelope, manner=spoken_manner(text), text=text, rolls=with_purpose).with_secret(secret)


def _parts_of_a_roll(line: str, first_line: str) -> list[str] | None:
    parts = line.rsplit(" = ", 2)
    if len(parts) < 3 or not _FORMULA.match(parts[0]):
        return None
    # Without dice it is somebody's arithmetic, unless the total also stands alone, as a roll's does.
    return parts if _DICE.search(parts[0]) or first_line == parts[2] else None


def _content_and_flavor(lines: list[str], rolls: list[ChatRoll]) -> tuple[list[str], list[str]]:
    """Up to v9 the flavor follows the content, as HTML. Later versions leave it out."""
    if not rolls or not lines:
        return lines, []
    formulas = [spelling(roll.formula) for roll in rolls[:20]]
    figures = {line for line in lines if _FIGURES.fullmatch(LABEL.sub("", line))}
    if any(formula in spelling(line) for line in figures for formula in formulas):
        was_bare = only_restates(lines[0], rolls) and figures.isdisjoint(lines[1:])
        lines = [line for line in lines if line not in figures]
    elif was_bare := only_restates(lines[0], rolls):
        lines = lines[1:]
    start = 0 if was_bare else next((at for at, line in enumerate(lines) if _TAG.search(line)), len(lines))
    return lines[:start], lines[start:]


def _dice(formula: str, subtotals: str) -> tuple[ChatDice, ...]:
    """The sum of each plain term, where the terms and the subtotals pair off."""
    terms, values = _OPERATOR.sub(r" \g<0> ", LABEL.sub("", formula)).split(), subtotals.split()
    if len(terms) != len(values):
        return ()
    dice = []
    for term, value in zip(terms, values, strict=True):
        if _OPERATOR.fullmatch(term) and term != value:
            return ()
        if (plain := _PLAIN_DICE.fullmatch(term)) and isinstance(subtotal := number(value), int):
            count, sides = int(plain[1] or 1), int(plain[2]) if plain[2].isdigit() else FUDGE
            dice.append(ChatDice(sides, count=count, sum=subtotal))
    return tuple(it for it in dice if it.count and it.could_fall)

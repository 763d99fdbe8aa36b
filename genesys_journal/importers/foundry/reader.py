"""Foundry VTT's messages as JSON: `messages.db`, `chat.db`, or an export from the console."""

import datetime as dt
import json
from collections import Counter, defaultdict
from dataclasses import replace

from genesys_journal.core import Message
from genesys_journal.core.progress import tracked
from genesys_journal.importers.common.log import EPOCH, ChatDice, ChatLog, ChatMessage, digest_of, in_order
from genesys_journal.importers.common.loose_json import Record, within

from .message import messages_of
from .records import holds_a_message, number, records, string
from .rolls import is_of_fate_core, roll_data

TOOL = "Foundry VTT"
HEAD = 100_000

_YEAR_3000 = 32_503_680_000_000
_TIME_TO_REROLL = dt.timedelta(hours=1)
_FIELDS_OF_A_MESSAGE = frozenset({"content", "flavor", "roll", "rolls", "speaker"})


def recognises(text: str) -> bool:
    return holds_a_message(text[:HEAD])


def read(text: str) -> ChatLog:
    log = ChatLog(TOOL)
    aliases: defaultdict[str, Counter[str]] = defaultdict(Counter)
    nameless: dict[str, None] = {}
    rerolls: dict[tuple[ChatDice, ...], dt.datetime] = {}
    standing = in_order(_standing(text, log).items(), lambda item: _time(item[1]))
    for (key, record), time in tracked("progress.reading_a_log", standing):
        user = _user(record)
        alias = string(within(record, "speaker", "alias")).strip()
        if not alias:
            nameless[user] = None
        elif not within(record, "flags", "core", "nue"):  # Foundry's welcome comes under the GM's id.
            aliases[user][alias] += 1
        envelope = ChatMessage(f"foundry:{key}:{_milliseconds(record)}", time, alias or user)
        messages = list(messages_of(record, envelope, log))
        if messages and any(map(is_of_fate_core, roll_data(record))):
            messages[0] = _unless_told(messages[0], rerolls)
        log.messages += messages
    log.other_names = {user: [name for name, _ in aliases[user].most_common()] for user in nameless if user}
    return log


def _unless_told(message: ChatMessage, rerolls: dict[tuple[ChatDice, ...], dt.datetime]) -> ChatMessage:
    """Fate Core Official writes a reroll's bare dice into the first message, and then posts them again."""
    if len(message.rolls) != 1 or not message.time or not message.rolls[0].formula.isalnum():
        return message
    (roll,) = message.rolls
    told = rerolls.pop(roll.dice, None)
    is_bare = roll.total == sum(face for dice in roll.dice for face in dice.faces)
    if told and is_bare and message.time - told < _TIME_TO_REROLL:
        return replace(message, manner="card", text=roll.purpose, rolls=())
    rerolls[roll.dice] = message.time
    return message


def _standing(text: str, log: ChatLog) -> dict[str, Record]:
    """The file is only ever added to: the last line for an id holds, and may delete it."""
    standing: dict[str, Record] = {}
    copies: Counter[str] = Counter()
    for record in records(text):
        key = string(within(record, "_id"))
        if within(record, "$$deleted"):
            standing.pop(key, None)
            log.skipped[Message("foundry.skipped.deleted")] += 1
        elif not isinstance(record, dict) or _FIELDS_OF_A_MESSAGE.isdisjoint(record):
            log.skipped[Message("foundry.skipped.no_message")] += 1
        else:
            if not key:
                marks = [_user(record), *(string(record.get(field)) for field in ("timestamp", "content"))]
                digest = digest_of(json.dumps(marks))
                copies[digest] += 1
                key = f"{digest}-{copies[digest]}"
            if key in standing:
                log.skipped[Message("foundry.skipped.superseded")] += 1
            standing[key] = record
    return standing


def _time(record: Record) -> dt.datetime | None:
    return EPOCH + dt.timedelta(milliseconds=sent) if (sent := _milliseconds(record)) else None


def _milliseconds(record: Record) -> int:
    sent = number(record.get("timestamp")) or 0
    return int(sent) if 0 < sent < _YEAR_3000 else 0


def _user(record: Record) -> str:
    user = record.get("author") or record.get("user")
    return string(within(user, "name") or within(user, "_id") or user).strip()

"""A Discord channel, as DiscordChatExporter writes it in JSON."""

from __future__ import annotations

import datetime as dt
import json
import re
from collections import Counter
from dataclasses import replace

from genesys_journal import progress
from genesys_journal.chat.discord.message import (
    author_of,
    message_of,
    record_in,
    records_in,
    replied_id,
    text_in,
    time_of,
)
from genesys_journal.chat.log import ChatLog, ChatMessage
from genesys_journal.chat.loose_json import Record, is_cut_off
from genesys_journal.chat.stamps import digest_of, in_order
from genesys_journal.errors import JournalError
from genesys_journal.language import Message

_HEAD = 100_000
_OPENS_WITH_SERVER = re.compile(r'\{\s*+"guild"\s*+:\s*+\{')

_SHAPES = (
    (r'"guild"\s*+:\s*+\{', r'"channel"\s*+:\s*+\{'),
    (r'"messages"\s*+:\s*+\[', r'"author"\s*+:\s*+\{', r'"timestamp"\s*+:\s*+"', r'"content"\s*+:'),
)
_FOUNDRY = (r'"_id"\s*+:', r'"speaker"\s*+:')

# The exporter writes the number of a type for which it has no name.
_SYSTEM_TYPES = {
    "RecipientAdd",
    "RecipientRemove",
    "Call",
    "ChannelNameChange",
    "ChannelIconChange",
    "ChannelPinnedMessage",
    "GuildMemberJoin",
    "ThreadCreated",
    *map(str, range(1, 19)),
}

_COMMAND = re.compile(r"[!/.$&][a-z]|[r&]? ?(?:[0-9]{1,3}#)?\(?[0-9]{0,6}d(?:[0-9%]|f\b)", re.IGNORECASE)
_COMMAND_REACH = 5


def recognises(text: str) -> bool:
    head = text[:_HEAD].lstrip()

    def has(shape: tuple[str, ...]) -> bool:
        return all(re.search(pattern, head) for pattern in shape)

    if not head.startswith("{") or has(_FOUNDRY):
        return False
    return bool(_OPENS_WITH_SERVER.match(head)) or any(map(has, _SHAPES))


def read(text: str) -> ChatLog:
    export = _parsed(text)
    server, channel = record_in(export, "guild"), record_in(export, "channel")
    name = text_in(channel, "name")
    title = f"{text_in(server, 'name')} {name and '#'}{name}".strip()
    log = ChatLog("Discord", title, marks_whispers=False)  # It does not say who may open the channel.
    records = records_in(export, "messages")
    if odd := len(export["messages"]) - len(records):
        log.skipped[Message("discord.skipped.malformed")] = odd
    _add_messages(in_order(records, time_of), log)
    return log


def _parsed(text: str) -> Record:
    advice = Message("discord.how_to_export")
    try:
        # Every whole number that matters here is an id or a type, which are compared as text.
        export = json.loads(text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        if is_cut_off(error):
            raise JournalError("discord.cut_off", line=text.rstrip().count("\n") + 1, advice=advice) from None
        raise JournalError("discord.damaged", line=error.lineno, column=error.colno, advice=advice) from None
    except RecursionError:
        raise JournalError("discord.too_deep", advice=advice) from None
    if not isinstance(export, dict) or not isinstance(export.get("messages"), list):
        raise JournalError("discord.no_messages", advice=advice)
    return export


def _add_messages(records: list[tuple[Record, dt.datetime | None]], log: ChatLog) -> None:
    authors = {text_in(record, "id"): author_of(record) for record, _ in records if text_in(record, "id")}
    places: dict[str, int] = {}
    alike: Counter[str] = Counter()
    for record, time in progress.tracked("progress.reading_a_log", records):
        if text_in(record, "type") in _SYSTEM_TYPES:
            log.skipped[Message("discord.skipped.system")] += 1
            continue
        (message, *secret), unread = message_of(record, _identity(record, time, alike), time, authors)
        log.unread_rolls += unread
        if (message.rolls or unread) and not record.get("interaction"):
            replied = replied_id(record)
            asked = places.get(replied) if replied else _latest_from_roller(message, record, log.messages)
            if asked is not None and _COMMAND.match(log.messages[asked].text):
                log.messages[asked] = replace(log.messages[asked], manner="card")
        places[text_in(record, "id")] = len(log.messages)
        log.messages += (message, *secret)


def _identity(record: Record, time: dt.datetime | None, alike: Counter[str]) -> str:
    instant = time.astimezone(dt.UTC).isoformat(timespec="milliseconds") if time else ""
    if own := text_in(record, "id"):
        return f"{own}@{instant}"
    digest = digest_of(f"{author_of(record)}\n{text_in(record, 'content')}")
    stem = f"{digest}@{instant}"
    alike[stem] += 1
    return f"{stem}#{alike[stem]}"


def _latest_from_roller(roll: ChatMessage, record: Record, earlier: list[ChatMessage]) -> int | None:
    """The place of the message that a roll answers, where the bot did not reply to one."""
    is_anyones = roll.speaker == author_of(record)
    for place in reversed(range(len(earlier))[-_COMMAND_REACH:]):
        if is_anyones or earlier[place].speaker == roll.speaker:
            return place
    return None

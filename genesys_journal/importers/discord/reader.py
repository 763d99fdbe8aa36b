"""A Discord channel, as DiscordChatExporter writes it in JSON. A field of the wrong type counts as absent."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from genesys_journal.core import Message
from ..common.log import HEAD, ChatLog, ChatMessage, Manner, counted, digest_of, in_order, refusal
from ..common.loose_json import Record, as_list, is_cut_off, within
from . import bots
from .markdown import MASK, plain, with_names

CSV = re.compile(r"\A\W*(?:AuthorID\W+)?Author\W+Date\W+Content\W+Attachments", re.I)
_SHAPES = (
    (r'\A\{\s*+"guild"\s*+:\s*+\{',),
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
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_SPOILER_FILE = "[SPOILER_"
_TABLE_TALK = re.compile(r"\(\((?>(?:[^)]++|\)(?!\)))*)\){2,}+\Z|[(\[]?ooc[:)\]]", re.IGNORECASE | re.DOTALL)
_ROLL_COMMAND = re.compile(r"[!/.](?:r{1,3}|roll|multiroll|iterroll)(?:\s|\Z)", re.IGNORECASE)


def recognises(text: str) -> bool:
    head = text[:HEAD].lstrip()
    if not head.startswith("{") or all(re.search(pattern, head) for pattern in _FOUNDRY):
        return False
    return any(all(re.search(pattern, head) for pattern in shape) for shape in _SHAPES)


def read(text: str) -> ChatLog:
    try:
        # Every whole number that matters here is an id or a type, which are compared as text.
        export = json.loads(text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        if is_cut_off(error):
            raise refusal("discord.cut_off", line=text.rstrip().count("\n") + 1) from None
        raise refusal("discord.damaged", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise refusal("discord.too_deep") from None
    if not isinstance(export, dict) or not isinstance(export.get("messages"), list):
        raise refusal("discord.no_messages")
    name = text_in(export, "channel", "name")
    title = f"{text_in(export, 'guild', 'name')} {name and '#'}{name}".strip()
    log = ChatLog("Discord", title, marks_whispers=False)  # It does not say who may open the channel.
    records = records_in(export, "messages")
    if odd := len(export["messages"]) - len(records):
        log.skipped[Message("discord.skipped.malformed")] = odd
    _add_messages(in_order(records, time_of), log)
    return log


def _add_messages(records: list[tuple[Record, dt.datetime | None]], log: ChatLog) -> None:
    authors = {text_in(record, "id"): author_of(record) for record, _ in records if text_in(record, "id")}
    places: dict[str, int] = {}
    for record, time in counted(records):
        if text_in(record, "type") in _SYSTEM_TYPES:
            log.skip("discord.skipped.system")
            continue
        (message, *secret), unread = message_of(record, _identity(record, time, log), time, authors)
        log.unread_rolls += unread
        if (message.rolls or unread) and not record.get("interaction"):
            replied = text_in(record, "reference", "messageId")
            asked = places.get(replied) if replied else _latest_from_roller(message, record, log.messages)
            if asked is not None and _COMMAND.match(log.messages[asked].text):
                log.messages[asked] = replace(log.messages[asked], manner="card")
        places[text_in(record, "id")] = len(log.messages)
        log.messages += (message, *secret)


def _identity(record: Record, time: dt.datetime | None, log: ChatLog) -> str:
    instant = time.astimezone(dt.UTC).isoformat(timespec="milliseconds") if time else ""
    if own := text_in(record, "id"):
        return f"{own}@{instant}"
    stem = digest_of(f"{author_of(record)}\n{text_in(record, 'content')}") + f"@{instant}"
    return f"{stem}#{log.copy_number(stem)}"


def _latest_from_roller(roll: ChatMessage, record: Record, earlier: list[ChatMessage]) -> int | None:
    """The place of the message that a roll answers, where the bot did not reply to one."""
    is_anyones = roll.speaker == author_of(record)
    places = reversed(range(len(earlier))[-_COMMAND_REACH:])
    return next((place for place in places if is_anyones or earlier[place].speaker == roll.speaker), None)


def text_in(record: object, *keys: str) -> str:
    value = within(record, *keys)
    if not isinstance(value, str):
        return ""
    return (value if value.isascii() else _HALF_CHARACTER.sub("\ufffd", value)).strip()


def records_in(record: Record, key: str) -> list[Record]:
    return [item for item in as_list(record.get(key)) if isinstance(item, dict)]


def name_of(user: object) -> str:
    return text_in(user, "nickname") or text_in(user, "name")


def author_of(record: Record) -> str:
    return name_of(record.get("author")) or text_in(record, "author")


def time_of(record: Record) -> dt.datetime | None:
    try:
        time = dt.datetime.fromisoformat(text_in(record, "timestamp"))
    except ValueError:
        return None
    # The calendar's first and last years cannot be shown in every zone.
    return time.replace(tzinfo=time.tzinfo or dt.UTC) if dt.MINYEAR < time.year < dt.MAXYEAR else None


def message_of(
    record: Record, identity: str, time: dt.datetime | None, authors: Mapping[str, str]
) -> tuple[list[ChatMessage], int]:
    """The message, then the same with its spoilers open, and how many rolls were not understood.

    `authors` is by message id.
    """
    names = {text_in(user, "id"): name_of(user) for user in records_in(record, "mentions")}
    parts = [part for part in (record, record.get("forwardedMessage")) if isinstance(part, dict)]
    content = with_names(_joined([text_in(part, "content") for part in parts]), names)
    files = [name for part in parts for name in _file_names(part)]
    speaker = author_of(record)
    is_bot = within(record, "author", "isBot")
    # Where the export does not say who is a bot, only a roll's shape makes one.
    if is_bot is not False:
        embeds = list(_embeds(record, content, names))
        answer = bots.read(content, embeds, names.values())
        # A webhook, through which players speak as their characters, is a bot without a discriminator.
        is_persona = text_in(record, "author", "discriminator") == "0000" and not record.get("interaction")
        if answer.is_roll or (is_bot is True and (embeds or not is_persona)):
            if answer.is_roll:
                caller = name_of(within(record, "interaction", "user"))
                asker = authors.get(text_in(record, "reference", "messageId"))
                mentioned = next(iter(names.values()), "")
                speaker = caller or asker or mentioned or answer.roller or speaker
            text = _joined([*map(plain, answer.lines), *files])
            # A bot's rolls cannot be masked one by one.
            has_spoilers = "||" in f"{content}{embeds}" or _SPOILER_FILE in text
            card = ChatMessage(identity, time, speaker, "card", text, tuple(answer.rolls), has_spoilers)
            return [card], answer.unread
    text = plain(content, masked=True)
    shown = _joined([text, *(MASK if name.startswith(_SPOILER_FILE) else name for name in files)])
    whole = _joined([plain(content) if MASK in text else text, *files])
    message = ChatMessage(identity, time, speaker, _manner(content, text, speaker), shown)
    return message.with_secret("" if shown == whole else whole), 0


def _joined(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))


def _file_names(record: Record) -> list[str]:
    attachments = [text_in(file, "fileName") for file in records_in(record, "attachments")]
    stickers = [text_in(sticker, "name") for sticker in records_in(record, "stickers")]
    return [f"[{name}]" for name in attachments + stickers if name]


def _embeds(record: Record, content: str, names: Mapping[str, str]) -> Iterator[bots.Embed]:
    def text(part: Record, *keys: str) -> str:
        return with_names(text_in(part, *keys), names)

    for embed in records_in(record, "embeds"):
        # The preview of a link in the text is left out. Discord limits a text to 4,000 characters.
        if not (address := text_in(embed, "url")) or address.rstrip("/") not in content[:4000]:
            fields = [(text(field, "name"), text(field, "value")) for field in records_in(embed, "fields")]
            sections = [(text(embed, "title"), text(embed, "description")), *fields]
            yield bots.Embed(text(embed, "author", "name"), sections, text(embed, "footer", "text"))


def _manner(content: str, text: str, speaker: str) -> Manner:
    if _TABLE_TALK.match(text):
        return "table_talk"
    if _ROLL_COMMAND.match(text):
        return "card"
    # Italics also mark thoughts and emphasis. Only with the speaker as its subject is it surely a sentence.
    subjects = (f"{speaker} ", f"{speaker.partition(' ')[0]} ")
    is_italic = any(content.count(mark) == 2 and content[0] == content[-1] == mark for mark in "*_")
    return "action" if is_italic and text.startswith(subjects) else "speech"

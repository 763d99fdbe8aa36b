"""The messages of a Roll20 archive, from the markup that a browser has drawn."""

import datetime as dt
import re

from genesys_journal.core import JournalError, Message, progress
from genesys_journal.importers.common.log import ChatLog, ChatMessage, ChatRoll, Manner
from genesys_journal.importers.common.markup import Element, TreeBuilder

from .rolls import has_dice
from .shown_rolls import TO_THE_GM, block_roll, inline_roll
from .stamps import identity, speaker_named, time_of_id, time_shown
from .text import card_text

_MANNERS: dict[str, Manner] = {
    "emote": "action",
    "desc": "narration",
    "ooc": "table_talk",
    **dict.fromkeys(("system", "error", "api", "direct"), "card"),
}
_PRIVATE = frozenset(
    {"private", "whisper", "gmrollresult", "secret", "secretrollresult", "supersecretrollresult"}
)
_UNSIGNED = frozenset({"emote", "desc", "system", "error"})
KINDS = frozenset({"general", "rollresult", "emote", "desc", "hidden-message"}) | _PRIVATE
_TRAPPINGS = frozenset({"by", "tstamp", "avatar", "spacer", "flyout"})
_ROLL_PARTS = frozenset({"formula", "rolled", "diceroll", "didroll"})
_NAME_CLASSES = ("roll-name", "rollname", "rname", "label", "name", "title", "header")
_WHISPER = re.compile(r"\((?:To|Para|(From|De)) (.*)\)")
_LONGEST_NAME = 8
_STEPS = 100


def read_page(text: str, start: int, log: ChatLog, *, page_ends: bool) -> None:
    page = _Page(log)
    # The parser reads an unfinished script or tag again with each piece, so the pieces are few.
    step = max(len(text) // _STEPS, 65_536)
    while start < len(text):
        progress.advance("progress.reading_a_log", start, len(text))
        end = text.find("<", start + step) % (len(text) + 1)
        page.feed(text[start:end])
        start = end
    is_unfinished = page.rawdata.startswith("<") or (len(page.open) > 1 and not page_ends)
    if is_unfinished:
        raise JournalError("roll20.message_cut_off", how=Message("roll20.how_to_export"))
    page.finish_message()


class _Page(TreeBuilder):
    """Holds the tree of one message at a time, and what the messages before it leave unsaid."""

    def __init__(self, log: ChatLog) -> None:
        super().__init__()
        self.log = log
        self.time: dt.datetime | None = None
        self.last_shown: dt.datetime | None = None
        self.speaker = ""
        self.speakers: set[str] = set()
        self.whisperer: str | None = None
        self.whisper_is_unmarked = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, is_within = dict(attrs), len(self.open) > 1
        is_message = tag == "div" and "message" in (attributes.get("class") or "").split()
        if is_message and (not is_within or "data-messageid" in attributes):
            self.finish_message()
        elif not is_within:
            return
        super().handle_starttag(tag, attrs)

    def handle_data(self, data: str) -> None:
        if len(self.open) > 1:
            super().handle_data(data)

    def closed(self, element: Element) -> None:
        if len(self.open) == 1:
            self.finish_message()

    def finish_message(self) -> None:
        del self.open[1:]
        if self.root.children and isinstance(message := self.root.children.pop(), Element):
            self._add(message)

    def _add(self, message: Element) -> None:
        message_id, classes = message.attributes.get("data-messageid", ""), set(message.classes)
        stamp = message.find("tstamp")
        shown = time_shown(stamp.text(), self.last_shown) if stamp else None
        self.last_shown = shown or self.last_shown
        self.time = time_of_id(message_id) or shown or self.time
        speaker, is_private = self._sender(message, classes)
        if "hidden-message" in classes:
            self.log.skipped[Message("roll20.skipped.hidden")] += 1
            return
        template = next(filter(_is_template, message.descendants()), None)
        message.take(lambda part: not _TRAPPINGS.isdisjoint(part.classes))
        hidden = message.take(lambda part: part.is_concealed)
        text, rolls = self._content(message, template)
        manners = (manner for kind, manner in _MANNERS.items() if kind in classes)
        manner: Manner = "card" if template else next(manners, "speech")
        if manner == "action" and not speaker:
            speaker = self._named_first(text)
        # With no id at all, only the time tells two like messages apart.
        key = identity(message_id or str(self.time), speaker, message.text(), rolls)
        shown_part = ChatMessage(key, self.time, speaker, manner, text, rolls, is_private)
        self.log.messages.append(shown_part)
        if hidden.text():
            self.log.messages.append(shown_part.secret_part(*self._content(hidden, None)))

    def _sender(self, message: Element, classes: set[str]) -> tuple[str, bool]:
        """The speaker, and whether the message is private."""
        is_private = not classes.isdisjoint(_PRIVATE)
        is_private = is_private or any(TO_THE_GM.match(part.text()) for part in message.find_all("formula"))
        by = message.find("by")
        if by is None:
            if classes & _UNSIGNED:
                return "", is_private
            if self.whisperer is not None and (is_private or self.whisper_is_unmarked):
                return self.whisperer, True
            self.whisperer = None
            return self.speaker, is_private
        name = by.text().removesuffix(":").rstrip()
        if whisper := _WHISPER.fullmatch(name):
            self.whisperer = speaker_named(whisper[2]) if whisper[1] else ""
            self.whisper_is_unmarked = not is_private
            return self.whisperer, True
        self.speaker, self.whisperer = speaker_named(name), None
        self.speakers.add(self.speaker)
        return self.speaker, is_private

    def _named_first(self, emote: str) -> str:
        """Roll20 starts an emote with the sender's name, and does not mark where that ends."""
        words = emote.split(maxsplit=_LONGEST_NAME)[:_LONGEST_NAME]
        names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
        return next((name for name in names if name in self.speakers), "")

    def _content(self, message: Element, template: Element | None) -> tuple[str, tuple[ChatRoll, ...]]:
        is_a_block = not template and bool(message.find("formula") or message.find("rolled"))
        block = block_roll(message) if is_a_block else None
        self.log.unread_rolls += is_a_block and not block
        name = _name_of(template) if template else ""
        # The D&D 5E sheet greys the throw that an advantage sets aside.
        grey = message.take(lambda part: "sheet-grey" in part.classes and bool(part.find("inlinerollresult")))
        rolls = [*filter(None, [block]), *self._inline_rolls(message, name)]
        discarded = [dice for roll in self._inline_rolls(grey, name) for dice in roll.dice[:1]]
        rolls[:1] = [roll.discarding(discarded) for roll in rolls[:1]]
        if template and "sheet-rolltemplate-default" in template.classes:
            _rewrite_as_text(template, name)
        if block:
            message.take(lambda part: not _ROLL_PARTS.isdisjoint(part.classes))
            message.children = [TO_THE_GM.sub("", message.lines()).strip("= \n")]
        elif is_a_block:
            message.children = [message.text()]  # Its dice would take a line each.
        return message.lines(), tuple(rolls)

    def _inline_rolls(self, element: Element, name: str) -> list[ChatRoll]:
        rolls = [inline_roll(result, name) for result in element.find_all("inlinerollresult")]
        self.log.unread_rolls += rolls.count(None)
        return [roll for roll in rolls if roll and has_dice(roll)]


def _is_template(element: Element) -> bool:
    return "sheet-rolltemplate-" in element.attributes.get("class", "")


def _name_of(template: Element) -> str:
    """Each sheet has its own markup, but most call the name of the roll by one of a few classes."""
    parts: dict[str, Element] = {}
    for part in template.descendants():
        for name in ["caption"] if part.tag == "caption" else part.classes:
            parts.setdefault(name.removeprefix("sheet-"), part)
    return next((parts[name].text() for name in ("caption", *_NAME_CLASSES) if name in parts), "")


def _rewrite_as_text(template: Element, name: str) -> None:
    rows = [
        [cell.lines() for cell in row.children if isinstance(cell, Element)]
        for row in template.descendants()
        if row.tag == "tr"
    ]
    if rows:
        template.children = [Element("pre", children=[card_text(name, rows)])]

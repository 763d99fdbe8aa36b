"""The messages of a Roll20 archive, from the markup that a browser has drawn."""

import datetime as dt
import re
from dataclasses import dataclass, field
from itertools import pairwise

from ..common.log import ChatLog, ChatMessage, ChatRoll, Manner, counted, refusal
from ..common.markup import Element, parse
from .rolls import TO_THE_GM, block_roll, has_dice, inline_roll
from .text import MANNERS, card_text, identity, speaker_named, time_sent, time_shown

_MANNERS: dict[str, Manner] = {**MANNERS, "error": "card", "api": "card"}
_PRIVATE = frozenset(
    {"private", "whisper", "gmrollresult", "secret", "secretrollresult", "supersecretrollresult"}
)
_UNSIGNED = frozenset({"emote", "desc", "system", "error"})
KINDS = frozenset({"general", "rollresult", "emote", "desc", "hidden-message"}) | _PRIVATE
_TEMPLATE = "sheet-rolltemplate-"
_NAME_CLASSES = ("roll-name", "rollname", "rname", "label", "name", "title", "header")
_WHISPER = re.compile(r"\((?:To|Para|(From|De)) (.*)\)")
_LONGEST_NAME = 8


def read_page(text: str, starts: list[int], log: ChatLog, *, page_ends: bool) -> None:
    """From each start to the next, so that only one message's tree is held at a time."""
    last = text[starts[-1] :].lower()
    is_open = last.count("<div") > last.count("</div>")
    if last.rfind("<") > last.rfind(">") or (is_open and not page_ends):
        raise refusal("roll20.message_cut_off")
    page = _Page(log)
    for start, end in counted(list(pairwise([*starts, len(text)]))):
        messages = parse(text[start:end]).outermost(lambda part: part.name == "div" and part.has("message"))
        for message in messages:
            page.add(message)
        if not messages:
            log.skip("roll20.skipped.unreadable")


@dataclass
class _Page:
    """A message leaves out the time and the speaker if they are those of the one before."""

    log: ChatLog
    time: dt.datetime | None = None
    last_shown: dt.datetime | None = None
    speaker: str = ""
    speakers: set[str] = field(default_factory=set)
    whisperer: str | None = None
    whisper_is_unmarked: bool = False

    def add(self, message: Element) -> None:
        message_id, classes = message.get("data-messageid", ""), set(message.classes)
        stamp = message.first("tstamp")
        shown = time_shown(stamp.line(), self.last_shown) if stamp else None
        self.last_shown = shown or self.last_shown
        self.time = time_sent(message_id) or shown or self.time
        speaker, is_private = self._sender(message, classes)
        if "hidden-message" in classes:
            self.log.skip("roll20.skipped.hidden")
            return
        template = next((it for it in message.descendants() if _TEMPLATE in it.get("class", "")), None)
        message.take("by", "tstamp", "avatar", "spacer", "flyout")
        hidden = message.take_if(lambda part: part.is_concealed)
        text, rolls = self._content(message, template)
        manners = (manner for kind, manner in _MANNERS.items() if kind in classes)
        manner: Manner = "card" if template else next(manners, "speech")
        if manner == "action" and not speaker:
            # Roll20 starts an emote with the sender's name, and does not mark where that ends.
            words = text.split(maxsplit=_LONGEST_NAME)[:_LONGEST_NAME]
            names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
            speaker = next((name for name in names if name in self.speakers), "")
        # With no id at all, only the time tells two like messages apart.
        key = identity(message_id or str(self.time), speaker, message.line(), rolls)
        shown_part = ChatMessage(key, self.time, speaker, manner, text, rolls, is_private)
        self.log.messages += shown_part.with_secret(*self._content(hidden, None))

    def _sender(self, message: Element, classes: set[str]) -> tuple[str, bool]:
        """The speaker, and whether the message is private."""
        is_private = not classes.isdisjoint(_PRIVATE)
        is_private = is_private or any(TO_THE_GM.match(part.line()) for part in message.find_all("formula"))
        by = message.first("by")
        if by is None:
            if classes & _UNSIGNED:
                return "", is_private
            if self.whisperer is not None and (is_private or self.whisper_is_unmarked):
                return self.whisperer, True
            self.whisperer = None
            return self.speaker, is_private
        name = by.line().removesuffix(":").rstrip()
        if whisper := _WHISPER.fullmatch(name):
            self.whisperer = speaker_named(whisper[2]) if whisper[1] else ""
            self.whisper_is_unmarked = not is_private
            return self.whisperer, True
        self.speaker, self.whisperer = speaker_named(name), None
        self.speakers.add(self.speaker)
        return self.speaker, is_private

    def _content(self, message: Element, template: Element | None) -> tuple[str, tuple[ChatRoll, ...]]:
        if len(message) == 0:
            return message.lines(), ()
        is_a_block = not template and bool(message.first("formula") or message.first("rolled"))
        block = block_roll(message) if is_a_block else None
        self.log.unread_rolls += is_a_block and not block
        name = _name_of(template) if template else ""
        # The D&D 5E sheet greys the throw that an advantage sets aside.
        grey = message.take_if(lambda part: part.has("sheet-grey") and part.first("inlinerollresult"))
        rolls = [*filter(None, [block]), *self._inline_rolls(message, name)]
        discarded = [dice for roll in self._inline_rolls(grey, name) for dice in roll.dice[:1]]
        rolls[:1] = [roll.discarding(discarded) for roll in rolls[:1]]
        if template and "sheet-rolltemplate-default" in template.classes:
            _rewrite_as_text(template, name)
        if block:
            message.take("formula", "rolled", "diceroll", "didroll")
            message.rewrite(TO_THE_GM.sub("", message.lines()).strip("= \n"))
        elif is_a_block:
            message.rewrite(message.line())  # Its dice would take a line each.
        return message.lines(), tuple(rolls)

    def _inline_rolls(self, element: Element, name: str) -> list[ChatRoll]:
        rolls = [inline_roll(result, name) for result in element.find_all("inlinerollresult")]
        self.log.unread_rolls += rolls.count(None)
        return [roll for roll in rolls if roll and has_dice(roll)]


def _name_of(template: Element) -> str:
    """Each sheet has its own markup, but most call the name of the roll by one of a few classes."""
    parts: dict[str, Element] = {}
    for part in template.descendants():
        for name in ["caption"] if part.name == "caption" else part.classes:
            parts.setdefault(name.removeprefix("sheet-"), part)
    return next((parts[name].line() for name in ("caption", *_NAME_CLASSES) if name in parts), "")


def _rewrite_as_text(template: Element, name: str) -> None:
    rows = (part for part in template.descendants() if part.name == "tr")
    cells = [[cell.lines() for cell in row] for row in rows]
    if cells:
        template.rewrite(card_text(name, cells))
        template.tag = "pre"

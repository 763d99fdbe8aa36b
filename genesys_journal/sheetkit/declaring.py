"""Writing on a sheet and finding what is there, and the bases of a game's verbs for both."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from genesys_journal.errors import AmbiguousName, Refused, UnknownName
from genesys_journal.language import Message, Voice
from genesys_journal.model.names import Part, exactly
from genesys_journal.model.state import Owner
from genesys_journal.notation.command import Command
from genesys_journal.notation.items import read_copies
from genesys_journal.notation.keywords import GameWord
from genesys_journal.notation.reader import Name, Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit.sections import TAG, Item, Kind, Section, Value, accept_value, read_stats
from genesys_journal.sheetkit.state import SheetState, Stat
from genesys_journal.table.cast import PartEvent, enter
from genesys_journal.table.facts import compare


class StatDeclared(PartEvent):
    """It says what the value now is, and not what it was, so it depends on no earlier declaration."""

    topic = "sheetkit.stat_declared.v1"
    section: str
    kind: Kind
    number: int

    def apply(self, state: SheetState) -> None:
        old, known = state.stat(self.part.owner, self.part), state.known(self.part.name)
        aliases = old.aliases if old else tuple(sorted(known[1].spellings)) if known else ()
        name = old.name if old else self.part.name
        state.put(self.part.owner, Stat(self.part.id, name, self.section, self.number, aliases))

    def sentence(self) -> Message:
        return self._says(stat=_Declared(self.part, self.section, Value(self.kind, self.number)))


class _Declared(NamedTuple):
    """An event holds only its section's key, so how the value reads is looked up when it is said."""

    part: Part
    section: str
    value: Value

    def spoken(self, voice: Voice, style: str) -> str:
        sections = voice.state.sections if isinstance(voice.state, SheetState) else ()
        section = next((section for section in sections if section.key == self.section), None)
        if section and self.value.number == section.default:
            return voice.text(self.part)
        if section and section.in_words:
            return voice.say(
                "sheetkit.stat.in_words", part=self.part, value=section.in_words(self.value.number)
            )
        return voice.say("sheetkit.stat.plain", part=self.part, value=str(self.value))


def part_for(turn: Turn[SheetState], owner: Owner, section: Section, name: Name) -> Part:
    """What a declaration writes to: the part that already has this name, or else a new one."""
    state, known = turn.state, turn.state.known(name.text)
    text = known[1].english if known else name.text
    old = exactly(text, state.stats(owner.handle), aliases=False, secret=turn.secret)
    place = known[0] if known else state.section_of(old) if old else section
    if place is not section:
        heading, shown = Message(place.heading), known[1] if known else text
        raise Refused(
            "sheetkit.refusal.other_section", name.span, name=shown, heading=heading, verb=place.verb
        )
    return state.part(owner, old) if old else Part(owner.handle, turn.new_id(), text)


def declare(turn: Turn[SheetState], owner: Owner, section: Section, name: Name, number: int) -> Part:
    part = part_for(turn, owner, section, name)
    turn.emit(StatDeclared(part=part, section=section.key, kind=section.kind, number=number))
    return part


def declare_all(turn: Turn[SheetState], owner: Owner, items: Iterable[Item]) -> None:
    for item in items:
        declare(turn, owner, *item)


def find_stat(turn: Turn[SheetState], owner: Owner, name: Name, *sections: Section) -> tuple[Part, Stat]:
    """What a typed name means among these sections of a sheet, or else on all of it."""
    stats = turn.state.stats(owner.handle, *sections)
    if not sections:
        return turn.part_among(owner, name, stats, "notation.kind.part")
    headings = [Message(section.heading) for section in sections]
    kind = Message("sheetkit.notation.kind", owner=owner.handle, headings=headings)
    try:
        stat = turn.find(name, stats, kind)
    except (UnknownName, AmbiguousName) as error:
        # The rules' own names are kept in English, and are told in the reader's language.
        words = {word.english: word for section in sections for word in section.words}
        told: dict[str, Any] = error.message.params
        told["names"] = [words.get(listed, listed) for listed in told["names"]]
        told["guess"] = words.get(told.get("guess", ""), told.get("guess"))
        raise
    turn.found.append(part := turn.state.part(owner, stat))
    return part, stat


class OfASection(Command):
    """A subclass names its `section`, and has that section's verb unless it names another."""

    section: ClassVar[Section]

    def __init_subclass__(cls) -> None:
        if "section" in cls.__dict__ and "verb" not in cls.__dict__:
            cls.verb = cls.section.verb


class Declare(OfASection):
    """`VERB OWNER: NAME VALUE, …`, for the `section` that a subclass names."""

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        line.require_mark(":")
        self.items = read_stats(line, (self.section,))

    def decide(self, turn: Turn[SheetState]) -> None:
        declare_all(turn, turn.owner(self.owner), self.items)


class HasStat(OfASection):
    """`expect VERB OWNER.NAME VALUE`, for the `section` that a subclass names."""

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(self.section.slot)
        typed = accept_value(line, (self.section,)) or line.fail()
        self.number = self.section.default or 0 if typed.kind == TAG else typed.number

    def decide(self, turn: Turn[SheetState]) -> None:
        part, stat = find_stat(turn, turn.owner(self.ref.owner), self.ref.name, self.section)
        expected = Value(self.section.kind, self.number)
        compare(Message("sheetkit.refusal.fact", part=part), expected, turn.state.value(stat))


class NpcOf(Command):
    """`npc NAME [x5] [: NAME VALUE, …]`, with values of the `sections` that a subclass names."""

    verb = GameWord("npc", "pnj", "pdm")
    sections: ClassVar[tuple[Section, ...]]

    def __init__(self, line: Reader) -> None:
        self.names = read_copies(line)
        self.items = read_stats(line, self.sections) if line.accept_mark(":") else []
        self.concept = line.free_text()

    def decide(self, turn: Turn[SheetState]) -> None:
        for name in self.names:
            self.fill(turn, enter(turn, name, is_character=True, concept=self.concept))

    def fill(self, turn: Turn[SheetState], owner: Owner) -> None:
        """Writes one copy's sheet. A game extends it if something follows from the values."""
        declare_all(turn, owner, self.items)

"""The verbs that write on a simple sheet and count on it, and the bases of a game's own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

from genesys_journal.core import Message, Owner, Voice, limits, nearest
from genesys_journal.core.errors import AmbiguousName, Malformed, Refused, UnknownName
from genesys_journal.core.names import GameWord, Handle, Keyword, Name, Part, exactly
from genesys_journal.games import Command, Turn, game_of
from genesys_journal.games.common import PartEvent, accept_keeper, compare, enter
from genesys_journal.notation import Reader, read_copies, read_item
from .state import COUNTERS, DIE, DIE_SLOT, NUMBER, SHIFT, TAG, Kind, Section, SheetState, Stat, Value


class StatDeclared(PartEvent):
    """It says what the value now is, and not what it was, so it depends on no earlier declaration."""

    topic = "sheetkit.stat_declared.v1"
    section: str
    kind: Kind
    number: int

    def apply(self, state: SheetState) -> None:
        old = state.stat(self.part.owner, self.part)
        known = state.known(self.part.name)
        aliases = old.aliases if old else tuple(sorted(known[1].spellings)) if known else ()
        name = old.name if old else self.part.name
        state.put(self.part.owner, Stat(self.part.id, name, self.section, self.number, aliases=aliases))

    def sentence(self) -> Message:
        return self._says(stat=self)

    def spoken(self, voice: Voice, style: str) -> str:
        """It holds only its section's key, so how the value reads is looked up when it is said."""
        sections = voice.state.sections if isinstance(voice.state, SheetState) else ()
        section = next((section for section in sections if section.key == self.section), None)
        if section and self.number == section.default:
            return voice.text(self.part)
        if section and section.in_words:
            return voice.say("sheetkit.stat.in_words", part=self.part, value=section.in_words(self.number))
        return voice.say("sheetkit.stat.plain", part=self.part, value=str(Value(self.kind, self.number)))


class Item(NamedTuple):
    section: Section
    name: Name
    number: int


def accept_value(line: Reader, sections: Sequence[Section]) -> Value | None:
    kinds = {section.kind for section in sections}
    if DIE in kinds:
        if found := re.fullmatch(r"1?d([0-9]{1,4})", line.word()):
            line.advance()
            return Value(DIE, int(found[1]))
        line.expect(DIE_SLOT)
    start = line.position
    is_signed = line.word().startswith(("+", "-"))
    if kinds & {NUMBER, SHIFT} and (number := line.accept_number()) is not None:
        value = Value(SHIFT if is_signed else NUMBER, number)
        if any(section.takes(value) for section in sections):
            return value
        line.position = start
    return Value(TAG, 0) if any(section.takes(Value(TAG, 0)) for section in sections) else None


def read_stats(line: Reader, sections: Sequence[Section]) -> list[Item]:
    """`NAME VALUE, …`. Each goes to the section that knows its name, else the first of its kind."""
    slot = sections[0].slot if len(sections) == 1 else "sheetkit.stat"

    def item() -> Item:
        name, typed = read_item(line, slot, lambda: accept_value(line, sections), line.subject)
        fitting = [section for section in sections if section.word(name.text)]
        is_open = [section for section in sections if not section.closed]
        fitting += [section for section in is_open if section.kind == typed.kind]
        fitting += [section for section in is_open if section.takes(typed)] + is_open
        if not fitting:
            words = [word for section in sections for word in section.words]
            guess = nearest(name.text, [spelt for word in words for spelt in (word.english, word.portuguese)])
            raise Malformed(
                "sheetkit.notation.unknown_name", name.span, typed=name.text, guess=guess, names=words
            )
        return Item(fitting[0], name, fitting[0].checked(typed, name))

    return line.listed(item)


def part_for(turn: Turn[SheetState], owner: Owner, section: Section, name: Name) -> Part:
    """What a declaration writes to: the part that already has this name, or else a new one."""
    state = turn.state
    known = state.known(name.text)
    text = known[1].english if known else name.text
    old = exactly(text, state.stats(owner.handle), aliases=False, secret=turn.secret)
    place = known[0] if known else state.section_of(old) if old else section
    if place is not section:
        heading = Message(place.heading)
        shown = known[1] if known else text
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
    """What a typed name means among these sections of a sheet."""
    stats = turn.state.stats(owner.handle, *sections)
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


class SectionCommand(Command):
    section: ClassVar[Section]

    @classmethod
    def of(cls, section: Section) -> type[Self]:
        """This command for one section of a game's sheets, under that section's verb."""
        asks = cls.asks.replace("VALUES", section.asks)
        return cls.variant(section.game, verb=section.verb, section=section, asks=asks)


class Declare(SectionCommand):
    """`VERB OWNER: NAME VALUE, …`."""

    asks = "<who:owner> : VALUES"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.items = read_stats(line, (self.section,))

    def decide(self, turn: Turn[SheetState]) -> None:
        declare_all(turn, turn.owner(self.owner), self.items)


class HasStat(SectionCommand):
    """`expect VERB OWNER.NAME VALUE`."""

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(self.section.slot)
        typed = accept_value(line, (self.section,)) or line.fail()
        self.number = (self.section.default or 0) if typed.kind == TAG else typed.number

    def decide(self, turn: Turn[SheetState]) -> None:
        part, stat = find_stat(turn, turn.owner(self.ref.owner), self.ref.name, self.section)
        expected = Value(self.section.kind, self.number)
        compare(Message("sheetkit.refusal.fact", part=part), expected, turn.state.value(stat))


class Npc(Command):
    """`npc NAME [x5] [: NAME VALUE, …]`."""

    verb = GameWord("npc", "pnj", "pdm")
    sections: ClassVar[tuple[Section, ...]]

    @classmethod
    def of(cls, *sections: Section) -> type[Self]:
        """A value goes to the first of these sections that fits it. One of them is the game's own."""
        own = [section for section in sections if section is not COUNTERS]
        first, *others = sorted(own, key=lambda it: it.kind not in (DIE, NUMBER))
        more = " ".join(f"[, {it.asks}]" for it in (*others, COUNTERS) if it in sections)
        asks = f"<name> [<copies>] [: {first.asks} {more}] [-- <concept:text>]"
        return cls.variant(first.game, sections=sections, asks=asks)

    def __init__(self, line: Reader) -> None:
        self.names = read_copies(line)
        self.items = read_stats(line, self.sections) if line.accept_mark(":") else []
        self.concept = line.free_text()

    def decide(self, turn: Turn[SheetState]) -> None:
        for name in self.names:
            owner = enter(turn, name, is_character=True, concept=self.concept)
            declare_all(turn, owner, self.items)


NOBODY = GameWord("nobody", "ninguém")


class InOrder(Command):
    """`expect order NAME, …`, for a game with turns to subclass."""

    verb = GameWord("order", "ordem")

    def __init__(self, line: Reader) -> None:
        self.names = line.listed(line.owner)

    def actual(self, turn: Turn[Any]) -> list[Handle]:
        """Unless the subclass says otherwise, it is the order that the fight board shows."""
        return list(game_of(turn.state).taps.fight(turn.state).order)

    def decide(self, turn: Turn[Any]) -> None:
        expected = [turn.owner(name).handle for name in self.names]
        compare(Message("sheetkit.refusal.order"), expected or NOBODY, self.actual(turn) or NOBODY)


class Counted(PartEvent):
    topic = "sheetkit.counted.v1"
    change: int

    def apply(self, state: SheetState) -> None:
        if stat := state.stat(self.part.owner, self.part):
            state.put(self.part.owner, replace(stat, number=stat.number + self.change))


Counter = Declare.of(COUNTERS)


class Count(Command):
    verb = GameWord("count", "contar")
    asks = f"<counter:.{COUNTERS.slot}> <change>"

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref(COUNTERS.slot)
        self.change = line.shift()

    def decide(self, turn: Turn[SheetState]) -> None:
        part, stat = find_stat(turn, turn.owner(self.ref.owner), self.ref.name, COUNTERS)
        becomes = stat.number + self.change
        if abs(becomes) > limits.NUMBER:
            raise Refused("notation.number_too_large", limit=limits.NUMBER)
        if self.change < 0 and becomes < 0:
            turn.soft("sheetkit.refusal.below_zero", part=part, has=stat.number, asked=-self.change)
        turn.emit(Counted(part=part, change=self.change))


class HasCount(HasStat):
    verb = GameWord("count", "contagem", "contar", "contador")
    section = COUNTERS


class Element(Command):
    """A subclass may name more `sections`."""

    verb: ClassVar[Keyword] = GameWord("element", "elemento")
    asks = f"<name> [of <keeper:character>] [: {COUNTERS.asks}] [-- <concept:text>]"
    sections: ClassVar[tuple[Section, ...]] = (COUNTERS,)

    def __init__(self, line: Reader) -> None:
        self.name = line.name("new_name")
        self.holder = accept_keeper(line, "owner")
        self.items = read_stats(line, self.sections) if line.accept_mark(":") else []
        self.concept = line.free_text()

    def decide(self, turn: Turn[SheetState]) -> None:
        holder = turn.character(self.holder).handle if self.holder else None
        element = enter(turn, self.name, is_character=False, keeper=holder, concept=self.concept)
        declare_all(turn, element, self.items)

"""A simple sheet: its sections, the kinds of value that they hold, and the state that keeps them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Final, Literal, Self

from genesys_journal.core import Frozen, Malformed, Message, Owner, Refused, State, Voice, is_secret, limits
from genesys_journal.core.indexed import IndexedDict
from genesys_journal.core.names import GameWord, Handle, Keyword, Name, Named, Part, exactly, simple
from genesys_journal.notation import Slot


class Stat(Named):
    """A named value. If the rules know the name, it is kept in English."""

    section: str
    number: int


class Sheet(Frozen):
    stats: tuple[Stat, ...] = ()


class Sheets(IndexedDict[Sheet]):
    """By owner."""


@dataclass
class SheetState(State):
    sections: "ClassVar[tuple[Section, ...]]"
    """In the order in which a sheet shows them. They all share one set of names."""
    by_owner: ClassVar[tuple[str, ...]] = ()
    """The names of the game's own fields that are dictionaries by owner's id."""

    sheets: Sheets = field(default_factory=Sheets)

    def stats(self, owner: Handle, *sections: "Section") -> list[Stat]:
        """An owner's values in these sections, or in all if none is given."""
        sheet = self.sheets.get(owner.id)
        keys = {section.key for section in sections}
        return [stat for stat in sheet.stats if not keys or stat.section in keys] if sheet else []

    def stat(self, owner: Handle, which: Keyword | Part) -> Stat | None:
        if isinstance(which, Part):
            return next((stat for stat in self.stats(owner) if stat.id == which.id), None)
        return exactly(which.english, self.stats(owner), aliases=False)

    def has(self, owner: Handle, which: Keyword | Part) -> bool:
        return self.stat(owner, which) is not None

    def section_of(self, stat: Stat) -> "Section":
        return next(section for section in self.sections if section.key == stat.section)

    def section_at(self, part: Part | None) -> "Section | None":
        """None too for a row that the rules work out."""
        stat = part and self.stat(part.owner, part)
        return self.section_of(stat) if stat else None

    def value(self, stat: Stat) -> "Value":
        return Value(self.section_of(stat).kind, stat.number)

    def known(self, name: str) -> "tuple[Section, Keyword] | None":
        """The section and the word of a name that the rules know."""
        return next(((section, word) for section in self.sections if (word := section.word(name))), None)

    def put(self, owner: Handle, stat: Stat) -> None:
        stats = {old.id: old for old in self.stats(owner)}
        stats[stat.id] = stat
        self.sheets[owner.id] = Sheet(tuple(stats.values()))

    def owners_unlike(self, other: Self) -> Iterable[str]:
        unlike: set[str] = set()
        for name in ("owners", "sheets", *self.by_owner):
            mine, theirs = getattr(self, name), getattr(other, name)
            is_indexed = isinstance(mine, IndexedDict)
            unlike.update(mine.differences(theirs) if is_indexed else dict(mine.items() ^ theirs.items()))
        return self.owners.in_order(unlike)

    def parts(self, owner: Owner) -> list[list[Named]]:
        return [list(self.stats(owner.handle))]

    def part_name(self, part: Part, voice: Voice) -> str:
        name = self.name_of(part)
        return known[1].in_language(voice.language) if (known := self.known(name)) else name

    def check_changeable(self, part: Part, new_name: Name | None) -> None:
        if new_name and (known := self.known(part.name) or self.known(new_name.text)):
            raise Refused("sheetkit.refusal.name_is_fixed", new_name.span, name=known[1])

    def rename_part(self, part: Part, name: str) -> None:
        super().rename_part(part, name)
        if stat := self.stat(part.owner, part):
            self.put(part.owner, stat.renamed(name))

    def remove_part(self, part: Part) -> None:
        self.sheets[part.owner.id] = Sheet(tuple(s for s in self.stats(part.owner) if s.id != part.id))

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self.forget(owner)

    def forget(self, owner: Handle) -> None:
        """Drops what is kept under the id of an owner who was removed or revealed."""
        for name in ("sheets", *self.by_owner):
            getattr(self, name).pop(owner.id, None)

    def merge_revealed(self, public: Owner, secret: Owner | None) -> None:
        """Leaves one sheet, on which each revealed value has given way to its public twin."""
        stats = self.stats(public.handle)
        if secret:
            stats = self.stats(secret.handle) + stats
            self.forget(secret.handle)
        revealed = {simple(stat.name) for stat in stats if stat.id.startswith(f"{self.entry}.")}
        kept = (stat for stat in stats if not (is_secret(stat.id) and simple(stat.name) in revealed))
        self.sheets[public.id] = Sheet(tuple(kept))


Kind = Literal["number", "shift", "die", "tag"]
NUMBER: Final = "number"
SHIFT: Final = "shift"
"""A number that is shown with its sign. If it has a default it is typed so too: `Colt 45` is all name."""
DIE: Final = "die"
"""A die's size: `d8` is 8."""
TAG: Final = "tag"
"""A name alone, whose number is 0."""

DIE_SIZES = (4, 6, 8, 10, 12)
DIE_SLOT = Slot("sheetkit.die")


class Value(Frozen):
    kind: Kind
    number: int

    def __str__(self) -> str:
        """As it is typed and shown."""
        return {NUMBER: "{}", SHIFT: "{:+}", DIE: "d{}", TAG: ""}[self.kind].format(self.number)


class Section(Frozen, eq=False):
    heading: str
    """A key in the game's catalogue."""
    verb: Keyword
    """What declares its values, as `VERB OWNER: NAME VALUE, …`. `reveal` writes such lines."""
    kind: Kind = NUMBER
    words: tuple[Keyword, ...] = ()
    """Names that the rules know, in both languages. No other section may use them."""
    closed: bool = False
    """Whether it takes no names but those."""
    least: int = -limits.NUMBER
    default: int | None = None
    """For a name that is typed without a value."""
    in_words: Callable[[int], Message] | None = None
    """For a number that would mislead by itself, such as a price. The default is then left unsaid."""

    @property
    def key(self) -> str:
        """Events and JSON hold it, so it can never change."""
        return self.verb.english

    @property
    def game(self) -> str:
        return self.heading.partition(".")[0]

    @property
    def slot(self) -> str:
        """The kind of slot in which completion offers its names. The game's catalogue need not have it."""
        return f"sheetkit.stat:{self.key}"

    @property
    def asks(self) -> str:
        """Its values, in a form."""
        name = f"<{self.key}:{'' if self.closed else 'name|'}@{self.slot}>"
        value = {NUMBER: "<number>", SHIFT: "<change>", DIE: f"<die:@{DIE_SLOT.kind}>", TAG: ""}[self.kind]
        return f"({name} {value if self.default is None else f'[{value}]'}),…"

    def word(self, name: str) -> Keyword | None:
        return next((word for word in self.words if simple(name) in word.spellings), None)

    def shown(self, number: int) -> Message | int | str:
        """A value as a sheet shows it."""
        if self.in_words:
            return "" if number == self.default else self.in_words(number)
        return number if self.kind == NUMBER else str(Value(self.kind, number))

    def takes(self, typed: Value) -> bool:
        if typed.kind == TAG:
            return self.kind == TAG or self.default is not None
        if (self.kind, typed.kind) == (SHIFT, NUMBER):
            return self.default is None or typed.number == 0
        return self.kind == typed.kind or (self.kind, typed.kind) == (NUMBER, SHIFT)

    def checked(self, typed: Value, name: Name) -> int:
        if not self.takes(typed):
            raise Malformed(f"sheetkit.notation.takes.{self.kind}", name.span, name=name.text)
        if typed.kind == TAG:
            return self.default or 0
        if self.kind == DIE and typed.number not in DIE_SIZES:
            dice = [Value(DIE, size) for size in DIE_SIZES]
            raise Malformed("sheetkit.notation.no_such_die", name.span, name=name.text, dice=dice)
        if typed.number < self.least:
            raise Malformed("sheetkit.notation.too_small", name.span, name=name.text, limit=self.least)
        return typed.number


COUNTERS = Section("sheetkit.counters", GameWord("counter", "contador", "counters", "contadores"))

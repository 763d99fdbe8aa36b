"""A state in which every owner has a simple sheet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from genesys_journal.errors import Refused
from genesys_journal.language import Voice
from genesys_journal.model.names import Handle, Named, Part, exactly, fold, is_secret
from genesys_journal.model.shelf import Shelf
from genesys_journal.model.state import Owner, State
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Name
from genesys_journal.sheetkit.sections import Section, Value


@dataclass(frozen=True, slots=True)
class Stat:
    """A named value. One that the rules know has its word's English spelling for a name."""

    id: str
    name: str
    section: str
    number: int
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    stats: tuple[Stat, ...] = ()


class Sheets(Shelf[Sheet]):
    holds = Sheet

    def labels(self, key: str, thing: Sheet) -> set[str]:
        return {stat.section for stat in thing.stats}


@dataclass
class SheetState(State):
    sections: ClassVar[tuple[Section, ...]]
    """In the order in which a sheet shows them. They all share one set of names."""

    sheets: Sheets = field(default_factory=Sheets)

    def stats(self, owner: Handle, *sections: Section) -> list[Stat]:
        """Those of these sections, or else all."""
        sheet, keys = self.sheets.get(owner.id), {section.key for section in sections}
        return [stat for stat in sheet.stats if not keys or stat.section in keys] if sheet else []

    def stat(self, owner: Handle, which: Keyword | Part) -> Stat | None:
        if isinstance(which, Part):
            return next((stat for stat in self.stats(owner) if stat.id == which.id), None)
        return exactly(which.english, self.stats(owner), aliases=False)

    def section_of(self, stat: Stat) -> Section:
        return next(section for section in self.sections if section.key == stat.section)

    def value(self, stat: Stat) -> Value:
        return Value(self.section_of(stat).kind, stat.number)

    def known(self, name: str) -> tuple[Section, Keyword] | None:
        """Where the rules have this name, if they do."""
        return next(((section, word) for section in self.sections if (word := section.word(name))), None)

    def played(self) -> list[Owner]:
        """The players' characters."""
        return [owner for player in self.players for owner in self.owners.kept_by(player)]

    def put(self, owner: Handle, stat: Stat) -> None:
        self.sheets[owner.id] = Sheet(
            tuple(({old.id: old for old in self.stats(owner)} | {stat.id: stat}).values())
        )

    def owners_unlike(self, other: Self) -> Iterable[str]:
        unlike = self.owners.differences(other.owners) | self.sheets.differences(other.sheets)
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
            self.put(part.owner, replace(stat, name=name, aliases=(*stat.aliases, stat.name)))

    def remove_part(self, part: Part) -> None:
        self.sheets[part.owner.id] = Sheet(tuple(s for s in self.stats(part.owner) if s.id != part.id))

    def remove_owner(self, owner: Handle) -> None:
        super().remove_owner(owner)
        self.sheets.pop(owner.id, None)

    def unveil(self, public: Owner, secret: Owner | None) -> None:
        """Leaves one sheet, on which each revealed value has given way to its public twin."""
        stats = self.stats(public.handle)
        if secret:
            stats = self.stats(secret.handle) + stats
            self.sheets.pop(secret.id, None)
        revealed = {fold(stat.name) for stat in stats if stat.id.startswith(f"{self.entry}.")}
        kept = (stat for stat in stats if not (is_secret(stat.id) and fold(stat.name) in revealed))
        self.sheets[public.id] = Sheet(tuple(kept))

"""What follows from simple sheets, for the hooks of `Game`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from genesys_journal.language import Message, Voice
from genesys_journal.model.names import Part
from genesys_journal.model.state import Owner
from genesys_journal.notation.keywords import quote, reference
from genesys_journal.notation.reader import Slot
from genesys_journal.rules.beats import Beat, Revision
from genesys_journal.rules.game import Game, Role
from genesys_journal.rules.readings import Reading
from genesys_journal.rules.suggestions import Offer, Suggestions
from genesys_journal.sheetkit.counters import COUNTERS, Counted
from genesys_journal.sheetkit.declaring import StatDeclared
from genesys_journal.sheetkit.sections import DIE, DIE_SLOT, TAG, Section
from genesys_journal.sheetkit.state import SheetState, Stat
from genesys_journal.table.cast import OwnerEntered
from genesys_journal.table.story import remark_of
from genesys_journal.timeline.steps import Step

S = TypeVar("S", bound=SheetState)


def readings(state: SheetState, owner: Owner) -> list[Reading]:
    return [row for section in state.sections for row in _rows(state, owner, section)]


def glances(state: SheetState) -> dict[str, list[Reading]]:
    rows: dict[str, list[Reading]] = {}
    for section in state.sections:
        if section.at_a_glance == "always":
            owners = [state.owners[key] for key in state.sheets.keys_labelled(section.key)]
        else:
            owners = state.played() if section.at_a_glance == "played" else []
        for owner in owners:
            if found := _rows(state, owner, section):
                rows.setdefault(owner.id, []).extend(found)
    return rows


def disclose(state: SheetState, owner: Owner, part: Part | None) -> list[str]:
    if part is None or (stat := state.stat(owner.handle, part)) is None:
        return []
    verb = state.section_of(stat).verb.english
    declared = f"{verb} {quote(owner.name)}: {quote(stat.name)}"
    if stat.section == COUNTERS.key and stat.number < 0:
        return [f"{declared} 0", f"ruling count {reference(state.part(owner, stat))} {stat.number}"]
    return [f"{declared} {state.value(stat)}".rstrip()]


def role(step: Step) -> Role:
    return "sheet" if any(isinstance(e, OwnerEntered | StatDeclared) for e in step.events) else "plain"


def beats(step: Step) -> Iterator[Beat]:
    """A count is bookkeeping, but for its free text."""
    if isinstance(first := step.events[0], Counted) and (remark := remark_of(step)):
        yield Beat(Message("sheetkit.story.counted", text=remark, part=first.part, change=first.change))


def _rows(state: SheetState, owner: Owner, section: Section) -> list[Reading]:
    def place(stat: Stat) -> int:
        return section.words.index(word) if (word := section.word(stat.name)) else len(section.words)

    return [
        Reading(
            section.heading,
            state.part(owner, stat),
            section.shown(stat.number),
            data={"kind": section.key} | ({} if section.kind == TAG else {"value": stat.number}),
        )
        for stat in sorted(state.stats(owner.handle, section), key=place)
    ]


class SheetSuggestions(Suggestions[S]):
    def words(self, slot: Slot) -> Iterable[Offer]:
        if slot == DIE_SLOT:
            sizes = {size for section in self.state.sections if section.kind == DIE for size in section.sizes}
            return [Offer(f"d{size}", written=f"d{size}") for size in sorted(sizes)]
        if not (slot.kind.startswith("sheetkit.stat") and self.after in (":", ",")):
            return ()
        words = (word for section in self.sections_for(slot.kind) for word in section.words)
        names = ((word.in_language(self.language), tuple(word.spellings)) for word in words)
        return [Offer(name, spellings=others, written=name) for name, others in names]

    def parts(self, kind: str, owner: Owner) -> Iterable[Offer]:
        voice = Voice(self.language, self.state)
        for stat in self.state.stats(owner.handle, *self.sections_for(kind)):
            if self.sees(stat.id):
                name = voice.text(self.state.part(owner, stat))
                written = name if self.state.known(name) and " " not in name else ""
                yield Offer(name, self.state.value(stat), spellings=stat.aliases, written=written)

    def sections_for(self, kind: str) -> Iterable[Section]:
        return [section for section in self.state.sections if section.slot == kind] or self.state.sections


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetGame(Game):
    """A game whose hooks are the kit's, unless it passes its own."""

    disclose: Callable[[Any, Owner, Part | None], list[str]] = disclose
    readings: Callable[[Any, Owner], list[Reading]] = readings
    glances: Callable[[Any], dict[str, list[Reading]]] = glances
    role: Callable[[Step], Role] = role
    beats: Callable[[Step], Iterable[Beat | Revision]] = beats
    suggestions: type[Suggestions[Any]] = SheetSuggestions

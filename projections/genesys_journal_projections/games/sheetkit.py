"""How simple sheets read, and so any game of the kit that has no folder here."""

from collections.abc import Iterator

from genesys_journal import Message, Step
from genesys_journal.core import Owner
from genesys_journal.games.common.cast import OwnerEntered
from genesys_journal.games.sheetkit import COUNTERS, TAG, Section, SheetState, Stat
from genesys_journal.games.sheetkit.verbs import Counted, StatDeclared
from genesys_journal_projections.common import Beat, GameView, Reading, Role, remark_of


def readings(state: SheetState, owner: Owner) -> list[Reading]:
    return [row for section in state.sections for row in rows_of(state, owner, section)]


def glances(state: SheetState) -> dict[str, list[Reading]]:
    """The counters of the players' characters."""
    return {owner.id: rows for owner in state.played() if (rows := rows_of(state, owner, COUNTERS))}


def role(step: Step) -> Role:
    return "sheet" if any(isinstance(e, OwnerEntered | StatDeclared) for e in step.events) else "plain"


def beats(step: Step) -> Iterator[Beat]:
    """A count is bookkeeping, but for its free text."""
    if isinstance(first := step.events[0], Counted) and (remark := remark_of(step)):
        yield Beat(Message("sheetkit.story.counted", text=remark, part=first.part, change=first.change))


def rows_of(state: SheetState, owner: Owner, section: Section) -> list[Reading]:
    def place(stat: Stat) -> int:
        return section.words.index(word) if (word := section.word(stat.name)) else len(section.words)

    return [
        Reading(
            section.heading,
            state.part(owner, stat),
            section.shown(stat.number),
            data={"kind": section.key} | ({} if section.kind == TAG else {"value": stat.number}),
            is_vital=section is COUNTERS,
        )
        for stat in sorted(state.stats(owner.handle, section), key=place)
    ]


VIEW = GameView(readings=readings, glances=glances, role=role, beats=beats)

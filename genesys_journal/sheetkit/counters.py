"""Counters, for whatever the table counts and the rules do not, and Elements to keep them on."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from genesys_journal import limits
from genesys_journal.errors import Refused
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import GameWord, Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.sheetkit.declaring import Declare, HasStat, declare_all, find_stat
from genesys_journal.sheetkit.sections import Section, read_stats
from genesys_journal.sheetkit.state import SheetState
from genesys_journal.table.cast import PartEvent, accept_keeper, enter

COUNTERS = Section(
    "counter",
    "sheetkit.counters",
    GameWord("counter", "contador", "counters", "contadores"),
    at_a_glance="played",
)


class Counted(PartEvent):
    topic = "sheetkit.counted.v1"
    change: int

    def apply(self, state: SheetState) -> None:
        if stat := state.stat(self.part.owner, self.part):
            state.put(self.part.owner, replace(stat, number=stat.number + self.change))


class Counter(Declare):
    section = COUNTERS


class Count(Command):
    verb = GameWord("count", "contar")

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


VERBS = (Element, Counter, Count)
FACTS = (HasCount,)

"""Things on a sheet that are counted, and have no level."""

from __future__ import annotations

from genesys_journal.games.genesys.model.state import GenesysState
from genesys_journal.games.genesys.notation.clauses import (
    DESCRIPTOR,
    read_item,
)
from genesys_journal.games.genesys.rules import lookup
from genesys_journal.games.genesys.rules.declaring import (
    CounterDeclared,
    GenesysTurn,
    place_for,
)
from genesys_journal.games.genesys.subjects.descriptors import OnASheet
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.table.cast import PartEvent


class Counted(PartEvent):
    topic = "genesys.counted.v1"
    change: int

    def apply(self, state: GenesysState) -> None:
        state.change(
            self.part, number=state.sheet(self.part.owner).descriptors[self.part.id].number + self.change
        )


class Counter(OnASheet):
    verb = Keyword("counter", "contador", "counters", "contadores")

    def __init__(self, line: Reader) -> None:
        super().__init__(line)
        self.counters = line.listed(lambda: read_item(line, "new_name", line.accept_number))

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner)
        for name, count in self.counters:
            part = place_for(turn, owner, name, "counter")
            has_a_count = any(word.rstrip(";").isdecimal() for word in name.text.split()[1:-1])
            if has_a_count and turn.state.descriptor(part) is None:
                turn.notice("genesys.notice.level_inside_name", part=part)
            turn.emit(CounterDeclared(part=part, count=count))


class Count(Command):
    verb = Keyword("count", "contar")

    def __init__(self, line: Reader) -> None:
        self.counter = line.ref(DESCRIPTOR)
        self.change = line.shift()

    def decide(self, turn: GenesysTurn) -> None:
        part, counter = lookup.counter(turn, self.counter)
        if self.change < 0 and counter.number + self.change < 0:
            turn.soft("genesys.refusal.counter_below_zero", part=part, has=counter.number, asked=-self.change)
        turn.emit(Counted(part=part, change=self.change))


VERBS = (Counter, Count)

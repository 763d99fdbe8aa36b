"""Whose dice and descriptors an event is about."""

from __future__ import annotations

from collections.abc import Iterator

from genesys_journal.games.genesys.rules.rolls import RollEvent, RollMade
from genesys_journal.games.genesys.subjects.uses import UseMade
from genesys_journal.model.events import Event
from genesys_journal.model.names import MESA
from genesys_journal.rules.usage import Usage


def usage(event: Event) -> Iterator[Usage]:
    if isinstance(event, UseMade):
        who = event.by or (MESA if event.compelled else event.target.owner)
        yield Usage(who, event.shift.source)
    elif isinstance(event, RollEvent):
        roll = event.roll
        for side, effort in enumerate(roll.efforts if roll.kind == "opposed" else (roll.effort,)):
            # A roll that is judged again is no second use, but it may only now have needed its dice.
            descriptor = effort.descriptor if isinstance(event, RollMade) else None
            yield Usage(effort.descriptor.owner, descriptor, effort.throw, 4, f"{roll.entry}/{side}")

"""The story as one character lived it."""

from __future__ import annotations

from dataclasses import replace

from genesys_journal import JournalError, Moment
from genesys_journal.model.names import matching, nearest
from genesys_journal.model.state import Owner
from genesys_journal_projections.recap.evenings import Evening, Line, Scene, is_named_in


def find_character(moment: Moment, typed: str) -> Owner:
    characters = [owner for owner in moment.state.owners.values() if owner.is_character]
    found = matching(typed, characters)
    if not found:
        characters = _everyone_ever(moment)
        found = matching(typed, characters)
    if len(found) > 1:
        raise JournalError("recap.error.ambiguous", typed=typed, names=[owner.name for owner in found])
    if not found:
        suggestion = nearest(typed, [owner.name for owner in characters])
        raise JournalError("recap.error.unknown", typed=typed, nearest=suggestion)
    return found[0]


def _everyone_ever(moment: Moment) -> list[Owner]:
    owners = dict(moment.state.owners)
    for step in moment.steps():
        if len(step.after.owners) < len(step.before.owners):
            owners = dict(step.before.owners) | owners
    return [owner for owner in owners.values() if owner.is_character]


def narrowed_to(who: Owner, evenings: list[Evening]) -> list[Evening]:
    names = (who.name, *who.aliases)

    def concerns(line: Line) -> bool:
        return line.concerns(who.id, *names)

    return [
        replace(
            evening,
            scenes=[
                Scene(scene.title, [line for line in scene.lines if line.sets_the_scene or concerns(line)])
                for scene in evening.scenes
                if any(map(concerns, scene.lines))
            ],
            cast={},
            away={},
            resolved=list(filter(concerns, evening.resolved)),
            growth=list(filter(concerns, evening.growth)),
            left_open=[thread for thread in evening.left_open if is_named_in(thread.name, *names)],
        )
        for evening in evenings
    ]

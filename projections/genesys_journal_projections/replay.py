"""The corrected story, one exchange at a time: an attack with its answer, a creation with its contest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from genesys_journal import Moment, Step
from genesys_journal.names import Handle, Part, is_secret
from genesys_journal.state import Session, State
from genesys_journal.table.cast import OwnerEntered
from genesys_journal.table.story import SceneStarted, SessionEnded, SessionStarted
from genesys_journal_projections.telling import ToldEntry, tell

Kind = Literal["session", "scene", "end", "sheets", "action", "plain"]

_LANDMARKS: dict[type, Kind] = {SessionStarted: "session", SceneStarted: "scene", SessionEnded: "end"}


@dataclass(frozen=True, slots=True)
class Exchange:
    kind: Kind
    session: Session | None
    scene: str | None
    entries: tuple[ToldEntry, ...]
    entered: tuple[OwnerEntered, ...]
    written_on: tuple[Handle, ...]
    """The owners, other than those that entered, whose sheets it names something on."""
    after: State
    """For whatever stands beside the story: balances, sheets, what awaits an answer."""

    @property
    def owners(self) -> tuple[Handle, ...]:
        return tuple(dict.fromkeys(owner for entry in self.entries for owner in entry.owners))


def replay(moment: Moment, session: int | None = None) -> Iterator[Exchange]:
    standing = (step for step in moment.steps(session) if not (step.is_struck or step.is_correction))
    for kind, steps in _grouped(standing):
        first, last = steps[0], steps[-1]
        events = [event for step in steps for event in step.events]
        entered = tuple(event for event in events if isinstance(event, OwnerEntered))
        owners = dict.fromkeys(part.owner for event in events for part in event.mentions(Part))
        yield Exchange(
            kind,
            first.after.session or first.before.session,
            first.after.scene,
            tuple(map(tell, steps)),
            entered,
            tuple(owner for owner in owners if owner.id in first.before.owners),
            last.after,
        )


def _grouped(steps: Iterable[Step]) -> Iterator[tuple[Kind, list[Step]]]:
    kind: Kind = "plain"
    group: list[Step] = []
    only_prepared = False
    for step in steps:
        landmark = _LANDMARKS.get(type(step.events[0]))
        role = "plain" if landmark else step.after.game.role(step)
        if role == "sheet":
            joins = kind == "sheets" and is_secret(step.number) == is_secret(group[0].number)
        elif role == "plain" or kind != "action":
            joins = False
        else:
            joins = only_prepared or role == "answers" or (role == "prepares" and _is_unanswered(group))
        only_prepared = role == "prepares" and (only_prepared or not joins)
        if not joins:
            if group:
                yield kind, group
            kind = landmark or ("sheets" if role == "sheet" else "plain" if role == "plain" else "action")
            group = []
        group.append(step)
    if group:
        yield kind, group


def _is_unanswered(group: list[Step]) -> bool:
    """Whether these steps have left something waiting, such as an attack for its defence."""
    before, after = group[0].before, group[-1].after
    return len(after.game.awaiting(after)) > len(before.game.awaiting(before))

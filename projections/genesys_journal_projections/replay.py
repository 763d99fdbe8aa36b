"""The corrected story, one exchange at a time: an attack with its answer, a creation with its contest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from genesys_journal import Handle, Moment, Part, Session, State, Step, Voice
from genesys_journal.core import is_secret
from genesys_journal.games import game_of
from genesys_journal.games.common import ImportedSessionStarted, OwnerEntered
from genesys_journal.games.common.story import SceneStarted, SessionEnded, SessionStarted
from genesys_journal_projections.common import Role, Styled, entry_marks, view_of

from .telling import ToldEntry, tell, tell_as_recorded

Kind = Literal["session", "scene", "end", "sheets", "action", "plain"]

_LANDMARKS: dict[type, Kind] = {
    SessionStarted: "session",
    ImportedSessionStarted: "session",
    SceneStarted: "scene",
    SessionEnded: "end",
}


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
    steps: tuple[Step, ...] = ()
    """One for each of its entries, for the states between them. As recorded, those that the table saw."""

    @property
    def owners(self) -> tuple[Handle, ...]:
        return tuple(dict.fromkeys(owner for entry in self.entries for owner in entry.owners))


def replay_of(moment: Moment, session: int | None = None, *, as_recorded: bool = False) -> Iterator[Exchange]:
    """As recorded, it also holds what was struck and each correction, in the places where they were made."""
    for kind, steps in grouped(moment.steps(session), as_recorded):
        yield exchange_of(kind, steps, as_recorded)


def exchange_of(kind: Kind, steps: list[Step], as_recorded: bool) -> Exchange:
    first, shown = steps[0], [step.as_seen() for step in steps] if as_recorded else steps
    events = [event for step in steps for event in step.events]
    owners = dict.fromkeys(part.owner for event in events for part in event.mentions(Part))
    return Exchange(
        kind,
        first.during,
        first.after.scene,
        tuple(map(tell_as_recorded, steps, shown) if as_recorded else map(tell, steps)),
        tuple(event for event in events if isinstance(event, OwnerEntered)),
        tuple(owner for owner in owners if owner.id in first.before.owners),
        shown[-1].after,
        tuple(shown),
    )


def is_told(step: Step, as_recorded: bool) -> bool:
    return not step.is_withdrawn if as_recorded else not (step.is_struck or step.is_correction)


def landmark(step: Step) -> Kind | None:
    return _LANDMARKS.get(type(step.events[0])) if step.events else None


def from_a_sure_start(steps: Iterable[Step], as_recorded: bool) -> Iterator[Step]:
    """Skips to the first step that starts an exchange whatever came before these."""
    told = (step for step in steps if is_told(step, as_recorded))
    previous = None
    for step in told:
        role = _role(step, as_recorded)
        turns = previous and (role == "sheet") != (previous == "sheet")
        if "plain" in (role, previous) or turns or (role == "opens" and previous in ("opens", "answers")):
            yield step
            yield from told
        previous = role


def grouped(steps: Iterable[Step], as_recorded: bool) -> Iterator[tuple[Kind, list[Step]]]:
    kind: Kind = "plain"
    group: list[Step] = []
    only_prepared = False
    for step in (step for step in steps if is_told(step, as_recorded)):
        role = _role(step, as_recorded)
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
            kind = landmark(step) or (
                "sheets" if role == "sheet" else "plain" if role == "plain" else "action"
            )
            group = []
        group.append(step)
    if group:
        yield kind, group


def _role(step: Step, as_recorded: bool) -> Role:
    if step.is_struck or step.is_correction or landmark(step):
        return "plain"
    role = view_of(step.after).role(step)
    # Declarations fold into one line, which would hide a mistake among them.
    return "plain" if role == "sheet" and as_recorded and step.superseded else role


def _is_unanswered(group: list[Step]) -> bool:
    """Whether these steps have left something waiting, such as an attack for its defence."""
    before, after = group[0].before, group[-1].after
    return len(game_of(after).awaiting(after)) > len(game_of(before).awaiting(before))


def summary_of(exchange: Exchange, voice: Voice) -> list[Styled]:
    """The one line that a run of declarations folds into."""
    first, last = exchange.entries[0].number, exchange.entries[-1].number
    entered = [voice.text(event.owner) for event in exchange.entered]
    others, parts = exchange.written_on, []
    if len(entered) == 1:
        parts.append(voice.text(exchange.entered[0].sentence()))
    elif entered:
        parts.append(voice.say("replay.enter", names=_abridged(entered, voice)))
    if others:
        parts.append(voice.say("replay.sheet" if len(others) == 1 else "replay.sheets", names=others))
    span = "" if first == last else " " + voice.say("replay.entries", first=first, last=last)
    return [Styled(". ".join(parts)), Styled(span, "dim"), *entry_marks(first, None, voice)]


def _abridged(names: Sequence[str], voice: Voice) -> list[str]:
    """Goblin1, Goblin2 and Goblin3 are "Goblin1 to Goblin3"."""

    def run_of(numbered: tuple[int, str]) -> object:
        place, name = numbered
        found = re.fullmatch(r"(.*?)([0-9]{1,6})", name)
        return (found[1], int(found[2]) - place) if found else place

    short = []
    for _, group in groupby(enumerate(names), key=run_of):
        run = [name for _, name in group]
        short += [voice.say("replay.range", first=run[0], last=run[-1])] if len(run) > 2 else run
    return short

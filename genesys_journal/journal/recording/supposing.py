"""What if: a correction is tried out to the end, whatever it turns, and added only to a draft."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod

from genesys_journal.core import (
    MESA,
    Dice,
    Entry,
    Event,
    Frozen,
    JournalError,
    LineError,
    Span,
    State,
    View,
    is_secret,
    no_dice,
)
from genesys_journal.core.dice import FUDGE, Throw
from genesys_journal.games.common import Transfer
from genesys_journal.notation.tokens import DICE, ROLLED, tidy
from ..timeline import Moment, Step, Timeline
from .corrections import context_in_place_of, correct, with_entry
from .deciding import decide
from .grammar import After, Amend, ParsedLine, Reveal, Rewrite, Undo, parse
from .handler import even_dice
from .settling import remedy_of
from .trial import Dependent, NewVersions, Trial

_FACES = re.compile(
    rf" (?:{'|'.join(DICE.spellings | ROLLED.spellings)})(?: \[?[0-9]+\]?(?= |$))+", re.IGNORECASE
)
MOST_THROWS = 1000


class Unrolled(Frozen):
    """The dice that a supposed line needs and nobody threw. They are taken to fall in the middle."""

    sides: Sequence[int]
    successes: int | None
    """In how many of the ways in which they can fall its roll succeeds."""


class Supposition(Frozen):
    line: str
    steps: Sequence[Step]
    """Of the entries that would have come out otherwise, as they would be."""
    refusals: Mapping[str, LineError]
    """Why some of those could not have been."""
    real: State
    supposed: State
    unrolled: Unrolled | None
    late_line: str | None
    """The number that the entry of an `after` would have."""


class _OpenTrial(Trial):
    """It goes on where a real one would refuse."""

    def __init__(self, timeline: Timeline, dice: Dice, view: View, until: int) -> None:
        super().__init__(timeline, dice, view, until)
        self._later_dice = no_dice
        self.refusals: dict[str, LineError] = {}

    def walk(self, named: NewVersions, *, afresh: bool = False) -> Iterator[Dependent]:
        for it in super().walk(named, afresh=afresh):
            if isinstance(it.becomes, LineError):
                self.refusals[it.number] = it.becomes
            self.replace(it.number, None if isinstance(it.becomes, LineError) else it.becomes, "dependent")
        yield from ()


def suppose(moment: Moment, typed: str, *, until: int | None = None) -> Supposition:
    """For the present. With `until`, it follows the story only as far as that place."""
    timeline, end = moment.for_a_trial(until)
    view, thrown = moment.view, list[int]()

    def dice(sides: int) -> int:
        thrown.append(sides)
        return even_dice(sides)

    try:
        line = parse(typed, moment.state)
        line = _permitted(remedy_of(line, timeline)[0] if line.remedy else line, timeline, view)
        trial = _OpenTrial(timeline, dice, view, end)
        decision = correct(line, trial, "mesa" if view == "mesa" else None)
    except LineError as error:
        error.line, error.state = error.line or tidy(typed), error.state or moment.state
        raise
    draft = with_entry(timeline, decision.correction or decision.version, secret=line.secret)
    otherwise = Moment.of(draft, view)
    changed = {otherwise.place_of(it.entry) for it in trial.replacements if it.reason != "carried"}
    steps = list(otherwise.steps_at(sorted(changed)))
    unrolled = Unrolled(thrown, _successes(line, steps[0], trial, thrown)) if thrown else None
    late = steps[0].number if isinstance(line.command, After) else None
    real, supposed = timeline.state(view, end), draft.state(view, end)
    return Supposition(line.typed, steps, trial.refusals, real, supposed, unrolled, late)


def _permitted(line: ParsedLine, timeline: Timeline, view: View) -> ParsedLine:
    if not isinstance(command := line.command, Undo | Rewrite) or not (number := command.entry.number):
        raise JournalError("whatif.needs_a_correction")
    inner = line.inner
    is_hidden = line.secret or inner.secret or is_secret(number) or isinstance(inner.command, Reveal)
    # Undoing a correction would show them what it took back.
    position = timeline.index.position_of(number) or 0
    if view == "players" and (is_hidden or (inner is line and timeline.index.is_a_correction(position))):
        raise JournalError("refusal.for_the_mesa")
    return line


def _successes(line: ParsedLine, named: Step, trial: Trial, sides: Sequence[int]) -> int | None:
    if not isinstance(line.command, Rewrite) or all(event.verdict() is None for event in named.events):
        return None
    if prod(sides) > MOST_THROWS:
        return None
    target, found = trial.timeline.entry(trial.timeline.index.position(named.number)), 0
    for faces in product(*(range(1, it + 1) for it in sides)):
        trial.dice = partial(_next_face, iter(faces))
        with suppress(LineError):
            found += any(event.verdict() for event in _events_in_place(line.command.line, target, trial))
    return found


def _next_face(faces: Iterator[int], sides: int) -> int:
    return next(faces, even_dice(sides))


def _events_in_place(line: ParsedLine, target: Entry, trial: Trial) -> tuple[Event, ...]:
    states = partial(trial.state_before, spot=trial.timeline.index.spot(target.position))
    return decide(replace(line, ruling=True), states, context_in_place_of(target, trial, None)).version.events


def without_the_spend(moment: Moment, entry: str, language: str) -> str:
    """The correction that takes out of an entry what was paid for: some clauses, or else all of it."""
    timeline, _ = moment.for_a_trial(None)
    target = timeline.entry(timeline.index.position(entry))
    trial, version = Trial(timeline, even_dice, moment.view), timeline.standing_at(target.position)
    state = trial.state_before("players", timeline.index.spot(target.position))
    assert version
    text, paid = version.canonical, _paid(version.events)
    clauses = () if version.is_a_reveal else parse(text, state).paid_clauses
    for count in reversed(range(len(clauses))):
        with suppress(LineError):
            shorter = _without(text, parse(text, state).paid_clauses[count])
            if (now := _paid(_events_in_place(parse(shorter, state), target, trial))) < paid:
                text, paid = shorter, now
    if text == version.canonical:
        return f"{Undo.verb.in_language(language)} {entry}"
    throws = (throw for event in version.events for throw in event.mentions(Throw))
    if any(throw.sides != FUDGE and not throw.faces for throw in throws):
        raise JournalError("whatif.only_a_sum", entry=entry)
    return f"{Amend.verb.in_language(language)} {entry} {text}"


def _without(text: str, clause: Span) -> str:
    """A clause may have bought a die. With no faces given, an amendment keeps the dice that still fit."""
    head, dash, said = f"{text[: clause.start].rstrip()}{text[clause.end :]}".partition(" -- ")
    return _FACES.sub("", head) + dash + said


def _paid(events: Sequence[Event]) -> int:
    return sum(it.amount for it in events if isinstance(it, Transfer) and it.payer != MESA)

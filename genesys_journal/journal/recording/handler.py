"""The one way in: a typed line becomes the next entry of a timeline, and is answered with a receipt."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

from genesys_journal.core import Dice, Entry, Frozen, LineError, Message, Refused, Span, Unmet, Version, View
from genesys_journal.core.names import MESA, is_secret
from genesys_journal.games import Context, Turn, Typist, game_of
from genesys_journal.games.common import Expect, IsRefused, SessionEnded
from genesys_journal.notation import tidy
from genesys_journal.notation.files import SourceLine
from ..timeline.seals import seal_of
from ..timeline.steps import Step, step_as_recorded
from ..timeline.timeline import EntriesBefore, Timeline
from ..timeline.undoable import last_done
from .corrections import MadeSecret, amend, undo
from .deciding import Decision, decide
from .grammar import Amend, ParsedLine, Undo, parse
from .slips import as_meant


class Sender(Frozen):
    author: str
    dice: Dice
    clock: Callable[[], dt.datetime]
    key: str | None = None
    view: View = "mesa"
    """Who reads the answer."""

    @property
    def typist(self) -> Typist:
        return "mesa" if self.author == MESA.name and self.view == "mesa" else "player"


def handle(typed: SourceLine, timeline: Timeline, sender: Sender) -> tuple[Entry, tuple[Message, ...]] | None:
    """Adds the line's entry to the timeline, unsaved. A true `expect` makes none."""
    text, typist = typed.text, None if typed.is_exported else sender.typist
    try:
        line = parse(text, timeline.state("players"))
        if meant := typist and as_meant(line, typist):
            line = parse(text := meant, timeline.state("players"))
        line = _with_its_entry(line, timeline, sender.author)
        decision = decide_line(line, timeline, sender.dice, typist)
    except LineError as error:
        error.line, error.source, error.line_number = tidy(text), typed.source, typed.number
        error.state = error.state or timeline.state("players")
        raise
    if decision is None:
        return None
    if isinstance(decision, MadeSecret):
        add_entry(decision.undoing, timeline, replace(sender, key=None), secret=False)
        return add_entry(decision.version, timeline, sender, secret=True), decision.notices
    # A file is known again by its lines as they were typed.
    version = replace(decision.version, line=tidy(typed.text)) if meant and line.secret else decision.version
    return add_entry(version, timeline, sender, secret=line.secret), decision.notices


def _with_its_entry(line: ParsedLine, timeline: Timeline, author: str) -> ParsedLine:
    """A bare `undo` means the last thing that its author did, and is secret if that is."""
    if isinstance(command := line.command, Undo) and not command.entry.number:
        position = last_done(timeline, author, among=timeline.index.length, secret=line.secret)
        if position is None:
            raise Refused("refusal.nothing_to_undo")
        command.entry = command.entry._replace(number=timeline.index.number_at(position))
        return replace(line, secret=command.is_about_a_secret())
    return line


def add_entry(version: Version, timeline: Timeline, sender: Sender, *, secret: bool) -> Entry:
    index = timeline.index
    position, number = index.length + 1, index.next_number(secret=secret)
    entry = Entry(position, number, sender.clock(), sender.author, sender.key, index.last_hash, version)
    timeline.add(entry)
    return entry


def decide_line(
    line: ParsedLine, timeline: Timeline, dice: Dice, typist: Typist | None = None
) -> Decision | None:
    command, index = line.command, timeline.index
    if isinstance(command, Undo):
        return undo(line, command, timeline, dice)
    if isinstance(command, Amend):
        return amend(line, command, timeline, dice, typist)
    past = EntriesBefore(timeline, index.length + 1)
    context = Context(index.next_number(secret=line.secret), past, dice, typist=typist)
    if not isinstance(command, Expect):
        return decide(line, timeline.state, context)
    if isinstance(command.chosen, IsRefused):
        _expect_refusal(parse(line.text, timeline.state("players"), command.chosen.start), timeline)
        return None
    turn = Turn(timeline.state("mesa"), context)
    try:
        command.decide(turn)
    except LineError as error:
        error.state = turn.state
        raise
    return None


def _expect_refusal(line: ParsedLine, timeline: Timeline) -> None:
    whole = Span(line.start, len(line.text))
    if isinstance(line.command, Expect):
        raise Unmet("refusal.expect_is_never_refused", whole)
    try:
        line = _with_its_entry(line, timeline, MESA.name)
        # Dice that always fall the same way: nothing is recorded, so no roll is spent on it.
        decide_line(line, timeline, lambda sides: (sides + 1) // 2, "mesa")
    except Refused:
        return
    raise Unmet("refusal.was_not_refused", whole)


class Receipt(Frozen):
    """The answer to a recorded line."""

    step: Step
    """For a correction, `before` and `after` are the present without it and with it."""
    notices: tuple[Message, ...]
    seal: str | None
    """Given when the line ends a session."""
    is_repeat: bool = False
    """The `Retry`'s key was recorded before. This is that entry's receipt, and the line was not looked at."""


class Retry(Frozen):
    """Makes it safe to send a line again: an author's key is recorded once, and answered every time."""

    key: str
    seen: int
    """How many public entries the sender knew of at first. Only later ones are searched for the key."""


def already_recorded(timeline: Timeline, author: str, retry: Retry) -> Entry | None:
    index = timeline.index
    seen = index.position_of(str(min(retry.seen, index.public_count(index.length)))) or 0
    later = timeline.entries(seen, index.length)
    return next((entry for entry in later if (entry.author, entry.key) == (author, retry.key)), None)


def receipt_for(timeline: Timeline, entry: Entry, notices: tuple[Message, ...], sender: Sender) -> Receipt:
    sees_aside = entry.version.aside and sender.typist == "mesa"
    view: View = "mesa" if is_secret(entry.number) or sees_aside else "players"
    step = step_as_recorded(timeline, view, entry.position)
    if not step.is_correction:
        notices += tuple(game_of(step.after).advice(step.after, step.events))
    ends = any(isinstance(event, SessionEnded) for event in step.events)
    return Receipt(step, notices, seal_of(timeline.index, timeline.rows) if ends else None)

"""The one way in: a typed line becomes the next entry of a timeline, or an error."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace

from genesys_journal.errors import LineError, Refused, Span, Unmet
from genesys_journal.language import Message
from genesys_journal.model.dice import Dice
from genesys_journal.model.entries import Entry, Version, View
from genesys_journal.model.names import MESA
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.tokens import tidy
from genesys_journal.recording.corrections.verbs import MadeSecret, amend, undo
from genesys_journal.recording.deciding import Decision, decide
from genesys_journal.recording.grammar import Line, parse
from genesys_journal.recording.journal_verbs import Amend, Undo
from genesys_journal.recording.secret_wording import as_meant
from genesys_journal.rules.turn import Occasion, Turn, Typist
from genesys_journal.table.facts import Expect, IsRefused
from genesys_journal.timeline.past import EntriesBefore
from genesys_journal.timeline.timeline import Timeline
from genesys_journal.timeline.undoable import last_done


@dataclass(frozen=True)
class Sender:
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


def _with_its_entry(line: Line, timeline: Timeline, author: str) -> Line:
    """A bare `undo` means the last thing that its author did, and is secret if that is."""
    if isinstance(command := line.command, Undo) and not command.entry.number:
        position = last_done(timeline, author, among=timeline.outline.length, secret=line.secret)
        if position is None:
            raise Refused("refusal.nothing_to_undo")
        command.entry = command.entry._replace(number=timeline.outline.number_at(position))
        return replace(line, secret=command.is_about_a_secret())
    return line


def add_entry(version: Version, timeline: Timeline, sender: Sender, *, secret: bool) -> Entry:
    outline = timeline.outline
    position, number = outline.length + 1, outline.next_number(secret=secret)
    entry = Entry(position, number, sender.clock(), sender.author, sender.key, outline.last_hash, version)
    timeline.add(entry)
    return entry


def decide_line(line: Line, timeline: Timeline, dice: Dice, typist: Typist | None = None) -> Decision | None:
    command, outline = line.command, timeline.outline
    if isinstance(command, Undo):
        return undo(line, command, timeline, dice)
    if isinstance(command, Amend):
        return amend(line, command, timeline, dice, typist)
    past = EntriesBefore(timeline, outline.length + 1)
    occasion = Occasion(outline.next_number(secret=line.secret), past, dice, typist=typist)
    if not isinstance(command, Expect):
        return decide(line, timeline.state, occasion)
    if isinstance(command.fact, IsRefused):
        _expect_refusal(parse(line.text, timeline.state("players"), command.fact.start), timeline)
        return None
    turn = Turn(timeline.state("mesa"), occasion)
    try:
        command.decide(turn)
    except LineError as error:
        error.state = turn.state
        raise
    return None


def _expect_refusal(line: Line, timeline: Timeline) -> None:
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

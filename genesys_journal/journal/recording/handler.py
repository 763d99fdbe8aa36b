"""The one way in: a typed line becomes the next entry of a timeline, and is answered with a receipt."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from genesys_journal.core import Dice, Entry, Frozen, LineError, Message, Refused, Span, Unmet, Version, View
from genesys_journal.core.errors import AmbiguousName, JournalError, Malformed, UnknownName
from genesys_journal.core.events import Event
from genesys_journal.core.names import MESA, is_secret
from genesys_journal.games import Context, Turn, Typist, game_of
from genesys_journal.games.common import Expect, IsRefused, SessionEnded
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.tokens import check_characters, tidy
from ..timeline import Step, Timeline, at_the_end, last_done, seal_of, step_as_recorded
from .corrections import correct
from .deciding import Decision, decide
from .grammar import ParsedLine, Reveal, Rewrite, Undo, parse
from .loose.titles import retitled
from .settling import settle_with_remedy
from .slips import as_meant
from .trial import Trial


class Sender(Frozen):
    author: str
    dice: Dice
    clock: Callable[[], dt.datetime]
    key: str | None = None
    view: View = "mesa"
    """Who reads the answer."""
    is_strict: bool = False
    """A form wrote the line, so there is nothing to guess."""

    @property
    def typist(self) -> Typist:
        return "mesa" if self.author == MESA.name and self.view == "mesa" else "player"


def handle(typed: SourceLine, timeline: Timeline, sender: Sender) -> tuple[Entry, tuple[Message, ...]] | None:
    """Adds the line's entry to the timeline, unsaved. A true `expect` makes none."""
    try:
        decision = _as_typed_or_as_meant(typed, timeline, sender)
    except LineError as error:
        error.line = error.line or tidy(typed.text)
        error.source, error.line_number = typed.source, typed.number
        error.state = error.state or timeline.state("players")
        raise
    if decision is None:
        return None
    if decision.correction:
        add_entry(decision.correction, timeline, replace(sender, key=None), secret=False)
    return add_entry(decision.version, timeline, sender, secret=decision.is_secret), decision.notices


def _as_typed_or_as_meant(typed: SourceLine, timeline: Timeline, sender: Sender) -> Decision | None:
    """The notation comes first, so that a line of it never changes its meaning, and costs no search."""
    text, typist = typed.text, None if typed.is_exported else sender.typist
    try:
        return _decided(text, timeline, sender, typist)[1]
    except LineError as error:
        is_unclear = error.fixes or isinstance(error, Malformed | UnknownName | AmbiguousName)
        if sender.is_strict or not (typist and is_unclear):
            raise
        strict = _as_meant(text, error, timeline, sender)
        text = tidy(text)
    try:
        line, decision = _decided(strict, timeline, sender, typist)
    except LineError as error:
        error.line, error.span, error.read_as = text, None, strict
        raise
    if decision is None:  # It is a true `expect`.
        return None
    as_typed = re.sub(r"^\s*\w+:?\s*", "", text) if line.public else text.strip()
    notices = (Message("spoken.ask.read_as", line=line.typed), *decision.notices)
    # What players are shown of a correction or a `reveal` is made from its strict line.
    is_strict = isinstance(line.command, Undo | Rewrite | Reveal)
    version = decision.version if is_strict else replace(decision.version, line=as_typed)
    return replace(decision, version=version, notices=notices)


def _as_meant(text: str, error: LineError, timeline: Timeline, sender: Sender) -> str:
    from .loose.choosing import Listener

    def events_of(line: ParsedLine) -> tuple[Event, ...]:
        decision = decide_line(line, timeline, replace(sender, dice=even_dice), sender.typist)
        return decision.version.events_for("mesa") if decision else ()

    check_characters(text, text := tidy(text))
    states = timeline.state if sender.typist == "mesa" else lambda view: timeline.state("players")
    latest = partial(_latest, timeline, sender.author)
    error.line, names_a_secret = error.line or text, error.mesa_hint
    try:
        strict = Listener(error, states, events_of, latest).strict(text)
    except LineError as other:
        other.mesa_hint = names_a_secret or other.mesa_hint
        raise
    if names_a_secret:  # The Mesa may well mean that, and not the public thing that fits.
        raise error
    return strict


def _decided(
    typed: str, timeline: Timeline, sender: Sender, typist: Typist | None
) -> tuple[ParsedLine, Decision | None]:
    state = timeline.state("players")
    line = parse(typed, state)
    titled = typist and retitled(line, timeline, sender.clock)
    meant = titled[0] if titled else typist and as_meant(line, typist)
    try:
        line = parse(meant, state) if meant else line
        decision = decide_line(line, timeline, sender, typist)
    except LineError as error:
        error.line = tidy(meant or typed)
        raise
    if decision and meant and (decision.is_secret or titled) and not decision.correction:
        # A file is known again by its lines as they were typed.
        notices = (*(titled[1] if titled else ()), *decision.notices)
        decision = replace(decision, version=replace(decision.version, line=tidy(typed)), notices=notices)
    return line, decision


def even_dice(sides: int) -> int:
    """They always fall the same way: nothing is recorded, so no roll is spent on it."""
    return (sides + 1) // 2


def _latest(timeline: Timeline, author: str, *, secret: bool = False) -> str:
    position = last_done(timeline, author, among=timeline.index.length, secret=secret)
    if position is None:
        raise Refused("refusal.nothing_to_undo")
    return timeline.index.number_at(position)


def add_entry(version: Version, timeline: Timeline, sender: Sender, *, secret: bool) -> Entry:
    index = timeline.index
    position, number = index.length + 1, index.next_number(secret=secret)
    entry = Entry(position, number, sender.clock(), sender.author, sender.key, index.last_hash, version)
    timeline.add(entry)
    return entry


def decide_line(
    line: ParsedLine, timeline: Timeline, sender: Sender, typist: Typist | None
) -> Decision | None:
    """Players may not have a line judged on the Mesa's state: even its refusal would tell of secrets."""
    command, dice = line.command, sender.dice
    is_the_mesas = line.secret or line.remedy or isinstance(command, Undo | Rewrite | Reveal | Expect)
    if sender.view == "players" and is_the_mesas:
        raise JournalError("refusal.for_the_mesa")
    if isinstance(command, Undo) and not command.entry.number:
        # A bare `undo` means the last thing that its author did, and is secret if that is.
        command.entry = command.entry._replace(number=_latest(timeline, sender.author, secret=line.secret))
        line = replace(line, secret=is_secret(command.entry.number or ""))
    if isinstance(command, Undo | Rewrite):
        return correct(line, Trial(timeline, dice), typist)
    if line.remedy:
        return settle_with_remedy(line, timeline, dice, typist)
    number = timeline.index.next_number(secret=line.secret)
    context = Context(number, at_the_end(timeline), dice, typist=typist)
    if not isinstance(command, Expect):
        return decide(line, timeline.state, context)
    if isinstance(command.chosen, IsRefused):
        _expect_refusal(parse(line.text, timeline.state("players"), command.chosen.start), timeline, sender)
    else:
        line.decide(Turn(timeline.state("mesa"), context))
    return None


def _expect_refusal(line: ParsedLine, timeline: Timeline, sender: Sender) -> None:
    whole = Span(line.start, len(line.text))
    if isinstance(line.command, Expect):
        raise Unmet("refusal.expect_is_never_refused", whole)
    try:
        decide_line(line, timeline, Sender(MESA.name, even_dice, sender.clock), "mesa")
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


def earlier_receipt(timeline: Timeline, sender: Sender, retry: Retry) -> Receipt | None:
    index = timeline.index
    seen = index.position_of(str(min(retry.seen, index.public_count(index.length)))) or 0
    for entry in timeline.entries(seen, index.length):
        if (entry.author, entry.key) == (sender.author, retry.key):
            return replace(receipt_for(timeline, entry, (), sender), is_repeat=True)
    return None


def receipt_for(timeline: Timeline, entry: Entry, notices: tuple[Message, ...], sender: Sender) -> Receipt:
    sees_aside = entry.version.aside and sender.typist == "mesa"
    view: View = "mesa" if is_secret(entry.number) or sees_aside else "players"
    step = step_as_recorded(timeline, view, entry.position)
    if not step.is_correction:
        notices += tuple(game_of(step.after).advice(step.after, step.events))
    ends = any(isinstance(event, SessionEnded) for event in step.events)
    return Receipt(step, notices, seal_of(timeline) if ends else None)

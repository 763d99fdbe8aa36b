"""From a line and a state to events, or to a refusal. Nothing here reads the store or the clock."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from genesys_journal.errors import AmbiguousName, LineError, Refused, UnknownName
from genesys_journal.language import Message
from genesys_journal.model.dice import RememberedDice
from genesys_journal.model.entries import Aside, Version, View
from genesys_journal.model.events import Event
from genesys_journal.model.names import is_secret
from genesys_journal.model.state import State
from genesys_journal.recording.grammar import Line, parse
from genesys_journal.recording.journal_verbs import Reveal
from genesys_journal.recording.passed_over import Attempt, check_secrets, reveal_lines
from genesys_journal.recording.reveal import disclose
from genesys_journal.rules.turn import Occasion, Turn
from genesys_journal.table.ledger import check_balances
from genesys_journal.table.story import Remarked

States = Callable[[View], State]


class Ruled(Event):
    """The Mesa overrode the rules' soft checks on this line."""

    topic = "core.ruled.v1"
    incidental = frozenset({"checks"})
    checks: tuple[str, ...]

    def keeps_secret(self) -> bool:
        return True

    def sentence(self) -> Message:
        scopes = (check.split(".") for check in self.checks)
        keys = (
            f"event.check.{name}" if scope == "core" else f"{scope}.event.check.{name}"
            for scope, name in scopes
        )
        return self._says(reasons=[Message(key) for key in keys])


@dataclass(frozen=True)
class Decision:
    version: Version
    notices: tuple[Message, ...] = ()


def decide(line: Line, states: States, occasion: Occasion) -> Decision:
    """A public line is decided on the public state, so that no secret can have a hand in it."""
    state = states("mesa" if is_secret(occasion.number) else "players")
    try:
        if isinstance(line.command, Reveal):
            return _reveal(line, line.command, states, occasion)
        dice = RememberedDice(occasion.dice)
        turn = Turn(state, replace(occasion, dice=dice))
        canonical = _play(line, turn)
        aside = None
        if occasion.typist and not turn.secret and not line.public and states("mesa") is not state:
            aside = check_secrets(line, state, states("mesa"), occasion, dice.faces)
    except LineError as error:
        error.state = error.state or state
        if isinstance(error, UnknownName | AmbiguousName) and not is_secret(occasion.number):
            error.mesa_hint = error.mesa_hint or _what_to_reveal(line, states("mesa"), occasion)
        raise
    shown = line.command.shown_as() or line.typed
    return Decision(Version(shown, canonical, tuple(turn.events), aside), tuple(turn.notices))


def decide_again(version: Version, state: State, occasion: Occasion) -> Version:
    """What a recorded entry would come to on another state, with its own dice."""
    if not version.canonical:
        return version
    turn = Turn(state, occasion)
    lines = [_play(parse(text, state), turn) for text in version.canonical.split("\n")]
    if version.is_a_reveal and isinstance(remark := version.events[-1], Remarked):
        turn.emit(remark)  # What was said with `reveal` is in none of the lines that it stands for.
    return replace(version, canonical="\n".join(lines), events=tuple(turn.events))


def _play(line: Line, turn: Turn[State]) -> str:
    turn.ruling, turn.typed_in, turn.edits = line.ruling, line.language, {}
    line.command.decide(turn)
    check_balances(turn)
    if line.remark:
        turn.emit(Remarked(text=line.remark))
    if line.ruling:
        turn.emit(Ruled(checks=tuple(dict.fromkeys(turn.overridden))))
    return line.canonical(turn.edits)


def _reveal(line: Line, command: Reveal, states: States, occasion: Occasion) -> Decision:
    """The entry is the public lines that say the same. So it stands, whatever befalls the secret."""
    if line.secret or is_secret(occasion.number):
        raise Refused("refusal.reveal_is_public")
    reading = Turn(states("mesa"), occasion)
    reading.means_secrets = True
    try:
        disclosure = disclose(command, reading)
    except LineError as error:
        error.state = reading.state
        raise
    turn = Turn(states("players"), replace(occasion, typist=None))
    public = "\n".join(_play_disclosed(text, turn, states) for text in disclosure.lines)
    events = (*turn.events, *disclosure.events, *([Remarked(text=line.remark)] if line.remark else ()))
    aside = Aside(line.typed, line.canonical(reading.edits), (disclosure.for_the_mesa(turn.state),))
    return Decision(Version(public, public, events, aside))


def _play_disclosed(text: str, turn: Turn[State], states: States) -> str:
    line = parse(text, turn.state)
    try:
        return _play(line, turn)
    except LineError as error:
        error.span = None  # It points into a line that the user never saw.
        error.mesa_hint = _what_to_reveal(line, states("mesa"), turn.occasion)
        raise


def _what_to_reveal(line: Line, mesa: State, occasion: Occasion) -> Message | None:
    if isinstance(line.command, Reveal):
        return None
    secrets = Attempt(line, occasion, (), mesa).secrets
    return Message("refusal.reveal_first", lines=reveal_lines(secrets)) if secrets else None

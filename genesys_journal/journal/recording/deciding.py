"""From a line and a state to events, or to a refusal. Nothing here writes, or reads the clock."""

from dataclasses import replace

from genesys_journal.core import Frozen, Message, RememberedDice, State, Version, is_secret
from genesys_journal.core.errors import AmbiguousName, UnknownName
from genesys_journal.games import Context, Turn
from genesys_journal.games.common import Remarked
from .grammar import ParsedLine, Reveal, parse
from .reveal import reveal
from .slips import States, check_secrets, what_to_reveal


class Decision(Frozen):
    version: Version
    is_secret: bool
    notices: tuple[Message, ...] = ()
    correction: Version | None = None
    """A public one that is recorded first, as an entry of its own."""


def decide(line: ParsedLine, states: States, context: Context) -> Decision:
    """A public line is decided on the public state, so that no secret can have a hand in it."""
    if isinstance(line.command, Reveal):
        return Decision(reveal(line, line.command, states, context), is_secret=False)
    state = states("mesa" if is_secret(context.number) else "players")
    turn = Turn(state, context)
    turn.context.dice = dice = RememberedDice(context.dice)
    try:
        canonical = line.decide(turn)
    except (UnknownName, AmbiguousName) as error:
        if not turn.secret:
            error.mesa_hint = error.mesa_hint or what_to_reveal(line, states("mesa"), context)
        raise
    aside = None
    if context.typist and not turn.secret and not line.public and states("mesa") is not state:
        aside = check_secrets(line, states, context, dice.faces, turn.events)
    shown = line.command.shown_as or line.typed
    return Decision(Version(shown, canonical, tuple(turn.events), aside), turn.secret, tuple(turn.notices))


def decide_again(version: Version, state: State, context: Context) -> Version:
    """What a recorded entry would come to on another state, with its own dice."""
    if not version.canonical:
        return version
    turn = Turn(state, context)
    lines = [parse(text, state).decide(turn) for text in version.canonical.split("\n")]
    if version.is_a_reveal and isinstance(remark := version.events[-1], Remarked):
        turn.emit(remark)  # What was said with `reveal` is in none of the lines that it stands for.
    return replace(version, canonical="\n".join(lines), events=tuple(turn.events))

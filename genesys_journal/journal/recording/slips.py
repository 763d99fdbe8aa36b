"""Slips with secrets: a public line that a secret would change, or that sounds like a secret itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from genesys_journal.core import Aside, Event, LineError, Message, Refused, Span, State, Thread, View, limits
from genesys_journal.core.names import Handle, Part, is_secret
from genesys_journal.games import Context, Turn, Typist
from genesys_journal.games.common import Expect, Imported
from genesys_journal.games.common.story import Note, Off, OpenThread
from genesys_journal.notation.tokens import PUBLIC, QUOTES, SECRET, quote, reference
from ..timeline.counterparts import things_in
from .grammar import ParsedLine, Reveal

Secret = Handle | Part | Thread
States = Callable[[View], State]


class SecretsPassedOver(Event):
    """In the aside of a line that stands although these secrets bore on it. It only tells the Mesa."""

    topic = "core.secrets_passed_over.v1"
    secrets: tuple[str, ...]


class Attempt:
    """What a line comes to on one state, with these faces and then ones. Nothing of it is recorded."""

    def __init__(self, line: ParsedLine, context: Context, faces: Sequence[int], state: State) -> None:
        left = iter(faces)
        self.turn = Turn(state, context)
        self.turn.context.dice = lambda sides: min(next(left, 1), sides)
        self.refusal: Message | None = None
        try:
            line.decide(self.turn)
        except LineError as error:
            self.refusal = error.message

    @property
    def outcome(self) -> object:
        """As much of it as players would see."""
        if self.refusal:
            return self.refusal.key
        seen = (event for event in self.turn.events if not (event.keeps_secret() and any(_secrets_in(event))))
        return [event.substance() for event in seen]

    @property
    def secrets(self) -> list[Secret]:
        """Those that it met. Revealing a part reveals its owner, who is therefore left out."""
        met = [*self.turn.found, *(self.refusal.params.values() if self.refusal else ())]
        met += [secret for event in self.turn.events for secret in _secrets_in(event)]
        secrets = [it for it in met if isinstance(it, Secret) and is_secret(it.id)]
        owners = {it.owner for it in secrets if isinstance(it, Part)}
        return [it for it in dict.fromkeys(secrets) if it not in owners]


def check_secrets(
    line: ParsedLine, states: States, context: Context, faces: Sequence[int], events: list[Event]
) -> Aside | None:
    """Refuses a line of the Mesa's that a secret would change. A player's stands, with an aside that says so.

    `faces` are those that the program rolled for it, and `events` what it came to on the players' state.
    """
    players, mesa = states("players"), states("mesa")
    may_refuse = context.typist == "mesa" and not line.command.is_a_players
    # Were only a hit refused, and then rolled again, hits would be rarer than the dice make them.
    best_and_worst = ([limits.SIDES] * len(faces), []) if may_refuse and faces else ()
    for thrown in (*best_and_worst, faces):
        attempt = partial(Attempt, line, context, thrown)
        known = attempt(mesa)
        is_plain = not known.refusal and not any(is_secret(thing.id) for thing in known.turn.found)
        if thrown is faces and is_plain and known.turn.events == events:
            return None  # Nearly always.
        secrets = _to_blame(known, mesa, attempt) if known.outcome != attempt(players).outcome else []
        if secrets and may_refuse:
            raise _refusal(secrets, line)
    # A secret may be left out and change nothing public, as a secret wound is by a rest.
    secrets = secrets or known.secrets
    return Aside(events=(SecretsPassedOver(secrets=tuple(map(name_of, secrets))),)) if secrets else None


def _to_blame(known: Attempt, mesa: State, attempt: Callable[[State], Attempt]) -> Sequence[Secret]:
    if known.secrets:
        return known.secrets
    # A rule may read a value without naming it, so each is taken away in turn.
    suspects = list(_secrets_on_sheets(mesa, known.turn))
    guilty = [it for it in suspects if attempt(_without(it, mesa)).outcome != known.outcome]
    return guilty or suspects


def _refusal(secrets: Sequence[Secret], line: ParsedLine) -> Refused:
    """Only the hint names them, since an error's message may be shown to players."""
    refusal = Refused("refusal.secret_bears")
    said = {"secrets": [*map(name_of, secrets)], "lines": reveal_lines(secrets)}
    refusal.mesa_hint = Message("refusal.reveal_or_go_on", public=PUBLIC, line=line.text.strip(), **said)
    return refusal


def what_to_reveal(line: ParsedLine, mesa: State, context: Context) -> Message | None:
    """A hint for the Mesa, if a public line names secrets."""
    secrets = Attempt(line, context, (), mesa).secrets
    return Message("refusal.reveal_first", lines=reveal_lines(secrets)) if secrets else None


def reveal_lines(secrets: Sequence[Secret]) -> list[Message]:
    return [Message("refusal.reveal_line", verb=Reveal.verb, target=name_of(secret)) for secret in secrets]


def name_of(secret: Secret) -> str:
    """As `reveal` takes it."""
    if isinstance(secret, Part):
        return reference(secret)
    return secret.id if isinstance(secret, Thread) else quote(secret.name)


def _secrets_in(event: Event) -> Iterator[Handle | Part]:
    return (thing for thing in things_in([event]) if is_secret(thing.id))


def _secrets_on_sheets(mesa: State, turn: Turn[State]) -> Iterator[Part]:
    """Of the owners that the line is about, and of what they hold."""
    about = [*turn.found, *(handle for event in turn.events for handle in event.mentions(Handle))]
    for key in dict.fromkeys(it.id for it in about if isinstance(it, Handle) and it.id in mesa.owners):
        for owner in (mesa.owners[key], *mesa.owners.kept_by(key)):
            yield from (mesa.part(owner, it) for it in chain(*mesa.parts(owner)) if is_secret(it.id))


def _without(part: Part, state: State) -> State:
    state = state.fork()
    state.remove_part(part)
    return state


_SECRET = (
    r"(?:(?:top|in|em|é|it'?s) )?(?:secret[oa]?s?|segredo|sigilos?[oa]?|confiden[ct]ial|spoilers?)"
    r"|(?:gm|dm|mesa|keeper)(?:'s)?[ -](?:eyes[ -])?only|(?:only )?for the (?:gm|dm|mesa)(?: only| alone)?"
    r"|(?:s[oó] |apenas |somente )(?:(?:para|pra|pro|d[ao]) )?(?:[ao] )?(?:mesa|mestre|mim)"
)
# These may as well tell how a character acts, so they count only in a note or a thread.
_HIDDEN = rf"{_SECRET}|secretly|secretamente|hidden|private|ocult[oa]|escondid[oa]|privad[oa]|gm|dm|mestre"
_AGREES_WITH_THE_VERB = rf"(?i)[\s{QUOTES}]*(?:secret[oa]|sigilos[oa])\s+"
_COULD_BE_NARRATION = rf"(?i)[\s{QUOTES}]*(?:{_SECRET})\b"


def as_meant(line: ParsedLine, typist: Typist) -> str | None:
    """The line as a secret one, if its text is labelled so. If that is in doubt, it is refused."""
    if line.secret or line.public or line.text_start is None:
        return None
    inner = line.inner
    if inner.secret or isinstance(inner.command, Expect | Imported):
        return None
    head, text = line.text[: line.text_start], line.text[line.text_start :]
    is_a_note = isinstance(inner.command, Note | Off | OpenThread)
    if not re.search(_HIDDEN, text, re.IGNORECASE):
        return None  # Nearly always, and the other patterns are slow to compile.
    label = _label(_HIDDEN if is_a_note else _SECRET, text, is_a_remark=head.endswith(("--", "—", "–")))
    label = label or (re.match(_AGREES_WITH_THE_VERB, text) if is_a_note else None)
    if label and typist == "mesa":
        opening = "".join(mark for mark in label[0] if mark in QUOTES)
        rest = f"{text[: label.start()].rstrip()} {opening}{text[label.end() :].lstrip()}"
        rest = rest if any(map(str.isalnum, rest)) else text
        return f"{head[: inner.start]}{SECRET.in_language(inner.language)} {head[inner.start :]}{rest}"
    if doubt := label or (re.match(_COULD_BE_NARRATION, text) if is_a_note else None):
        span = Span(len(line.text) - len(text.lstrip()), len(head) + doubt.end())
        refusal = Refused("refusal.sounds_secret", span)
        refusal.hint = Message("refusal.secret_or_public", secret=SECRET, public=PUBLIC)
        raise refusal
    return None


def _label(words: str, text: str, *, is_a_remark: bool) -> re.Match[str] | None:
    """The words, set off by punctuation: before the text, after it, or in brackets anywhere."""
    places = [
        rf"^[\s{QUOTES}]*[*#]*(?:{words})\**\s*(?::|!|\s[-–—]+\s)",
        rf"[(\[{{<]\s*(?:{words})\s*!?\s*[)\]}}>]:?",
        rf"(?:\s[-–—]+\s+|#)(?:{words})[.!]?(?=[\s{QUOTES}]*$)",
        *([rf"^\s*(?:{words})\s*$"] if is_a_remark else []),
    ]
    return re.search("|".join(places), text, re.IGNORECASE)

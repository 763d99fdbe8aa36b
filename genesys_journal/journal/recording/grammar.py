"""The table of verbs, with the journal's own, and the reading of a whole line with it."""

from functools import cache

from genesys_journal.core import ENGLISH, PORTUGUESE, Frozen, Keyword, Message, State, limits, nearest, simple
from genesys_journal.core.errors import LineError, Malformed, Span
from genesys_journal.core.events import Event
from genesys_journal.core.names import Name, is_secret
from genesys_journal.games import Command, EntryCommand, Game, Turn, common, load_game
from genesys_journal.games.common import Remarked, check_balances
from genesys_journal.games.common.disputes import Settle
from genesys_journal.notation import EntryClause, Reader, Slot
from genesys_journal.notation.tokens import (
    AFTER,
    AMEND,
    OF,
    PUBLIC,
    PUNCTUATION,
    RULING,
    SECRET,
    UNDO,
    check_characters,
    tidy,
)

CASCADE = Keyword("cascade", "cascata")
WHOLE = Keyword("all", "tudo", "todos", "todas", reserved=False)


class Undo(EntryCommand):
    verb = UNDO
    asks = "[<entry>] [cascade]"

    def __init__(self, line: Reader) -> None:
        self.cascade = bool(line.accept(CASCADE))
        self.entry = line.accept_entry()
        self.cascade = self.cascade or bool(line.accept(CASCADE))


class Rewrite(EntryCommand):
    """It puts a line in the past."""

    asks = "<entry>"
    line: "ParsedLine"
    """The grammar reads it, as it does any line."""

    def __init__(self, line: Reader) -> None:
        self.entry = line.entry()


class Amend(Rewrite):
    verb = AMEND


class After(Rewrite):
    verb = AFTER

    def __init__(self, line: Reader) -> None:
        if line.word() in OF.spellings:  # As in “depois de 12”.
            line.advance()
        super().__init__(line)


class ToReveal:
    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.target = None if self.entry.number else line.owner_or_ref("part")
        self.is_whole = isinstance(self.target, Name) and bool(line.accept(WHOLE))


class Reveal(Command):
    verb = Keyword("reveal", "revelar")
    asks = "(<revealed:secret>),…"

    def __init__(self, line: Reader) -> None:
        self.items = line.listed(lambda: ToReveal(line))


class Ruling(Command):
    verb = RULING


class Ruled(Event):
    """The Mesa overrode the rules' soft checks on this line."""

    topic = "core.ruled.v1"
    incidental = frozenset({"checks"})
    touches = ()
    checks: tuple[str, ...]

    def sentence(self) -> Message:
        # A game's checks are in its own catalogue.
        keys = (check.replace(".", ".event.check.").removeprefix("core.") for check in self.checks)
        return self._says(reasons=[Message(key) for key in keys])


class Secret(Command):
    verb = SECRET


class Public(Command):
    verb = PUBLIC


JOURNAL_VERBS = (Undo, Amend, After, Ruling, Secret, Public, Reveal)


class ParsedLine(Frozen):
    text: str
    start: int
    """Where it begins in `text`, since a line may stand inside `amend` or `expect refused`."""
    command: Command
    secret: bool
    ruling: bool
    remark: str
    entries: tuple[EntryClause, ...]
    public: bool
    """Whether it is to stand whatever the secrets. The word lies before `start`, so it is never stored."""
    text_start: int | None
    paid_clauses: tuple[Span, ...]
    remedy: "ParsedLine | None"
    """The correction that a `settle` carries."""

    @property
    def typed(self) -> str:
        return self.text[self.start :]

    @property
    def inner(self) -> "ParsedLine":
        """The line that it puts in the past, or else itself."""
        return self.command.line if isinstance(self.command, Rewrite) else self

    @property
    def language(self) -> str:
        """That of its verb. A short form, or a verb that is the same in both, counts as English."""
        verb = self.command.verb
        words = simple(self.typed).split()[: 1 + self.secret + self.ruling]
        return PORTUGUESE if simple(verb.portuguese) in words and verb.english not in words else ENGLISH

    def decide(self, turn: Turn[State]) -> str:
        """Emits its command's events, and those of its remark and its `ruling`. Gives the canonical line."""
        turn.ruling, turn.typed_in, turn.edits = self.ruling, self.language, {}
        try:
            self.command.decide(turn)
            check_balances(turn)
            if self.remark:
                turn.emit(Remarked(text=self.remark))
            if self.ruling:
                turn.emit(Ruled(checks=tuple(dict.fromkeys(turn.overridden))))
        except LineError as error:
            error.state = error.state or turn.state
            raise
        return self.canonical(turn.edits)

    def canonical(self, edits: dict[Span, str]) -> str:
        text = self.text
        for span in sorted(edits, reverse=True):
            text = _kept_apart(text[: span.start], _kept_apart(edits[span], text[span.end :]))
        return text[self.start :]


def _kept_apart(left: str, right: str) -> str:
    """In `grant"Ana"1`, the name must not run into its neighbours when it loses its quotes."""
    touch = left and right and not {left[-1], right[0]} & {" ", *PUNCTUATION}
    return f"{left} {right}" if touch else left + right


def verbs_of(game: Game) -> tuple[type[Command], ...]:
    return (*common.VERBS, *game.verbs, *JOURNAL_VERBS)


@cache
def _by_spelling(game: Game) -> dict[str, type[Command]]:
    return {spelling: command for command in verbs_of(game) for spelling in command.verb.spellings}


def parse(typed: str, state: State, start: int = 0) -> ParsedLine:
    """Reads a line. Of the state it uses only the game and the Contrato, which may add words."""
    text = tidy(typed)
    check_characters(typed, text)
    reader = Reader(text, state)
    reader.position = start
    try:
        return read_line(reader)
    except LineError as error:
        error.hint = reader.form and Message("notation.form", form=reader.form)
        raise


def read_line(reader: Reader) -> ParsedLine:
    start, prefixes = reader.peek().span.start, set()
    while (verb := _read_verb(reader)) in (Ruling, Secret, Public):
        prefixes.add(verb)
        if verb is Public:
            if len(reader.verbs_read) > 1:
                raise Malformed("notation.public_comes_first")
            start = reader.peek().span.start
    reader.form = verb.help(load_game(reader.state_type.game_name), "form")
    read_before = len(reader.entries)
    command = verb(reader)
    named = reader.entries[read_before:] if isinstance(command, EntryCommand) else ()
    secret = any(is_secret(entry.number or "") for entry in named)
    remedy = read_line(reader) if isinstance(command, Settle) and command.has_a_correction else None
    if isinstance(command, Rewrite):
        command.line = read_line(reader)
        secret = command.line.secret if isinstance(command, After) else secret
    return ParsedLine(
        reader.text,
        start,
        command,
        secret=Secret in prefixes or secret,
        ruling=Ruling in prefixes,
        remark=reader.free_text(),
        entries=tuple(reader.entries),
        public=Public in prefixes,
        text_start=reader.text_start,
        paid_clauses=tuple(reader.paid_clauses),
        remedy=remedy,
    )


def _read_verb(reader: Reader) -> type[Command]:
    game = load_game(reader.state_type.game_name)
    if verb := _by_spelling(game).get(reader.word()):
        span = reader.advance().span
        if reader.text.startswith(": ", span.end):  # As in “Scene: the quay”.
            reader.advance()
        reader.verbs_read.append(verb.verb)
        if len(reader.verbs_read) > limits.VERBS_IN_A_LINE:
            raise Malformed("notation.too_nested", span)
        return verb
    reader.form = None
    reader.expect(Slot("verb"))
    if reader.at_end:
        reader.fail()
    token = reader.peek()
    verbs = {word: it.verb for it in verbs_of(game) for word in (it.verb.english, it.verb.portuguese)}
    begun = (word for word in sorted(verbs) if simple(word).startswith(simple(token.text)))
    starts = list(dict.fromkeys(verbs[word] for word in begun))
    guess = starts if 0 < len(starts) < 5 else verbs.get(nearest(token.text, list(verbs), cutoff=0.75) or "")
    is_speech = reader.text.startswith(": ", token.span.end)
    key = "notation.speech_without_verb" if is_speech else "notation.unknown_verb"
    raise Malformed(key, token.span, found=token.text, guess=guess)

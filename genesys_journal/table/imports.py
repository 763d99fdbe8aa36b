"""`imported`: the lines that `import` writes, which frame a log's messages and split them into sessions.

These sessions are of the past. Unlike `session` and `end`, they leave whatever is in force as it is.
"""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.model.events import Event
from genesys_journal.model.names import is_secret
from genesys_journal.model.state import Session, State
from genesys_journal.notation.command import Command
from genesys_journal.notation.dates import accept_date
from genesys_journal.notation.keywords import FROM, Keyword
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.game import Game
from genesys_journal.rules.turn import Turn
from genesys_journal.table.chatter import ImportedMessage
from genesys_journal.table.story import End, SessionStarted, StartSession

CONTINUED = Keyword("continued", "continuada", reserved=False)


class ImportFramed(Event):
    tool: str

    def apply(self, state: State) -> None:
        if not is_secret(state.entry):
            state.session = state.scene = None

    def keeps_secret(self) -> bool:
        return True


class ImportBegan(ImportFramed):
    topic = "core.import_began.v1"
    title: str


class ImportEnded(ImportFramed):
    topic = "core.import_ended.v1"
    since: str
    """The entry with which it began."""


class ImportedSessionStarted(SessionStarted):
    topic = "core.imported_session_started.v1"

    def apply(self, state: State) -> None:
        state.sessions += 1
        state.session = state.imported_session = Session(state.sessions, self.title, self.date)
        state.scene = None


class ImportedSessionResumed(Event):
    """A longer export goes on with the evening in which the shorter one stopped."""

    topic = "core.imported_session_resumed.v1"

    def apply(self, state: State) -> None:
        state.session, state.scene = state.imported_session, None


def may_resume(state: State) -> bool:
    return state.imported_session is not None and state.imported_session.number == state.sessions


class BeginImport(Command):
    verb = FROM

    def __init__(self, line: Reader) -> None:
        self.tool = line.name("new_name")
        self.title = line.rest(required=False)

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(ImportBegan(tool=self.tool.text, title=self.title))


class ImportSession(Command):
    verb = StartSession.verb

    def __init__(self, line: Reader) -> None:
        self.is_continued = bool(line.accept(CONTINUED))
        self.date = accept_date(line)
        self.title = line.rest(required=False)

    def decide(self, turn: Turn[State]) -> None:
        if self.is_continued and may_resume(turn.state):
            turn.emit(ImportedSessionResumed())
        else:
            turn.emit(ImportedSessionStarted(title=self.title, date=self.date))


class EndImport(Command):
    verb = End.verb

    def __init__(self, line: Reader) -> None:
        self.since = line.entry()

    def decide(self, turn: Turn[State]) -> None:
        since = turn.past_entry(self.since)
        version = turn.occasion.past.standing(since) if turn.is_mine(since) else None
        if not (version and isinstance(began := version.events[0], ImportBegan)):
            raise Refused("refusal.not_an_import", self.since.span, entry=since)
        turn.emit(ImportEnded(tool=began.tool, since=since))


IMPORTED = (BeginImport, ImportSession, ImportedMessage, EndImport)


class Imported(Command):
    verb = Keyword("imported", "importado", reserved=False)

    def __init__(self, line: Reader) -> None:
        self.what = self.read_subcommand(line)

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        return IMPORTED

    def decide(self, turn: Turn[State]) -> None:
        self.what.decide(turn)

    def shown_as(self) -> str | None:
        return self.what.shown_as()


VERBS = (Imported,)

"""Another tool's chat: its messages, its speakers, and the lines that frame an import."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from genesys_journal.core import Event, Json, Malformed, Message, Refused, Session, Span, State, Voice
from genesys_journal.core.names import MESA, Handle, Keyword, exactly, is_secret, simple
from genesys_journal.games import Turn
from genesys_journal.games.game import Command, CommandGroup, Game, PlainCommand
from genesys_journal.importers.common.log import ChatRoll, Manner, Payload, faces_shown, in_figures
from genesys_journal.notation import Reader, accept_date
from genesys_journal.notation.tokens import AS, FROM, QUOTES, THE_MESA, verbatim
from .story import End, Narrated, Note, SessionStarted, StartSession

_SHOWN = 80
_BREAK = "⏎"
"""A line break, where a message has to fit on one line."""
_NO_QUOTES = str.maketrans("", "", QUOTES)


class Speaker(NamedTuple):
    """A name from a log, which is said as whoever it stands for today."""

    name: str

    @property
    def typed(self) -> str:
        """No name of the notation can hold quotes."""
        return " ".join(self.name.translate(_NO_QUOTES).split())

    @property
    def key(self) -> str:
        return simple(self.typed)

    def identity(self, state: State) -> Handle | str:
        """Only a whole name finds somebody: nothing is guessed."""
        name = state.speakers.get(self.key, self.name)
        if simple(name) in THE_MESA.spellings:
            return MESA
        found = exactly(name, state.owners.named_like(name)) or exactly(name, state.players.values())
        return found.handle if found else name

    def in_public(self, state: State) -> str:
        """A character that is still secret keeps the log's name."""
        who = self.identity(state)
        return self.name if isinstance(who, Handle) and is_secret(who.id) else Voice(state=state).text(who)

    def spoken(self, voice: Voice, style: str) -> str:
        return voice.text(self.identity(voice.state) if voice.state else self.name)


class Posted(Event):
    touches = ()
    tool: str
    message: str
    """Its id, by which a second import of it is noticed."""
    time: dt.datetime | None
    speaker: str

    def apply(self, state: State) -> None:
        state.heard.setdefault(self.speaker, state.entry)


class ChatSaid(Posted):
    topic = "core.chat_said.v1"
    manner: Manner
    text: str

    def sentence(self) -> Message:
        return self._said_by(Speaker(self.speaker))

    def disclosure(self, today: State) -> str:
        sentence = self._said_by(Speaker(self.speaker).in_public(today))
        said = Voice(today.contract.get("language", "en"), today).text(sentence)
        return "note " + verbatim(said.replace("\n", _BREAK))

    def _said_by(self, who: Speaker | str) -> Message:
        is_by_itself = not self.speaker or self.manner in ("action", "narration")
        return self._says("narration" if is_by_itself else self.manner, who=who)


class ChatRolled(Posted):
    topic = "core.chat_rolled.v1"
    roll: ChatRoll

    def sentence(self) -> Message:
        faces = " ".join(faces_shown(self.roll))
        return self._says("by_name" if self.speaker else "by_nobody", who=Speaker(self.speaker), faces=faces)

    def disclosure(self, today: State) -> str:
        who = Speaker(self.speaker).in_public(today)
        return f"note {verbatim(': '.join(filter(None, (who, in_figures(self.roll)))))}"


class SpeakerNamed(Event):
    topic = "core.speaker_named.v1"
    touches = ()
    speaker: str
    name: str

    def apply(self, state: State) -> None:
        state.speakers[Speaker(self.speaker).key] = self.name


def posted(events: Sequence[Event]) -> Posted | None:
    """Where and when an entry was said, if it is an imported message."""
    return events[0] if events and isinstance(events[0], Posted) else None


def events_of(payload: Payload) -> tuple[Event, ...]:
    it = payload.message
    post: Json = {"tool": payload.tool, "message": it.id, "time": it.time, "speaker": it.speaker}
    said = ChatSaid(**post, manner=it.manner, text=it.text)
    rolled = (ChatRolled(**post, roll=roll) for roll in it.rolls)
    return (said, *rolled) if it.text else tuple(rolled)


def gist_of(payload: Payload) -> str:
    """What people are shown in place of the line, whose ids and figures would swamp a history or a search."""
    it = payload.message
    gist = ": ".join(filter(None, (it.speaker, it.text or ", ".join(roll.formula for roll in it.rolls))))
    gist = gist.replace("\n", _BREAK)
    return gist if len(gist) <= _SHOWN else gist[: _SHOWN - 1] + "…"


class ImportedMessage(Command):
    verb = Keyword("message", "mensagem", reserved=False)

    def __init__(self, line: Reader) -> None:
        span = Span(line.position, len(line.text))
        try:
            self.payload = Payload.read(line.rest())
        except ValueError:
            raise Malformed("notation.not_a_message", span) from None
        if not (self.payload.message.text or self.payload.message.rolls):
            raise Malformed("notation.not_a_message", span)
        self.shown_as = gist_of(self.payload)

    def decide(self, turn: Turn[State]) -> None:
        for event in events_of(self.payload):
            turn.emit(event)


class NameSpeaker(PlainCommand):
    verb = Keyword("speaker", "falante", reserved=False)
    event = SpeakerNamed

    def __init__(self, line: Reader) -> None:
        self.speaker = line.name("new_name").text
        line.require(AS)
        self.name = line.name("keeper").text


CONTINUED = Keyword("continued", "continuada", reserved=False)


class ImportFramed(Event):
    touches = ()
    tool: str

    def apply(self, state: State) -> None:
        if not is_secret(state.entry):
            state.session = state.scene = None


class ImportBegan(ImportFramed):
    topic = "core.import_began.v1"
    title: str


class ImportEnded(ImportFramed):
    topic = "core.import_ended.v1"
    since: str
    """The entry with which it began."""


class FileImportBegan(ImportBegan):
    """Sheets and notes may come in the middle of a session, which goes on."""

    topic = "core.file_import_began.v1"

    def apply(self, state: State) -> None: ...


class FileImportEnded(ImportEnded):
    topic = "core.file_import_ended.v1"

    def apply(self, state: State) -> None: ...


class NoteImported(Narrated):
    topic = "core.note_imported.v1"


class ImportedSessionStarted(SessionStarted):
    topic = "core.imported_session_started.v1"

    def apply(self, state: State) -> None:
        state.sessions += 1
        state.session = state.imported_session = Session(state.sessions, self.title, self.date)
        state.scene = None


class ImportedSessionResumed(Event):
    """A longer export goes on with the session in which the shorter one stopped."""

    topic = "core.imported_session_resumed.v1"

    def apply(self, state: State) -> None:
        state.session, state.scene = state.imported_session, None


def may_resume(state: State) -> bool:
    return state.imported_session is not None and state.imported_session.number == state.sessions


class BeginImport(PlainCommand):
    verb = FROM
    event = ImportBegan

    def __init__(self, line: Reader) -> None:
        self.tool = line.name("new_name").text
        self.title = line.rest(required=False)


class BeginFileImport(BeginImport):
    verb = Keyword("file", "arquivo", reserved=False)
    event = FileImportBegan


class ImportNote(Note):
    event = NoteImported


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
        version = turn.context.past.standing(since) if turn.is_mine(since) else None
        if not (version and isinstance(began := version.events[0], ImportBegan)):
            raise Refused("refusal.not_an_import", self.since.span, entry=since)
        ended = FileImportEnded if isinstance(began, FileImportBegan) else ImportEnded
        turn.emit(ended(tool=began.tool, since=since))


class Imported(CommandGroup):
    verb = Keyword("imported", "importado", reserved=False)

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        return (BeginImport, BeginFileImport, ImportSession, ImportedMessage, ImportNote, EndImport)

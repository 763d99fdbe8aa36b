"""Sessions and scenes, what is told in them, and the questions that they leave open."""

import datetime as dt

from genesys_journal.core import Event, Handle, Keyword, Message, Refused, Session, State, Thread
from genesys_journal.games import Command, EntryCommand, PlainCommand, Turn
from genesys_journal.notation import Reader, Slot, accept_date
from genesys_journal.notation.tokens import quote, verbatim


class Told(Event):
    """Words that change nothing, and so may always be secret."""

    touches = ()
    text: str


class SessionStarted(Event):
    topic = "core.session_started.v1"
    title: str
    date: dt.date | None

    def apply(self, state: State) -> None:
        _end_session(state)
        state.sessions += 1
        state.session = Session(state.sessions, self.title, self.date)


class SceneStarted(Event):
    topic = "core.scene_started.v1"
    title: str

    def apply(self, state: State) -> None:
        state.end_scene()
        state.scene = self.title


class SessionEnded(Event):
    topic = "core.session_ended.v1"

    def apply(self, state: State) -> None:
        _end_session(state)


class Narrated(Told):
    topic = "core.narrated.v1"

    def disclosure(self, today: State) -> str:
        return f"note {verbatim(self.text)}"


class Quoted(Told):
    topic = "core.quoted.v1"
    speaker: Handle

    def disclosure(self, today: State) -> str:
        return f"say {quote(today.name_of(self.speaker))}: {verbatim(self.text)}"


class TalkedOffGame(Told):
    topic = "core.talked_off_game.v1"

    def disclosure(self, today: State) -> str:
        return f"off {verbatim(self.text)}"


class Remarked(Told):
    """The free text of a line whose verb has no use of its own for it."""

    topic = "core.remarked.v1"


class Starred(Told):
    topic = "core.starred.v1"
    returns_to = ("entry",)
    entry: str


class Reworded(Told):
    """The Mesa's words for what the recap says of some entries. With none, it says nothing of them."""

    topic = "core.reworded.v1"
    entries: tuple[str, ...]

    def sentence(self) -> Message:
        return self._says("reworded" if self.text else "dropped")

    def recalls(self) -> tuple[str, ...]:
        return self.entries


def _end_session(state: State) -> None:
    # No event lists what a scene's end clears: if one did, it would depend on every use in the scene.
    state.end_scene()
    state.session = None
    state.absent.clear()


class TextCommand(PlainCommand):
    def __init__(self, line: Reader) -> None:
        self.text = line.rest()


class StartSession(PlainCommand):
    verb = Keyword("session", "sessão")
    asks = "[<date=$today>] [<title:text>]"
    event = SessionStarted

    def __init__(self, line: Reader) -> None:
        self.date = accept_date(line)
        self.title = line.rest(required=False)


class StartScene(PlainCommand):
    verb = Keyword("scene", "cena")
    event = SceneStarted

    def __init__(self, line: Reader) -> None:
        self.title = line.rest()


class End(PlainCommand):
    verb = Keyword("end", "fim")
    event = SessionEnded


class Note(TextCommand):
    verb = Keyword("note", "nota", "n")
    event = Narrated


class Say(Command):
    verb = Keyword("say", "fala")
    asks = "<who:anyone!> : <text>"

    def __init__(self, line: Reader) -> None:
        line.expect(Slot("player"))
        self.speaker = line.owner_and_colon()
        self.text = line.rest()

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Quoted(speaker=turn.owner_or_player(self.speaker), text=self.text))


class Off(TextCommand):
    verb = Keyword("off", "off")
    event = TalkedOffGame


class Star(EntryCommand):
    verb = Keyword("star", "destaque")
    asks = "<entry> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.text = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        if self.entry.number is None:
            number = self._latest(turn)
            turn.pin(self.entry.span, number)
        elif turn.context.past.standing(number := turn.past_entry(self.entry)) is None:
            raise Refused("refusal.not_in_story", self.entry.span, entry=number)
        turn.emit(Starred(entry=number, text=self.text))

    @staticmethod
    def _latest(turn: Turn[State]) -> str:
        for number in filter(turn.is_mine, turn.context.past.backwards()):
            version = turn.context.past.standing(number)
            if version and not any(isinstance(event, Starred | TalkedOffGame) for event in version.events):
                return number
        raise Refused("refusal.nothing_to_star")


class Reword(EntryCommand):
    verb = Keyword("reword", "reescrever", reserved=False)
    asks = "(<entry>),… [-- <wording:text>]"

    def __init__(self, line: Reader) -> None:
        self.entries = line.listed(line.entry)
        self.text = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Reworded(entries=tuple(map(turn.past_entry, self.entries)), text=self.text))


class ThreadOpened(Told):
    topic = "core.thread_opened.v1"

    def apply(self, state: State) -> None:
        state.threads[state.entry] = Thread(state.entry, self.text)

    def disclosure(self, today: State) -> str:
        return f"thread {verbatim(self.text)}"


class ThreadResolved(Event):
    topic = "core.thread_resolved.v1"
    incidental = frozenset({"question"})
    touches = ("thread",)
    thread: str
    question: str
    answer: str

    def apply(self, state: State) -> None:
        del state.threads[self.thread]


class OpenThread(TextCommand):
    verb = Keyword("thread", "gancho")
    event = ThreadOpened


class Resolve(EntryCommand):
    verb = Keyword("resolve", "resolver")
    asks = "<thread> [-- <text>]"

    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.word = None if self.entry.number else line.name("thread")
        self.answer = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        threads = turn.state.threads
        if self.word:
            thread = turn.find(self.word, threads.values(), Message("notation.kind.thread"))
            turn.edits[self.word.span] = thread.id
            turn.found.append(thread)
        elif self.entry.number in threads:
            thread = threads[self.entry.number]
        else:
            raise Refused("refusal.no_open_thread", self.entry.span, entry=self.entry.number)
        turn.emit(ThreadResolved(thread=thread.id, question=thread.name, answer=self.answer))

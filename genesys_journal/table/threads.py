"""Questions that the story has left open."""

from __future__ import annotations

from genesys_journal.errors import Refused
from genesys_journal.language import Message
from genesys_journal.model.events import Event
from genesys_journal.model.names import is_secret
from genesys_journal.model.state import State, Thread
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import Keyword, verbatim
from genesys_journal.notation.reader import Reader
from genesys_journal.rules.turn import Turn
from genesys_journal.table.story import TextCommand, Told


class ThreadOpened(Told):
    topic = "core.thread_opened.v1"

    def apply(self, state: State) -> None:
        state.threads[state.entry] = Thread(state.entry, self.text)

    def disclosure(self, today: State) -> str:
        return f"thread {verbatim(self.text)}"


class ThreadResolved(Event):
    topic = "core.thread_resolved.v1"
    incidental = frozenset({"question"})
    thread: str
    question: str
    answer: str

    def apply(self, state: State) -> None:
        del state.threads[self.thread]

    def keeps_secret(self) -> bool:
        return is_secret(self.thread)


class OpenThread(TextCommand):
    verb = Keyword("thread", "gancho")

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(ThreadOpened(text=self.text))


class Resolve(Command):
    verb = Keyword("resolve", "resolver")

    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.word = None if self.entry.number else line.name("thread")
        self.answer = line.free_text()

    def is_about_a_secret(self) -> bool:
        return is_secret(self.entry.number or "")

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


VERBS = (OpenThread, Resolve)

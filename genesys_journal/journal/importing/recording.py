"""Carrying out an import's plan, summing it up, and taking an import back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Literal, NamedTuple

from genesys_journal.core import Entry, Frozen, Handle, Keyword, State, Version, is_secret
from genesys_journal.core.errors import JournalError, LineError
from genesys_journal.core.messages import ENGLISH, Message, Voice
from genesys_journal.core.progress import tracked
from genesys_journal.games.common import EndImport, Imported, Speaker, chat
from genesys_journal.importers.common.log import ChatLog, ChatMessage, Payload
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.tokens import AS, FROM, SECRET, verbatim
from ..recording.grammar import CASCADE, Amend, Undo
from ..recording.handler import Sender, add_entry, handle
from ..timeline.events import EntryReplaced
from ..timeline.timeline import Timeline
from .plan import EarlierImport, Plan, Session

_FOLDED_EVERY = 1_000

Word = Keyword | str | Literal[False] | None
"""Of a line, which is written in the Contrato's language. An empty one is left out."""


class Recording(Frozen):
    plan: Plan
    sender: Sender

    def carry_out(self) -> "ImportSummary":
        plan = self.plan
        undone = take_back([it.frame for it in plan.replaced], plan.timeline, self.sender)
        if plan.added:
            self._record()
        else:
            self._name_speakers()
        return _summary(plan, lost=_lost_with(undone))

    def _record(self) -> None:
        plan = self.plan
        # If players are to see nothing of a log, they are not told that it came.
        frame = not plan.sessions and SECRET, Imported.verb
        title = plan.log.title and not plan.is_hidden and verbatim(plan.log.title)
        began = self._line(*frame, FROM, f'"{plan.log.tool}"', title)
        self._name_speakers()
        openings = {session.messages[0].id: session for session in plan.sessions}
        numbers = {}
        for count, message in enumerate(tracked("progress.recording", plan.messages), 1):
            if session := openings.pop(message.id, None):
                date = str(session.start.date()) if session.start else None
                continued = session.is_continued and chat.CONTINUED
                self._line(Imported.verb, chat.ImportSession.verb, continued, date, plan.log.tool)
            numbers[message.id] = self._post(message).number
            if count % _FOLDED_EVERY == 0:  # While the entries are at hand, for the snapshots.
                plan.timeline.state("players")
                plan.timeline.state("mesa")
        self._line(*frame, EndImport.verb, began.number)
        for key, line in plan.corrections.items():
            self._line(Amend.verb if line else Undo.verb, numbers[key], line)

    def _name_speakers(self) -> None:
        plan, state = self.plan, self.plan.timeline.state
        public = {it.id for it in (*plan.held.values(), *plan.added) if not it.is_private}
        in_public = {it.speaker for it in plan.log.messages if it.id in public}
        heard = {Speaker(name).key for name in in_public}
        for speaker, name in plan.names.items():
            key, name = Speaker(speaker).key, Speaker(name).typed
            who = Speaker(name).identity(state("mesa"))
            secret = key not in heard or (isinstance(who, Handle) and is_secret(who.id))
            if state("mesa" if secret else "players").speakers.get(key) != name:
                typed = Speaker(speaker).typed
                self._line(secret and SECRET, chat.NameSpeaker.verb, f'"{typed}"', AS, f'"{name}"')

    def _post(self, message: ChatMessage) -> Entry:
        """A message reads no state, so its line need not be parsed and decided to know its events."""
        payload = Payload(self.plan.log.tool, message)
        line = f"{'secret ' if message.is_private else ''}imported message {payload.written()}"
        version = Version(chat.gist_of(payload), line, chat.events_of(payload))
        return add_entry(version, self.plan.timeline, self.sender, secret=message.is_private)

    def _line(self, *words: Word) -> Entry:
        return record_words(words, self.plan.timeline, self.sender)


def take_back(imports: Sequence[EarlierImport], draft: Timeline, sender: Sender) -> list[Entry]:
    """Only stars depend on a log. On sheets, whole sessions may, and those are not for an import to take."""
    undone = []
    for it in reversed(imports):
        number = draft.index.number_at(it.last)
        try:
            undone.append(record_words((Undo.verb, number, it.is_a_log and CASCADE), draft, sender))
        except LineError as error:
            raise JournalError("import.file.played", entry=number, why=error.message) from None
    return undone


def record_words(words: Iterable[Word], draft: Timeline, sender: Sender) -> Entry:
    voice = Voice(draft.state("players").contract.get("language", ENGLISH))
    line = " ".join(map(voice.text, filter(None, words)))
    handled = handle(SourceLine(line), draft, sender)
    assert handled
    return handled[0]


class ImportedSpeaker(NamedTuple):
    name: str
    messages: int
    identity: Handle | str


class ImportSummary(Frozen):
    tool: str
    title: str
    read: int
    messages: int
    """Like `rolls` and `secret`, it counts what this import adds. The rest of what was read is held."""
    rolls: int
    secret: int
    """Wholly or in part."""
    is_hidden: bool
    """All of it is secret, because the log does not say who may read it."""
    speakers: tuple[ImportedSpeaker, ...]
    notices: tuple[Message, ...]
    log: ChatLog = field(repr=False)
    sessions: dict[int, Session] = field(repr=False)
    """By number."""
    state: State
    """The Mesa's, with the speakers' names in it."""


def _summary(plan: Plan, lost: list[str]) -> ImportSummary:
    log, state = plan.log, plan.timeline.state("mesa")
    heard = Counter({log.whole(message.id): message.speaker for message in log.messages}.values())
    names = [name for name, _ in heard.most_common() if name]
    notices = [*plan.notices, Message("import.notice.lost", entries=lost)] if lost else plan.notices
    return ImportSummary(
        log.tool,
        log.title,
        heard.total(),
        len(log.wholes(plan.added)),
        sum(len(message.rolls) for message in plan.added),
        len(log.wholes(message for message in plan.added if message.is_private)),
        plan.is_hidden,
        tuple(ImportedSpeaker(name, heard[name], Speaker(name).identity(state)) for name in names),
        tuple(notices),
        log,
        dict(enumerate(plan.sessions, state.sessions - len(plan.sessions) + 1)),
        state,
    )


def _lost_with(undone: Sequence[Entry]) -> list[str]:
    events = (event for entry in undone for event in entry.version.events_for("mesa"))
    replaced = (event for event in events if isinstance(event, EntryReplaced))
    return [event.entry for event in replaced if event.reason == "dependent" and not event.version]

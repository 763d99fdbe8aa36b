"""The lines that a file of sheets or notes comes to, recorded between two entries that frame them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from genesys_journal.core import Frozen, JournalError, LineError, Message, SoftRefusal, State, Voice, simple
from genesys_journal.core.progress import tracked
from genesys_journal.games.common import EndImport, Imported, Note, Told
from genesys_journal.games.common.chat import BeginFileImport
from genesys_journal.games.common.story import OpenThread
from genesys_journal.importers.common.log import digest_of
from genesys_journal.notation.tokens import RULING, SECRET, verbatim
from ..recording.handler import Sender
from ..timeline.timeline import Timeline
from .plan import EarlierImport, standing_imports
from .recording import Word, record_words

MARKDOWN = "Markdown"


class FileImport(Frozen):
    """What an import of sheets or notes recorded, or would."""

    tool: str
    entries: int
    secret: int
    changes: Sequence[Message]
    assumed: Sequence[Message]
    notices: Sequence[Message]
    may_be_public: bool
    """Whether it has characters that are secret only because they have no player."""
    state: State


def title_of(path: Path) -> str:
    """Players may see the frame, and a file's name may tell a secret."""
    return digest_of(simple(path.resolve().name))[:8]


class FilePlan:
    def __init__(self, path: Path, tool: str, timeline: Timeline) -> None:
        self.path, self.tool, self.timeline = path, tool, timeline
        self.state = timeline.state("mesa")
        self.voice = Voice(self.state.contract.get("language", "en"), self.state)
        self.earlier = [it for it in standing_imports(timeline) if not it.is_a_log]
        self.held = {simple(text): number for it in self.earlier for number, text in self.told_in(it)}
        """The notes and threads of earlier imports. One that was undone is held, so that it stays away."""
        self.changes: list[Message] = []
        self.assumed: list[Message] = []
        self.notices: list[Message] = []
        self.faults: list[Message] = []
        self.may_be_public = False
        self._rulings: dict[object, Message] = {}
        self._lines: list[tuple[Sequence[Word], bool, Message | None]] = []

    def told_in(self, earlier: EarlierImport) -> Iterator[tuple[str, str]]:
        for entry in self.timeline.entries(earlier.first, earlier.last):
            yield from ((entry.number, it.text) for it in entry.version.events if isinstance(it, Told))

    def add(self, *words: Word, secret: bool = True, place: Message | None = None) -> None:
        self._lines.append((words, secret, place))

    def fault(self, place: object, why: Message, title: str = "", text: str = "") -> None:
        self.faults.append(Message("import.sheets.fault", place=place, why=why, title=title, text=text[:60]))

    def notify(self, key: str, /, **params: object) -> None:
        self.notices.append(Message(key, **params))

    def note(self, text: str, *, is_a_thread: bool = False) -> None:
        """Adds it in secret, if it is new."""
        if simple(text) not in self.held:
            self.held[simple(text)] = ""
            verb = [OpenThread.verb] if is_a_thread else [Imported.verb, Note.verb]
            self.add(*verb, verbatim(text))
            self.changes.append(Message(f"import.notes.{'thread' if is_a_thread else 'note'}", text=text))

    def carry_out(self, sender: Sender) -> FileImport:
        timeline, sender, faults = self.timeline, replace(sender, is_strict=True), self.faults
        secret = sum(is_secret for _, is_secret, _ in self._lines)
        if self._lines:
            # If players are to see nothing of it, they are not told that it came.
            frame = secret == len(self._lines) and SECRET, Imported.verb
            opening = (*frame, BeginFileImport.verb, self.tool, title_of(self.path))
            began = record_words(opening, timeline, sender)
            for words, is_secret, place in tracked("progress.recording", self._lines):
                self._record((is_secret and SECRET, *words), place, sender)
            record_words((*frame, EndImport.verb, began.number), timeline, sender)
        if faults:
            raise JournalError("import.sheets.faults", path=self.path, count=len(faults), faults=faults)
        said = self.changes, self.assumed, [*self.notices, *self._rulings.values()], self.may_be_public
        return FileImport(self.tool, len(self._lines), secret, *said, timeline.state("mesa"))

    def _record(self, words: Sequence[Word], place: Message | None, sender: Sender) -> None:
        try:
            record_words(words, self.timeline, sender)
        except SoftRefusal as refusal:  # A sheet from the middle of a campaign is past a beginner's budget.
            why = refusal.message
            self._rulings[why.key, why.params.get("who")] = Message("import.sheets.ruled", why=why)
            self._record((RULING, *words), place, sender)
        except LineError as error:
            self.fault(place or error.line[:40], error.message)

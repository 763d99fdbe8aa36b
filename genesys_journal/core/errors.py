"""Everything that can go wrong, as errors that can be told in either language."""

from errno import errorcode
from typing import TYPE_CHECKING, NamedTuple

from .messages import ENGLISH, Message, Voice, catalogue_page

if TYPE_CHECKING:
    from .state import State


class Span(NamedTuple):
    """The characters of a line that an error is about."""

    start: int
    end: int


class Choice(NamedTuple):
    """One thing that a line may have meant."""

    label: str
    line: str
    """What to record for it. That may ask for something more in its turn."""


class JournalError(Exception):
    """The base of every error that this library raises on purpose."""

    def __init__(self, said: Message | str, /, **params: object) -> None:
        self.message = said if isinstance(said, Message) else Message(said, **params)
        super().__init__(self.message.key)

    def explain(self, language: str = ENGLISH) -> str:
        """The cause, and what to do about it."""
        return Voice(language).text(self.message)

    def __str__(self) -> str:
        return self.explain()


class StoreError(JournalError):
    """The journal cannot be opened, read or written."""


class Damaged(StoreError):
    """The journal is sound up to an entry, and no further."""

    sound: int
    """How many entries come before the damage, secret ones included."""
    entries: list[str]
    """The bad entry's number. There are two when nothing tells whether it was a secret."""

    def __init__(self, position: int, entries: list[str], fault: Message) -> None:
        super().__init__("safety.damaged", entries=entries, position=position, fault=fault)
        self.sound, self.entries, self.fault = position - 1, entries, fault


class LineError(JournalError):
    """A line was not recorded. The handler adds the line and its place to what the rule has said."""

    line: str = ""
    source: str = ""
    line_number: int = 1

    def __init__(self, said: Message | str, span: Span | None = None, /, **params: object) -> None:
        super().__init__(said, **params)
        self.span = span
        self.state: State | None = None
        self.hint: Message | None = None
        # Never part of `explain`, which players may read.
        self.mesa_hint: Message | None = None
        self.choices: tuple[Choice, ...] = ()
        self.read_as = ""
        """The line of the notation that was refused, if another was typed."""
        self.fixes: tuple[str, ...] = ()
        """From a rule: words of which the line lacks one, at the end of `span`."""

    @property
    def column(self) -> int:
        return (self.span.start if self.span else len(self.line) - len(self.line.lstrip())) + 1

    def explain(self, language: str = ENGLISH) -> str:
        voice = Voice(language, self.state)
        return " ".join(voice.text(part) for part in (self.message, *self.notes()) if part)

    def notes(self, *, listing: bool = True) -> list[Message]:
        """What follows the message. Without `listing`, the choices are left for a menu."""
        notes = [self.hint] if self.hint else []
        if self.read_as:
            notes.append(Message("spoken.ask.read_as", line=self.read_as))
        if listing and self.choices:
            labels = [Message("notation.literally", word=choice.label) for choice in self.choices]
            notes.append(Message("spoken.ask.one_of", choices=labels))
        return notes


class Malformed(LineError):
    """The line is not in the notation."""


class Refused(LineError):
    """The line is well formed, and the rules do not allow it."""


class SoftRefusal(Refused):
    """A refusal that `ruling` overrides."""


class UnknownName(Refused):
    """Nothing has that name."""


class AmbiguousName(Refused):
    """Several things answer to that name."""


class Unmet(LineError):
    """An `expect` line states something false."""


class LinesRejected(JournalError):
    """Some lines of a file were not accepted, so none was recorded."""

    errors: list[LineError]

    def __init__(self, errors: list[LineError], *, stopped: bool = False) -> None:
        super().__init__("file.stopped" if stopped else "file.rejected", count=len(errors))
        self.errors = errors

    def __str__(self) -> str:
        """With each line's fault, which a traceback would otherwise hide."""
        faults = (f"{it.source or '<text>'}:{it.line_number}:{it.column}: {it}" for it in self.errors)
        return "\n".join((self.explain(), *faults))


def cause_of(error: OSError) -> Message | str:
    """Why the operating system refused, in the user's language. Python gives it only in English."""
    key = f"file.cause.{errorcode.get(error.errno or 0)}"
    return Message(key) if key in catalogue_page(ENGLISH, "file") else error.strerror or str(error)

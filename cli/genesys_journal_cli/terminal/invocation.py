"""What every command is given: the shared options, and the journal, language and terminal that they pick."""

import locale
import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from genesys_journal import Journal, JournalError, Moment, State, StoreError, View, Voice
from genesys_journal.core import ENGLISH, language_named
from genesys_journal.games.common.contract import game_named
from genesys_journal.guidance.starting import opening_lines
from genesys_journal.notation.files import read_lines
from genesys_journal.store.files import check_target, keep_from_others, save
from genesys_journal.store.locations import Location, locate
from genesys_journal_projections.common import Line, plain
from .output import Terminal

DONE, REFUSED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
DEFAULT_JOURNAL = "campaign.db"
_MOST_NAMED = 5
_DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


class WrongUsage(JournalError):
    """The command line itself is wrong. The exit status is 2, where every other error's is 1."""


@contextmanager
def as_usage() -> Iterator[None]:
    """What the library refuses in here is a fault of the command line."""
    try:
        yield
    except JournalError as error:
        raise WrongUsage(error.message) from None


@dataclass(eq=False, repr=False)  # A journal's name may hold a password.
class Invocation:
    named_journal: str | None = None
    asked_language: str | None = None
    borrowed: Journal | None = None
    """The prompt's open journal, for a view to read and leave open."""
    out: Terminal = field(default_factory=lambda: Terminal(sys.stdout))
    err: Terminal = field(default_factory=lambda: Terminal(sys.stderr, may_fail=False))
    json: bool = False
    view: View | None = None
    at: str | None = None
    session: int | None = None
    after_the_line: Sequence[str] = ()
    """The shared options that followed the line of `do`."""
    contract_language: str | None = None
    state: State | None = None
    """The game as the command last read or left it. Its answers use the names that things have there."""
    _journal: Journal | None = None

    @property
    def language(self) -> str:
        return self.asked_language or self.contract_language or _locale_language()

    @property
    def location(self) -> Location:
        """A file or a campaign in PostgreSQL. As text, it holds no password."""
        name = self.named_journal or os.environ.get("GENESYS_JOURNAL") or DEFAULT_JOURNAL
        return locate(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises for an unknown user)

    @property
    def journal_option(self) -> str:
        """What a command that is suggested to the user needs, to reach the same journal."""
        return f" -j {shlex.quote(str(self.location))}" if self.named_journal else ""

    @property
    def notation_file(self) -> Path | None:
        """The journal, if it is one. Whatever is in doubt goes to the store, whose errors say more."""
        path = self.location
        if not isinstance(path, Path) or path.suffix.lower() in _DATABASE_SUFFIXES:
            return None
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    return None if file.read(15) == b"SQLite format 3" else path
        return None

    def voice(self, moment: Moment | None = None) -> Voice:
        return Voice(self.language, moment.state if moment else self.state)

    def say(self, key: str, **params: object) -> str:
        return self.voice().say(key, **params)

    def answer(self, data: object, lines: Iterable[Line | str]) -> None:
        """Prints `data` for `--json`, else the lines. If both are iterators, only one is worked out."""
        if not self.json:
            self.out.show(lines)
        elif isinstance(data, Iterator):
            self.out.show_json([plain(item, self.voice()) for item in data])
        else:
            self.out.show_json(plain(data, self.voice()))

    def answer_on_sessions(self, data: object, lines: Iterable[Line], nothing: str) -> None:
        """As `answer`, but says so if `--session` is past the last. `nothing` is the key for no lines."""
        sessions, rest = self.state.sessions if self.state else 0, iter(lines)
        if self.json:
            self.answer(data, [])
        elif self.session and self.session > sessions:
            self.out.show([self.say("replay.no_such_session", session=self.session, sessions=sessions)])
        else:
            self.out.show(chain([next(rest, None) or self.say(nothing)], rest))

    def save(self, path: Path, pieces: Iterable[bytes], view: View, *, force: bool) -> None:
        """Writes the answer to a file, and says so."""
        check_target(path, journal=self.location, overwrite=force)
        save(path, pieces, overwrite=force, private=view == "mesa")
        key = "export.saved_secrets" if view == "mesa" else "export.saved"
        self.answer({"saved": str(path)}, [self.say(key, path=path)])

    def read(self, default_view: View = "mesa") -> Moment:
        """The journal as `--view` and `--at` ask for it."""
        view = self.view or default_view
        if view == "mesa":
            self.keep_output_private()
        moment = self.journal().read(view, self.at)
        self.state = moment.state
        return moment

    def keep_output_private(self) -> None:
        """The file after a shell's `>` is made for everyone to read."""
        with suppress(OSError, ValueError, AttributeError):  # There may be no such file, or no output at all.
            keep_from_others(sys.stdout.fileno())

    def journal(self, *, to_write: bool = False) -> Journal:
        if to_write:  # Its answers are the Mesa's, and so are the links of `serve`.
            self.keep_output_private()
        if journal := self._journal or (None if to_write else self.borrowed):
            return journal
        if (path := self.notation_file) and to_write:
            read_lines(path)  # A PDF or a .docx is named for what it is.
            raise JournalError("cli.error.notation_is_read_only", path=path)
        _point_to_other_journals(self.location)
        return self.use(Journal.from_notation(path) if path else Journal.open(self.location))

    def source(self) -> Journal | Location:
        """Where the journal is, or the journal itself if it is only in memory."""
        if self._journal or self.notation_file:
            return self.journal()
        # Opened only for the Contrato's language. Forged events or snapshots may fail in any of these ways.
        with suppress(StoreError, LookupError, ValueError, TypeError, AttributeError, AssertionError):
            self.journal()
        self.close()
        return self.location

    def use(self, journal: Journal) -> Journal:
        """Makes this the journal of the command, to be closed at its end."""
        self.close()
        self._journal = journal
        self.contract_language = journal.language()
        return journal

    def create_journal(self, title: str, game: str | None = None) -> None:
        lines = opening_lines(self.voice(), title, game and game_named(game), self.asked_language)
        self.start_with(list(lines))

    def start_with(self, lines: list[str]) -> Journal:
        # Tried in memory first, so that a title that is refused leaves no journal behind.
        with Journal.in_memory() as trial:
            for line in lines:
                trial.record(line)
        with Journal.create(self.location) as journal:
            journal.record_all("\n".join(lines))
        return self.use(Journal.open(self.location))

    def abandon(self) -> None:
        """Leaves the journal for the process's end to close. A write under way is then whole or absent."""
        self._journal = None

    def close(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None


def _point_to_other_journals(path: Location) -> None:
    """After `gj demo`, or beside a backup, the journal that is meant is often the one next door."""
    with suppress(OSError):
        is_missing = path == Path(DEFAULT_JOURNAL) and not os.path.lexists(DEFAULT_JOURNAL)
        if is_missing and (names := sorted(map(str, Path().glob("*.db")))[:_MOST_NAMED]):
            first = shlex.quote(names[0])
            raise StoreError("cli.error.other_journals", path=path, names=names, first=first)


def _locale_language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None)
    if name is None:
        with suppress(ValueError):
            name = locale.getlocale()[0]  # Windows sets no such variable.
    return language_named((name or "").partition(":")[0]) or ENGLISH

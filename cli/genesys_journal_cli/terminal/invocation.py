"""What every command is given: the shared options, and the journal, language and terminal that they pick."""

import locale
import os
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from genesys_journal import Journal, JournalError, Moment, StoreError, View, Voice
from genesys_journal.core import ENGLISH, language_named
from genesys_journal.games.common import Campaign, ChooseGame, ChooseLanguage, Contract, game_named
from genesys_journal.notation import verbatim
from genesys_journal.notation.files import read_lines
from genesys_journal.store.files import check_target, keep_from_others, save
from genesys_journal.store.locations import Location, locate

from .output import Terminal

DEFAULT_JOURNAL = "campaign.db"
_MOST_NAMED = 5
_DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


class WrongUsage(JournalError):
    """The command line itself is wrong. The exit status is 2, where every other error's is 1."""


class Invocation:
    def __init__(self) -> None:
        self.out = Terminal(sys.stdout)
        self.err = Terminal(sys.stderr, may_fail=False)
        self.named_journal: str | None = None
        self.json = False
        self.asked_language: str | None = None
        self.contract_language: str | None = None
        self.view: View | None = None
        self.at: str | None = None
        self.session: int | None = None
        self._journal: Journal | None = None

    @property
    def language(self) -> str:
        return self.asked_language or self.contract_language or _locale_language()

    @property
    def location(self) -> Location:
        """A file or a campaign in PostgreSQL. As text, it holds no password."""
        name = self.named_journal or os.environ.get("GENESYS_JOURNAL") or DEFAULT_JOURNAL
        return locate(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises for an unknown user)

    @property
    def has_own_journal(self) -> bool:
        """Whether it was handed a journal, or will make one in memory from a notation file."""
        return bool(self._journal) or (isinstance(path := self.location, Path) and _is_notation(path))

    def voice(self, moment: Moment | None = None) -> Voice:
        """Speaks the chosen language, with the names that things have at `moment`."""
        return Voice(self.language, moment.state if moment else None)

    def read(self, default_view: View = "mesa") -> Moment:
        """The journal as `--view` and `--at` ask for it."""
        view = self.view or default_view
        if view == "mesa":
            self.keep_output_private()
        return self.journal().read(view, self.at)

    def keep_output_private(self) -> None:
        """The file after a shell's `>` is made for everyone to read."""
        with suppress(OSError, ValueError, AttributeError):  # There may be no such file, or no output at all.
            keep_from_others(sys.stdout.fileno())

    def journal(self, *, to_write: bool = False) -> Journal:
        if to_write:  # Its answers are the Mesa's, and so are the links of `serve`.
            self.keep_output_private()
        if self._journal is None:
            path = self.location
            if not (isinstance(path, Path) and _is_notation(path)):
                self._point_to_other_journals(path)
                self.use(Journal.open(path))
            elif to_write:
                read_lines(path)  # A PDF or a .docx is named for what it is.
                raise JournalError("cli.error.notation_is_read_only", path=path)
            else:
                self.use(Journal.from_notation(path))
        assert self._journal
        return self._journal

    def _point_to_other_journals(self, path: Location) -> None:
        """After `gj demo`, or beside a backup, the journal that is meant is often the one next door."""
        with suppress(OSError):
            is_missing = path == Path(DEFAULT_JOURNAL) and not os.path.lexists(DEFAULT_JOURNAL)
            if is_missing and (names := sorted(map(str, Path().glob("*.db")))[:_MOST_NAMED]):
                first = shlex.quote(names[0])
                raise StoreError("cli.error.other_journals", path=path, names=names, first=first)

    def use(self, journal: Journal) -> None:
        """Makes this the journal of the command, to be closed at its end."""
        self.close()
        self._journal = journal
        self.follow_contract()

    def follow_contract(self) -> None:
        """Takes up the Contrato's language as it now stands."""
        self.contract_language = self.journal().language()

    def abandon(self) -> None:
        """Leaves the journal for the process's end to close. A write under way is then whole or absent."""
        self._journal = None

    def close(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None


def _is_notation(path: Path) -> bool:
    """Whatever is in doubt goes to the store, whose errors say what is wrong with it."""
    with suppress(OSError):
        if path.suffix.lower() not in _DATABASE_SUFFIXES and path.is_file():
            with path.open("rb") as file:
                return file.read(15) != b"SQLite format 3"
    return False


def _locale_language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None)
    if name is None:
        with suppress(ValueError):
            name = locale.getlocale()[0]  # Windows sets no such variable.
    return language_named((name or "").partition(":")[0]) or ENGLISH


def source_of(call: Invocation) -> Journal | Location:
    """Where the journal is, or the journal itself if it is only in memory."""
    if call.has_own_journal:
        return call.journal()
    # Opened only for the Contrato's language. Forged events or snapshots may fail in any of these ways.
    with suppress(StoreError, LookupError, ValueError, TypeError, AttributeError, AssertionError):
        call.journal()
    call.close()
    return call.location


def save_and_tell(call: Invocation, path: Path, pieces: Iterable[bytes], view: View, *, force: bool) -> None:
    check_target(path, journal=call.location, overwrite=force)
    save(path, pieces, overwrite=force, private=view == "mesa")
    if call.json:
        call.out.show_json({"saved": str(path)})
    else:
        key = "export.saved_secrets" if view == "mesa" else "export.saved"
        call.out.show([call.voice().say(key, path=path)])


def first_lines(call: Invocation, title: str, game: str | None = None) -> str:
    voice, lines = call.voice(), []
    if game:
        lines.append(f"{voice.text(Contract.verb)} {voice.text(ChooseGame.verb)} {game_named(game)}")
    if name := title.strip():
        lines.append(f"{voice.text(Campaign.verb)} {verbatim(name)}")
    if call.asked_language:
        lines.append(f"{voice.text(Contract.verb)} {voice.text(ChooseLanguage.verb)} {call.asked_language}")
    # Tried in memory first, so that a title that is refused leaves no journal behind.
    with Journal.in_memory() as trial:
        for line in lines:
            trial.record(line)
    return "\n".join(lines)

"""A campaign's journal: open it, record lines, and look at any moment of it."""

import datetime as dt
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Self, get_args

from genesys_journal.core import MESA, State, StoreError, T, View
from genesys_journal.core.dice import Dice, RememberedDice, no_dice, system_dice
from genesys_journal.games.common import LanguageChosen
from genesys_journal.notation.files import lines_of, read_lines
from genesys_journal.store import PositionTaken, SQLiteStore, Store, create_store, open_store
from genesys_journal.store.locations import StrPath, Where
from .recording.handler import Receipt, Retry, Sender, earlier_receipt, receipt_for
from .recording.loading import Repeats, record_texts
from .recording.rehearsal import Rehearsal, handle_all
from .recording.rescue import is_rescued, record_rescued, rescue
from .timeline import Moment, Step, Timeline, seal_of

if TYPE_CHECKING:
    from genesys_journal.journal.importing.framing import FileImport
    from genesys_journal.journal.importing.recording import ImportSummary


SESSION_GAP = dt.timedelta(hours=6)
SECONDS_TO_SETTLE = 0.5
_SIGNS_OF_A_LOSS = ("replaced", "cannot_open", "not_a_journal", "damaged_file", "failed")


def check_view(view: str) -> None:
    """A mistyped view must never pass for the Mesa's."""
    if view not in get_args(View):
        raise ValueError(f"view must be one of {get_args(View)}, not {view!r}")


def local_time() -> dt.datetime:
    return dt.datetime.now().astimezone()


class Journal:
    """Made by `create`, `open`, `in_memory` or `from_notation`. Others may write to it meanwhile."""

    dice: Dice
    clock: Callable[[], dt.datetime]

    def __init__(self, store: Store, dice: Dice = system_dice) -> None:
        self.dice = dice
        self.clock = local_time
        self._timeline = Timeline(store)
        self._lock = RLock()
        self._is_read_only = False
        self._is_in_step: bool | None = None
        """Whether the store last held what we know. None until it has been read."""

    @classmethod
    def create(cls, where: Where) -> Self:
        """Starts a journal in a new file, or at a `postgresql://` URL."""
        return cls(create_store(where))

    @classmethod
    def open(cls, where: Where, *, read_only: bool = False) -> Self:
        """If `read_only`, nothing is written, not even the snapshots that speed the next reader."""
        journal = cls(open_store(where, read_only=read_only))
        journal._is_read_only = read_only
        return journal

    @classmethod
    def in_memory(cls, dice: Dice = system_dice) -> Self:
        return cls(SQLiteStore.in_memory(), dice)

    @classmethod
    def from_notation(cls, path: StrPath) -> Self:
        """A journal in memory, from a notation file that gives all its dice."""
        journal = cls.in_memory(no_dice)
        journal.load(path)
        return journal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._timeline.store.was_replaced:  # A moment or a backup may have met that, and rescued nothing.
            with self._lock, suppress(StoreError):
                self._catch_up()
        self._timeline.store.close()

    def record(
        self,
        line: str | Callable[[State], str | None],
        *,
        author: str = MESA.name,
        view: View = "mesa",
        retry: Retry | None = None,
        check: Callable[[Step], None] | None = None,
    ) -> Receipt | None:
        """Records one line, durably, or raises a `LineError`. A true `expect` records nothing.

        A function may write the line, or decline to, from the players' state on which it will be decided.
        `check` sees the decided entry, and stops it by raising. No other entry can come in between.
        In the players' `view`, a line whose answer could tell a secret is refused.
        """
        check_view(view)

        def fill(rehearsal: Rehearsal) -> list[str]:
            text = line if isinstance(line, str) else line(rehearsal.state("players"))
            return [] if text is None else [text]

        return self.record_form(fill, author=author, view=view, retry=retry, check=check, is_strict=False)

    def rehearsal(self) -> Rehearsal:
        """The present, on which lines can be tried. Nothing that is done with it is recorded."""
        present = self._present()
        return Rehearsal(present, Sender(MESA.name, self.dice, self.clock, is_strict=True), present.end)

    def record_form(
        self,
        fill: Callable[[Rehearsal], Sequence[str]],
        *,
        author: str,
        view: View = "mesa",
        retry: Retry | None,
        check: Callable[[Step], None] | None,
        is_strict: bool = True,
    ) -> Receipt | None:
        """As `record`, for the lines that a form writes: all or none. The receipt is the last one's."""

        def work(draft: Timeline, sender: Sender) -> Receipt | None:
            sender = replace(sender, key=retry.key if retry else None, view=view, is_strict=is_strict)
            if retry and (earlier := earlier_receipt(draft, sender, retry)):
                return earlier
            receipts = handle_all(fill(Rehearsal(draft.draft(), sender, draft.end)), draft, sender)
            for receipt in receipts:
                if check:
                    check(receipt.step)
            return receipts[-1] if receipts else None

        return self._write(work, author)

    def record_all(self, text: str, *, source: str = "", author: str = MESA.name) -> int:
        """Records the lines of a text, all or none, and says how many entries they made."""
        return self._write(partial(record_texts, [list(lines_of(text, source))]), author)

    def load(self, *paths: StrPath, author: str = MESA.name, repeats: Repeats = "refuse") -> int:
        """Records whole files, all or none, and says how many entries they made.

        A file that the journal already holds is refused, unless `repeats` says to `record` it again, or to
        `skip` to the lines that were added at its end. Of a file of rescued entries, it records what is new.
        """
        files = [read_lines(Path(path)) for path in paths]
        if len(files) == 1 and is_rescued(files[0]):
            return self._write(partial(record_rescued, files[0]), author)
        return self._write(partial(record_texts, files, repeats=repeats), author)

    def import_log(
        self,
        path: StrPath,
        *,
        speakers: Mapping[str, str] | None = None,
        public: bool = False,
        gap: dt.timedelta = SESSION_GAP,
        dry_run: bool = False,
    ) -> "ImportSummary":
        """Records what is new in another tool's chat log, all or none. A silence over `gap` ends a session.

        A log that does not say who may read it is all secret, unless it is `public`.
        """
        # The readers are imported here, since every other command would wait for them.
        from genesys_journal.importers.files import read_log
        from genesys_journal.journal.importing.plan import Plan
        from genesys_journal.journal.importing.recording import Recording

        log = read_log(Path(path))

        def work(timeline: Timeline, sender: Sender) -> "ImportSummary":
            draft = timeline.draft() if dry_run else timeline
            plan = Plan(log, draft, public=public, speakers=speakers or {}, gap=gap)
            return Recording(plan, sender).carry_out()

        return self._write(work, MESA.name)

    def import_file(
        self, path: StrPath, *, public: bool = False, dry_run: bool = False
    ) -> "FileImport | ImportSummary":
        """Records what is new in a spreadsheet of sheets, in notes or in a chat log, all or none.

        Characters without a player are secret, unless they are `public`.
        """
        from genesys_journal.journal.importing.files import format_of, import_file

        if not (tool := format_of(file := Path(path))):
            return self.import_log(file, public=public, dry_run=dry_run)

        def work(timeline: Timeline, sender: Sender) -> "FileImport":
            return import_file(file, tool, timeline.draft() if dry_run else timeline, sender, public=public)

        return self._write(work, MESA.name)

    def undo_import(self, path: StrPath | None = None) -> list[Receipt]:
        """Takes back every import of this file, or else the latest import. Sheets that were played stay."""
        from genesys_journal.journal.importing.files import undo_import

        def work(draft: Timeline, sender: Sender) -> list[Receipt]:
            undone = undo_import(None if path is None else Path(path), draft, sender)
            return [receipt_for(draft, entry, (), sender) for entry in undone]

        return self._write(work, MESA.name)

    def read(self, view: View = "mesa", at: str | int | None = None) -> Moment:
        """The journal as it is now, or as it stood just after entry `at`. Later entries never change it."""
        check_view(view)
        present = self._present(view) if at is None else self._present()
        return Moment.of(present, view, None if at is None else str(at))

    def language(self) -> str | None:
        """The one that the Contrato now sets. Every command asks, so it is found without folding a state."""
        now = Moment.of(self._present(), "players")
        events = (it for place in now.places_recalling(LanguageChosen.topic) for it in now.events_at(place))
        chosen = [event.language for event in events if isinstance(event, LanguageChosen)]
        return chosen[-1] if chosen else None

    def seal(self) -> str | None:
        """The last public entry's number and the start of its hash, which vouches for all before it."""
        return seal_of(self._present())

    def _present(self, *views: View) -> Timeline:
        """A draft of it. These views are folded first, so that the next reader and writer have them too."""
        with self._lock:
            self._catch_up()
            for view in views:
                self._timeline.state(view)
            return self._timeline.draft()

    def _catch_up(self) -> None:
        """Takes in what others have appended. If the journal is no longer ours, rescues what it lacks."""
        try:
            self._timeline.catch_up()
        except StoreError as error:
            if self._is_in_step is None or error.message.key.removeprefix("store.") not in _SIGNS_OF_A_LOSS:
                raise
            if not self._is_in_step:
                raise self._after_rescue(error) from None
            self._is_in_step = False
            time.sleep(SECONDS_TO_SETTLE)  # A copy may be half way in, and lack nothing once it is whole.
            self._catch_up()
        self._is_in_step = True

    def _after_rescue(self, error: StoreError) -> StoreError:
        store = self._timeline.store
        if self._is_read_only or not (store.location and store.held):
            return error
        saved = rescue(store.location, list(store.held))
        return StoreError("store.replaced", path=store.location, rescue=saved) if saved else error

    def _write(self, work: Callable[[Timeline, Sender], T], author: str) -> T:
        """Load, decide, append at the expected position. If another writer got there first, start again."""
        dice = RememberedDice(self.dice)
        with self._lock:
            while True:
                draft = self._present("players", "mesa")
                try:
                    result = work(draft, Sender(author, dice, self.clock))
                    if self._is_read_only and draft.unsaved:
                        raise StoreError("store.opened_to_read")
                    draft.save()
                except StoreError as error:
                    if error.message.key == "store.replaced":
                        self._catch_up()  # It says so too, after a rescue.
                    raise
                except PositionTaken:
                    expected = self._timeline.index.length
                    self._catch_up()
                    if self._timeline.index.length == expected:
                        raise StoreError("store.missing_entry", position=expected + 1) from None
                    dice.rewind()
                    continue
                self._timeline = draft
                return result

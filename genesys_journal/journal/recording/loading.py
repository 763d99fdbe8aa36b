"""Recording many lines at once: all their errors together, and none that the journal already holds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import accumulate
from typing import Literal, NamedTuple

from pydantic_core import from_json

from genesys_journal.core import limits
from genesys_journal.core.errors import JournalError, LineError, LinesRejected
from genesys_journal.core.progress import tracked
from genesys_journal.games.common import ChatRolled, ChatSaid, Expect, SessionStarted
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.tokens import PUBLIC, QUOTES, RULING, SECRET, tidy
from ..timeline import Timeline
from .grammar import parse
from .handler import Sender, handle

Repeats = Literal["refuse", "record", "skip"]
"""What to do with a file that the journal already holds, whole or in part."""


def record_texts(
    texts: Iterable[Sequence[SourceLine]], draft: Timeline, sender: Sender, repeats: Repeats | None = None
) -> int:
    """Without `repeats` they are no files: they are not looked for in the journal, nor known again."""
    recorded = RecordedLines(draft)
    errors = []
    for file in map(FileOfLines, texts):
        held = 0
        if repeats and repeats != "record":
            held = recorded.start_of(file, may_skip=repeats == "skip")
        is_shifted = draft.index.length != held
        # The key on a file's last entry tells a short file that was loaded from lines that were typed.
        last, keyed = file.entries[-1:], replace(sender, key=file.keys[-1])
        for line in tracked("progress.recording", file.after(held)):
            # After even one entry of the journal's own, an export's `undo 6` would take back another line.
            if is_shifted and line.is_exported and _names_an_entry(line, draft):
                raise JournalError("file.export_out_of_place", path=line.source, line=line.number)
            try:
                handle(line, draft, keyed if repeats and line in last else sender)
            except LineError as error:
                errors.append(error)
                if len(errors) == limits.ERRORS:
                    raise LinesRejected(errors, stopped=True) from None
    if errors:
        raise LinesRejected(errors)
    return len(draft.unsaved)


def _names_an_entry(line: SourceLine, draft: Timeline) -> bool:
    with suppress(LineError):  # Recording it will say what is wrong.
        return bool(parse(line.text, draft.state("players")).entries)
    return False


# How many different lines in a row are more than chance: of a file that was loaded and has grown, of a
# file's start or greater part, and anywhere.
_IN_A_GROWN_FILE, _AT_THE_START, _ANYWHERE = 3, 5, 12
_PLACES_TRIED = 8

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(QUOTES, '"')
    | dict.fromkeys("‘’´`", "'")
    | dict.fromkeys("‐‑–−", "-")
    | {"—": "--"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
_PREFIXES, _EXPECT = "|".join(RULING.spellings | SECRET.spellings), "|".join(Expect.verb.spellings)
_MAKES_NO_ENTRY = re.compile(f"(?>(({_PREFIXES}) )*)({_EXPECT}) ")


def _gist(typed: str) -> str:
    line = tidy(typed)
    plain = line if line.isascii() else unicodedata.normalize("NFKD", line).translate(_TYPOGRAPHY)
    words = plain.casefold().split()
    stored = words[1:] if words and words[0] in PUBLIC.spellings else words
    return " ".join(stored).replace(" -- ", " - ")


class FileOfLines:
    """A file's lines, each also in a simple form, its gist, by which the journal's are compared."""

    def __init__(self, lines: Sequence[SourceLine]) -> None:
        self.lines = lines
        said = [(line, gist) for line in lines if not _MAKES_NO_ENTRY.match(gist := _gist(line.text))]
        self.entries = [line for line, _ in said]
        self.gists = [gist for _, gist in said]
        self.keys = list(accumulate(self.gists, _extended, initial=""))
        """The key that a file would have if it were the first so many of these entries."""

    def after(self, entries: int) -> Sequence[SourceLine]:
        """An `expect` that follows the last of them goes with it: it spoke of that day."""
        if entries == 0:
            return self.lines
        return self.lines[self.lines.index(self.entries[entries]) :] if entries < len(self.entries) else ()


def _extended(key: str, gist: str) -> str:
    return "file-" + sha256(f"{key}\n{gist}".encode(errors="replace")).hexdigest()[:16]


class _Run(NamedTuple):
    """The file's entries from `start` up to `end` stand in a row in the journal, from `position`."""

    start: int
    end: int
    position: int

    @property
    def positions(self) -> range:
        return range(self.position, self.position + self.end - self.start)


class RecordedLines:
    """The journal's lines, for a file's to be looked up in."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._gists = [""]
        self._positions: dict[str, list[int]] = defaultdict(list)
        self._keys: dict[str, int] = {}

    def start_of(self, file: FileOfLines, *, may_skip: bool) -> int:
        """How many of the file's first entries are held. Any that is held and not skipped is an error."""
        self._catch_up()
        held, loaded = self._loaded_before(file)
        later = (run for run in self._runs(file) if run.end > held)
        told = [run for run in later if self._stands(run) and self._is_more_than_chance(run, file)]
        for run in told:
            held = run.end if run.start <= held else held
        if not (found := loaded + told):
            return 0
        is_edited = found[-1].end > held
        if may_skip and not is_edited:
            return held
        raise self._refusal(file, found, held, is_edited=is_edited)

    def _catch_up(self) -> None:
        for row in self._timeline.rows(len(self._gists) - 1, self._timeline.index.length):
            body = from_json(row.body)  # Its events, which are most of the cost, are of no use here.
            is_a_message = body["events"] and body["events"][0]["topic"] in (ChatSaid.topic, ChatRolled.topic)
            gist = _gist((body["aside"] or {}).get("line") or body["canonical" if is_a_message else "line"])
            self._gists.append(gist)
            self._positions[gist].append(row.position)
            if body["key"]:
                self._keys[body["key"]] = row.position

    def _loaded_before(self, file: FileOfLines) -> tuple[int, list[_Run]]:
        """The longest start of the file that was once loaded as a file, and the entries that it made."""
        whole, runs = len(file.gists), list[_Run]()
        for end in range(whole, 0, -1):
            position = self._keys.get(file.keys[end])
            if position is None or (runs and end > runs[0].start):
                continue
            start = end
            while start and self._gists[position - (end - start)] == file.gists[start - 1]:
                start -= 1
            runs.insert(0, _Run(start, end, position - (end - start) + 1))
        held = runs[-1].end if runs else 0
        if held < min(whole, _IN_A_GROWN_FILE) or not any(map(self._stands, runs)):
            return 0, []
        return held, runs

    def _runs(self, file: FileOfLines) -> Iterator[_Run]:
        start = 0
        while start < len(file.gists):
            places = self._positions.get(file.gists[start], [])
            tried = {*places[:_PLACES_TRIED], *places[-_PLACES_TRIED:]}
            run = max((self._run_from(file, start, position) for position in tried), default=None)
            if run:
                yield run
            start = run.end if run else start + 1

    def _run_from(self, file: FileOfLines, start: int, position: int) -> _Run:
        most, length = min(len(file.gists) - start, len(self._gists) - position), 1
        while length < most and file.gists[start + length] == self._gists[position + length]:
            length += 1
        return _Run(start, start + length, position)

    def _stands(self, run: _Run) -> bool:
        """Lines that were all undone may be loaded afresh."""
        index = self._timeline.index
        return any(index.stands(at) and not index.is_a_correction(at) for at in run.positions)

    def _is_more_than_chance(self, run: _Run, file: FileOfLines) -> bool:
        leads = run.start == 0 or 2 * (run.end - run.start) >= len(file.gists)
        if len(set(file.gists[run.start : run.end])) >= (_AT_THE_START if leads else _ANYWHERE):
            return True
        openings = (at for at in run.positions if at in self._timeline.index.openings)
        events = (event for at in openings for event in self._timeline.entry(at).version.events)
        return any(isinstance(e, SessionStarted) and e.date and len(run.positions) > 1 for e in events)

    def _refusal(self, file: FileOfLines, runs: list[_Run], held: int, *, is_edited: bool) -> JournalError:
        index, path = self._timeline.index, file.entries[0].source
        if runs[-1].position > index.length - len(self._timeline.unsaved):
            return JournalError("file.named_twice", path=path)
        ends = [(run.positions[0], run.positions[-1]) for run in runs]
        spans = ["–".join(map(index.number_at, dict.fromkeys(pair))) for pair in ends]
        entries = spans if len(spans) <= 6 else [*spans[:4], "…", spans[-1]]
        if held == len(file.entries):
            return JournalError("file.held", path=path, entries=entries)
        key = "file.held_and_edited" if is_edited else "file.held_and_grown"
        return JournalError(key, path=path, entries=entries, line=file.entries[held].number)

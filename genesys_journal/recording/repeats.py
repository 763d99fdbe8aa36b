"""Noticing the lines of a file that the journal already holds.

Lines are compared as they were typed, so the program's dice have no say, and neither has the way in which
the file was saved.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from pydantic_core import from_json

from genesys_journal.errors import JournalError
from genesys_journal.notation.files import SourceLine
from genesys_journal.notation.keywords import PUBLIC, RULING, SECRET
from genesys_journal.notation.tokens import QUOTES, tidy
from genesys_journal.table.chatter import ChatRolled, ChatSaid
from genesys_journal.table.facts import Expect
from genesys_journal.table.story import SessionStarted
from genesys_journal.timeline.timeline import Timeline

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
_MAKES_NO_ENTRY = re.compile(f"(({_PREFIXES}) )*+({_EXPECT}) ")


def _gist(typed: str) -> str:
    line = tidy(typed)
    plain = line if line.isascii() else unicodedata.normalize("NFKD", line).translate(_TYPOGRAPHY)
    words = plain.casefold().split()
    stored = words[1:] if words and words[0] in PUBLIC.spellings else words
    return " ".join(stored).replace(" -- ", " - ")


class FileOfLines:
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
        runs = list(self._runs(file))
        held, loaded = self._loaded_before(file)
        told = [
            run
            for run in runs
            if run.end > held and self._stands(run) and self._is_more_than_chance(run, file)
        ]
        for run in told:
            held = run.end if run.start <= held else held
        if not (found := loaded + told):
            return 0
        is_edited = found[-1].end > held
        if may_skip and not is_edited:
            return held
        raise self._refusal(file, found, held, is_edited=is_edited)

    def _catch_up(self) -> None:
        for row in self._timeline.rows(len(self._gists) - 1, self._timeline.outline.length):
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
        outline = self._timeline.outline
        return any(outline.stands(at) and at not in outline.corrections for at in run.positions)

    def _is_more_than_chance(self, run: _Run, file: FileOfLines) -> bool:
        leads = run.start == 0 or 2 * (run.end - run.start) >= len(file.gists)
        if len(set(file.gists[run.start : run.end])) >= (_AT_THE_START if leads else _ANYWHERE):
            return True
        openings = (at for at in run.positions if at in self._timeline.outline.openings)
        events = (event for at in openings for event in self._timeline.entry(at).version.events)
        return any(isinstance(e, SessionStarted) and e.date and len(run.positions) > 1 for e in events)

    def _refusal(self, file: FileOfLines, runs: list[_Run], held: int, *, is_edited: bool) -> JournalError:
        outline, path = self._timeline.outline, file.entries[0].source
        if runs[-1].position > outline.length - len(self._timeline.unsaved):
            return JournalError("file.named_twice", path=path)
        ends = [(run.positions[0], run.positions[-1]) for run in runs]
        spans = ["–".join(map(outline.number_at, dict.fromkeys(pair))) for pair in ends]
        entries = spans if len(spans) <= 6 else [*spans[:4], "…", spans[-1]]
        if held == len(file.entries):
            return JournalError("file.held", path=path, entries=entries)
        key = "file.held_and_edited" if is_edited else "file.held_and_grown"
        return JournalError(key, path=path, entries=entries, line=file.entries[held].number)

"""The page's replay: its markup, and what stands beside each step. It is a stored projection, by session."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import field
from itertools import chain

from markupsafe import Markup

from genesys_journal import Handle, Session, State, Step
from genesys_journal.core import Frozen
from genesys_journal_projections.replay import exchange_of, grouped
from genesys_journal_projections.sheets import sheet_of, sheets_unlike
from genesys_journal_projections.stored import SessionProjection
from genesys_journal_projections.surroundings import Points, SurroundingsLog
from .fragments import Fragments

SHEETS_AT_THE_START = 300
LONG_RUN = 20
"""In a run of so many declarations, a sheet is drawn only when it is whole."""

Edit = tuple[int, int, int, list[int]]
"""At a place, a sheet keeps so many lines at its start and at its end, and has these between."""


class Chapter(Frozen):
    """A session of the replay, or what was recorded between two."""

    session: Session | None
    first: str
    scenes: list[tuple[str, str]] = field(default_factory=list)
    exchanges: list[str] = field(default_factory=list)


class Drawn(Frozen):
    """Some entries of the replay. Places count from the first of them."""

    chapters: list[Chapter]
    entries: list[str]
    involved: list[list[str]]
    session_starts: dict[int, int]
    balances: list[tuple[Handle, str, Points]]
    lines: list[str]
    edits: dict[str, list[Edit]]
    names: dict[str, str]
    typed: list[str]
    """Each entry's line, for the search."""


def drawn(
    steps: Iterable[Step],
    fragments: Fragments,
    log: SurroundingsLog,
    *,
    as_recorded: bool,
    is_alone: bool = False,
) -> Drawn:
    """If it `is_alone`, no earlier part of the page has drawn the sheets that it starts with."""
    chapters: list[Chapter] = []
    sheets, typed = SheetVersions(), list[str]()

    def note(owner: str, place: int, state: State) -> None:
        sheet = sheet_of(state, state.owners[owner]) if owner in state.owners else None
        lines = str(fragments.draw("sheet", sheet)).split("\n") if sheet else []
        sheets.note(owner, place, sheets.numbered(lines))
        sheets.names |= {owner: fragments.voice.text(sheet.owner)} if sheet else {}

    waiting: dict[str, tuple[int, State]] = {}
    for kind, group in grouped(steps, as_recorded):
        exchange = exchange_of(kind, group, as_recorded)
        first = exchange.entries[0].number
        if not chapters or chapters[-1].session != exchange.session:
            chapters.append(Chapter(exchange.session, first))
        if exchange.kind == "scene":
            chapters[-1].scenes.append((first, exchange.scene or ""))
        for place, step in enumerate(exchange.steps, len(log.entries)):
            log.add(step)
            typed.append(step.line)
            if is_alone and not place:
                for owner in list(step.before.owners)[-SHEETS_AT_THE_START:]:
                    note(owner, -1, step.before)
            # A sheet also changes unmentioned, as when a scene ends.
            changed = sorted(set(sheets_unlike(step.before, step.after)))
            for owner in dict.fromkeys((*log.involved[place], *changed)):
                if owner not in sheets.names:
                    note(owner, place - 1, step.before)
                if owner in changed:
                    waiting[owner] = place, step.after
            if kind != "sheets" or step is exchange.steps[-1] or len(exchange.steps) < LONG_RUN:
                while waiting:
                    owner, (since, state) = waiting.popitem()
                    note(owner, since, state)
        chapters[-1].exchanges.append(fragments.draw("exchange", exchange))
    balances = [(*account, points) for account, points in log.balances.items()]
    return Drawn(
        chapters,
        log.entries,
        log.involved,
        log.session_starts,
        balances,
        [*sheets.lines],
        sheets.edits,
        sheets.names,
        typed,
    )


class ReplayMarkup(SessionProjection[Drawn]):
    name = "page"
    version = 3
    has_words = True

    def of_session(self, steps: Iterator[Step]) -> Drawn:
        first = next(steps)
        log = SurroundingsLog.after(self.moment, first.place - 1)
        return drawn(chain([first], steps), Fragments(self.voice), log, as_recorded=False)


class JoinedChapter(Frozen):
    session: Session | None
    first: str
    scenes: list[tuple[str, str]] = field(default_factory=list)
    zipped: list[bytes] = field(default_factory=list)
    """Until the page gets to them, or a long campaign's markup would fill the memory."""

    def markup(self) -> Markup:
        return Markup(b"".join(map(zlib.decompress, self.zipped)).decode())


class Replay:
    """Drawn sessions, joined."""

    def __init__(self, parts: Iterable[Drawn]) -> None:
        self.chapters: list[JoinedChapter] = []
        self.typed: list[str] = []
        self.log, self.sheets = SurroundingsLog(), SheetVersions()
        for part in parts:
            self._join(part)

    def _join(self, part: Drawn) -> None:
        log, start = self.log, len(self.log.entries)
        for chapter in part.chapters:
            if not self.chapters or self.chapters[-1].session != chapter.session:
                self.chapters.append(JoinedChapter(chapter.session, chapter.first))
            self.chapters[-1].scenes.extend(chapter.scenes)
            self.chapters[-1].zipped.append(zlib.compress("".join(chapter.exchanges).encode(), 1))
        log.entries += part.entries
        log.involved += part.involved
        self.typed += part.typed
        self.sheets.names |= part.names
        for number, place in part.session_starts.items():
            log.session_starts.setdefault(number, start + place)
        for holder, currency, points in part.balances:
            for place, amount in points:
                log.note_balance((holder, currency), start + place, amount)
        numbers = self.sheets.numbered(part.lines)
        for owner, edits in part.edits.items():
            lines: list[int] = []
            for place, head, tail, between in edits:
                lines = [*lines[:head], *(numbers[line] for line in between), *lines[len(lines) - tail :]]
                self.sheets.note(owner, start + place, lines)


class SheetVersions:
    """Every version of every sheet, as edits to its lines of markup, so that the page stays small."""

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.edits: dict[str, list[Edit]] = {}
        self.names: dict[str, str] = {}
        self._latest: dict[str, list[int]] = {}

    def numbered(self, lines: Iterable[str]) -> list[int]:
        return [self.lines.setdefault(line, len(self.lines)) for line in lines]

    def note(self, owner: str, place: int, new: list[int]) -> None:
        old, self._latest[owner] = self._latest.get(owner, []), new
        if new != old:
            start = _in_common(old, new)
            end = _in_common(old[start:][::-1], new[start:][::-1])
            self.edits.setdefault(owner, []).append((place, start, end, new[start : len(new) - end]))


def _in_common(old: list[int], new: list[int]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))

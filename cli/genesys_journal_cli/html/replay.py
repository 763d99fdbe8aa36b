"""The page's replay: its markup, and what stands beside each step. It is a stored projection, by session."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import field, replace

from markupsafe import Markup

from genesys_journal import Moment, Session, State, Step
from genesys_journal.core import Frozen
from genesys_journal_projections.replay import exchanges_of
from genesys_journal_projections.sheets import sheet_of, sheets_unlike
from genesys_journal_projections.stored import SessionProjection
from genesys_journal_projections.surroundings import SurroundingsLog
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
    zipped: bytes = b""
    """The exchanges wait here until the page gets to them, or a long campaign's would fill the memory."""

    def markup(self) -> Markup:
        return Markup(zlib.decompress(self.zipped).decode())


class Replay(Frozen):
    """Some entries, drawn. Every version of a sheet is an edit to its lines, so that the page stays small."""

    chapters: list[Chapter] = field(default_factory=list)
    log: SurroundingsLog = field(default_factory=SurroundingsLog)
    lines: dict[str, int] = field(default_factory=dict)
    edits: dict[str, list[Edit]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)

    def numbered(self, lines: Iterable[str]) -> list[int]:
        return [self.lines.setdefault(line, len(self.lines)) for line in lines]


def drawn(
    moment: Moment, steps: Iterable[Step], fragments: Fragments, *, as_recorded: bool, is_alone: bool = False
) -> Replay:
    """If it `is_alone`, no earlier part of the page has drawn the sheets that it starts with."""
    replay, latest = Replay(), dict[str, list[int]]()
    chapters, log = replay.chapters, replay.log

    def note(owner: str, place: int, state: State) -> None:
        old, new = latest.get(owner, []), []
        if owner in state.owners:
            sheet = sheet_of(state, state.owners[owner])
            new = replay.numbered(str(fragments.draw("sheet", sheet)).split("\n"))
            replay.names[owner] = fragments.voice.text(sheet.owner)
        if new != old:
            start = _in_common(old, new)
            end = _in_common(old[start:][::-1], new[start:][::-1])
            replay.edits.setdefault(owner, []).append((place, start, end, new[start : len(new) - end]))
            latest[owner] = new

    waiting: dict[str, tuple[int, State]] = {}
    for exchange in exchanges_of(steps, as_recorded):
        first = exchange.entries[0].number
        if not chapters or chapters[-1].session != exchange.session:
            chapters.append(Chapter(exchange.session, first))
        if exchange.kind == "scene":
            chapters[-1].scenes.append((first, exchange.scene or ""))
        for place, step in enumerate(exchange.steps, len(log.entries)):
            log.add(step, moment)
            if is_alone and not place:
                for owner in list(step.before.owners)[-SHEETS_AT_THE_START:]:
                    note(owner, -1, step.before)
            # A sheet also changes unmentioned, as when a scene ends.
            changed = sorted(set(sheets_unlike(step.before, step.after)))
            for owner in dict.fromkeys((*log.involved[place], *changed)):
                if owner not in replay.names:
                    note(owner, place - 1, step.before)
                if owner in changed:
                    waiting[owner] = place, step.after
            if exchange.kind != "sheets" or step is exchange.steps[-1] or len(exchange.steps) < LONG_RUN:
                while waiting:
                    owner, (since, state) = waiting.popitem()
                    note(owner, since, state)
        chapters[-1].exchanges.append(fragments.draw("exchange", exchange))
    return replay


def joined(parts: Iterable[Replay]) -> Replay:
    """A part's first edit to a sheet keeps none of its lines, so it can follow any other."""
    whole = Replay()
    for part in parts:
        start, numbers = len(whole.log.entries), whole.numbered(part.lines)
        for owner, edits in part.edits.items():
            for place, head, tail, between in edits:
                moved = start + place, head, tail, [numbers[line] for line in between]
                whole.edits.setdefault(owner, []).append(moved)
        for chapter in part.chapters:
            zipped = zlib.compress("".join(chapter.exchanges).encode(), 1)
            whole.chapters.append(replace(chapter, exchanges=[], zipped=zipped))
        whole.names.update(part.names)
        whole.log.extend(part.log)
    return whole


class ReplayMarkup(SessionProjection[Replay]):
    name = "page"
    version = 4
    has_words = True

    def of_session(self, steps: Iterator[Step]) -> Replay:
        return drawn(self.moment, steps, Fragments(self.voice), as_recorded=False)


def _in_common(old: list[int], new: list[int]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))

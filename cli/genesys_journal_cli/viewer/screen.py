"""The whole screen as rows of styled text, for any size."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from genesys_journal_cli.lines import Line, Styled, cells, padded
from genesys_journal_cli.render.replay import exchange_lines, session_title, stand_apart
from genesys_journal_cli.render.sheets import sheet_lines
from genesys_journal_cli.render.telling import entry_lines
from genesys_journal_cli.terminal import WIDEST
from genesys_journal_cli.viewer.controls import Viewer
from genesys_journal_cli.viewer.panel import Row, balances_lines, panel_rows, passing_lines, rows_of
from genesys_journal_projections.sheets import sheet_of
from genesys_journal_projections.surroundings import surroundings

BESIDE_FROM = 100
"""On a narrower screen the panel goes below the story."""


def screen(viewer: Viewer, width: int, height: int) -> list[Row]:
    foot = _foot(viewer, width)
    room = max(height - 2 - len(foot), 1)
    if viewer.page == "story":
        body = _story_and_panel(viewer, width, room)
    else:
        lines = _help(viewer) if viewer.page == "help" else _sheets(viewer)
        body = _window(viewer, rows_of(lines, min(width, WIDEST)), 0, width, room)
    rows = [_head(viewer, width), _progress(viewer, width), *body, *foot]
    return [_fitted(row, width) for row in rows[-height:]]


def _story_and_panel(viewer: Viewer, width: int, height: int) -> list[Row]:
    around = surroundings(viewer.cursor.steps)
    if width >= BESIDE_FROM:
        left = min(width - 37, WIDEST)
        panel = panel_rows(around, viewer.voice, width - left - 3, height, beside=True)
        pairs = zip_longest(_story(viewer, left, height), panel, fillvalue=list[Styled]())
        return [[*_fitted(story, left), Styled(" │ ", "dim"), *side] for story, side in pairs]
    below = min(height // 3, 12)
    if not below:
        return _story(viewer, width, height)
    panel = panel_rows(around, viewer.voice, width, below, beside=False)
    rule = [Styled("─" * width, "dim")]
    return [*_story(viewer, width, height - below - 1), rule, *panel, *[[]] * (below - len(panel))]


def _story(viewer: Viewer, width: int, height: int) -> list[Row]:
    """The step has a bar beside it, and what led to it stands above."""
    cursor, voice = viewer.cursor, viewer.voice

    def drawn(lines: Iterator[Line], bar: str = " ") -> list[Row]:
        return [[Styled(bar, "title"), *row] for row in rows_of(lines, width - 1)]

    earlier: list[Row] = []
    if cursor.entry is None:
        step = drawn(exchange_lines(cursor.exchange, voice, with_balances=False), "▌")
    else:
        *told, entry = cursor.exchange.entries[: cursor.entry + 1]
        earlier = drawn(line for each in told for line in entry_lines(each, voice, roomy=True))
        step = drawn(entry_lines(entry, voice, roomy=True), "▌")
    kind = cursor.exchange.kind
    for exchange in cursor.reel.before(cursor.start):
        if len(earlier) > height - viewer.scroll:
            break
        gap: list[Row] = [[]] if stand_apart(exchange.kind, kind) else []
        earlier = drawn(exchange_lines(exchange, voice, with_balances=False)) + gap + earlier
        kind = exchange.kind
    rest = min(len(earlier), max(len(earlier) + len(step) - height, 0))
    return _window(viewer, earlier + step, rest, width, height)


def _window(viewer: Viewer, rows: list[Row], rest: int, width: int, height: int) -> list[Row]:
    """The rows that fit, from `rest` unless scrolled. A scroll that has run past either end is drawn back."""
    top = max(min(rest + viewer.scroll, len(rows) - height), 0)
    viewer.scroll = top - rest
    shown = rows[top : top + height]
    if top + height < len(rows) and height > 1:
        shown[-1] = [Styled(padded(viewer.voice.say("replay.viewer.below"), width, right=True), "notice")]
    return shown + [[]] * (height - len(shown))


def _sheets(viewer: Viewer) -> Iterator[Line]:
    around, state = surroundings(viewer.cursor.steps), viewer.cursor.steps[-1].after
    yield from balances_lines(around, viewer.voice)
    yield from passing_lines(around, viewer.voice)
    for owner in around.sheets:
        yield Line()
        yield from sheet_lines(sheet_of(state, state.owners[owner.id]), viewer.voice)
    if not around.sheets:
        yield Line(Styled(viewer.voice.say("replay.viewer.nobody"), "dim"))


def _help(viewer: Viewer) -> Iterator[Line]:
    yield Line(Styled(viewer.voice.say("replay.viewer.help_title"), "bold"))
    for line in viewer.voice.say("replay.viewer.help").splitlines():
        keys, _, meaning = line.partition("|")
        yield Line(meaning, lead=Styled(padded(keys, 11), "notice"))


def _head(viewer: Viewer, width: int) -> Row:
    cursor, voice = viewer.cursor, viewer.voice
    numbers = "–".join(dict.fromkeys((cursor.steps[0].number, cursor.steps[-1].number)))
    place = voice.say("replay.viewer.place", entry=numbers, count=cursor.reel.moment.entries)
    place = place if width >= 60 else numbers
    session, scene = cursor.exchange.session, cursor.exchange.scene
    where = session_title(session, voice)
    if scene and session:
        where = voice.say("replay.session", number=session.number, title="", date="")
    title = Line(Styled(where, "title"), f" · {scene}" if scene else "").pieces
    return [*_fitted(title, width - cells(place) - 1), Styled(f" {place}", "dim")]


def _progress(viewer: Viewer, width: int) -> Row:
    reel, voice = viewer.cursor.reel, viewer.voice
    modes = [voice.say("replay.viewer.as_recorded")] * reel.as_recorded
    modes += [voice.say("replay.viewer.playing", speed=viewer.speed)] * viewer.is_playing
    label = " " + " · ".join(modes) if modes else ""
    room = max(width - cells(label), 0)
    done = room * (viewer.cursor.place - reel.first + 1) // (reel.last - reel.first + 1)
    return [Styled("━" * done, "title"), Styled("─" * (room - done), "dim"), Styled(label, "notice")]


def _foot(viewer: Viewer, width: int) -> list[Row]:
    voice = viewer.voice
    if viewer.prompt:
        asked = voice.say(f"replay.viewer.{viewer.prompt}") + " "
        return [Line(Styled(asked, "bold"), viewer.typed[-max(width - cells(asked) - 1, 1) :], "▏").pieces]
    if viewer.message:
        return Line(Styled(viewer.message, "notice")).rows(width)[:3]
    row: Row = []
    for hint in voice.say(
        "replay.viewer.keys" if viewer.page == "story" else "replay.viewer.page_keys"
    ).split("|"):
        key, _, meaning = hint.partition(" ")
        if sum(cells(piece.text) for piece in row) + cells(hint) <= width:
            row += [Styled(key, "bold"), Styled(f" {meaning}  ", "dim")]
    return [row]


def _fitted(row: Row, width: int) -> Row:
    """Cut or padded to exactly this width."""
    fitted = []
    for text, style in row:
        kept = text
        while kept and cells(kept) > width:
            kept = kept[: min(len(kept) - 1, max(width, 0) * 4)]
        fitted.append(Styled(kept, style))
        width -= cells(kept)
    return [*fitted, Styled(" " * width)]

"""The viewer on a terminal: the whole screen as rows of styled text, for any size, and its keys."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, zip_longest
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from genesys_journal import Handle, Voice
from genesys_journal_projections.common import GLUE, Boxes, Line, Styled, session_title
from genesys_journal_projections.replay import ReplayPages
from genesys_journal_projections.sheets import sheet_of
from genesys_journal_projections.surroundings import Glance, Surroundings, surroundings
from .. import WIDEST, cells, cut, padded, painted, rows_for, writable
from ..render.replay import exchange_lines, stand_apart
from ..render.sheets import sheet_lines
from ..render.telling import entry_lines
from .controls import SECONDS_A_LINE, Cursor, Viewer

BESIDE_FROM = 100
"""On a narrower screen the panel goes below the story."""

Row = list[Styled]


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
    for exchange in cursor.pages.before(cursor.start):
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
    place = voice.say("replay.viewer.place", entry=numbers, count=cursor.pages.moment.entries)
    place = place if width >= 60 else numbers
    session, scene = cursor.exchange.session, cursor.exchange.scene
    where = session_title(session, voice)
    if scene and session:
        where = voice.say("replay.session", number=session.number, title="", date="")
    title = Line(Styled(where, "title"), f" · {scene}" if scene else "").pieces
    return [*_fitted(title, width - cells(place) - 1), Styled(f" {place}", "dim")]


def _progress(viewer: Viewer, width: int) -> Row:
    pages, voice = viewer.cursor.pages, viewer.voice
    modes = [voice.say("replay.viewer.as_recorded")] if pages.as_recorded else []
    modes += [voice.say("replay.viewer.playing", speed=viewer.speed)] if viewer.is_playing else []
    label = " " + " · ".join(modes) if modes else ""
    room = max(width - cells(label), 0)
    done = room * (viewer.cursor.place - pages.first + 1) // (pages.last - pages.first + 1)
    return [Styled("━" * done, "title"), Styled("─" * (room - done), "dim"), Styled(label, "notice")]


def _foot(viewer: Viewer, width: int) -> list[Row]:
    voice = viewer.voice
    if viewer.prompt:
        asked = voice.say(f"replay.viewer.{viewer.prompt}") + " "
        return [Line(Styled(asked, "bold"), viewer.typed[-max(width - cells(asked) - 1, 1) :], "▏").pieces]
    if viewer.message:
        return rows_for(Line(Styled(viewer.message, "notice")), width)[:3]
    row: Row = []
    hints = voice.say("replay.viewer.keys" if viewer.page == "story" else "replay.viewer.page_keys")
    for hint in hints.split("|"):
        key, _, meaning = hint.partition(" ")
        if sum(cells(piece.text) for piece in row) + cells(hint) <= width:
            row += [Styled(key, "bold"), Styled(f" {meaning}  ", "dim")]
    return [row]


def _fitted(row: Row, width: int) -> Row:
    """Cut or padded to exactly this width."""
    fitted = []
    for text, style in row:
        kept = cut(text, width, mark="")
        fitted.append(Styled(kept, style))
        width -= cells(kept)
    return [*fitted, Styled(" " * width)]


def rows_of(lines: Iterable[Line], width: int) -> list[Row]:
    return [row for line in lines for row in rows_for(line, width)]


def panel_rows(around: Surroundings, voice: Voice, width: int, height: int, *, beside: bool) -> list[Row]:
    """When room is short, each sheet gives up its least important rows, and then the last ones go."""
    gap: list[Row] = [[]] if beside else []
    top = rows_of(balances_lines(around, voice), width)
    passing = rows_of(passing_lines(around, voice), width)
    passing = gap + _cut(passing, max(height // 3, 1), voice) if passing else []
    room = height - len(top) - len(passing)
    sheets: list[Row] = []
    for index, (owner, glances) in enumerate(around.sheets.items()):
        share = (room - len(sheets)) // (len(around.sheets) - index) - len(gap)
        sheets += gap + _sheet_rows(owner, glances, voice, width, share if beside else min(share, 3), beside)
        if len(sheets) > room:
            break
    return (top + _cut(sheets, room, voice) + passing)[:height]


def balances_lines(around: Surroundings, voice: Voice) -> Iterator[Line]:
    for currency, group in groupby(around.balances, key=lambda balance: balance.currency):
        held = []
        for balance in group:
            was, now = balance.trail
            words = [voice.text(balance.holder), *([str(was), "→"] if was != now else []), str(now)]
            held.append(Styled(GLUE.join(words), "notice" if was != now else ""))
        yield Line(*_dotted(held), lead=Styled(f"{voice.unit(currency)}  ", "bold"))


def passing_lines(around: Surroundings, voice: Voice) -> Iterator[Line]:
    for key, messages in (("in_force", around.in_force), ("awaiting", around.awaiting)):
        if messages:
            heading = Styled(voice.say(f"replay.viewer.{key}") + "  ", "bold")
            yield Line(heading, " · ".join(voice.text(message) for message in reversed(messages)))


def _sheet_rows(
    owner: Handle, glances: list[Glance], voice: Voice, width: int, most: int, beside: bool
) -> list[Row]:
    name, said = voice.text(owner), [_said(glance, voice) for glance in glances]
    least = max(sum(glance.is_changed for glance in glances), min(len(said), 1))
    count = max(min(len(said), most if beside else most * width // 8), least)
    while True:
        shown = [*said[:count], Styled("…", "dim")] if count < len(said) else said
        if beside:
            lines = [Line(Styled(name, "title")), *(Line(piece, lead="  ") for piece in shown)]
        else:
            lines = [Line(Styled(name + "  ", "title"), *_dotted(shown))]
        rows = rows_of(lines, width)
        if len(rows) <= most or count <= least:
            return rows
        count -= 1


def _said(glance: Glance, voice: Voice) -> Styled:
    """A change has a marker as well as a colour."""
    reading = glance.reading
    value = voice.text(reading.value).replace(" ", GLUE)
    if glance.was and not isinstance(reading.value, Boxes):
        value = f"{voice.text(glance.was.value)} → {value}".replace(" ", GLUE)
    text = f"{voice.text(reading.part)}{GLUE}{value}" if reading.part else value
    if glance.is_changed:
        return Styled(f"»{GLUE}{text}", "notice")
    return Styled(text, "" if reading.part or reading.is_calm else "bad")


def _dotted(pieces: list[Styled]) -> list[Styled]:
    return [each for piece in pieces for each in (Styled(" · ", "dim"), piece)][1:]


def _cut(rows: list[Row], most: int, voice: Voice) -> list[Row]:
    if len(rows) <= most or most < 2:
        return rows[: max(most, 0)]
    return [*rows[: most - 1], [Styled("… " + voice.say("replay.viewer.more"), "dim")]]


def view(pages: ReplayPages, voice: Voice, place: int | None) -> None:
    cursor = Cursor.at_exchange(pages, place or pages.first)
    assert cursor
    viewer = Viewer(cursor, voice)
    if place:
        viewer.go_to(place)
    keys = KeyBindings()
    going_on: asyncio.Task[None] | None = None

    @keys.add(Keys.Any)
    def press(event: KeyPressEvent) -> None:
        nonlocal going_on
        key = event.key_sequence[0].key
        if key != Keys.BracketedPaste:
            viewer.press(key.value if isinstance(key, Keys) else key)
        elif viewer.prompt:
            for character in " ".join(event.data.split()):
                viewer.press(character)
        if going_on:
            going_on.cancel()
        going_on = app.create_background_task(_go_on(viewer, app))
        if viewer.is_done and not app.is_done:
            app.exit()

    def text() -> ANSI:
        size = app.output.get_size()
        rows = "\n".join(map(painted, screen(viewer, size.columns, size.rows)))
        return ANSI(writable(rows, app.output.encoding() or "utf-8", same_width=True))

    window = Window(FormattedTextControl(text), always_hide_cursor=True)
    app: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)
    app.ttimeoutlen = 0.05  # How long Esc waits to see whether it starts an arrow key.

    def fail(_: object, context: dict[str, Any]) -> None:
        """An error, such as a damaged entry, must leave the screen and be reported like any other."""
        if not app.is_done:
            app.exit(exception=context.get("exception", OSError()))

    def start() -> None:
        asyncio.get_running_loop().set_exception_handler(fail)

    with suppress(EOFError):  # The terminal has gone.
        app.run(pre_run=start, set_exception_handler=False)


async def _go_on(viewer: Viewer, app: Application[None]) -> None:
    """Searches or plays, until the next key."""
    while viewer.seeking:
        await asyncio.sleep(0.005)
        viewer.seek_on()
        app.invalidate()
    while viewer.is_playing:
        lines = sum(len(entry.facts) for entry in viewer.cursor.exchange.entries)
        await asyncio.sleep(SECONDS_A_LINE[viewer.speed - 1] * min(1 + lines / 2, 5))
        viewer.play_on()
        app.invalidate()

"""Joins the viewer to a terminal: keys in, rows out, and a clock for autoplay."""

import asyncio
from contextlib import suppress
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from genesys_journal import Voice
from genesys_journal_projections.replay import ReplayPages
from .. import painted, writable
from .controls import SECONDS_A_LINE, Cursor, Viewer
from .screen import screen


def view(pages: ReplayPages, voice: Voice, place: int | None) -> None:
    cursor = Cursor.at_exchange(pages, place or pages.first)
    assert cursor
    viewer = Viewer(cursor, voice)
    if place:
        viewer.open_at(place)
    keys, pressed = KeyBindings(), asyncio.Event()

    @keys.add(Keys.Any)
    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key != Keys.BracketedPaste:
            viewer.press(key.value if isinstance(key, Keys) else key)
        elif viewer.prompt:
            for character in " ".join(event.data.split()):
                viewer.press(character)
        pressed.set()
        if viewer.is_done and not app.is_done:
            app.exit()

    def text() -> ANSI:
        size = app.output.get_size()
        rows = "\n".join(map(painted, screen(viewer, size.columns, size.rows)))
        return ANSI(writable(rows, app.output.encoding() or "utf-8", same_width=True))

    window = Window(FormattedTextControl(text), always_hide_cursor=True)
    app: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)
    app.ttimeoutlen = 0.05  # How long Esc waits to see whether it starts an arrow key.

    async def between_keys() -> None:
        while True:
            await _go_on(viewer, pressed)
            app.invalidate()

    def fail(_: object, context: dict[str, Any]) -> None:
        """An error, such as a damaged entry, must leave the screen and be reported like any other."""
        if not app.is_done:
            app.exit(exception=context.get("exception", OSError()))

    def start() -> None:
        asyncio.get_running_loop().set_exception_handler(fail)
        app.create_background_task(between_keys())

    with suppress(EOFError):  # The terminal has gone.
        app.run(pre_run=start, set_exception_handler=False)


async def _go_on(viewer: Viewer, pressed: asyncio.Event) -> None:
    pressed.clear()
    if viewer.seeking:
        await asyncio.sleep(0.005)
        viewer.seek_on()
        return
    pause = None
    if viewer.is_playing:
        lines = sum(len(entry.facts) for entry in viewer.cursor.exchange.entries)
        pause = SECONDS_A_LINE[viewer.speed - 1] * min(1 + lines / 2, 5)
    try:
        await asyncio.wait_for(pressed.wait(), pause)
    except TimeoutError:
        if viewer.is_playing:
            viewer.play_on()

"""Joins the viewer to a terminal: keys in, rows out, and a clock for autoplay."""

import asyncio

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from genesys_journal import Voice
from genesys_journal_cli.terminal.output import writable
from genesys_journal_projections.common import GLUE
from genesys_journal_projections.replay_pages import ReplayPages

from .controls import SECONDS_A_LINE, Cursor, Viewer
from .screen import screen

_STYLES = {
    "": "",
    "bold": "bold",
    "dim": "dim",
    "italic": "italic",
    "struck": "dim strike",
    "title": "bold ansicyan",
    "good": "ansigreen",
    "bad": "ansired",
    "notice": "ansiyellow",
}
_NAMED_KEYS = (
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown"),
    *("escape", "f1", "c-c", "c-d", "c-h", "c-i", "c-j", "c-m"),
)


def view(pages: ReplayPages, voice: Voice, place: int | None) -> None:
    cursor = Cursor.at_exchange(pages, place or pages.first)
    assert cursor
    viewer = Viewer(cursor, voice)
    if place:
        viewer.open_at(place)
    keys, pressed = KeyBindings(), asyncio.Event()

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

    for name in (*_NAMED_KEYS, Keys.BracketedPaste):
        keys.add(name, eager=True)(press)
    keys.add(Keys.Any)(press)

    def shown(words: str) -> str:
        return writable(words, app.output.encoding() or "utf-8", same_width=True)

    def text() -> StyleAndTextTuples:
        size = app.output.get_size()
        fragments: StyleAndTextTuples = []
        for row in screen(viewer, size.columns, size.rows):
            fragments += [(_STYLES[style], shown(words.replace(GLUE, " "))) for words, style in row]
            fragments.append(("", "\n"))
        return fragments[:-1]

    window = Window(FormattedTextControl(text), always_hide_cursor=True)
    app: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)
    app.ttimeoutlen = 0.05  # How long Esc waits to see whether it starts an arrow key.

    async def between_keys() -> None:
        try:
            while True:
                await _go_on(viewer, pressed)
                app.invalidate()
        except Exception as error:
            app.exit(exception=error)

    def start() -> None:
        # An error, such as a damaged entry, must leave the screen and be reported like any other.
        asyncio.get_running_loop().set_exception_handler(
            lambda _, context: (
                None if app.is_done else app.exit(exception=context.get("exception", OSError()))
            )
        )
        app.create_background_task(between_keys())

    try:
        app.run(pre_run=start, set_exception_handler=False)
    except EOFError:  # The terminal has gone.
        return


async def _go_on(viewer: Viewer, pressed: asyncio.Event) -> None:
    pressed.clear()
    if viewer.is_seeking:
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

"""A bar on standard error for work that keeps a terminal silent for over a second.

Every command is watched. To be shown, work goes through `tracked` or `advance` of the library's `progress`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from genesys_journal.core.progress import watcher
from .invocation import Invocation

PATIENCE, REDRAW = 1.0, 0.1
"""In seconds."""


class _Bar:
    def __init__(self, call: Invocation) -> None:
        self._call = call
        self._due = monotonic() + PATIENCE
        self._shown: Any = None  # Rich's `Progress`, imported only for work that lasts.

    def draw(self, work: str, done: int, total: int | None) -> None:
        if monotonic() < self._due:
            return
        if self._shown is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress

            columns, console = ("{task.description}", BarColumn()), Console(stderr=True)
            self._shown = Progress(*columns, console=console, transient=True, redirect_stdout=False)
            self._shown.add_task("", total=total)
        amount = f"{100 * done // total}%" if total else done
        text = self._call.err.writable(f"{self._call.say(work)}… {amount}")
        self._shown.update(self._shown.task_ids[0], description=text, completed=done, total=total)
        self._shown.start()
        self._due = monotonic() + REDRAW

    def make_way(self) -> None:
        """Output that scrolls by is progress enough."""
        if self._shown:
            self._shown.stop()
        self._shown = None
        self._due = monotonic() + PATIENCE


@contextmanager
def showing_progress(call: Invocation) -> Iterator[None]:
    bar = _Bar(call)
    call.err.make_way = bar.make_way
    if call.out.is_screen or call.out.is_pipe:  # At the end of a pipe there may be a pager, on this screen.
        call.out.make_way = bar.make_way
    token = watcher.set(bar.draw if call.err.is_screen else None)
    try:
        yield
    finally:
        watcher.reset(token)
        bar.make_way()


def stop_progress(call: Invocation) -> None:
    """For a command that is about to take over the screen."""
    watcher.set(None)
    call.err.make_way()

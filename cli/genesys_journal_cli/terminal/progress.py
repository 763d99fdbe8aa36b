"""One line on standard error for work that keeps a terminal silent for over a second.

Every command is watched. To be shown, work goes through `tracked` or `advance` of `genesys_journal.progress`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from genesys_journal.core.progress import watcher

from .invocation import Invocation

PATIENCE, REDRAW = 1.0, 0.1
"""In seconds."""


class _ProgressLine:
    def __init__(self, call: Invocation) -> None:
        self._call = call
        self._due = monotonic() + PATIENCE
        self._drawn = 0

    def draw(self, work: str, done: int, total: int | None) -> None:
        if monotonic() >= self._due:
            amount = f"{100 * done // total}%" if total else done
            text = f"{self._call.voice().say(work)}… {amount}"[: self._call.err.width - 3]
            self._call.err.overwrite(text.ljust(self._drawn))
            # Two more, for a terminal that gets "..." in the place of "…".
            self._drawn, self._due = max(self._drawn, len(text) + 2), monotonic() + REDRAW

    def make_way(self) -> None:
        """Output that scrolls by is progress enough."""
        if self._drawn:
            self._call.err.overwrite(" " * self._drawn)
        self._drawn, self._due = 0, monotonic() + PATIENCE


@contextmanager
def showing_progress(call: Invocation) -> Iterator[None]:
    if not call.err.is_screen:
        yield
        return
    line = _ProgressLine(call)
    call.err.make_way = line.make_way
    if call.out.is_screen or call.out.is_pipe:  # At the end of a pipe there may be a pager, on this screen.
        call.out.make_way = line.make_way
    token = watcher.set(line.draw)
    try:
        yield
    finally:
        watcher.reset(token)
        line.make_way()


def stop_progress(call: Invocation) -> None:
    """For a command that is about to take over the screen."""
    watcher.set(None)
    call.err.make_way()

"""A bar on standard error for work that keeps a terminal silent for over a second.

Every command is watched. To be shown, work goes through `tracked` or `advance` of the library's `progress`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from genesys_journal.core.progress import watcher

from .invocation import Invocation

PATIENCE, REDRAW = 1.0, 0.1
"""In seconds."""


@contextmanager
def showing_progress(call: Invocation) -> Iterator[None]:
    bar, due = None, monotonic() + PATIENCE

    def draw(work: str, done: int, total: int | None) -> None:
        nonlocal bar, due
        if monotonic() < due:
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress

            screen = Console(stderr=True)
            bar = Progress(
                "{task.description}", BarColumn(), console=screen, transient=True, redirect_stdout=False
            )
            bar.add_task("", total=total)
        text = f"{call.voice().say(work)}… {f'{100 * done // total}%' if total else done}"
        bar.update(bar.task_ids[0], description=call.err.writable(text), completed=done, total=total)
        bar.start()
        due = monotonic() + REDRAW

    def make_way() -> None:
        """Output that scrolls by is progress enough."""
        nonlocal bar, due
        if bar:
            bar.stop()
        bar, due = None, monotonic() + PATIENCE

    call.err.make_way = make_way
    if call.out.is_screen or call.out.is_pipe:  # At the end of a pipe there may be a pager, on this screen.
        call.out.make_way = make_way
    token = watcher.set(draw if call.err.is_screen else None)
    try:
        yield
    finally:
        watcher.reset(token)
        make_way()


def stop_progress(call: Invocation) -> None:
    """For a command that is about to take over the screen."""
    watcher.set(None)
    call.err.make_way()

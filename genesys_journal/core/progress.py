"""Long work says how far it has come. Whoever started it may watch, and by default nobody does."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar

from .events import T

Watcher = Callable[[str, int, int | None], None]
"""Is given the catalogue key of the work, how much is done, and of how much if that is known."""

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def advance(work: str, done: int, total: int | None = None) -> None:
    if watch := watcher.get():
        watch(work, done, total)


def tracked(work: str, items: Collection[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        advance(work, done, len(items))
        yield item

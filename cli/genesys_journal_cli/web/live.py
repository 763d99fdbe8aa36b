"""Keeps every open page up to date, whichever process made the entry."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any

from genesys_journal import JournalError
from genesys_journal.core import T
from genesys_journal.guidance.seats import Seat
from .table import Table

POLL_SECONDS = 0.04
"""SQLite cannot tell of another process's write, so it is asked."""
IDLE_POLL_SECONDS = 1


class Worker:
    """One job at a time, off the event loop. Unlike an executor's, its thread never holds up Ctrl-C."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        Thread(target=self._work, daemon=True).start()

    async def __call__(self, job: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._jobs.put((job, result))
        return await asyncio.wrap_future(result)

    def finishes(self, seconds: float) -> bool:
        """Whether the jobs that it was given are done within this time."""
        last: Future[None] = Future()
        self._jobs.put((lambda: None, last))
        return bool(wait([last], seconds).done)

    def _work(self) -> None:
        while True:
            job, result = self._jobs.get()
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(job())
                except Exception as error:
                    result.set_exception(error)


class Live:
    def __init__(self, table: Table, report: Callable[[JournalError], None]) -> None:
        self.table = table
        self.report = report
        self.run = Worker()
        self.read = Worker()  # Its own, so that a long audit delays no entry.
        self._changed = asyncio.Event()
        self._era = 0
        self._trouble: JournalError | None = None

    async def watch(self) -> None:
        while True:
            await self.refresh()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS if self.table.pages.total() else IDLE_POLL_SECONDS):
                    await self._changed.wait()

    async def refresh(self, *, surely: bool = False) -> None:
        trouble, changed, was_replaced = None, surely, self.table.is_replaced
        try:
            changed |= await self.run(self.table.refresh)
        except JournalError as error:
            trouble = error
        was, self._trouble = self._trouble, trouble
        is_news = str(was) != str(trouble)
        # A file that is on its way back is no news. Entries that were rescued are.
        is_told = was_replaced and not (trouble and trouble.message.params.get("rescue"))
        if trouble and is_news and self.table.is_replaced and not is_told:
            self.report(trouble)
        if changed or is_news:
            self._wake()

    def let_go(self) -> None:
        """Ends every stream, with word that the table will be back in a moment."""
        self._era += 1
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def stream(self, seat: Seat, token: str, language: str) -> AsyncIterator[dict[str, str]]:
        """First the whole page, so one that comes back misses nothing; then what changes."""
        shown, era = None, self._era
        self.table.pages[seat] += 1
        self._wake()
        try:
            await self.refresh()
            while True:
                changed = self._changed
                if era != self._era:
                    yield {"event": "again", "data": "{}"}
                    return
                if self.table.tokens.get(seat) != token:
                    yield {"event": "revoked", "data": "{}"}
                    return
                try:
                    if self._trouble:
                        raise self._trouble.with_traceback(None)
                    content = await self.run(partial(self.table.content, seat, language))
                except JournalError as error:
                    shown = None
                    kind = "replaced" if self.table.is_replaced else "trouble"
                    yield {"event": kind, "data": json.dumps(explain(error, seat, language))}
                else:
                    if news := content.since(shown):
                        yield {"data": json.dumps(news, ensure_ascii=False)}
                    shown = content
                await changed.wait()
        finally:
            self.table.pages[seat] -= 1
            self._wake()


def explain(trouble: JournalError, seat: Seat, language: str) -> str:
    """A store's errors name files, and positions that count the secrets. Only the Mesa reads them."""
    return (trouble if seat.role == "mesa" else JournalError("web.refused.store")).explain(language)

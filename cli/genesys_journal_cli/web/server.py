"""Runs the table on a socket until it is told to stop."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from types import FrameType

import uvicorn
from starlette.applications import Starlette

from genesys_journal import JournalError
from genesys_journal_cli.web.guard import Guard
from genesys_journal_cli.web.live import Live
from genesys_journal_cli.web.routes import Routes
from genesys_journal_cli.web.table import Table

LAST_JOB_SECONDS = 0.1


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        logging.getLogger("uvicorn.error").disabled = True  # Cutting the open pages short is no fault.
        super().handle_exit(sig, frame)


def run(
    table: Table,
    listener: socket.socket,
    names: Collection[str],
    asked: str | None,
    language: str,
    report: Callable[[JournalError], None],
    abandon: Callable[[], None],
) -> None:
    """Calls `abandon` if it stops while a thread is still in the journal, which closing would wait for."""
    live = Live(table, report)

    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        watch = asyncio.create_task(live.watch())
        yield
        watch.cancel()

    app = Starlette(routes=Routes(live, asked, language).all(), lifespan=watching)
    config = uvicorn.Config(
        Guard(app, names, language),
        ws="none",
        access_log=False,  # Every address holds a token.
        log_config=None,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    try:
        _Server(config).run([listener])
    finally:
        if not all(worker.finishes(LAST_JOB_SECONDS) for worker in (live.run, live.read)):
            abandon()

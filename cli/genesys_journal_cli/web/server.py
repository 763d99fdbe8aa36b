"""Runs the table until it is told to stop."""

import asyncio
import logging
import socket
from collections.abc import Callable
from functools import partial
from types import FrameType

import uvicorn
from sse_starlette.sse import AppStatus
from starlette.types import ASGIApp

from genesys_journal import JournalError
from .live import Live
from .requests import HEADERS

LAST_JOB_SECONDS = 0.1


class _Server(uvicorn.Server):
    is_turning = False

    def turn(self, live: Live) -> None:
        live.let_go()
        self.is_turning = self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.is_turning = False
        logging.getLogger("uvicorn.error").disabled = True  # Cutting the open pages short is no fault.
        super().handle_exit(sig, frame)


def run(live: Live, app: ASGIApp, listener: socket.socket, abandon: Callable[[], None]) -> None:
    """Calls `abandon` if it stops while a thread is still in the journal, which closing would wait for."""
    config = uvicorn.Config(
        app,
        headers=list(HEADERS.items()),
        ws="none",
        lifespan="off",
        access_log=False,  # Every address holds a token.
        log_config=None,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    try:
        asyncio.run(_serve(config, live, listener))
    finally:
        if not all(worker.finishes(LAST_JOB_SECONDS) for worker in (live.run, live.read)):
            abandon()


async def _serve(config: uvicorn.Config, live: Live, listener: socket.socket) -> None:
    """Sharing is turned on and off by listening anew, so nothing listens on the network while it is off."""
    door, watch = live.table.door, asyncio.create_task(live.watch())
    while True:
        server, AppStatus.should_exit = _Server(config), False
        door.on_turning = partial(server.turn, live)
        await server.serve([listener])
        if not server.is_turning:
            break
        try:
            listener = door.listen()
        except JournalError as error:
            live.report(error)
            door.turn(share=False)
            listener = door.listen()
    watch.cancel()

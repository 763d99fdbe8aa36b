"""Where the table listens, the address that phones can reach, and running it until it is told to stop."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from ipaddress import IPv4Address, IPv4Network
from types import FrameType

import ifaddr
import uvicorn
from starlette.applications import Starlette

from genesys_journal import JournalError
from genesys_journal.core import cause_of
from .live import Live
from .requests import Guard
from .routes import Routes
from .table import Table

LAST_JOB_SECONDS = 0.1
LOOPBACK = "127.0.0.1"
_HOME = IPv4Network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")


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

    routes = Routes(live, asked, language)
    app = Starlette(routes=routes.all(), exception_handlers={404: routes.stranger}, lifespan=watching)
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


def listen(port: int, *, share: bool) -> socket.socket:
    try:
        return socket.create_server(("" if share else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise JournalError("web.error.port_in_use", port=port, other=port % 65535 + 1) from None
        raise JournalError("web.error.listen", port=port, cause=cause_of(error)) from None


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be the home network's first."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    found = [(ip.nice_name, IPv4Address(ip.ip)) for ip in ips]
    found.sort(key=lambda it: (it[0].startswith(_VIRTUAL), it[1] not in _HOME, not it[1].is_private))
    usable = (address for _, address in found if not (address.is_loopback or address.is_link_local))
    return list(dict.fromkeys(map(str, usable)))

"""Where the table listens, the address that phones can reach, and running it until it is told to stop."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address, IPv4Network
from types import FrameType

import uvicorn
from starlette.applications import Starlette

from genesys_journal import JournalError
from genesys_journal.core import cause_of

from .live import Live
from .requests import Guard
from .routes import Routes
from .table import Table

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


LOOPBACK = "127.0.0.1"
_HOME = IPv4Network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")


def listen(port: int, *, share: bool) -> socket.socket:
    try:
        return socket.create_server(("" if share else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise JournalError("web.error.port_in_use", port=port, other=port % 65535 + 1) from None
        raise JournalError("web.error.listen", port=port, cause=cause_of(error)) from None


def ranked(interfaces: list[tuple[str, str]]) -> list[str]:
    """The addresses of these interfaces, with the likeliest to be the home's network first."""
    found = [(name, IPv4Address(address)) for name, address in interfaces]
    found.sort(key=lambda it: (it[0].startswith(_VIRTUAL), it[1] not in _HOME, not it[1].is_private))
    usable = (address for _, address in found if not (address.is_loopback or address.is_link_local))
    return list(dict.fromkeys(map(str, usable)))


def interfaces() -> list[tuple[str, str]]:
    """Each interface's name and IPv4 address, as the operating system has them."""
    found = []
    if sys.platform == "win32":
        with suppress(OSError):  # Windows answers for its own name from its list of adapters.
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unconnected:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(unconnected, get_address, name.encode().ljust(256, b"\0"))
                    found.append((name, socket.inet_ntoa(answer[20:24])))
    return found

"""Where the table listens, and the address that phones can reach. Nothing here sends a packet."""

from __future__ import annotations

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

from genesys_journal import JournalError
from genesys_journal.errors import cause_of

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

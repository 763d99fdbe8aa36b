"""Where the table listens, and the addresses at which phones can reach it."""

import errno
import re
import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from genesys_journal import JournalError
from genesys_journal.core import cause_of

LOOPBACK = "127.0.0.1"
_HOME = IPv4Network("192.168.0.0/16")
# An adapter's name starts so on Linux and macOS. On Windows it is a description, which names the maker.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|cni|vmnet|vmenet|vnic|vbox|u?tun|tap|wg|ipsec|zt)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)
# This computer's own hotspot is a virtual adapter on Windows, and the phones are on it.
_HOTSPOT = "Wi-Fi Direct"


class Door:
    """It is open to this computer alone or to the network, on one port."""

    def __init__(self, port: int, named: str | None, *, share: bool) -> None:
        """`named` is the name for the links, if the user has given one."""
        self._named, self.is_shared = named, not share
        self.on_turning: Callable[[], None] = lambda: None
        """Stops the server, which starts again with `listen`."""
        self.turn(share=share)
        self.port = port

    def link(self, token: str) -> str:
        return f"http://{self.host}:{self.port}/t/{token}/"

    def turn(self, *, share: bool, address: str = "") -> None:
        addresses = list(dict.fromkeys(filter(None, (self._named, *(own_addresses() if share else ())))))
        if share and not addresses:
            raise JournalError("web.error.no_network")
        self.addresses = addresses
        self.host = address if address in addresses else next(iter(addresses), LOOPBACK)
        if share != self.is_shared:
            self.is_shared = share
            self.on_turning()

    def answers_to(self, name: str) -> bool:
        return name in ("localhost", LOOPBACK, *map(str.lower, self.addresses))

    def listen(self) -> socket.socket:
        try:
            listener = socket.create_server(("" if self.is_shared else LOOPBACK, self.port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                other = self.port % 65535 + 1
                raise JournalError("web.error.port_in_use", port=self.port, other=other) from None
            raise JournalError("web.error.listen", port=self.port, cause=cause_of(error)) from None
        self.port = listener.getsockname()[1]
        return listener


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be the home network's first."""
    ranks: dict[str, tuple[bool, ...]] = {}
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name)) and _HOTSPOT not in adapter.nice_name
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranks[str(address)] = (is_virtual, address not in _HOME, not address.is_private)
    return sorted(ranks, key=lambda address: ranks[address])

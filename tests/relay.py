"""A TCP relay on loopback, in front of the tests' own server, that breaks a connection at a word."""

import socket
import threading
from contextlib import closing, suppress

import pytest


@pytest.fixture
def relay(postgres):
    with closing(Relay(postgres.port)) as started:
        started.url = postgres.url(port=started.port)
        yield started


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.is_down = False
        self.cuts = 0
        self._trap = None
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut_at(self, word, lose, *, times=1, then=lambda: None):
        """Loses the `request` that holds the word, or its `reply`; `unnoticed`, the server is not told."""
        self._trap = [word, lose, times, then]

    def cut_all(self):
        sockets, self._sockets = self._sockets, []
        _hang_up(*sockets)

    def close(self):
        _hang_up(self._listener)
        self.cut_all()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.is_down:
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += [client, server]
                awaiting = []
                for pump in (self._requests, self._replies):
                    threading.Thread(target=pump, args=(client, server, awaiting), daemon=True).start()

    def _requests(self, client, server, awaiting):
        with suppress(OSError):
            while data := client.recv(65536):
                if self._trap and self._trap[2] and self._trap[0] in data:
                    _, lose, _, then = self._trap
                    self._trap[2] -= 1
                    self.cuts += 1
                    if lose != "reply":
                        _hang_up(*[server] * (lose == "request"))
                        awaiting.append(None)
                        then()
                        return _hang_up(client)
                    awaiting.append(then)
                server.sendall(data)
        return _hang_up(client, server)

    def _replies(self, client, server, awaiting):
        with suppress(OSError):
            while data := server.recv(65536):
                if awaiting and awaiting[0]:
                    awaiting[0]()
                    return _hang_up(client, server)
                client.sendall(data)
        return None if awaiting else _hang_up(client, server)


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()

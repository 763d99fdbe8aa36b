"""A real `gj serve` on loopback, with a small fictional campaign, and a plain client for it."""

import http.client
import itertools
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from forking import GJ, Forked, Piped
from genesys_journal import Journal
from systems import needs_posix

CAMPAIGN = """
campaign The Salt Road
contract language en
contract vitality Health
player Ana, Ben, Cris
character Iara of Ana
quale Iara exist: Health Decent
skill Iara: Rowing Decent, Strength Great, Dodge Fair
predicate Iara: "Never turns back" 2
character "Old Tom" of Ben
skill "Old Tom": Haggling Good
npc Bandit: Knife Good, Damage Poor
session 2026-03-14 The ford
scene The river
"""
_keys = itertools.count(10**8)


class Served:
    def __init__(self, folder, *options, campaign=CAMPAIGN, place=None):
        needs_posix("stops the server with a signal")
        self.path = place or folder / "campaign.db"
        self.environment = {**os.environ, "XDG_STATE_HOME": str(folder / "state"), "LANGUAGE": "en"}
        self.opened = folder / "opened.txt"
        self.environment["BROWSER"] = f"sh -c 'echo $0 > {self.opened}' %s"
        self.folder, self.journal = (
            folder,
            Journal.in_memory() if campaign is None else Journal.create(self.path),
        )
        self.journal.record_all(campaign or "")
        self.port = 0
        self.start(*options)

    def gj(self, *words):
        """Another process on the same journal: its output, its errors and its exit status."""
        return Piped(GJ, "-j", self.path, *words, environment=self.environment).finish()

    def launch(self, words, output):
        with Path(os.devnull).open() as nothing:
            return Forked(GJ, words, (nothing.fileno(), output, output), self.environment, self.folder)

    def start(self, *options):
        reading, writing = os.pipe()
        self.process = self.launch(["-j", self.path, "serve", "--port", str(self.port), *options], writing)
        os.close(writing)
        self.output = os.fdopen(reading)
        said = "".join(itertools.takewhile(lambda line: "Ctrl-C" not in line, self.output))
        self.links = dict(re.findall(r"^(\w+).*\n  (http://\S+)", said, re.MULTILINE))
        assert self.links, said
        self.port = urlsplit(self.links["Mesa"]).port

    def stop(self):
        """Ctrl-C. Gives the exit status and all that was printed since the links."""
        self.process.send_signal(signal.SIGINT)
        try:
            status = self.process.wait(timeout=10)
        finally:
            self.process.kill()
        with self.output:
            return status, self.output.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.journal.close()
        status, said = self.stop()
        assert (status, said) == (0, ""), said[-700:]

    def open(self, who, path="", body=None, headers=None):
        """`who` is a seat, or else an address's own path."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        sent = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json", **(headers or {})}
        start = urlsplit(self.links.get(who, who)).path
        connection.request("GET" if body is None else "POST", start + path, sent, headers)
        return connection.getresponse()

    def ask(self, *request, **options):
        with self.open(*request, **options) as response:
            return response.status, response.read().decode()

    def tap(self, who, form, key=None, terms=None, **answers):
        body = {"form": form, "answers": answers, "terms": terms, "key": key or str(next(_keys)), "seen": 0}
        status, text = self.ask(who, "tap", body)
        return status, json.loads(text)["said"]

    def record(self, line):
        return self.journal.record(line).step.number

    def last(self):
        moment = self.journal.read()
        return next(moment.steps_after(moment.length - 1))

    def balances(self):
        state = self.journal.read().state
        return [state.balance(player.handle) for player in state.players.values()]


class ServedAfresh(Served):
    """By a new Python, which starts and ends as a user's does."""

    program = GJ

    def launch(self, words, output):
        return subprocess.Popen(
            [sys.executable, "-c", self.program, *words],
            env=self.environment,
            cwd=self.folder,
            stdout=output,
            stderr=output,
            # A test run in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )


def next_message(stream):
    """The next message but for pings, as its kind and its data."""
    while True:
        lines = itertools.takewhile(bytes.strip, iter(stream.readline, b""))
        fields = dict(line.decode().rstrip("\r\n").split(": ", 1) for line in lines)
        if fields.get("event") != "ping":
            return fields.get("event", "message"), json.loads(fields["data"])

"""Real processes that start quickly: each is a fork of one that has already imported the program.

A fork skips Python's own start and end, so a test of those, or of what gets imported, uses `subprocess`.
"""

import multiprocessing
import os
import signal
import sys
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path

GJ = "from genesys_journal_cli.main import main; main()"


class Forked:
    """As `python -c PROGRAM WORDS`. `streams` are the descriptors of its input, output and errors."""

    def __init__(self, program, words, streams, environment=os.environ, folder="."):
        lent = [Connection(os.dup(stream)) for stream in streams]  # The way to send a descriptor along.
        os.umask(umask := os.umask(0o022))
        arguments = (program, [*map(str, words)], lent, dict(environment), Path(folder).resolve(), umask)
        self.process = _forks().Process(target=_run, args=arguments, daemon=True)
        self.process.start()
        self.pid = self.process.pid
        for connection in lent:
            connection.close()

    def send_signal(self, number):
        if self.process.is_alive():
            os.kill(self.pid, number)

    def wait(self, timeout=60):
        self.process.join(timeout)
        assert self.process.exitcode is not None, "It is still running."
        return self.process.exitcode

    def kill(self):
        self.send_signal(signal.SIGKILL)
        self.wait()


class Piped(Forked):
    """With a pipe for each of its streams, and a program that says little."""

    def __init__(self, program, *words, environment=os.environ):
        (its_in, stdin), (stdout, its_out), (stderr, its_err) = (os.pipe() for _ in range(3))
        super().__init__(program, words, (its_in, its_out, its_err), environment)
        for stream in (its_in, its_out, its_err):
            os.close(stream)
        self.stdin, self.stdout, self.stderr = os.fdopen(stdin, "w"), os.fdopen(stdout), os.fdopen(stderr)

    def finish(self):
        """Ends its input. Gives the rest of its output, its errors and its exit status."""
        self.stdin.close()
        status = self.wait()
        with self.stdout, self.stderr:
            return self.stdout.read(), self.stderr.read(), status


@cache
def _forks():
    from unittest.mock import patch

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["warming_up"])
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent)):
        forkserver.ensure_running()
    return context


def _run(program, words, lent, environment, folder, umask):
    import warming_up  # noqa: F401 (If it failed before the fork, nothing was said.)

    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A run in the background inherits it ignored.
    for number, connection in enumerate(lent):
        os.dup2(connection.fileno(), number)
        connection.close()
    if os.isatty(0):
        os.login_tty(0)
    encoding = environment.get("PYTHONIOENCODING")
    sys.stdin = sys.__stdin__ = os.fdopen(0, "r", -1, encoding, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", -1, encoding, closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", 1, encoding, "backslashreplace", closefd=False)
    sys.argv = ["-c", *words]
    exec(program, {"__name__": "__main__"})

"""The program on a real terminal, whose screen can be read."""

import os
import time

import pexpect
import pyte
from pexpect.fdpexpect import fdspawn

from forking import GJ, Forked
from systems import needs_posix

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")


class Console:
    def __init__(self, *words, size, program=GJ):
        needs_posix("drives a terminal")
        self.screen = pyte.Screen(*size)
        self.stream = pyte.Stream(self.screen)
        ours, its = os.openpty()
        self.child = fdspawn(ours, encoding="utf-8")
        self.resize(*size)
        self.process = Forked(program, words, [its] * 3, os.environ | {"TERM": "xterm"})
        os.close(its)
        self.screen.write_process_input = self.child.send  # Says where the cursor is, when asked.

    def resize(self, columns, rows):
        import termios

        termios.tcsetwinsize(self.child, (rows, columns))

    @property
    def text(self):
        """As `screen.display`, which is slow since it measures every character."""
        rows, columns = (self.screen.buffer[y] for y in range(self.screen.lines)), range(self.screen.columns)
        return "\n".join("".join([row[x].data for x in columns]) for row in rows)

    def press(self, keys, *awaited):
        self.child.send(keys)
        deadline = time.monotonic() + 30
        while not all(map(self.text.__contains__, awaited)):
            assert time.monotonic() < deadline, self.text
            if self.child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0.2) == 0:
                self.stream.feed(self.child.after)

    def first_cell_of(self, text):
        row = next(index for index, line in enumerate(self.screen.display) if text in line)
        return self.screen.buffer[row][self.screen.display[row].index(text)]

    def status(self):
        self.child.expect(pexpect.EOF)
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.child.close()

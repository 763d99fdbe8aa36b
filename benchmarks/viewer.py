"""The interactive replay of the longest campaign, through a terminal, by the clock. It needs Linux."""

from __future__ import annotations

import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pexpect
import pyte

from campaigns import LONGEST, copy_of
from measuring import GJ, environment, print_heading, print_row

STEPS, HALF_WAY = 200, 25_300
END, ROWS, COLUMNS = "\x1b[F", 30, 120


def measure(path: Path) -> None:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.Stream(screen)
    program, *words = *GJ, "replay", "-j", str(path), "--lang", "en"
    settings = environment() | {"TERM": "xterm"}
    child = pexpect.spawn(program, words, env=settings, dimensions=(ROWS, COLUMNS), encoding="utf-8")
    child.delaybeforesend = None

    def seen(pattern: str) -> list[str]:
        return re.findall(pattern, "\n".join(screen.display))

    def milliseconds(keys: str, awaited: str = r"entr(?:y|ies) \S+ of") -> float:
        """Until the screen has the pattern, and not as it had it before."""
        was, start = seen(awaited), perf_counter()
        child.send(keys)
        while seen(awaited) in ([], was):
            stream.feed(child.read_nonblocking(65536, timeout=120))
        return (perf_counter() - start) * 1000

    print_heading("action", "time")
    print_row("start", f"{milliseconds(''):.0f} ms")
    print_row("jump to the end", f"{milliseconds(END):.0f} ms")
    jump = milliseconds(f"{HALF_WAY}\r")
    print_row(f"jump to entry {HALF_WAY:,}", f"{jump:.0f} ms")
    for name, key, steps in (("forward", "l", STEPS), ("back", "h", 2 * STEPS)):
        times = [milliseconds(key) for _ in range(steps)]
        print_row(f"step {name}: median, worst", f"{median(times):.0f} ms, {max(times):.0f} ms")
    for name, word in (("the first search, which stores the history", "zebra"), ("another", "xilofone")):
        search = milliseconds(f"/{word}\r", f"Nothing has “{word}")
        print_row(name, f"{search / 1000:.1f} s")
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
    print_row("peak memory", f"{int(peak) * 1024 / 1e6:.0f} MB")
    child.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        measure(copy_of(LONGEST, Path(folder)))

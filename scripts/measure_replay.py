"""Times the interactive replay of a made-up campaign of 50,000 entries, through a terminal, on Linux."""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect
import pyte

from genesys_journal import Journal

ENTRIES = 50_000


def line(number: int) -> str:
    if number % 25 == 0:
        return f"scene Reach {number}" if number % 250 else f"session Evening {number}"
    return "t iara.oars fair 0+00 -- rows on" if number % 3 else f"note Bend {number}"


def measure(path: Path) -> None:
    screen = pyte.Screen(120, 30)
    stream = pyte.Stream(screen)
    words = ["-m", "genesys_journal_cli", "replay", "-j", str(path), "--lang", "en"]
    environment = os.environ | {"TERM": "xterm"}
    child = pexpect.spawn(sys.executable, words, env=environment, dimensions=(30, 120), encoding="utf-8")
    child.delaybeforesend = None

    def wait(keys: str, awaited: str) -> float:
        start = time.perf_counter()
        child.send(keys)
        while awaited not in "\n".join(screen.display):
            stream.feed(child.read_nonblocking(65536, timeout=15))
        return (time.perf_counter() - start) * 1000

    print(f"start {wait('', 'entry 1 of'):.0f} ms")
    jumps = (("\x1b[F", ENTRIES), ("25900\r", 25900))
    print("jumps", *(f"{wait(keys, f'entry {entry} of'):.0f} ms" for keys, entry in jumps))
    for name, key, way in (("forward", "l", range(25901, 26401)), ("back", "h", range(26399, 25399, -1))):
        times = [wait(key, f"entry {entry} of") for entry in way]
        print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    search = wait("/zebra\r", "Nothing has")
    print(f"a search that finds nothing {search:.0f} ms")
    print("peak memory", *re.findall(r"VmHWM:\s*(.*)", Path(f"/proc/{child.pid}/status").read_text()))
    child.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with Journal.create(Path(folder, "long.db")) as journal:
            sheet = ["player Ana", "character Iara of Ana", "skill Iara: Oars Fair"]
            journal.record_all("\n".join([*sheet, *map(line, range(ENTRIES - len(sheet)))]))
        measure(Path(folder, "long.db"))

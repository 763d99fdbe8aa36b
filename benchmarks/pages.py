"""How long an entry takes to reach ten open pages, on the longest generated campaign.

    python benchmarks/pages.py              # ten pages in Chromium, until the entry is in each one's document
    python benchmarks/pages.py --streams    # the server's part alone: until ten streams have delivered it

The clock starts before the line is sent, so deciding it and writing it to disk are counted.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from campaigns import LONGEST, copy_of
from genesys_journal import Journal
from genesys_journal.notation.tokens import quote, reference

PAGES = 10
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
GOAL_MS = 250
_open = build_opener(ProxyHandler({})).open

_WATCH = """() => {
  window.arrived = {};
  const story = document.getElementById("story");
  new MutationObserver(() => {
    const latest = [...story.querySelectorAll(".entry")].at(-1);
    window.arrived[latest.id] ??= Date.now() / 1000;
    window.wake?.();
  }).observe(story, { childList: true, subtree: true });
}"""
_ARRIVAL = """async (id) => {
  while (!window.arrived[id]) await new Promise((resume) => (window.wake = resume));
  return window.arrived[id];
}"""


@contextmanager
def serving(path: Path):
    """Gives the links, with the Mesa's first."""
    command = [sys.executable, "-m", "genesys_journal_cli", "serve", "-j", str(path), "--port", "0"]
    environment = {**os.environ, "XDG_STATE_HOME": str(path.parent)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            yield re.findall(r"http://\S+", said)[::-1]
        finally:
            server.terminate()


@contextmanager
def in_chromium(links: list[str]):
    """Gives a function that waits for an entry, and says when the last page had it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)), None) or sys.exit("Install Chromium first.")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        pages = []
        for link in links:
            size = {"width": 1280, "height": 720} if len(pages) < 2 else {"width": 360, "height": 720}
            pages.append(page := browser.new_page(viewport=size, reduced_motion="reduce"))
            page.goto(link)
            page.wait_for_selector("#story .entry", state="attached")
            page.evaluate(_WATCH)
        yield lambda entry: max(page.evaluate(_ARRIVAL, f"e{entry}") for page in pages)


@contextmanager
def in_streams(links: list[str]):
    def arrival(entry: str | int) -> float:
        for stream in streams:
            messages = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
            next(message for message in messages if message.get("entries", 0) >= int(entry))
        return time.time()

    with ExitStack() as stack:
        streams = [stack.enter_context(_open(f"{link}stream", timeout=60)) for link in links]
        arrival(1)
        yield arrival


def lines(journal: Journal):
    """Rolls, narration, PCNs, changes to a player's sheet, and corrections."""
    state = journal.read("players").state
    owner = next(owner for owner in state.owners.values() if owner.keeper in state.players)
    skill = next(d for d in state.sheet(owner.handle).descriptors.values() if d.kind == "skill")
    test, player = f"ruling test {reference(state.part(owner, skill))} vs Good", state.players[owner.keeper]
    pay, note = f"grant {quote(player.name)} 1", "note The rain goes on."
    create = f'ruling create {quote(player.name)} event "A door opens"'
    learn = f"skill {quote(owner.name)}: Juggling"
    return cycle([test, note, pay, create, test, f"{learn} Good", "undo", note, test, "scene Later"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--streams", action="store_true")
    parser.add_argument("--size", type=int, default=LONGEST)
    parser.add_argument("--entries", type=int, default=100)
    given, keys, worst = parser.parse_args(), count(10**8), 0.0
    with TemporaryDirectory() as folder, ExitStack() as stack:
        path = copy_of(given.size, Path(folder))
        journal = stack.enter_context(Journal.open(path))
        links = stack.enter_context(serving(path))
        opened = in_streams if given.streams else in_chromium
        arrival = stack.enter_context(opened(list(islice(cycle(links), PAGES))))

        def from_a_page(line: str) -> None:
            body = json.dumps({"line": line, "key": str(next(keys)), "seen": seen}).encode()
            _open(Request(f"{links[0]}line", body, {"Content-Type": "application/json"})).close()

        for name, record in (("from a page", from_a_page), ("from another process", journal.record)):
            times = []
            for line in islice(lines(journal), given.entries):
                seen = journal.read("players").entries
                time.sleep(
                    0.33
                )  # Within the limit on entries, and at no fixed point of the server's polling.
                start = time.time()
                record(line)
                times.append((arrival(seen + 1) - start) * 1000)
            p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
            median, worst = statistics.median(times), max(worst, p95)
            print(f"{name:22} median {median:4.0f} ms   p95 {p95:4.0f} ms   most {max(times):4.0f} ms")
    return worst >= GOAL_MS


if __name__ == "__main__":
    sys.exit(main())

"""Seeded, fictional campaigns of exactly so many entries, secret ones included.

    from campaigns import LONGEST, copy_of
    path = copy_of(LONGEST, folder)     # a journal file of your own, with its snapshots, to write to

`notation(size)` is the same campaign as a file for `load`. A shorter campaign is the start of a longer one.
Each is played once, which takes minutes for the longest, and kept in `benchmarks/.cache`.
`python benchmarks/campaigns.py` makes them all.
"""

from __future__ import annotations

import datetime as dt
import shutil
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from evenings import Table
from genesys_journal import Journal, LineError
from genesys_journal.core.dice import no_dice
from genesys_journal.store.sqlite import SQLiteStore

SHORTEST, MIDDLE, LONGEST = SIZES = (300, 5_999, 50_999)
"""Just short of a round number, where the most entries lie past the last snapshot."""
SEED = 1

_HERE = Path(__file__).parent
_CACHE = _HERE / ".cache" / sha256((_HERE / "evenings.py").read_bytes()).hexdigest()[:8]


class Enough(Exception):
    """Stops a table that would play forever."""


def copy_of(size: int, folder: Path) -> Path:
    """A copy of the campaign, with the snapshots that the first command after an upgrade builds."""
    original = _cached(size, ".db")
    with Journal.open(original) as journal:
        journal.read("players")
        journal.read("mesa")
    return Path(shutil.copy(original, folder))


def notation(size: int) -> Path:
    return _cached(size, ".txt")


def _cached(size: int, suffix: str) -> Path:
    path = _CACHE / f"{size}{suffix}"
    if not path.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=_CACHE) as folder:
            _play(size, Path(folder))
            for made in Path(folder).iterdir():
                made.replace(_CACHE / made.name)
    return path


def _play(size: int, folder: Path) -> None:
    lines: list[str] = []
    journal = Journal(memory := SQLiteStore.in_memory(), no_dice)

    def say(line: str) -> str | None:
        if len(lines) == size:
            raise Enough
        try:
            receipt = journal.record(line)
        except LineError:
            return None
        lines.append(line)
        return receipt.step.number if receipt else None

    table = Table(say, SEED)
    journal.clock = lambda: dt.datetime.combine(table.date, dt.time(20), dt.UTC)
    with suppress(Enough):
        table.play_forever()
    with journal, closing(SQLiteStore.create(folder / f"{size}.db")) as store:
        store.append(list(memory.read()))
    (folder / f"{size}.txt").write_text("\n".join(["# This campaign is fiction.", *lines, ""]), "utf-8")


if __name__ == "__main__":
    for each in SIZES:
        print(notation(each).with_suffix(".db"))

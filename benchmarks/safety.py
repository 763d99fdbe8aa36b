"""`verify` against the library's stock `Aggregate` replay of as many events, and the two exports by size.

python benchmarks/safety.py [verify] [export]
"""

from __future__ import annotations

import gc
import json
import sqlite3
import sys
import zlib
from collections.abc import Callable
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from pydantic_core import from_json

from campaigns import LONGEST, MIDDLE, copy_of
from commands import MOST_FOR_THE_WHOLE, MOST_MEGABYTES
from genesys_journal import export_jsonl, verify
from genesys_journal.core.events import EVENT_TYPES
from measuring import GJ, in_turns, print_heading, print_row, verdict

ROUNDS, LEAST_SPEEDUP = 2, 2


class Stock(Aggregate):
    """It is given the campaign's own events, as plain data, and only counts them."""

    def __init__(self) -> None:
        self.count = 0

    @event("Happened")
    def happen(self, topic: str, data: dict[str, Any]) -> None:
        self.count += 1


def stock_replay(journal: Path) -> Callable[[], object]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{journal}.stock"}
    application, aggregate = Application[UUID](settings), Stock()
    for line in export_jsonl(journal):
        entry = json.loads(line)["entry"]
        for stored in entry["events"] + (entry["aside"]["events"] if entry["aside"] else []):
            aggregate.happen(**stored)
    application.save(aggregate)
    return lambda: application.repository.get(aggregate.id)


def libraries_alone(journal: Path) -> Callable[[], object]:
    """What any `verify` must ask of others: read, hash and validate the rows; unpack the snapshots."""

    def read_hash_and_validate() -> None:
        with closing(sqlite3.connect(journal)) as connection:
            for (row,) in connection.execute("SELECT state FROM stored_events ORDER BY originator_version"):
                sha256(row).digest()
                for stored in from_json(row)["entry"]["events"]:
                    EVENT_TYPES[stored["topic"]].__pydantic_validator__.validate_python(stored["data"])
            for (snapshot,) in connection.execute("SELECT state FROM stored_snapshots"):
                zlib.decompress(snapshot)

    return read_hash_and_validate


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = process_time()
    work()
    return process_time() - start


def verifying(journals: dict[int, Path]) -> None:
    speed_ups = ("speed-up", f"at least {LEAST_SPEEDUP}", "libraries alone", "their speed-up")
    print_heading("entries", "events", "snapshots", "stock", "verify", *speed_ups)
    for size, journal in journals.items():
        found = verify(journal)
        works = (stock_replay(journal), partial(verify, journal), libraries_alone(journal))
        rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
        stock, ours, floor = map(min, zip(*rounds, strict=True))
        counts = (f"{count:,}" for count in (size, found.events, found.snapshots))
        compared = (f"{stock / ours:.2f}", verdict(stock / ours >= LEAST_SPEEDUP))
        print_row(
            *counts, f"{stock:.2f} s", f"{ours:.2f} s", *compared, f"{floor:.2f} s", f"{stock / floor:.2f}"
        )


def exporting(journals: dict[int, Path]) -> None:
    target = f"at most {MOST_FOR_THE_WHOLE:.1f} and {MOST_MEGABYTES} MB"
    print_heading("export", f"{MIDDLE:,}", f"{LONGEST:,}", "ratio", "memory", target)
    for name, rounds in (("jsonl", ROUNDS), ("text", 1)):
        words = [[*GJ, "-j", journal, "export", "--format", name] for journal in journals.values()]
        short, long = in_turns([each.copy for each in words], rounds, warm_up=False)
        ratio = long.seconds / short.seconds
        holds = verdict(ratio <= MOST_FOR_THE_WHOLE and long.megabytes < MOST_MEGABYTES)
        times = (f"{cost.seconds:.1f} s" for cost in (short, long))
        print_row(name, *times, f"{ratio:.1f}", f"{long.megabytes:.0f} MB", holds)


if __name__ == "__main__":
    gc.set_threshold(50_000, 20)  # As the program has it, and for both sides alike.
    with TemporaryDirectory() as folder:
        copies = {size: copy_of(size, Path(folder)) for size in (MIDDLE, LONGEST)}
        # The exports first: a child's peak memory starts from its parent's.
        for part, measure in (("export", exporting), ("verify", verifying)):
            if part in (sys.argv[1:] or [part]):
                measure(copies)

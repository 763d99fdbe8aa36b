"""Kills writers at random moments, and checks the journal after each: python scripts/kill_writers.py

Each writer is a fork that runs real commands and reports those that were answered. Half of the kills come
after a random time, and half just after SQLite's rollback file appears. That file, if it is left behind,
shows that the kill fell inside a transaction, and its header whether the database was being overwritten.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import signal
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from itertools import count
from pathlib import Path
from random import Random
from typing import NoReturn

from genesys_journal import Journal
from genesys_journal.journal.timeline import timeline
from genesys_journal.journal.timeline.snapshots import Spacing
from genesys_journal_cli.main import run
from genesys_journal_projections.stored import projection

WORKS = ("do", "load", "snapshots", "init", "projections")
QUESTIONS = ("audit --csv", "history", "stats", "recap")
LINES_IN_A_LOAD, KILLS_TO_A_JOURNAL, STARTING_PCN = 20, 20, 3
HOT = bytes.fromhex("d9d505f920a163d7")
"""How a rollback file starts once the database itself may have been changed."""


def gj(*words: object) -> str:
    with redirect_stdout(io.TextIOWrapper(printed := io.BytesIO(), "utf-8")) as stream:
        status = run([str(word) for word in words])
    assert status == 0, words
    stream.flush()
    return printed.getvalue().decode()


def lines_of(work: str, tag: str) -> list[str]:
    return [f"grant Ana 1 -- {tag}.{n}" for n in range({"do": 1, "load": LINES_IN_A_LOAD}.get(work, 0))]


def perform(work: str, journal: Path, tag: str) -> None:
    if work == "do":
        gj("do", "-j", journal, *lines_of(work, tag))
    elif work == "load":
        (file := journal.with_name("lines.txt")).write_text("\n".join(lines_of(work, tag)))
        gj("load", "-j", journal, file)
    elif work == "snapshots":
        gj("status", "-j", journal)
    elif work == "projections":
        for question in QUESTIONS:
            gj(*question.split(), "-j", journal)
    else:
        gj("init", "-j", journal.with_name(f"new-{tag}.db"), "A fiction")


def write_until_killed(work: str, journal: Path, kill: int, answers: int) -> NoReturn:
    try:
        for number in count():
            perform(work, journal, f"{kill}.{number}")
            os.write(answers, b".")
    finally:
        os._exit(1)


def rollback_files(journal: Path) -> Iterator[Path]:
    return (journal.with_name(name) for name in os.listdir(journal.parent) if name.endswith("-journal"))  # noqa: PTH208


def kill_a_writer(work: str, journal: Path, kill: int, random: Random) -> int:
    """Says how many of its commands had been answered."""
    aimed, wait, delay = random.random() < 0.5, random.uniform(0, 0.08), random.expovariate(1000)
    stale = set(rollback_files(journal))
    reading, writing = os.pipe()
    if (writer := os.fork()) == 0:
        write_until_killed(work, journal, kill, writing)
    os.close(writing)
    time.sleep(0 if aimed and work in ("snapshots", "projections") else wait)
    deadline = time.monotonic() + 1
    while aimed and set(rollback_files(journal)) <= stale and time.monotonic() < deadline:
        time.sleep(0.0001)
    time.sleep(delay)
    os.kill(writer, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(writer, 0)[1]) == -signal.SIGKILL, "the writer failed"
    with os.fdopen(reading, "rb") as answers:
        return len(answers.read())


def recorded_in(path: Path) -> list[str]:
    """Opening checks the hashes and the chain. The product is the first to touch the file after a kill."""
    with Journal.open(path) as journal:
        lines = [step.line for step in journal.read().steps()]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return lines


def check(work: str, journal: Path, kill: int, answered: int, before: list[str]) -> list[str]:
    expected = [*before, *(line for n in range(answered) for line in lines_of(work, f"{kill}.{n}"))]
    found = recorded_in(journal)
    assert found in (expected, [*expected, *lines_of(work, f"{kill}.{answered}")]), f"kill {kill}"
    balance = json.loads(gj("status", "--json", "-j", journal))["pcn"]["Ana"]
    assert balance == STARTING_PCN + len(found) - 1, f"kill {kill}"
    if work == "projections":
        gj("verify", "-j", journal)
        gj("backup", "-j", journal, bare := journal.with_name(f"bare-{kill}.db"))
        for question in map(str.split, QUESTIONS):
            assert gj(*question, "-j", journal) == gj(*question, "-j", bare), f"kill {kill}"
    for number in range(answered + 1 if work == "init" else 0):
        new = journal.with_name(f"new-{kill}.{number}.db")
        if number < answered:
            assert recorded_in(new) == ["campaign A fiction"], f"kill {kill}"
        elif new.exists():
            assert recorded_in(new) in ([], ["campaign A fiction"]), f"kill {kill}"
    return found


def kill_on_one_journal(kills: range, folder: Path, random: Random, figures: dict[str, Counter[str]]) -> None:
    gj("init", "-j", journal := folder / "campaign.db")
    gj("do", "-j", journal, "player Ana")
    for work in WORKS:  # So that no fork spends its short life on imports.
        perform(work, journal, "warm")
    lines = recorded_in(journal)
    for kill in kills:
        work = WORKS[kill % len(WORKS)]
        if work == "snapshots":
            with closing(sqlite3.connect(journal)) as database, database:
                database.execute("DELETE FROM stored_snapshots")
        stale = {file: file.stat().st_mtime_ns for file in rollback_files(journal)}
        answered = kill_a_writer(work, journal, kill, random)
        left = [f.read_bytes() for f in rollback_files(journal) if f.stat().st_mtime_ns != stale.get(f)]
        found = check(work, journal, kill, answered, lines)
        figures[work].update(
            kills=1,
            in_a_transaction=int(bool(left)),
            while_overwriting=int(any(content.startswith(HOT) for content in left)),
            answered=answered,
            unanswered_but_whole=int(len(found) > len(lines) + answered * len(lines_of(work, ""))),
        )
        lines = found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    os.environ["LANGUAGE"] = "en"
    timeline.SPACING = Spacing(far=10, near=5)
    projection.BATCH = 5
    random, figures = Random(given.seed), {work: Counter[str]() for work in WORKS}
    for first in range(0, given.kills, KILLS_TO_A_JOURNAL):
        with tempfile.TemporaryDirectory() as folder:
            kills = range(first, min(first + KILLS_TO_A_JOURNAL, given.kills))
            kill_on_one_journal(kills, Path(folder), random, figures)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()

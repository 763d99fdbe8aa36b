"""One correction after 100, 300 and 1,000 others, in processor time.

The story's entries that follow a correction's target are decided again, so every size has as many of them.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from genesys_journal import Journal
from measuring import print_heading, print_row

EARLIER = (100, 300, 1000)
TIMED = 40
ROUNDS = 5
ENDING = ["player Ana", "character Iara of Ana", "grant Ana 2", "scene The quay"]

Script = tuple[int, list[str]]
"""How many notes the story starts with, and the corrections."""


def oldest_first(count: int) -> Script:
    """The earlier ones go newest first, or each would wait for all the rest to be decided again."""
    earlier = count - TIMED
    return count, [f"undo {entry}" for entry in (*range(earlier, 0, -1), *range(earlier + 1, count + 1))]


def newest_first(count: int) -> Script:
    return count, [f"undo {entry}" for entry in range(count, 0, -1)]


def bare_undos(count: int) -> Script:
    return count, ["undo"] * count


def amendments(count: int) -> Script:
    return 1, [f"amend 1 note Version {version}" for version in range(count)]


def undone_and_redone(count: int) -> Script:
    last = 1 + len(ENDING)
    return 1, [f"undo {last + made}" if made % 2 else "undo 1" for made in range(count)]


def late_lines_apart(count: int) -> Script:
    """The earlier ones are in a row, or each would wait for all the rest to be decided again."""
    last = TIMED + len(ENDING)
    earlier = [f"after {last + made if made else 1} note Late {made}" for made in range(count - TIMED)]
    return TIMED, [*earlier, *(f"after {entry} note Late" for entry in range(2, TIMED + 2))]


def late_lines_in_a_row(count: int) -> Script:
    last = 1 + len(ENDING)
    return 1, [f"after {last + made if made else 1} note Late {made}" for made in range(count)]


CASES = {
    "undos, oldest first": oldest_first,
    "undos, newest first": newest_first,
    "bare undos": bare_undos,
    "amendments of one entry": amendments,
    "one entry undone and redone": undone_and_redone,
    "late lines, each after another entry": late_lines_apart,
    "late lines, each after the one before": late_lines_in_a_row,
}


def all_at_once(journal: Journal, lines: list[str]) -> None:
    journal.record_all("\n".join(lines))


def line_by_line(journal: Journal, lines: list[str]) -> None:
    for line in lines:
        journal.record(line)


def seconds_for_one(script: Script, record: Callable[[Journal, list[str]], None]) -> float:
    """The mean of the last ones. Each entry asks the clock once, which tells when it was made."""
    notes, corrections = script
    made: list[float] = []

    def clock() -> dt.datetime:
        made.append(process_time())
        return dt.datetime.now(dt.UTC)

    with TemporaryDirectory() as folder, Journal.create(Path(folder, "campaign.db")) as journal:
        all_at_once(journal, [*(f"note Note {note}" for note in range(notes)), *ENDING])
        journal.clock = clock
        record(journal, corrections)
    return (made[-1] - made[-1 - TIMED]) / TIMED


def main() -> None:
    print_heading("corrections", "recorded", *(f"after {earlier:,}" for earlier in EARLIER))
    for name, script in CASES.items():
        for way, record in (("in one `record_all`", all_at_once), ("line by line", line_by_line)):
            rounds = [[seconds_for_one(script(n + TIMED), record) for n in EARLIER] for _ in range(ROUNDS)]
            costs = list(map(min, *rounds))  # Other work on the machine only adds to a time.
            print_row(name, way, *(f"{cost * 1000:.1f} ms, {cost / costs[0]:.1f}×" for cost in costs))


if __name__ == "__main__":
    main()

"""A line at the prompt: recorded on disk, answered, and the status bar drawn again, by the clock."""

from __future__ import annotations

import io
import os
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from campaigns import SEED, SIZES, Enough, copy_of, notation
from evenings import Table
from genesys_journal import Journal, LineError, Voice
from genesys_journal_cli.terminal.output import Terminal
from genesys_journal_cli.terminal.prompt.bar import bar_rows
from genesys_journal_cli.terminal.render.telling import receipt_lines
from measuring import print_heading, print_row

LINES = 1000


def milliseconds_for_each_line(path: Path) -> list[float]:
    """Ten more sessions, by a table of their own. Corrections, secrets and refused lines all count."""
    times: list[float] = []
    screen = Terminal(io.StringIO())

    def say(line: str) -> str | None:
        if len(times) == LINES:
            raise Enough
        start, receipt = perf_counter(), None
        with suppress(LineError):
            receipt = journal.record(line)
        state = journal.read().state
        if receipt:
            screen.show(receipt_lines(receipt, Voice("pt-BR", receipt.step.after)), always_wrap=True)
        bar_rows(state, Voice("pt-BR", state), screen.width)
        times.append((perf_counter() - start) * 1000)
        return receipt.step.number if receipt else None

    with Journal.open(path) as journal, suppress(Enough):
        journal.read()
        Table(say, SEED + 1).play_forever()
    return times


def main() -> None:
    print_heading("entries", "median", "p95", "p99", "slowest")
    for size in SIZES:
        # Not in the system's folder for temporary files, which may be in memory.
        with TemporaryDirectory(dir=notation(size).parent) as folder:
            path = copy_of(size, Path(folder))
            os.sync()  # Or the first lines would wait for the whole copy to reach the disk.
            times = milliseconds_for_each_line(path)
        cuts = quantiles(times, n=100)
        figures = (f"{figure:.1f} ms" for figure in (cuts[49], cuts[94], cuts[98], max(times)))
        print_row(f"{size:,}", *figures)


if __name__ == "__main__":
    main()

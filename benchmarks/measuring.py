"""Commands timed as a user starts them: each in a new process, from the first import to the exit."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

GJ = (sys.executable, "-m", "genesys_journal_cli")

Command = Callable[[], Sequence[object]]
"""Gets ready, untimed, and gives the words to run."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    """Of processor time, which other work on the machine disturbs far less than it does the clock's."""
    megabytes: float


def in_turns(commands: Sequence[Command], rounds: int, *, warm_up: bool = True) -> list[Cost]:
    """Each one's least time, since other work only adds to it, and greatest memory."""
    if warm_up:
        for command in commands:
            cost_of(command())
    table = [[cost_of(command()) for command in commands] for _ in range(rounds)]
    return [
        Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*table, strict=True)
    ]


def environment() -> dict[str, str]:
    """An installed package has its bytecode, and output to a file is buffered, whatever this shell says."""
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return kept | {"PYTHONPYCACHEPREFIX": str(Path(__file__).parent / ".cache" / "bytecode")}


# A child's peak memory starts at its parent's, so a small process stands between the benchmark and it.
_STOPWATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
"""


def cost_of(words: Sequence[object]) -> Cost:
    timed = [sys.executable, "-c", _STOPWATCH, *map(str, words)]
    return Cost(*map(float, subprocess.check_output(timed, env=environment()).split()))


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

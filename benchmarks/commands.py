"""Whole commands, on a long campaign against a short one. To measure another, add a row to a table here.

python benchmarks/commands.py [WORD ...]    # only the rows whose names have one of these words
"""

from __future__ import annotations

import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from campaigns import LONGEST, MIDDLE, SHORTEST, SIZES, copy_of, notation
from genesys_journal import Journal
from measuring import GJ, in_turns, print_heading, print_row, verdict

ROUNDS, SLOW_ROUNDS = 11, 3
MOST_FOR_A_PART, MOST_FOR_A_START, MOST_MEGABYTES = 1.5, 2, 300
MOST_FOR_THE_WHOLE = 1.2 * LONGEST / MIDDLE
"""Twelve times the time for ten times the size."""

PARTS = {
    "do": "do t {hero}.remo raz -- vence a corredeira",
    "undo, 10 entries back": "do undo {recent} cascade",
    "status": "status",
    "status --at, half way": "status --at {half_way}",
    **{
        f"{view}, {which} session": f"{view} --session {{{which}}}"
        for view in ("replay", "audit", "recap")
        for which in ("first", "middle", "last")
    },
}
WHOLES = {
    "load": "load {notation}",
    "search": "search capela",
    "export --format html": "export --format html",
    "replay": "replay",
    "history": "history",
    "audit": "audit",
    "recap": "recap",
    "stats": "stats",
    "experience": "experience",
    "sheet": "sheet",
}
BARE_TYPER = "import typer; typer.run(lambda: None)"


class Campaign:
    def __init__(self, size: int, folder: Path) -> None:
        self._original, self._path = copy_of(size, folder), folder / "timed.db"
        with Journal.open(self._original) as journal:
            now = journal.read("players")
            owners = now.state.owners.values()
            whole = now.state.sessions - (now.state.session is not None)
            self._blanks = {
                "hero": [owner.name for owner in owners if owner.is_character and owner.keeper][-1],
                "recent": next(s.number for s in now.steps_after(now.length - 10) if s.events),
                "half_way": now.number_at(now.length // 2),
                "first": 1,
                "middle": (whole + 1) // 2,
                "last": whole,
                "notation": notation(size),
            }

    def command(self, typed: str) -> list[object]:
        """On a fresh copy, so that no run gains by the snapshots that another left."""
        self._path.unlink(missing_ok=True)
        if typed.startswith("load"):
            Journal.create(self._path).close()
        else:
            shutil.copy(self._original, self._path)
        return [*GJ, "-j", self._path, *(word.format(**self._blanks) for word in typed.split())]


def main(wanted: list[str]) -> None:
    def chosen(rows: dict[str, str]) -> list[tuple[str, str]]:
        return [row for row in rows.items() if not wanted or any(word in row[0] for word in wanted)]

    with TemporaryDirectory() as folder:
        campaigns = {size: Campaign(size, Path(folder)) for size in SIZES}
        if not wanted or "start" in wanted:
            _start(campaigns[SHORTEST])
        print_heading("command", *(f"{size:,}" for size in SIZES), "ratio", f"at most {MOST_FOR_A_PART}")
        for name, typed in chosen(PARTS):
            costs = in_turns([partial(campaigns[size].command, typed) for size in SIZES], ROUNDS)
            ratio = costs[-1].seconds / costs[0].seconds
            times = (f"{cost.seconds * 1000:.0f} ms" for cost in costs)
            print_row(name, *times, f"{ratio:.2f}", verdict(ratio <= MOST_FOR_A_PART))
        target = f"at most {MOST_FOR_THE_WHOLE:.1f} and {MOST_MEGABYTES} MB"
        print_heading("whole campaign", f"{MIDDLE:,}", f"{LONGEST:,}", "ratio", "memory", target)
        for name, typed in chosen({f"whole {name}": typed for name, typed in WHOLES.items()}):
            commands = [partial(campaigns[size].command, typed) for size in (MIDDLE, LONGEST)]
            short, long = in_turns(commands, SLOW_ROUNDS, warm_up=False)
            ratio = long.seconds / short.seconds
            holds = ratio <= MOST_FOR_THE_WHOLE and long.megabytes < MOST_MEGABYTES
            times = (f"{cost.seconds:.1f} s" for cost in (short, long))
            print_row(
                name.removeprefix("whole "),
                *times,
                f"{ratio:.1f}",
                f"{long.megabytes:.0f} MB",
                verdict(holds),
            )


def _start(campaign: Campaign) -> None:
    commands = [lambda: [sys.executable, "-c", BARE_TYPER], partial(campaign.command, PARTS["do"])]
    bare, do = (cost.seconds for cost in in_turns(commands, ROUNDS))
    print_heading("a bare Typer command", "do", "ratio", f"at most {MOST_FOR_A_START}")
    print_row(
        f"{bare * 1000:.0f} ms",
        f"{do * 1000:.0f} ms",
        f"{do / bare:.2f}",
        verdict(do / bare <= MOST_FOR_A_START),
    )


if __name__ == "__main__":
    main(sys.argv[1:])

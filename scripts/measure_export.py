"""What the HTML export costs, on a generated campaign: python scripts/measure_export.py 500 5000"""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice

from genesys_journal import Journal
from genesys_journal_cli.html.page import page

CAST = {"Iara": "Ana", "Bram": "Ben", "Odo": "Cy", "Pip": "Di"}


def campaign() -> Iterator[str]:
    yield f"player {', '.join(CAST.values())}"
    for hero, player in CAST.items():
        yield f"character {hero} of {player}"
        yield f"quale {hero} exist: Health Good, Vigor Fair"
        yield f"track {hero}.Vitality from Health"
        yield f"skill {hero}: Rowing Good, Dodge Fair, Brawl Good, Lore Decent, Strength Great"
    for n in count():
        hero, player = list(CAST.items())[n % len(CAST)]
        if n % 10 == 0:
            yield f"session Night {n // 10 + 1}"
        yield f"scene Lock {n}"
        yield "note The river rises again, and the lamps go out one by one."
        yield f"grant {player} 2"
        yield f"test {hero}.Rowing vs Good evoke Strength +1 dice +0-0 -- clears the rapids"
        yield f"npc Rat{n}: Bite Fair, Damage Poor"
        yield f"attack Rat{n}.Bite on {hero} vs Poor dice 0000"
        yield f"defend {hero}.Dodge dice ++++"
        yield f'create {player} event "Gate {n} opens"'
        yield f"say {hero}: We go on."
        yield f"test {hero}.Lore vs Good dice -000" if n % 9 else f'experience {hero}: "Lesson {n}"'


if __name__ == "__main__":
    page(Journal.in_memory().read(), "en")  # Compiles the templates.
    for entries in map(int, sys.argv[1:] or (500, 5000)):
        journal = Journal.in_memory()
        journal.record_all("\n".join(islice(campaign(), entries)))
        start = time.process_time()
        size = len(page(journal.read("players"), "en").encode())
        print(f"{entries} entries: {size / 1e6:.2f} MB, {time.process_time() - start:.1f} s of CPU")

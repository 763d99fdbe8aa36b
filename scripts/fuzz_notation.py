"""Feeds mangled lines, dice and files to the journal: python scripts/fuzz_notation.py [LINES [SEED]]

Only the journal's own errors may come out, each must be sayable in both languages, and whatever is
accepted must read back from its canonical form.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from genesys_journal import Journal, JournalError, LineError, Voice
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.core.names import RESERVED
from genesys_journal.journal.recording.grammar import parse
from genesys_journal.notation.files import decode_notation, lines_of, read_lines

CHECKOUT = Path(__file__).parents[1]
GAMES = sorted([*CHECKOUT.glob("sample_sessions/*.txt"), *CHECKOUT.glob("tests/examples/*.txt")])
ODD = [
    *"\"“”«',:.=()|[]#%!+-−–—{}\\ \t\n\0\x1b\u00a0\u0301\u202e\ud800²½٣９ßİﬁ🎲",
    *("--", '""', "0", "-0", "-1", "+99", "s0", "s1", "x0", "x100", "1000000", "-1000000", "9" * 5000),
    *("0/0/0000", "31.12.9999", "1 jan 0000", "----", "+0-+", "1e9", "a" * 200, "Mesa"),
]
DICE = [*"dddFf%!+-−,[] 0123468", "kh", "kl", "k", "100", "1000", " dice ", " rolled ", "2d6", "4dF", "d8!"]


def mangled(line: str, words: list[str], random: Random) -> str:
    pieces = re.findall(r"\w+|.", line)
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        at, other = random.randrange(len(pieces) + 1), random.choice(random.choice((ODD, words)))
        choices = ([], [other], [other, " "], pieces[at : at + 2] * 2)
        pieces[at : at + random.choice((0, 1, 1, 2, 99))] = random.choice(choices)
    return "".join(pieces)


def attempt(journal: Journal, line: str) -> str:
    try:
        receipt = journal.record(line)
    except LineError as error:
        assert all(error.explain(language) for language in LANGUAGES) and error.column >= 1
        return type(error).__name__
    if receipt:
        step, timeline = receipt.step, journal._timeline
        for event in step.events:
            Voice(LANGUAGES[-1], step.after).text(event.sentence())
        for canonical in timeline.entry(timeline.index.length).version.canonical.splitlines():
            parse(canonical, step.before)
    return "accepted"


def read_damaged(text: str, random: Random) -> None:
    data = bytearray(text[:400].encode(random.choice(("utf-8", "utf-8-sig", "utf-16", "utf-32-be"))))
    at = random.randrange(len(data))
    data[at : at + random.choice((0, 1, 999))] = random.randbytes(random.randrange(3))
    with suppress(JournalError):
        list(lines_of(decode_notation(bytes(data), "damaged.txt")))


def fuzz(lines: int, random: Random) -> Counter[str]:
    outcomes = Counter[str]()
    while outcomes.total() < lines:
        game = [line.text for line in read_lines(random.choice(GAMES))]
        words = sorted(RESERVED | set(re.findall(r"\w+", " ".join(game))))
        with Journal.in_memory(lambda sides: random.randint(1, sides)) as journal:
            for line in game[: lines // 5]:
                dice = "".join(random.choices(DICE, k=random.randrange(1, 8)))
                roll = f"roll {random.choice(('', 'd', '2d6', '3d4!', '2dF dice '))}{dice}"
                for typed in (line, roll, *(mangled(line, words, random) for _ in range(3))):
                    try:
                        outcomes[attempt(journal, typed)] += 1
                    except Exception as error:
                        error.add_note(f"The line was {typed[:300]!r}")
                        raise
                read_damaged("\n".join(game), random)
    return outcomes


if __name__ == "__main__":
    lines, seed = map(int, [*sys.argv[1:], *["100000", "0"][len(sys.argv) - 1 :]])
    print(*(f"{outcome}: {count}" for outcome, count in fuzz(lines, Random(seed)).most_common()), sep="\n")

"""Random games, played line by line through a real journal."""

import datetime as dt
import os
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import pytest

from genesys_journal import Journal, LineError, Receipt, Retry, export_jsonl, salvage
from genesys_journal.core.registry import GAMES
from genesys_journal.games.game import load_game
from properties.cthulhu_typist import CthulhuTypist
from properties.genesys_typist import GenesysTypist
from properties.ludosystem_typist import LudoTypist
from properties.savage_worlds_typist import SavageWorldsTypist
from properties.typist import A_PLAYERS
from properties.victory_typist import VictoryTypist

TYPISTS = {
    "genesys": GenesysTypist,
    "3det": VictoryTypist,
    "ludosystem": LudoTypist,
    "savage-worlds": SavageWorldsTypist,
    "cthulhu": CthulhuTypist,
}
LINES = 140
LOOSE_ONE_IN = 4
"""One line in so many goes in as a typed one, which may be read loosely. The rest go in as a form's."""
VIEWS = ("players", "mesa")
EVENING = dt.datetime(2026, 3, 14, 20, tzinfo=dt.UTC)


def seeds():
    """All games share the journal, so one seed each keeps the suite short."""
    first, dash, last = os.environ.get("GENESYS_SEEDS", "1").rpartition("-")
    return range(int(first), int(last) + 1) if dash else range(int(last))


@dataclass(frozen=True)
class Typed:
    """A line, and what came of it."""

    line: str
    luck: int
    """The seed of its dice, so that another journal can be given the same."""
    answer: Receipt | LineError | None

    @property
    def number(self):
        return self.answer.step.number if isinstance(self.answer, Receipt) else None

    @classmethod
    def into(cls, journal, line, luck=0):
        chance = Random(luck)
        journal.dice, journal.clock = lambda sides: chance.randint(1, sides), lambda: EVENING
        try:
            author = "Zé" if line.endswith(A_PLAYERS) else "Mesa"
            if luck % LOOSE_ONE_IN == 0:
                return cls(line, luck, journal.record(line, author=author))
            as_a_form = {"retry": Retry(str(luck), 10**9), "check": lambda step: None}
            return cls(line, luck, journal.record_form(lambda _: [line], author=author, **as_a_form))
        except LineError as error:
            return cls(line, luck, error)
        except Exception as error:
            error.add_note(f"while recording: {line}")
            raise


def playing(journal, game, seed, lines=LINES, without=(), wanted=None):
    """Types `lines` lines into the journal, refused ones included, and yields each as it is answered."""
    chance = Random(seed)
    typist = TYPISTS[game](load_game(game), chance, without)
    if wanted is not None:
        typist.insist_on(wanted)
    for _ in range(lines):
        typed = Typed.into(journal, typist.next_line(journal), chance.getrandbits(32))
        if typed.number:
            typist.accepted(typed.line, typed.number)
        yield typed


@dataclass(frozen=True, eq=False)
class Played:
    """Shared between tests: one that records more takes a `copy`."""

    game: str
    seed: int
    journal: Journal
    typed: list[Typed]

    @property
    def accepted(self):
        return [typed for typed in self.typed if typed.number]

    @property
    def entries(self):
        """A settlement with a correction makes two."""
        kinds = (type(event).__name__ for typed in self.accepted for event in typed.answer.step.events)
        return len(self.accepted) + list(kinds).count("Remedied")

    def copy(self):
        """Another journal with the same rows, which has folded nothing yet."""
        twin, damage = salvage(self.journal)
        assert damage is None
        return twin


def rows(journal):
    return list(export_jsonl(journal))


@lru_cache(maxsize=32)
def play(game, seed, without=(), wanted=None):
    journal = Journal.in_memory()
    return Played(game, seed, journal, list(playing(journal, game, seed, without=without, wanted=wanted)))


def states(journal, at=None):
    return {view: vars(journal.read(view, at).state) for view in VIEWS}


RANDOM_GAMES = [
    pytest.param((game, seed), id=f"{game}-{seed}", marks=pytest.mark.xdist_group(game))
    for game in GAMES
    for seed in seeds()
]

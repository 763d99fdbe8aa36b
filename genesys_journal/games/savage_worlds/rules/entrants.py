"""How somebody takes part in a chase: as it is typed, checked and told."""

from __future__ import annotations

from genesys_journal.errors import Malformed, Refused, Span
from genesys_journal.games.savage_worlds.model.runners import Entrant
from genesys_journal.games.savage_worlds.model.sheet import TRAIT
from genesys_journal.games.savage_worlds.model.state import SavageTurn
from genesys_journal.games.savage_worlds.notation.clauses import accept_spaced
from genesys_journal.games.savage_worlds.rules.lookup import find_trait
from genesys_journal.language import Message
from genesys_journal.notation.keywords import WITH, GameWord, Keyword
from genesys_journal.notation.reader import Name, Reader, Ref

SPEED = GameWord("speed", "velocidade")
ON_FOOT = GameWord("on-foot", "a-pé")
HAMPERED = GameWord("hampered", "limitado", "limitada")


def introduction(entrant: Entrant) -> Message:
    means = "passenger" if entrant.driver else "on_foot" if entrant.on_foot else "vehicle"
    hampered = entrant.hampered and Message("savage-worlds.event.entrant.hampered")
    return Message(f"savage-worlds.event.entrant.{means}", it=entrant, hampered=hampered)


class EntrantClause:
    """`Ana.Driving speed 120`, `Rui.Agility hampered` or `Bia with Ana`."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_or_ref(TRAIT)
        self.driver: Name | None = None
        self.speed: int | None = None
        self.flags: set[Keyword] = set()
        if isinstance(self.who, Name):
            if not line.accept(WITH):
                raise Malformed("savage-worlds.notation.entrant", self.who.span, name=self.who.text)
            self.driver = line.name("owner")
        while not self.driver and (word := accept_spaced(line, SPEED, ON_FOOT, HAMPERED)):
            self.flags.add(word)
            if word is SPEED:
                self.speed = line.number(least=1)

    @property
    def name(self) -> Name:
        return self.who.owner if isinstance(self.who, Ref) else self.who

    def entrant(self, turn: SavageTurn, side: int) -> Entrant:
        if isinstance(self.who, Name):
            assert self.driver
            return Entrant(turn.character(self.who).handle, side, driver=turn.owner(self.driver).handle)
        trait = find_trait(turn, self.who)
        on_foot = self.speed is None or ON_FOOT in self.flags
        if HAMPERED in self.flags and not on_foot:
            raise Refused("savage-worlds.refusal.hampered_in_vehicle", self.who.span, owner=trait.owner)
        return Entrant(trait.owner, side, trait, None, on_foot, self.speed, HAMPERED in self.flags)


def check_seats(entrants: list[Entrant], span: Span) -> None:
    sides = {entrant.owner: entrant.side for entrant in entrants if entrant.driver is None}
    for entrant in entrants:
        if entrant.driver and sides.get(entrant.driver) != entrant.side:
            raise Refused("savage-worlds.refusal.no_driver", span, owner=entrant.owner, driver=entrant.driver)

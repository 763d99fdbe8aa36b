"""Experience Predicates: earned in play, deepened, and spent on a lasting rise."""

from genesys_journal.core import MESA, Keyword, Part, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import PartEvent
from genesys_journal.notation import Reader, Ref
from genesys_journal.notation.tokens import INTO
from ..model import GenesysState
from ..rules import DESCRIPTOR, account_of, lookup, pay, read_relevance
from ..rules.declaring import Declared, GenesysTurn, new_predicate, obstacle_to_raising, raise_descriptor
from .descriptors import read_phrase

PRICE = 1
"""In PCNs, to deepen or to consolidate."""


class ExperienceEarned(Declared):
    topic = "genesys.experience_earned.v1"
    relevance: int

    def apply(self, state: GenesysState) -> None:
        self._write(state, "predicate", number=self.relevance, nature="experience")


class ExperienceDeepened(PartEvent):
    topic = "genesys.experience_deepened.v1"

    def apply(self, state: GenesysState) -> None:
        state.change(self.part, number=state.descriptor_at(self.part).number + 1)


class ExperienceConsolidated(PartEvent):
    """The rise that it buys is an event of its own, and follows."""

    topic = "genesys.experience_consolidated.v1"
    into: Part

    def apply(self, state: GenesysState) -> None:
        state.change(self.part, number=state.descriptor_at(self.part).number - 1)


def _living_experience(turn: GenesysTurn, ref: Ref) -> Part:
    part, predicate = lookup.descriptor(turn, ref)
    if predicate.nature != "experience":
        raise Refused("genesys.refusal.not_experience", ref.span, part=part)
    if predicate.number == 0:
        raise Refused("genesys.refusal.struck_out", ref.span, part=part)
    return part


class Experience(Command):
    verb = Keyword("experience", "experiência")
    asks = "<who:character> : <predicate:phrase> [<relevance:1..5>]"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.text = read_phrase(line)
        self.relevance = 1 if line.at_end else read_relevance(line)

    def decide(self, turn: GenesysTurn) -> None:
        part = new_predicate(turn, turn.owner(self.owner), self.text)
        turn.emit(ExperienceEarned(part=part, relevance=self.relevance))


class Deepen(Command):
    verb = Keyword("deepen", "aprofundar")
    asks = "<source:.descriptor!>"

    def __init__(self, line: Reader) -> None:
        self.predicate = line.ref(DESCRIPTOR)

    def decide(self, turn: GenesysTurn) -> None:
        part = _living_experience(turn, self.predicate)
        turn.emit(ExperienceDeepened(part=part))
        pay(turn, account_of(turn.state, part.owner), MESA, PRICE, "deepening")


class Consolidate(Command):
    verb = Keyword("consolidate", "consolidar")
    asks = "<source:.descriptor!> into <raised:.descriptor!>"

    def __init__(self, line: Reader) -> None:
        self.predicate = line.ref(DESCRIPTOR)
        line.require(INTO)
        self.into = line.ref(DESCRIPTOR)

    def decide(self, turn: GenesysTurn) -> None:
        part, into = _living_experience(turn, self.predicate), lookup.ladder(turn, self.into)
        if into.owner != part.owner:
            raise Refused("genesys.refusal.consolidates_another", self.into.span, part=part, into=into)
        if obstacle := obstacle_to_raising(turn.state, into, self.into.span):
            raise obstacle
        turn.emit(ExperienceConsolidated(part=part, into=into))
        pay(turn, account_of(turn.state, part.owner), MESA, PRICE, "consolidation")
        raise_descriptor(turn, into)

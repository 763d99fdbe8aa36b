"""What a player makes with a PCN: an Event, an Element, a Predicate, or another level for a descriptor."""

from genesys_journal.core import MESA, Event, Handle, Keyword, Message, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import ContestStep, enter
from genesys_journal.notation import Reader

from ..model import GenesysState, Rated, ScaleName
from ..model.scene import Creation, Made
from ..model.sheet import Modification
from ..rules import lookup, pay
from ..rules.clauses import DESCRIPTOR, accept_class, read_level
from ..rules.declaring import GenesysTurn, PredicateDeclared, follows_others, new_predicate
from .descriptors import Element, Predicate, declare_minutiae, read_levels, read_predicate

EVENT = Keyword("event", "evento")


class CreationStep(ContestStep):
    incidental = frozenset({"subject", "made"})
    made: Made

    def sentence(self) -> Message:
        return self._says(what=described(self.made))


class CreationMade(CreationStep):
    topic = "genesys.creation_made.v1"

    def apply(self, state: GenesysState) -> None:
        made = self.made
        state.creations[self.creation] = Creation(
            self.creation, self.players[0], made, self.subject, state.scenes_ended
        )
        if made.part and made.level:
            earlier = state.descriptor_at(made.part).modifications
            state.change(made.part, modifications=(*earlier, Modification(self.creation, made.level)))

    def sentence(self) -> Message:
        made = self.made
        if made.part and made.level:
            return self._says("modification", part=made.part, level=Rated(made.level, made.part))
        scale_class = None if made.scale_class is None else ScaleName(made.scale_class)
        return self._says("thing", what=described(made), scale_class=scale_class)


class EventAccepted(Event):
    """An unfavourable Event. It is no creation, and cannot be contested."""

    topic = "genesys.event_accepted.v1"
    player: Handle
    text: str


def described(made: Made) -> Message:
    level = Rated(made.level, made.part) if made.level and made.part else None
    return Message(
        f"genesys.event.made.{made.kind}", text=made.text, element=made.element, part=made.part, level=level
    )


def _create(turn: GenesysTurn, player: Handle, made: Made, subject: str) -> None:
    turn.emit(
        CreationMade(creation=turn.number, status="standing", players=(player,), subject=subject, made=made)
    )
    pay(turn, player, MESA, 1, "creation")


class Create(Command):
    verb = Keyword("create", "criar")
    is_a_players = True

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        self.kind = line.require(EVENT, Element.verb, Predicate.verb)
        if self.kind is EVENT:
            self.text = line.phrase().text
            self.scale_class = accept_class(line)
        elif self.kind is Element.verb:
            self.name = line.name("new_name")
            self.levels = read_levels(line) if line.accept_mark(":") else []
        else:
            self.name = line.owner()
            line.require_mark(":")
            self.predicate = read_predicate(line)

    def decide(self, turn: GenesysTurn) -> None:
        player = turn.player(self.player)
        if self.kind is EVENT:
            _create(turn, player, Made("event", self.text, self.scale_class), self.text)
        elif self.kind is Element.verb:
            element = enter(turn, self.name, is_character=False)
            declare_minutiae(turn, element, self.levels)
            _create(turn, player, Made("element", element=element.handle), element.name)
        else:
            text, relevance, nature = self.predicate
            part = new_predicate(turn, turn.owner(self.name), text)
            turn.emit(PredicateDeclared(part=part, relevance=relevance, nature=nature))
            _create(turn, player, Made("predicate", part=part), part.name)


class Modify(Command):
    verb = Keyword("modify", "modificar")

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        self.target = line.ref(DESCRIPTOR)
        self.level = read_level(line)
        self.level_as_typed = line.text[slice(*self.level.span)]

    def decide(self, turn: GenesysTurn) -> None:
        player, part = turn.player(self.player), lookup.ladder(turn, self.target)
        descriptor, level = turn.state.descriptor_at(part), self.level.level
        if descriptor.level is None:
            raise follows_others(descriptor, part, self.target.span)
        if turn.state.declared_level(part) == level:
            raise Refused(
                "genesys.refusal.modifies_nothing", self.level.span, part=part, level=Rated(level, part)
            )
        subject = f"{part.owner.name}.{part.name} {self.level_as_typed}"
        _create(turn, player, Made("modification", part=part, level=level), subject)


class Accept(Command):
    verb = Keyword("accept", "aceitar")

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        line.require(EVENT)
        self.text = line.phrase().text

    def decide(self, turn: GenesysTurn) -> None:
        player = turn.player(self.player)
        turn.emit(EventAccepted(player=player, text=self.text))
        pay(turn, MESA, player, 1, "acceptance")

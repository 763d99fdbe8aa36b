"""What a player makes with a PCN, and the fight over it.

A creation is an Event, an Element, a Predicate, or another level for a descriptor. The fight has one round:
contest, then withdraw or insist, then overrule; or a veto.
"""

from dataclasses import replace
from typing import ClassVar

from genesys_journal.core import MESA, Event, Handle, Keyword, Message, Name, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import FALLEN, ContestStatus, ContestStep
from genesys_journal.games.common.cast import OwnerRemoved, PartRemoved, enter
from genesys_journal.notation import EntryClause, Reader
from ..model import Creation, GenesysState, Made, Modification, Rated, ScaleName
from ..rules import lookup, pay
from ..rules.clauses import DESCRIPTOR, LEVEL, LEVELS, accept_class, read_level
from ..rules.declaring import GenesysTurn, PredicateDeclared, follows_others, new_predicate
from .descriptors import PREDICATE, Element, Predicate, declare_levels, read_levels, read_predicate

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
        creation = Creation(self.creation, self.players[0], made, self.subject, state.scenes_ended)
        state.creations[self.creation] = creation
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
    key = f"genesys.event.made.{made.kind}"
    return Message(key, text=made.text, element=made.element, part=made.part, level=level)


def _create(turn: GenesysTurn, player: Handle, made: Made, subject: str) -> None:
    turn.emit(
        CreationMade(creation=turn.number, status="standing", players=(player,), subject=subject, made=made)
    )
    pay(turn, player, MESA, 1, "creation")


class Create(Command):
    verb = Keyword("create", "criar")
    asks = (
        f"<player!> (=event <made:phrase> [~class <class:@scale>] | element <name> [~: {LEVELS}] | "
        f"predicate <whose:owner> : {PREDICATE})"
    )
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
            self.name = line.owner_and_colon()
            self.predicate = read_predicate(line)

    def decide(self, turn: GenesysTurn) -> None:
        player = turn.player(self.player)
        if self.kind is EVENT:
            _create(turn, player, Made("event", self.text, self.scale_class), self.text)
        elif self.kind is Element.verb:
            element = enter(turn, self.name, is_character=False)
            declare_levels(turn, element, self.levels, "minutia")
            _create(turn, player, Made("element", element=element.handle), element.name)
        else:
            text, relevance, nature = self.predicate
            part = new_predicate(turn, turn.owner(self.name), text)
            turn.emit(PredicateDeclared(part=part, relevance=relevance, nature=nature))
            _create(turn, player, Made("predicate", part=part), part.name)


class Modify(Command):
    verb = Keyword("modify", "modificar")
    asks = f"<player!> <modified:.descriptor> {LEVEL}"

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
            rated = Rated(level, part)
            raise Refused("genesys.refusal.modifies_nothing", self.level.span, part=part, level=rated)
        subject = f"{part.owner.name}.{part.name} {self.level_as_typed}"
        _create(turn, player, Made("modification", part=part, level=level), subject)


class Accept(Command):
    verb = Keyword("accept", "aceitar")
    asks = "<player!> event <made:phrase>"

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        line.require(EVENT)
        self.text = line.phrase().text

    def decide(self, turn: GenesysTurn) -> None:
        player = turn.player(self.player)
        turn.emit(EventAccepted(player=player, text=self.text))
        pay(turn, MESA, player, 1, "acceptance")


class CreationFought(CreationStep):
    def apply(self, state: GenesysState) -> None:
        creation = state.creations[self.creation]
        contesters = creation.contesters + (self.players if self.status == "contested" else ())
        state.creations[self.creation] = replace(creation, status=self.status, contesters=contesters)
        part = creation.made.part
        if self.status in FALLEN and part and (descriptor := state.descriptor(part)):
            left = tuple(m for m in descriptor.modifications if m.creation != self.creation)
            state.change(part, modifications=left)


class CreationContested(CreationFought):
    topic = "genesys.creation_contested.v1"

    def sentence(self) -> Message:
        return self._says("one" if len(self.players) == 1 else "many", what=described(self.made))


class CreationWithdrawn(CreationFought):
    topic = "genesys.creation_withdrawn.v1"


class CreationUpheld(CreationFought):
    topic = "genesys.creation_upheld.v1"


class CreationOverruled(CreationFought):
    topic = "genesys.creation_overruled.v1"


class CreationVetoed(CreationFought):
    topic = "genesys.creation_vetoed.v1"


def creation_at(turn: GenesysTurn, clause: EntryClause) -> Creation:
    creations = turn.state.creations
    if clause.number and clause.number not in creations:
        raise Refused("genesys.refusal.not_a_creation", clause.span, entry=clause.number)
    if not creations:
        raise Refused("genesys.refusal.no_creation")
    return creations[clause.number or next(reversed(creations))]


def price_to_overrule(creation: Creation) -> int:
    return 1 + len(creation.contesters)


class _Step(Command):
    """Takes a creation from a status in `follows` to `leads_to`."""

    asks = "on <creation:entry>"
    follows: ClassVar[tuple[ContestStatus, ...]]
    leads_to: ClassVar[ContestStatus]
    event: ClassVar[type[CreationFought]]

    def __init__(self, line: Reader) -> None:
        self.entry = line.on_entry()

    def decide(self, turn: GenesysTurn) -> None:
        creation = creation_at(turn, self.entry)
        if creation.status not in self.follows:
            where = Message(f"genesys.refusal.status.{creation.status}")
            raise Refused("genesys.refusal.wrong_step", verb=self.verb, entry=creation.entry, status=where)
        if creation.scene != turn.state.scenes_ended:
            turn.soft("genesys.refusal.scene_is_over", entry=creation.entry)
        turn.pin_entry(self.entry, creation.entry)
        self.take(turn, creation)
        if self.leads_to in FALLEN:
            made = creation.made
            if made.element and made.element.id in turn.state.owners:
                turn.emit(OwnerRemoved(owner=made.element))
            elif made.kind == "predicate" and made.part and turn.state.descriptor(made.part):
                turn.emit(PartRemoved(part=made.part))

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        raise NotImplementedError

    def record(self, turn: GenesysTurn, creation: Creation, *players: Handle) -> None:
        entry, subject, made = creation.entry, creation.subject, creation.made
        turn.emit(
            self.event(creation=entry, status=self.leads_to, players=players, subject=subject, made=made)
        )


class Contest(_Step):
    verb = Keyword("contest", "contestar")
    asks = "(<player!>),… [~on <creation:entry>] [-- <reason:text>]"
    follows, leads_to, event = ("standing", "contested"), "contested", CreationContested

    def __init__(self, line: Reader) -> None:
        self.players = line.listed(lambda: line.name("player"))
        super().__init__(line)

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        joining: list[Handle] = []
        for name in self.players:
            if (player := turn.player(name)) == creation.creator:
                raise Refused("genesys.refusal.contests_own", name.span, player=player)
            if player in (*creation.contesters, *joining):
                raise Refused("genesys.refusal.contests_twice", name.span, player=player)
            joining.append(player)
        self.record(turn, creation, *joining)


class Insist(_Step):
    verb = Keyword("insist", "insistir")
    follows, leads_to, event = ("contested",), "upheld", CreationUpheld

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        self.record(turn, creation, creation.creator)
        pay(turn, creation.creator, MESA, len(creation.contesters), "insistence", creation.entry)


class Withdraw(_Step):
    verb = Keyword("withdraw", "desistir")
    follows, leads_to, event = ("contested",), "withdrawn", CreationWithdrawn

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        self.record(turn, creation, creation.creator)
        pay(turn, MESA, creation.creator, 1, "withdrawal", creation.entry)


class Overrule(_Step):
    verb = Keyword("overrule", "derrubar")
    asks = "(<player> <amount:number>),… [~on <creation:entry>]"
    follows, leads_to, event = ("upheld",), "overruled", CreationOverruled

    def __init__(self, line: Reader) -> None:
        self.shares: list[tuple[Name, int]] = line.listed(lambda: (line.name("player"), line.number()))
        super().__init__(line)

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        shares: dict[Handle, int] = {}
        contesters = creation.contesters
        for name, amount in self.shares:
            if (player := turn.player(name)) not in contesters:
                raise Refused("genesys.refusal.not_a_contester", name.span, player=player, all=contesters)
            turn.check_named_once(player, name.span, *shares)
            shares[player] = amount
        if (pooled := sum(shares.values())) != (price := price_to_overrule(creation)):
            raise Refused("genesys.refusal.wrong_price", pooled=pooled, price=price, contesters=price - 1)
        self.record(turn, creation, *(player for player, amount in shares.items() if amount))
        for player, amount in shares.items():
            pay(turn, player, MESA, amount, "overruling", creation.entry)


class Veto(_Step):
    verb = Keyword("veto", "vetar")
    follows, leads_to, event = ("standing", "contested", "upheld"), "vetoed", CreationVetoed

    def take(self, turn: GenesysTurn, creation: Creation) -> None:
        self.record(turn, creation)
        paid = price_to_overrule(creation) if creation.status == "upheld" else 1
        pay(turn, MESA, creation.creator, paid, "veto", creation.entry)

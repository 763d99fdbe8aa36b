"""Writing a sheet, within the Pontos de Personagem that the group has agreed on."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from genesys_journal.core import Event, Frozen, Malformed, Message, Owner, Refused
from genesys_journal.core.names import GameWord, Keyword, Name, is_secret
from genesys_journal.games import Command, PlainCommand, sheetkit
from genesys_journal.games.common import OwnerEvent, enter
from genesys_journal.games.sheetkit import COUNTERS, Declare, Stat
from genesys_journal.games.sheetkit.verbs import Item, declare, read_stats
from genesys_journal.notation import AND, AS, Reader, read_copies
from . import sheet
from .efforts import adjust
from .sheet import ADVANTAGES, ATTRIBUTES, CURRENCY_WORDS, DISADVANTAGES, POINTS, SKILLS, Archetype, said
from .state import VictoryState, VictoryTurn

NOVICE_POINTS = 10
NOVICE_DISADVANTAGES = 2


class BudgetAgreed(Event):
    topic = "3det.budget_agreed.v1"
    points: int
    disadvantages: int

    def apply(self, state: VictoryState) -> None:
        state.set_contract("points", str(self.points))
        state.set_contract("disadvantages", str(self.disadvantages))


SCORES = "(<attribute:word=Power,Ability,Resistance> <score:0..10>),…"
ARCHETYPE = "<archetype:word> [~as <called:name>] [, <talent:word> , <quirk:word>]"


class AgreeBudget(PlainCommand):
    verb = POINTS
    event = BudgetAgreed

    def __init__(self, line: Reader) -> None:
        self.points = line.number()
        self.disadvantages = line.number() if line.accept(DISADVANTAGES.verb) else NOVICE_DISADVANTAGES


class Spending(Frozen):
    spent: int
    budget: int | None
    """The Mesa's characters have none, unless they are given one."""
    disadvantages: int
    most_disadvantages: int

    @property
    def allowance(self) -> int:
        return (self.budget or 0) + min(self.disadvantages, self.most_disadvantages)

    @property
    def overspent(self) -> int:
        return 0 if self.budget is None else max(0, self.spent - self.allowance)

    @property
    def excess_disadvantages(self) -> int:
        return 0 if self.budget is None else max(0, self.disadvantages - self.most_disadvantages)


def spending(state: VictoryState, owner: Owner, stats: Iterable[Stat] | None = None) -> Spending:
    """On these parts of the sheet, or else on those that are as public as the character."""
    if stats is None:
        stats = (stat for stat in state.stats(owner.handle) if is_secret(stat.id) == is_secret(owner.id))
    priced = [stat for stat in stats if stat.section != COUNTERS.key]
    archetype = state.archetypes.get(owner.id)
    agreed = int(state.contract.get("points", NOVICE_POINTS)) if owner.keeper else None
    spent = sum(stat.number for stat in priced if stat.section != DISADVANTAGES.key)
    gained = sum(abs(stat.number) for stat in priced if stat.section == DISADVANTAGES.key)
    most = int(state.contract.get("disadvantages", NOVICE_DISADVANTAGES))
    spent += archetype.cost if archetype else 0
    return Spending(spent, state.budgets.get(owner.id, agreed), gained, most)


@contextmanager
def within_budget(turn: VictoryTurn, owner: Owner) -> Iterator[None]:
    """Only what makes matters worse is refused, so that one ruling does not call for another."""
    before = spending(turn.state, owner, turn.state.stats(owner.handle))
    yield
    after = spending(turn.state, owner, turn.state.stats(owner.handle))
    if after.overspent > before.overspent:
        turn.soft("3det.refusal.over_budget", who=owner.handle, it=after)
    if after.excess_disadvantages > before.excess_disadvantages:
        turn.soft("3det.refusal.disadvantages", who=owner.handle, it=after)


class BudgetGiven(OwnerEvent):
    topic = "3det.budget_given.v1"
    points: int

    def apply(self, state: VictoryState) -> None:
        state.budgets[self.owner.id] = self.points


class Points(Command):
    verb = POINTS

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        self.points = line.number()

    def decide(self, turn: VictoryTurn) -> None:
        turn.emit(BudgetGiven(owner=turn.character(self.who).handle, points=self.points))


MOST_ATTRIBUTE = 99
_SHORT = re.compile(r"([phr])([0-9]{1,9})")


def _read_attributes(line: Reader) -> list[Item]:
    """`P3 H2 R2`, as sheets have it, or `Power 3, Ability 2`."""
    found: dict[Keyword, Item] = {}
    while True:
        span = line.peek().span
        if short := _SHORT.fullmatch(line.word()):
            line.advance()
            word = ATTRIBUTES.word(short[1])
            number = int(short[2])
            if number > MOST_ATTRIBUTE:
                raise Malformed("notation.number_too_large", span, limit=MOST_ATTRIBUTE)
        elif word := line.accept(*ATTRIBUTES.words):
            number = line.number(most=MOST_ATTRIBUTE)
        else:
            return list(found.values()) or line.fail()
        assert word
        if word in found:
            raise Malformed("refusal.named_twice", span, name=word)
        found[word] = Item(ATTRIBUTES, Name(word.english, span), number)
        if not line.accept_mark(",") and line.word() in AND.spellings:
            line.advance()


def _declare(turn: VictoryTurn, owner: Owner, items: list[Item]) -> None:
    """PA and PM follow the attributes that give them."""
    state = turn.state
    who = owner.handle
    for item in items:
        if item.section is ATTRIBUTES and turn.secret and not is_secret(who.id):
            raise Refused("3det.refusal.attributes_are_public", who=who)
        before = {currency: state.full(who, currency) for currency in CURRENCY_WORDS}
        declare(turn, owner, *item)
        for currency, was in before.items():
            # Points that are already spent cannot be taken back.
            change = max(state.full(who, currency) - was, -max(state.balance(who, currency), 0))
            adjust(currency, turn, who, change, "attribute")


class _Priced(Declare):
    def decide(self, turn: VictoryTurn) -> None:  # type: ignore[override]
        owner = turn.character(self.owner)
        with within_budget(turn, owner):
            _declare(turn, owner, self.items)


class Attribute(_Priced):
    verb = ATTRIBUTES.verb
    asks = "<who:character> : (<attribute:word> <score:0..10>),…"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.items = _read_attributes(line)


class Npc(Command):
    verb = sheetkit.Npc.verb
    asks = f"<name> [<copies>] : {SCORES} [, {SKILLS.asks}] [-- <concept:text>]"

    def __init__(self, line: Reader) -> None:
        self.names = read_copies(line)
        self.items = _read_attributes(line) if line.accept_mark(":") else []
        if self.items and not line.at_end:
            self.items += read_stats(line, (SKILLS,))
        self.concept = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        for name in self.names:
            owner = enter(turn, name, is_character=True, concept=self.concept)
            _declare(turn, owner, self.items)


class ArchetypeChosen(OwnerEvent):
    topic = "3det.archetype_chosen.v1"
    archetype: Archetype

    def apply(self, state: VictoryState) -> None:
        state.archetypes[self.owner.id] = self.archetype

    def sentence(self) -> Message:
        return self._says(kind=said(self.archetype.kind), traits=self.archetype.traits)


class ChooseArchetype(Command):
    verb = GameWord("archetype", "arquétipo")
    asks = f"<who:character> : {ARCHETYPE}"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_and_colon()
        kind = line.require(*sheet.ARCHETYPES)
        called = line.name("new_name").text if line.accept(AS) else ""
        choices = []
        if kind is sheet.KEMONO:
            for key, options in (("talent", sheet.TALENTS), ("quirk", sheet.QUIRKS)):
                line.accept_mark(",")
                line.form = Message(f"3det.notation.{key}", options=options)
                choices.append(line.require(*options).english)
        self.archetype = Archetype(kind.english, called, tuple(choices))

    def decide(self, turn: VictoryTurn) -> None:
        owner = turn.character(self.who)
        with within_budget(turn, owner):
            turn.emit(ArchetypeChosen(owner=owner.handle, archetype=self.archetype))


_WITH_PRICES = map(_Priced.of, (SKILLS, ADVANTAGES, DISADVANTAGES))
VERBS: tuple[type[Command], ...] = (Npc, Attribute, ChooseArchetype, *_WITH_PRICES, Points)

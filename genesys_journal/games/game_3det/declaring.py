"""Writing a sheet: attributes and the resources that follow, skills, advantages and archetypes."""

import re

from genesys_journal.core import GameWord, Keyword, Malformed, Message, Name, Owner, Refused, is_secret
from genesys_journal.games import Command, sheetkit
from genesys_journal.games.common import OwnerEvent, enter
from genesys_journal.games.sheetkit import Declare, Item, declare, declare_all, read_stats
from genesys_journal.notation import AND, AS, Reader, read_copies
from . import sheet
from .budget import within_budget
from .efforts import adjust
from .sheet import ADVANTAGES, ATTRIBUTES, CURRENCY_WORDS, DISADVANTAGES, SKILLS, Archetype, said
from .state import VictoryState, VictoryTurn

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


def _set_attributes(turn: VictoryTurn, owner: Owner, attributes: list[Item]) -> None:
    state = turn.state
    who = owner.handle
    if turn.secret and not is_secret(who.id):
        raise Refused("3det.refusal.attributes_are_public", who=who)
    for item in attributes:
        before = {currency: state.full(who, currency) for currency in CURRENCY_WORDS}
        declare(turn, owner, *item)
        for currency, was in before.items():
            # Points that are already spent cannot be taken back.
            change = max(state.full(who, currency) - was, -max(state.balance(who, currency), 0))
            adjust(currency, turn, who, change, "attribute")


class Attribute(Command):
    verb = ATTRIBUTES.verb

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        line.require_mark(":")
        self.attributes = _read_attributes(line)

    def decide(self, turn: VictoryTurn) -> None:
        owner = turn.character(self.who)
        with within_budget(turn, owner):
            _set_attributes(turn, owner, self.attributes)


class Npc(Command):
    verb = sheetkit.Npc.verb

    def __init__(self, line: Reader) -> None:
        self.names = read_copies(line)
        self.attributes = _read_attributes(line) if line.accept_mark(":") else []
        self.skills = read_stats(line, (SKILLS,)) if self.attributes and not line.at_end else []
        self.concept = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        for name in self.names:
            owner = enter(turn, name, is_character=True, concept=self.concept)
            _set_attributes(turn, owner, self.attributes)
            declare_all(turn, owner, self.skills)


class _Priced(Declare):
    def decide(self, turn: VictoryTurn) -> None:  # type: ignore[override]
        owner = turn.character(self.owner)
        with within_budget(turn, owner):
            declare_all(turn, owner, self.items)


class ArchetypeChosen(OwnerEvent):
    topic = "3det.archetype_chosen.v1"
    archetype: Archetype

    def apply(self, state: VictoryState) -> None:
        state.archetypes[self.owner.id] = self.archetype

    def sentence(self) -> Message:
        return self._says(kind=said(self.archetype.kind), traits=self.archetype.traits)


class ChooseArchetype(Command):
    verb = GameWord("archetype", "arquétipo")

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        line.require_mark(":")
        kind = line.require(*sheet.ARCHETYPE_COSTS)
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


VERBS = (
    Npc,
    Attribute,
    ChooseArchetype,
    _Priced.of(SKILLS),
    _Priced.of(ADVANTAGES),
    _Priced.of(DISADVANTAGES),
)

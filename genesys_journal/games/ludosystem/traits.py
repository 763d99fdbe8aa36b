"""What goes on a sheet. Attributes, Skills and Aspectos are the kit's; the rest have terms of their own."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from genesys_journal.errors import Malformed, Refused
from genesys_journal.games.ludosystem.clauses import accept_die, accept_row
from genesys_journal.games.ludosystem.points import spend
from genesys_journal.games.ludosystem.presets import OCCASIONS, SPACES
from genesys_journal.games.ludosystem.state import (
    ASPECTS,
    ATTRIBUTES,
    CONSEQUENCES,
    FEATS,
    ITEMS,
    SKILLS,
    LudoState,
    LudoTurn,
    Terms,
    Trait,
)
from genesys_journal.games.ludosystem.words import word
from genesys_journal.language import Message
from genesys_journal.model.names import Part, exactly
from genesys_journal.model.state import Owner
from genesys_journal.notation.command import Command
from genesys_journal.notation.items import read_item
from genesys_journal.notation.keywords import ON
from genesys_journal.notation.reader import Name, Reader
from genesys_journal.sheetkit import COUNTERS, Declare, Element, NpcOf, Section, StatDeclared, find_stat
from genesys_journal.table.cast import PartEvent

HOLDS = word("holds", "comporta")
RUINED = word("ruined", "inutilizado", "inutilizada")
COST = word("cost", "custo")
ASPECT_COST = 1


class TermsDeclared(StatDeclared):
    topic = "ludosystem.terms_declared.v1"
    terms: Terms

    def apply(self, state: LudoState) -> None:  # type: ignore[override]
        super().apply(state)
        state.set_terms(self.part, self.terms)

    def sentence(self) -> Message:
        return self._says(self.section, terms=terms_in_words(self.section, self.terms))


class ItemRuined(PartEvent):
    topic = "ludosystem.item_ruined.v1"

    def apply(self, state: LudoState) -> None:
        if state.holds(self.part):
            state.set_terms(self.part, replace(state.trait(self.part).terms, is_ruined=True))


class Invoked(PartEvent):
    topic = "ludosystem.invoked.v1"
    effect: str


def terms_in_words(section: str, terms: Terms) -> Message:
    known = next((name for name in ATTRIBUTES.words + SKILLS.words if name.english == terms.on), terms.on)
    return Message(
        f"ludosystem.sheet.terms.{section}",
        terms=terms,
        on=OCCASIONS.get(terms.on) if section == FEATS.key else known,
        ruined=terms.is_ruined and Message("ludosystem.sheet.ruined"),
    )


def find_trait(turn: LudoTurn, owner: Owner, name: Name, *kinds: str) -> tuple[Part, Trait]:
    part, _ = find_stat(turn, owner, name, *(s for s in turn.state.sections if s.key in kinds))
    return part, turn.state.trait(part)


class Attribute(Declare):
    section = ATTRIBUTES


class Skill(Declare):
    section = SKILLS


class Aspect(Declare):
    section = ASPECTS


class Npc(NpcOf):
    sections = (ATTRIBUTES, SKILLS, COUNTERS)


class Vehicle(Element):
    verb = word("vehicle", "veículo")
    sections = (ATTRIBUTES,)


class _WithTerms(Command):
    section: ClassVar[Section]

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        line.require_mark(":")
        self.items = line.listed(
            lambda: read_item(line, self.section.slot, lambda: self.read(line), self.owner)
        )

    def read(self, line: Reader) -> tuple[Terms, Name | None] | None:
        """The terms, and the name of the Attribute or Skill that they are on."""
        raise NotImplementedError

    def decide(self, turn: LudoTurn) -> None:
        state, owner, section = turn.state, turn.owner(self.owner), self.section
        for name, (terms, on) in self.items:
            old, known = exactly(name.text, state.stats(owner.handle), aliases=False), state.known(name.text)
            if (place := known[0] if known else state.section_of(old) if old else section) is not section:
                key, heading = "sheetkit.refusal.other_section", Message(place.heading)
                raise Refused(key, name.span, name=name.text, heading=heading, verb=place.verb)
            if on:
                terms = replace(terms, on=find_trait(turn, owner, on, "attribute", "skill")[1].name)
            part = state.part(owner, old) if old else Part(owner.handle, turn.new_id(), name.text)
            turn.emit(TermsDeclared(part=part, section=section.key, kind="tag", number=0, terms=terms))


class Item(_WithTerms):
    section, verb = ITEMS, ITEMS.verb

    def read(self, line: Reader) -> tuple[Terms, None] | None:
        die = accept_die(line) or 0
        if (spaces := accept_row(line, SPACES.items())) is None:
            return None
        holds = line.number(least=1) if line.accept(HOLDS) else 0
        return Terms(die=die, spaces=spaces, holds=holds, is_ruined=bool(line.accept(RUINED))), None

    def decide(self, turn: LudoTurn) -> None:
        owner = turn.owner(self.owner).handle
        before = turn.state.load(owner.id)
        super().decide(turn)
        if (
            before
            and (load := turn.state.load(owner.id))
            and load[0] - load[1] > max(before[0] - before[1], 0)
        ):
            turn.soft(
                "ludosystem.refusal.overloaded", self.owner.span, owner=owner, load=load[0], most=load[1]
            )


class Feat(_WithTerms):
    section, verb = FEATS, FEATS.verb

    def read(self, line: Reader) -> tuple[Terms, None]:
        die, amount = accept_die(line, "+") or 0, line.accept_shift() or 0
        on = line.require(*OCCASIONS.values()).english if (die or amount) and line.accept(ON) else ""
        return Terms(die=die, amount=amount, on=on, cost=line.number() if line.accept(COST) else 0), None


class Consequence(_WithTerms):
    section, verb = CONSEQUENCES, CONSEQUENCES.verb

    def read(self, line: Reader) -> tuple[Terms, Name | None] | None:
        if (amount := line.accept_shift()) is None:
            return None
        if amount >= 0:
            raise Malformed("ludosystem.notation.not_a_hindrance", line.here)
        return Terms(amount=amount), line.name("ludosystem.trait", self.owner) if line.accept(ON) else None


class Use(Command):
    verb = word("use", "usar")

    def __init__(self, line: Reader) -> None:
        self.ref = line.ref("ludosystem.aid")
        self.effect = line.free_text()

    def decide(self, turn: LudoTurn) -> None:
        part, trait = find_trait(turn, turn.owner(self.ref.owner), self.ref.name, "feat", "aspect")
        turn.emit(Invoked(part=part, effect=self.effect))
        cost = trait.terms.cost if trait.kind == "feat" else ASPECT_COST
        spend(turn, turn.state.controller(part.owner), cost, trait.kind, part)

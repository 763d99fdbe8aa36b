"""Building and rolling a pool of dice, from a preset's recipe and what the line asks for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from genesys_journal.core import Message, Owner, Refused, Span
from genesys_journal.core.names import Handle, Name, Part, exactly, matching, simple
from genesys_journal.games.sheetkit import DIE_SIZES, find_stat
from .efforts import ASPECT_COST, Asked, Bonus, Die, DieKind, Effort, spend, throw
from .sheet import DEAD, Choice, Recipe, Trait
from .state import LudoTurn

D20_COST = 1


def find_trait(turn: LudoTurn, owner: Owner, name: Name, *kinds: str) -> Trait:
    part, _ = find_stat(turn, owner, name, *(s for s in turn.state.sections if s.key in kinds))
    return turn.state.trait(part)


def check_able(turn: LudoTurn, who: Handle, span: Span) -> None:
    fate = turn.state.condition(who.id).fate
    if fate in DEAD:
        turn.soft("ludosystem.refusal.is_out", span, owner=who)
    elif fate == "dying":
        turn.soft("ludosystem.refusal.is_dying", span, owner=who)


def _die(trait: Trait) -> Die:
    return Die(trait.part, cast(DieKind, trait.section), trait.die, trait.die)


class Pooling:
    """Gathers one roll. `context` is the kind of roll, as a Façanha names it."""

    def __init__(self, turn: LudoTurn, asked: Asked, context: str = "") -> None:
        self.turn = turn
        self.asked = asked
        self.context = context
        self.owner = turn.owner(asked.who)
        self.who = self.owner.handle
        self.span = asked.who.span
        self.vehicle = turn.owner(asked.vehicle) if asked.vehicle else None
        self.payer = turn.state.controller(self.who)
        self._used = list(dict.fromkeys(map(self._aid, asked.used)))
        self.items = [trait for trait in self._used if trait.section == "item"]
        self._synergy: Part | None = None
        self._helpers: list[Handle] = []

    def roll(self, recipe: Recipe) -> Effort:
        turn = self.turn
        asked = self.asked
        dice = self._stepped(self._own_dice(recipe), recipe)
        if self.items and not recipe.item and not recipe.is_open:
            raise Refused("ludosystem.refusal.no_item_here", self.span, item=self.items[0].part)
        dice += map(_die, self.checked_items(recipe))
        if not dice:
            raise Refused("ludosystem.refusal.no_pool", self.span, owner=self.who)
        feats = self._feats()
        dice += [_die(feat) for feat in feats if feat.die]
        aspects = tuple(trait.part for trait in self._used if trait.section == "aspect")
        for aspect in aspects:
            spend(turn, self.payer, ASPECT_COST, "aspect", aspect)
        for name in asked.swapped:
            traits = [turn.state.trait(die.source) for die in dice if die.sides != 20]
            found = turn.find(name, traits, Message("ludosystem.notation.kind.die"))
            at = next(index for index, die in enumerate(dice) if die.source.id == found.id)
            dice[at] = replace(dice[at], sides=20)
            spend(turn, self.payer, D20_COST, "d20", dice[at].source)
        bonuses = [Bonus(feat.part, feat.terms.amount) for feat in feats if feat.terms.amount]
        bonuses += self._consequences(dice) + [Bonus(None, amount) for amount in asked.modifiers if amount]
        throws = throw(turn, asked, [die.sides for die in dice])
        total = sum(thrown.total for thrown in throws) + sum(bonus.amount for bonus in bonuses)
        helpers = tuple(self._helpers)
        return Effort(self.who, tuple(dice), self._synergy, helpers, aspects, tuple(bonuses), throws, total)

    def _aid(self, name: Name) -> Trait:
        mounted = self.turn.state.traits(self.vehicle.id, "item") if self.vehicle else []
        holder = self.vehicle if self.vehicle and matching(name.text, mounted) else self.owner
        return find_trait(self.turn, holder, name, "item", "feat", "aspect")

    def _attribute(self, owner: Owner, choice: Choice) -> Trait:
        if found := self.turn.state.best(owner.id, choice):
            return found
        raise Refused("ludosystem.refusal.lacks", self.span, owner=owner.handle, wanted=choice)

    def _own_dice(self, recipe: Recipe) -> list[Die]:
        """What the line names, in its order, if that is the whole pool. Else the recipe's order."""
        named = [find_trait(self.turn, self.owner, name, "attribute", "skill") for name in self.asked.traits]
        for name, trait in zip(self.asked.traits, named, strict=True):
            if named.count(trait) > 1:
                raise Refused("refusal.named_twice", name.span, name=trait.part)
        skills = [trait for trait in named if trait.section == "skill"]
        if len(skills) > 1:
            self.turn.soft("ludosystem.refusal.two_skills", self.asked.traits[-1].span)
        if recipe.of_vehicle and self.vehicle is None and self.owner.is_character:
            raise Refused("ludosystem.refusal.needs_vehicle", self.span)
        pool = [self._attribute(self.vehicle or self.owner, (wanted,)) for wanted in recipe.of_vehicle]
        pool += self._attributes(recipe, [trait for trait in named if trait.section == "attribute"])
        pool += self._skills(recipe, skills)
        return [_die(trait) for trait in (named if len(named) == len(pool) else pool)]

    def _attributes(self, recipe: Recipe, named: list[Trait]) -> list[Trait]:
        if not recipe.attributes and recipe.is_open:
            return named
        fitting = [next((trait for trait in named if trait.is_among(c)), None) for c in recipe.attributes]
        if strangers := [trait for trait in named if trait not in fitting]:
            self._not_in_pool(strangers[0].part)
        return [
            trait or (strangers.pop(0) if strangers else self._attribute(self.owner, choice))
            for trait, choice in zip(fitting, recipe.attributes, strict=True)
        ] + strangers

    def _skills(self, recipe: Recipe, named: list[Trait]) -> list[Trait]:
        own = self.turn.state.best(self.who.id, recipe.skill)
        if not named:
            if recipe.skill and not own:
                self.turn.notice("ludosystem.notice.unskilled", owner=self.who, wanted=recipe.skill)
            return [own] if own else []
        skill = named[0]
        if not recipe.is_open and not skill.is_among(recipe.skill):
            if own or not recipe.skill:
                self._not_in_pool(skill.part)
            elif all(modifier >= 0 for modifier in self.asked.modifiers):
                span = self.asked.traits[-1].span
                self.turn.soft("ludosystem.refusal.near_skill", span, skill=skill.part, wanted=recipe.skill)
        return named

    def _not_in_pool(self, part: Part) -> None:
        self.turn.soft("ludosystem.refusal.not_in_pool", self.asked.traits[-1].span, part=part)

    def _stepped(self, dice: list[Die], recipe: Recipe) -> list[Die]:
        turn = self.turn
        asked = self.asked
        at = next((index for index, die in enumerate(dice) if die.kind == "skill"), None)
        if at is None:
            if asked.synergy or asked.helpers:
                raise Refused("ludosystem.refusal.no_skill_to_step", self.span)
            return dice
        rolled = dice[at]
        related = [find_trait(turn, self.owner, name, "skill") for name in asked.synergy]
        if related:
            turn.check_named_once(rolled.source, asked.synergy[-1].span, *(skill.part for skill in related))
        peers = self._team(rolled.source, related)
        is_played = turn.state.contract.get("synergy") != "no"
        if related and not is_played:
            turn.soft("ludosystem.refusal.no_synergy", self.span)
        if is_played and (listed := turn.state.best(self.who.id, recipe.synergy)):
            related += [listed] if listed.part != rolled.source else []
        skills = [(rolled.source, rolled.sides), *((skill.part, skill.die) for skill in peers + related)]
        best, sides = max(skills, key=lambda skill: skill[1])
        if related:
            self._synergy = next((skill.part for skill in related if skill.part != best), rolled.source)
        step = min(DIE_SIZES.index(sides) + len(peers) + bool(related), len(DIE_SIZES) - 1)
        return [*dice[:at], Die(best, "skill", sides, DIE_SIZES[step]), *dice[at + 1 :]]

    def _team(self, skill: Part, related: list[Trait]) -> list[Trait]:
        """The helpers who have the same Skill. The others' Skills join those that give Sinergia."""
        turn = self.turn
        peers = []
        for name, other in self.asked.helpers:
            helper = turn.character(name)
            turn.check_named_once(helper.handle, name.span, self.who, *self._helpers)
            check_able(turn, helper.handle, name.span)
            self._helpers.append(helper.handle)
            same = exactly(skill.name, turn.state.traits(helper.id, "skill"))
            if other and (trait := find_trait(turn, helper, other, "skill")) != same:
                related.append(trait)
            elif same:
                peers.append(same)
            else:
                raise Refused("ludosystem.refusal.helper_lacks", name.span, owner=helper.handle, skill=skill)
        return peers

    def checked_items(self, recipe: Recipe) -> Sequence[Trait]:
        if len(self.items) > 1 or (recipe.item == "needed" and not self.items):
            raise Refused("ludosystem.refusal.one_item", self.span)
        for item in self.items:
            if not item.die:
                raise Refused("ludosystem.refusal.item_has_no_die", self.span, item=item.part)
            if item.terms.is_ruined:
                self.turn.soft("ludosystem.refusal.ruined", self.span, item=item.part)
        return self.items

    def _feats(self) -> list[Trait]:
        """Those that the line names, and those that cost nothing, so that nobody forgets them."""
        feats = []
        for feat in self.turn.state.traits(self.who.id, "feat"):
            on = feat.terms.on
            if feat in self._used and on and on != self.context:
                self.turn.soft("ludosystem.refusal.feat_elsewhere", self.span, feat=feat.part)
            if feat in self._used or (on and on == self.context and not feat.terms.cost):
                spend(self.turn, self.payer, feat.terms.cost, "feat", feat.part)
                feats.append(feat)
        return feats

    def _consequences(self, dice: Sequence[Die]) -> list[Bonus]:
        state = self.turn.state
        rolled = [state.trait(die.source) for die in dice]
        names = {simple(name) for trait in rolled for name in (trait.name, *trait.aliases)}
        is_a_test = self.context not in ("damage", "absorption")
        return [
            Bonus(harm.part, harm.terms.amount)
            for harm in state.traits(self.who.id, "consequence")
            if (simple(harm.terms.on) in names if harm.terms.on else is_a_test)
        ]
